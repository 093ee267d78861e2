// A round in a page: joins the client to the keyboard and mouse, the renderer and the HUD.

import { make } from "../dom.js";
import { Follower } from "../render/follow.js";
import { MUTE_LINK } from "../render/players/weapons.js";
import { Renderer } from "../render/renderer.js";
import { placeOf } from "../render/vectors.js";
import { keepDrawing } from "./frames.js";
import { Hud } from "./hud.js";
import { Devices } from "./input/devices.js";
import { preferences } from "./input/preferences.js";
import { Client } from "./net/client.js";
import { LostVerdicts } from "./net/lost-verdicts.js";
import { Overlays } from "./overlays.js";
import { SpectatorTarget } from "./spectator-target.js";

const INPUT_TIMER_MS = 4;
const SILENCE_MS = 1500;
const [ZOOM, ZOOM_MS] = [4, 70];

/** One round or practice on the screen, for a player or a spectator. `receive` takes the arena's messages. */
export class Game {
  #root = make("div.game");
  #mapJson;
  #renderer;
  #client;
  #overlays;
  #hud = null;
  #devices = null;
  #lostVerdicts;
  #spectatorTarget = new SpectatorTarget();
  #following = null;
  #cast;
  #tags = null;
  #count = null;
  #volume = null;
  #receivedAt = -Infinity;
  #drawnAt = performance.now();
  #refusal = "";
  #timer;
  #stopDrawing;

  /**
   * `you` is the player's alias, or null for a spectator. `cast` has each alias with its look.
   * `onVerdict` is told what each shot of the judging gun said, and whether the arena got it.
   */
  constructor(element, { mapJson, rules, you, cast, physics, send, onVerdict }) {
    const view = this.#root.appendChild(make("div.game-view"));
    element.append(this.#root);
    [this.#mapJson, this.#cast] = [mapJson, cast];
    this.#renderer = new Renderer(view, mapJson);
    this.#renderer.setCast(cast);
    this.#client = new Client({ mapJson, physics, judging: rules !== "deathmatch", send });
    this.#overlays = new Overlays(you !== null, rules);
    this.#lostVerdicts = new LostVerdicts(onVerdict);
    if (you !== null) {
      this.#hud = new Hud(physics, this.#client.weaponState, you, rules);
      this.#devices = new Devices(this.#root, this.#client.keys, (button) => this.#click(button));
      this.#root.append(this.#hud.element);
      // On a timer of its own, so that slow frames do not slow the input.
      this.#timer = setInterval(() => this.#client.sendInputs(performance.now()), INPUT_TIMER_MS);
    }
    this.#root.append(this.#overlays.element);
    this.#root.probe = () => this.#probe();
    this.#stopDrawing = keepDrawing(() => this.#frame());
  }

  receive(message) {
    if (message.type === "refused") this.#refusal = `The arena dropped this connection: ${message.why}`;
    if (message.type !== "state") return;
    [this.#receivedAt, this.#refusal] = [performance.now(), ""];
    this.#lostVerdicts.receive(message);
    for (const news of this.#client.receive(message, this.#receivedAt)) {
      this.#hud?.showNews(news);
      if (news.kind === "hit" || news.kind === "frag") this.#cue(news.kind);
      if (news.kind === "wound") this.#renderer.effect({ kind: "hurt", at: placeOf(message.you), own: true });
      if (news.kind === "took" && news.weapon) this.#client.keys.offer(news.weapon);
    }
    this.#client.sendInputs(this.#receivedAt);
  }

  get hasLostWebGL() {
    return this.#renderer.isLost;
  }

  setTags(tags) {
    const fresh = this.#tags ? Object.keys(tags).filter((alias) => tags[alias] !== this.#tags.get(alias)) : [];
    this.#tags = new Map(Object.entries(tags));
    this.#hud?.setTags(tags, fresh);
    if (fresh.length > 0) this.#cue("tag");
  }

  setStatus(status) {
    this.#overlays.setStatus(status);
  }

  setConnected(connected) {
    if (!connected) this.#lostVerdicts.giveUp();
  }

  dispose() {
    clearInterval(this.#timer);
    this.#stopDrawing();
    this.#devices?.dispose();
    this.#renderer.dispose();
    this.#root.remove();
  }

  #click(button) {
    const [{ prediction, weaponState, paused, stalled }, said] = [this.#client, { 0: "bot", 2: "human" }[button]];
    const { body, tick } = prediction;
    if (!said || paused || !body?.alive || !weaponState.isJudgingGun(body.weapon)) return;
    this.#lostVerdicts.fired(said, tick);
    if (stalled) this.#lostVerdicts.giveUp();
  }

  #frame() {
    const now = performance.now();
    const passed = now - this.#drawnAt;
    this.#drawnAt = now;
    if (this.#volume !== preferences.volume) {
      this.#volume = preferences.volume;
      this.#renderer.setVolume(this.#volume);
    }
    this.#client.sendInputs(now);
    const scene = this.#client.frame(now) ?? { time: 0, players: [], projectiles: [], dropped: [], effects: [] };
    const camera = scene.camera ? this.#ownCamera(scene.camera, passed) : this.#spectatorCamera(scene, passed);
    this.#draw(scene, camera);
    if (scene.camera) this.#hud.update(this.#client.prediction.body, scene, this.#client.keys.zooming);

    const silent = now - this.#receivedAt > SILENCE_MS ? "Waiting for the arena…" : "";
    const caption = this.#following && `Following ${this.#following.alias}`;
    const count = this.#overlays.update({ locked: this.#devices?.locked, trouble: this.#refusal || silent, caption });
    if (count !== this.#count) this.#cue(count === null ? "go" : "tick");
    this.#count = count;
  }

  #draw({ effects, players, projectiles, hands = null, items, ...scene }, camera) {
    // The server does not say which verdict somebody else fires, so it is drawn as neither.
    const muted = (thing) =>
      this.#client.weaponState.isJudgingGun(thing.weapon) && !thing.own ? { ...thing, weapon: MUTE_LINK } : thing;
    const strangers = players.filter(({ alias }) => !this.#cast.some((member) => member.alias === alias));
    if (strangers.length > 0) {
      this.#cast = [...this.#cast, ...strangers.map(({ alias }) => ({ alias, look: lookOf(alias) }))];
      this.#renderer.setCast(this.#cast);
    }
    this.#renderer.draw({
      ...scene,
      camera,
      projectiles: projectiles.map(muted),
      hands: this.#client.keys.zooming ? null : hands,
      items: items ?? this.#mapJson.items.map(() => false),
      players: players.map((player) => ({
        ...muted(player),
        label: player.alias,
        tag: this.#tags?.get(player.alias) ?? null,
      })),
    });
    for (const effect of effects) this.#renderer.effect(muted(effect));
  }

  #ownCamera(eye, passed) {
    const [client, devices] = [this.#client, this.#devices];
    const zoom = client.keys.zooming ? ZOOM : 1;
    devices.zoom = zoom + (devices.zoom - zoom) * Math.exp(-passed / ZOOM_MS);
    const fov = (Math.atan(Math.tan((preferences.fov * Math.PI) / 360) / devices.zoom) * 360) / Math.PI;
    return { ...eye, fov };
  }

  /** Until there is somebody to follow, it looks out from a start. */
  #spectatorCamera(scene, passed) {
    const subject = this.#hud ? null : this.#spectatorTarget.choose(scene);
    if (!subject) {
      const [{ place, yaw }] = this.#mapJson.starts;
      const [x, y, z] = place;
      return { x, y, z: z + 82, yaw, pitch: 0 };
    }
    if (subject.alias !== this.#following?.alias) {
      this.#following = { alias: subject.alias, follower: new Follower(this.#mapJson) };
    }
    return this.#following.follower.camera(subject, passed / 1000);
  }

  #cue(name) {
    this.#renderer.effect({ kind: "cue", name });
  }

  /** A copy of what the page knows, for tests. */
  #probe() {
    const { tick, prediction, keys, drawn } = this.#client;
    const you = prediction.body && { ...prediction.body, yaw: keys.yaw, pitch: keys.pitch };
    const { locked = false, turnPerCount = 0 } = this.#devices ?? {};
    return structuredClone({ tick, you, players: drawn, locked, turnPerCount });
  }
}

const lookOf = (alias) => [...alias].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 1000003, 0);
