// Predicts when the player's own weapon fires, so that it flashes without waiting for the server. A port of
// arena/engine/combat/weapon_state.py and the shooting half of arena/browser/apply_input.py. The shield, and the switch
// when a weapon runs dry, are left to the server.

import { ASSAULT, BIO, LIGHTNING, LINK, ROCKETS, SHIELD } from "../../render/players/weapons.js";

const GRENADES = 0;
const BERSERK = 2;
const SWITCH_TIME = 0.66;
const SOON = 1e-6;
const FULL_CHARGE = { [SHIELD]: 2.5, [ASSAULT]: 1, [BIO]: 2.5, [ROCKETS]: 2.3 };

/** The rules of switching, charging and firing. The state itself is in the body that each method is given. */
export class WeaponState {
  #physics;

  constructor(physics, judging) {
    this.#physics = physics;
    this.judging = judging;
  }

  mode(weapon, alt) {
    const { modes } = this.#physics.weapons[weapon];
    return this.isJudgingGun(weapon) ? { ...modes[0], ammo_per_shot: 0 } : modes[Number(alt)];
  }

  isJudgingGun(weapon) {
    return this.judging && weapon === LINK;
  }

  owns(body, weapon) {
    return Boolean((body.owned >> weapon) & 1);
  }

  isLoaded(body, weapon) {
    const canFire = (mode) => mode.damage > 0 && body.ammo[storeOf(weapon, mode)] >= mode.ammo_per_shot;
    return this.owns(body, weapon) && (canFire(this.mode(weapon, 0)) || canFire(this.mode(weapon, 1)));
  }

  /** From 0 to 1. */
  charge(body, tick) {
    return body.charging ? Math.min(1, (tick * this.#physics.TICK - body.trigger_since) / FULL_CHARGE[body.weapon]) : 0;
  }

  /** Changes the body, and gives the shot that it fired, if any. */
  step(body, input, tick) {
    const time = tick * this.#physics.TICK + SOON;
    this.#choose(body, input.weapon);
    this.#pullTrigger(body, input);
    if (body.next_weapon && !body.charging) return this.#switch(body, time);
    if (!body.trigger && !body.charging) {
      body.trigger_since = time;
      return null;
    }
    const [weapon, alt] = [body.weapon, (body.charging || body.trigger) === 2];
    const [mode, held] = [this.mode(weapon, alt), time - body.trigger_since];
    const store = storeOf(weapon, mode);
    let rounds = mode.ammo_per_shot;
    if (body.charging) {
      if (body.trigger === body.charging && !(weapon === ROCKETS && held >= FULL_CHARGE[ROCKETS])) return null;
      [body.charging, rounds] = [0, Math.min(roundsLoaded(weapon, mode, held), body.ammo[store])];
      if (rounds < mode.ammo_per_shot) return null;
    } else if (mode.damage === 0 || time < body.ready_at || held < mode.spin_up) {
      return null;
    } else if (body.ammo[store] < rounds) {
      body.trigger = 0;
      return null;
    } else if (mode.fires_on_release) {
      [body.charging, body.trigger_since] = [body.trigger, time];
      return null;
    }
    body.ammo = body.ammo.map((count, index) => (index === store ? count - rounds : count));
    const interval =
      mode.interval * (body.combo === BERSERK ? 0.75 : 1) * (body.two_rifles && weapon === ASSAULT ? 0.55 : 1);
    body.ready_at = (time - body.ready_at < this.#physics.TICK ? body.ready_at : time - SOON) + interval;
    body.switch_allowed_at = time + interval * (weapon === LIGHTNING ? 0.25 : 0.5);
    return { weapon, alt, mode, interval };
  }

  #choose(body, weapon) {
    if (weapon === body.weapon) {
      if (body.next_weapon !== weapon) body.next_weapon = body.switched_at = 0;
    } else if (weapon && this.owns(body, weapon)) {
      body.next_weapon = weapon;
    }
  }

  #pullTrigger(body, { fire = 0, guessed }) {
    const judging = this.isJudgingGun(body.next_weapon || body.weapon);
    if (!judging || body.next_weapon) body.may_tag = false;
    else if (!fire && !guessed) body.may_tag = true;
    body.trigger = (judging && (guessed || !body.may_tag)) || body.next_weapon ? 0 : fire;
  }

  #switch(body, time) {
    body.trigger_since = time;
    if (body.switched_at === 0 && time >= body.switch_allowed_at) {
      body.switched_at = time + SWITCH_TIME + (body.next_weapon === LIGHTNING ? 0.03 : 0);
    } else if (body.switched_at > 0 && body.switched_at <= time) {
      [body.weapon, body.next_weapon, body.switched_at, body.ready_at] = [body.next_weapon, 0, 0, time];
    }
    return null;
  }
}

const storeOf = (weapon, mode) => (mode.projectile === "Grenade" ? GRENADES : weapon);

function roundsLoaded(weapon, mode, held) {
  if (weapon === ROCKETS) return Math.min(3, 1 + Math.floor(held / mode.interval));
  if (weapon === BIO) return Math.max(1, Math.min(10, Math.floor(held / 0.25)));
  return mode.ammo_per_shot;
}
