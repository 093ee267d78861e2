// Turns presses of keys and buttons, and moves of the mouse, into one input a tick. Keys go by their position.

import { ASSAULT, LIGHTNING, LINK } from "../../render/players/weapons.js";
import { clamp } from "../../render/vectors.js";

const [FORWARD, RIGHT, BACK, LEFT] = [1, 2, 3, 4]; // as the server numbers dodges
const WAYS = {
  KeyW: FORWARD,
  KeyD: RIGHT,
  KeyS: BACK,
  KeyA: LEFT,
  ArrowUp: FORWARD,
  ArrowRight: RIGHT,
  ArrowDown: BACK,
  ArrowLeft: LEFT,
};
const HELD = { ...WAYS, KeyC: "crouch", ShiftLeft: "walk", ShiftRight: "walk", Mouse0: "primary", Mouse2: "alternate" };
const COMBOS = { KeyG: 1, KeyH: 2, KeyJ: 3, KeyK: 4 };
const DOUBLE_TAP_MS = 250;
const [LOWEST_PITCH, HIGHEST_PITCH] = [-16000, 16000];

/** What the player is holding, has pressed since the last tick, and is looking at. */
export class Keys {
  yaw = 0;
  pitch = 0;
  #turn;
  #weaponState;
  #body;
  #seen;
  #down = new Set(); // codes, oldest first
  #tapped = new Set(); // since the last input, so that a tap shorter than a tick counts
  #presses = {};
  #lastTap = {};
  #previousWeapon = ASSAULT;

  /** `body` gives the predicted body, and `seen` the tick at which the others were last drawn. */
  constructor(physics, weaponState, body, seen) {
    [this.#turn, this.#weaponState, this.#body, this.#seen] = [physics.FULL_TURN, weaponState, body, seen];
  }

  get zooming() {
    const body = this.#body();
    return Boolean(body?.alive) && body.weapon === LIGHTNING && !body.next_weapon && this.#down.has("Mouse2");
  }

  face({ yaw, pitch }) {
    [this.yaw, this.pitch] = [yaw, pitch];
    this.turn(0, 0);
  }

  turn(right, up) {
    this.yaw = (((this.yaw + right) % this.#turn) + this.#turn) % this.#turn;
    this.pitch = clamp(this.pitch + up, LOWEST_PITCH, HIGHEST_PITCH);
  }

  /** `code` is a key's, or "Mouse" and a button's number. False if it means nothing here. */
  press(code, time) {
    if (code in HELD) this.#hold(code, time);
    else if (code === "Space") this.#presses.jump = true;
    else if (code in COMBOS) this.#presses.combo = COMBOS[code];
    else if (code === "KeyQ") this.#swap();
    else if (/^(Digit|Numpad)[1-9]$/.test(code)) this.#choose(Number(code.at(-1)));
    else return false;
    return true;
  }

  release(code) {
    this.#down.delete(code);
  }

  /** For a key that the system says is still down. It is no new tap. */
  keepDown(code) {
    if (code in HELD) this.#down.add(code);
  }

  releaseKeyboard() {
    for (const code of this.#down) if (!code.startsWith("Mouse")) this.#down.delete(code);
  }

  releaseAll() {
    this.#down.clear();
    this.#tapped.clear();
  }

  /** The wheel passes over the judging gun, which is taken up only on purpose. */
  cycle(step) {
    const [body, weaponState] = [this.#body(), this.#weaponState];
    if (!body) return;
    const round = [1, 2, 3, 4, 5, 6, 7, 8].map((count) => ((this.#wanted() + count * step + 8) % 9) + 1);
    this.#choose(round.find((weapon) => weaponState.isLoaded(body, weapon) && !weaponState.isJudgingGun(weapon)));
  }

  /** A weapon just found replaces one that everybody starts with, except in mid-fire. */
  offer(weapon) {
    if (this.#wanted() <= ASSAULT && !this.#weaponState.isJudgingGun(weapon) && !this.peek().fire) this.#choose(weapon);
  }

  /** The input as it stands. What is at rest is left out. */
  peek() {
    const held = [...this.#tapped, ...this.#down].map((code) => HELD[code]);
    const has = (meaning) => held.includes(meaning);
    const triggers = this.#body()?.weapon === LIGHTNING ? ["primary"] : ["primary", "alternate"];
    const input = {
      forward: has(FORWARD) - has(BACK),
      right: has(RIGHT) - has(LEFT),
      crouch: has("crouch"),
      walk: has("walk"),
      fire: triggers.indexOf(held.findLast((meaning) => triggers.includes(meaning))) + 1,
    };
    return {
      ...Object.fromEntries(Object.entries(input).filter(([, value]) => value)),
      ...this.#aim(),
      ...this.#presses,
    };
  }

  take() {
    const input = this.peek();
    this.#presses = {};
    this.#tapped.clear();
    return input;
  }

  #aim() {
    return { yaw: Math.round(this.yaw), pitch: Math.round(this.pitch), seen: Math.round(this.#seen() * 100) / 100 };
  }

  #hold(code, time) {
    if (this.#down.has(code)) return;
    this.#down.add(code);
    this.#tapped.add(code);
    // A shot goes where the crosshair was at the click, wherever the mouse has gone by the tick.
    if (code.startsWith("Mouse")) Object.assign(this.#presses, this.#aim());
    if (code in WAYS) {
      const twice = this.#lastTap.code === code && time - this.#lastTap.time <= DOUBLE_TAP_MS;
      if (twice) this.#presses.dodge = WAYS[code];
      this.#lastTap = twice ? {} : { code, time };
    }
  }

  #wanted() {
    return this.#presses.weapon || this.#body()?.next_weapon || this.#body()?.weapon;
  }

  #swap() {
    const body = this.#body();
    if (!body) return;
    if (this.#weaponState.judging && this.#wanted() !== LINK) this.#choose(LINK);
    else if (this.#weaponState.isLoaded(body, this.#previousWeapon) && this.#previousWeapon !== this.#wanted()) {
      this.#choose(this.#previousWeapon);
    } else this.cycle(-1);
  }

  #choose(weapon) {
    const body = this.#body();
    if (!weapon || !body || !this.#weaponState.isLoaded(body, weapon) || weapon === this.#wanted()) return;
    [this.#previousWeapon, this.#presses.weapon] = [this.#wanted(), weapon];
  }
}
