// What a player reads while playing. It shows nothing of anybody else but aliases and the player's own tags.

import { make, setShown, setText } from "../dom.js";
import { ASSAULT } from "../render/players/weapons.js";
import { CONTROLS } from "./input/bindings.js";
import { controlName, keyCap } from "./input/controls-help.js";

const LOW_HEALTH = 30;
const COMBO_NAMES = ["", "Speed", "Berserk", "Booster", "Invisible"];
const COMBO_KEYS = ["KeyG", "KeyH", "KeyJ", "KeyK"];
const fade = (element, duration) =>
  element.animate([{ opacity: 1 }, { opacity: 1, offset: 0.4 }, { opacity: 0 }], duration);

/** The heads-up display: health, weapons, the crosshair, short notices and the player's own verdicts. */
export class Hud {
  element;
  #physics;
  #weaponState;
  #verdictsKill;
  #health = new Gauge("health", "Health");
  #armour = new Gauge("armour", "Armour");
  #ammo = new Gauge("ammo", "");
  #slots;
  #score = make("b");
  #scoreName = make("span");
  #powers = make("div.hud-powers");
  #crosshair = make("div.hud-crosshair");
  #charge = make("div.hud-charge");
  #hit = make("div.hud-hit");
  #scope = make("div.hud-scope");
  #pain = make("div.hud-pain");
  #wounds = make("div.hud-wounds");
  #notice = make("div.hud-notice");
  #pickup = make("div.hud-pickup");
  #death = make("div.hud-death");
  #tagList = make("ul");
  #tags = make("div.hud-tags.hud-plate", {}, make("h3", {}, "Your verdicts"), this.#tagList);
  #verdicts = make(
    "div.hud-verdicts",
    {},
    make("span.hud-plate.says-bot", {}, "Left click ", make("b", {}, "BOT")),
    make("span.hud-plate.says-human", {}, "Right click ", make("b", {}, "HUMAN")),
  );
  #yaw = 0;

  constructor(physics, weaponState, alias, rules) {
    [this.#physics, this.#weaponState, this.#verdictsKill] = [physics, weaponState, rules === "cec2011"];
    this.#slots = Object.entries(physics.weapons).map(([key, { name }]) => {
      const judge = weaponState.isJudgingGun(Number(key));
      const label = make("span", {}, judge ? "Judge" : name.split(" ")[0]);
      return make(
        judge ? "li.judge" : "li",
        {},
        make("b", {}, key, ...(judge ? [" ", keyCap("KeyQ", "b")] : [])),
        label,
        make("i"),
      );
    });
    const own = make("div.hud-own.hud-plate", {}, this.#score, this.#scoreName);
    own.append(make("small", {}, `You are ${alias}`));
    this.element = make(
      "div.hud",
      {},
      ...[this.#scope, this.#pain, this.#wounds, this.#crosshair, this.#charge, this.#hit, this.#verdicts],
      ...[own, this.#tags, this.#notice, this.#pickup, this.#death, this.#powers],
      make("div.hud-left", {}, this.#health.element, this.#armour.element),
      make("ol.hud-weapons", {}, ...this.#slots),
      make("div.hud-right", {}, this.#ammo.element),
    );
    this.element.hidden = this.#tags.hidden = true;
  }

  update(body, { hands, camera }, zooming) {
    const [weaponState, { weapons, FULL_HEALTH, MAX_ARMOUR, FULL_TURN }] = [this.#weaponState, this.#physics];
    const chosen = body.next_weapon || body.weapon;
    const share = (weapon) => (weaponState.isJudgingGun(weapon) ? 1 : body.ammo[weapon] / weapons[weapon].max_ammo);
    const judging = weaponState.isJudgingGun(chosen);
    setShown(this.element, true);
    setText(this.#score, body.score);
    setText(this.#scoreName, this.#verdictsKill ? "Score" : body.score === 1 ? "Frag" : "Frags");
    setText(this.#powers, this.#powersOf(body));
    this.#health.set(Math.max(0, body.health), body.health / FULL_HEALTH, body.health <= LOW_HEALTH);
    this.#armour.set(body.armour, body.armour / MAX_ARMOUR);
    this.#ammo.set(judging ? "∞" : body.ammo[chosen], share(chosen), share(chosen) < 0.1);
    this.#ammo.name(
      judging ? "Judging gun" : weapons[chosen].name + (chosen === ASSAULT ? ` · ${body.ammo[0]} ◆` : ""),
    );
    this.#slots.forEach((slot, index) => {
      slot.classList.toggle("owned", weaponState.isLoaded(body, index + 1));
      slot.classList.toggle("chosen", index + 1 === chosen);
      slot.style.setProperty("--share", weaponState.owns(body, index + 1) ? Math.min(1, share(index + 1)) : 0);
    });
    this.element.classList.toggle("dead", !body.alive);
    this.element.classList.toggle("judging", judging);
    setShown(this.#verdicts, body.alive && judging);
    this.#verdicts.classList.toggle("waiting", !body.may_tag);
    setShown(this.#scope, zooming);
    setShown(this.#death, !body.alive);
    this.#charge.style.setProperty("--share", hands?.charge ?? 0);
    this.#yaw = camera.yaw;
    for (const arc of this.#wounds.children) arc.style.rotate = `${(arc.dataset.yaw - this.#yaw) / FULL_TURN}turn`;
  }

  #powersOf({ boost_ticks, combo, adrenaline }) {
    const { TICK, GAME_SECONDS_PER_SECOND, MAX_ADRENALINE } = this.#physics;
    const offer = () => `Adrenaline: ${COMBO_KEYS.map((key) => `${controlName(key)} ${CONTROLS[key]}`).join(" · ")}`;
    const powers = [
      boost_ticks && `Double damage ${Math.ceil((boost_ticks * TICK) / GAME_SECONDS_PER_SECOND)}`,
      combo ? `${COMBO_NAMES[combo]} ${adrenaline}` : adrenaline >= MAX_ADRENALINE && offer(),
    ];
    return powers.filter(Boolean).join("\n");
  }

  showNews(news) {
    if (news.kind === "hit") fade(this.#hit, 220);
    else if (news.kind === "wound") this.#wound(news);
    else if (news.kind === "frag") this.#announce("", "You fragged ", make("b", {}, news.victim));
    else if (news.kind === "died") this.#death.replaceChildren(...this.#deathMessage(news));
    else if (news.kind === "took") {
      setText(this.#pickup, news.item.replaceAll("-", " "));
      fade(this.#pickup, 1600);
    }
  }

  /** `fresh` are the aliases whose verdict has just been cast or changed. */
  setTags(tags, fresh) {
    const row = ([alias, verdict]) => make(`li.says-${verdict}`, {}, make("span", {}, alias), make("b", {}, verdict));
    this.#tagList.replaceChildren(...Object.entries(tags).sort().map(row));
    setShown(this.#tags, this.#tagList.children.length > 0);
    if (fresh.length === 1) {
      this.#announce(`says-${tags[fresh[0]]}`, `You called ${fresh[0]} `, make("b", {}, tags[fresh[0]].toUpperCase()));
    }
  }

  #announce(className, ...words) {
    this.#notice.replaceChildren(make("span", { className }, ...words));
    fade(this.#notice, 2600);
  }

  #wound({ amount, source }) {
    this.#pain.animate([{ opacity: Math.min(1, 0.35 + amount / 60) }, { opacity: 0 }], 450);
    if (source === null || this.#wounds.children.length > 5) return;
    const arc = this.#wounds.appendChild(make("div"));
    arc.dataset.yaw = source;
    arc.style.rotate = `${(source - this.#yaw) / this.#physics.FULL_TURN}turn`;
    fade(arc, 900).onfinish = () => arc.remove();
  }

  #deathMessage({ by, cause }) {
    const how = this.#physics.weapons[cause]?.name ?? (cause === "fall" ? "A fall" : "");
    if (by) return [make("b", {}, `Fragged by ${by}`), make("span", {}, how)];
    return [
      make("b", {}, cause === "order" && this.#verdictsKill ? "Killed by a verdict" : "You died"),
      make("span", {}, how),
    ];
  }
}

/** A labelled number over a bar. */
class Gauge {
  #number = make("b");
  #label = make("span");

  constructor(kind, label) {
    this.element = make(`div.hud-gauge.hud-plate.${kind}`, {}, this.#label, this.#number, make("i"));
    this.name(label);
  }

  name(label) {
    setText(this.#label, label);
  }

  set(number, share, low = false) {
    setText(this.#number, number);
    this.element.style.setProperty("--share", Math.max(0, Math.min(1, share)));
    this.element.classList.toggle("low", low);
  }
}
