// The browser's end of arena/browser/port.py. It touches no page, so the tests run it in node. Times are in ms.

import { clamp } from "../../render/vectors.js";
import { Keys } from "../input/keys.js";
import { Movement } from "../prediction/movement.js";
import { OwnShots } from "../prediction/own-shots.js";
import { Prediction } from "../prediction/prediction.js";
import { Terrain } from "../prediction/terrain.js";
import { WeaponState } from "../prediction/weapon-state.js";
import { Clock } from "./clock.js";
import { Others } from "./others.js";

// 97 inputs in 100 arrive with half a tick to spare. Nine states in ten arrive before drawing needs them.
const [INPUT_QUANTILE, INPUT_MARGIN, FIRST_LEAD] = [0.97, 0.5, 2];
const [VIEW_QUANTILE, VIEW_MARGIN, MOST_VIEW_DELAY] = [0.1, -1.5, 6];
const MOST_AT_ONCE = 11; // overdue inputs, after a slow frame
const TICKS_PER_FOOTSTEP = 12;
const NEWS = new Set(["hit", "wound", "frag", "died", "took"]);

/** Takes the server's states, sends one input for each tick, and says what to draw at any moment. */
export class Client {
  you = null; // the player's own state, as the server last sent it
  drawn = []; // the players of the last frame
  #physics;
  #send;
  #terrain;
  #movement;
  #others;
  #ownShots;
  #pace = 0;
  #inputClock;
  #viewClock;
  #viewTick = 0;
  #sentAt = new Map(); // by tick
  #flashTick = -Infinity;
  #effects = [];

  constructor({ mapJson, physics, judging, send }) {
    const terrain = new Terrain(mapJson, physics.RADIUS);
    [this.#physics, this.#send, this.#terrain] = [physics, send, terrain];
    this.#movement = new Movement(terrain, physics);
    this.#others = new Others(mapJson, physics);
    this.#ownShots = new OwnShots(terrain, physics);
    this.weaponState = new WeaponState(physics, judging);
    this.prediction = new Prediction(this.#movement, this.weaponState, physics);
    this.keys = new Keys(
      physics,
      this.weaponState,
      () => this.prediction.body,
      () => this.#viewTick,
    );
  }

  get tick() {
    return this.#others.newest?.tick ?? null;
  }

  get paused() {
    return !this.#pace;
  }

  /** The states have stopped for so long that no more input can be sent. */
  get stalled() {
    return this.prediction.tick >= this.tick + this.#physics.FARTHEST_AHEAD / 2;
  }

  /** Takes a state from the server. Gives its news for the HUD: the effects that are not drawn or played. */
  receive(state, now) {
    this.#keepTime(state, now);
    this.#others.add(state);
    if (this.#terrain.callLifts(state.lifts)) this.prediction.forget();
    if (state.you) {
      if (state.you.life !== this.you?.life) this.keys.face(state.you);
      this.you = state.you;
      this.prediction.reconcile(state.you, state.tick);
    }
    for (const effect of state.effects) {
      if (effect.own) this.#show(effect);
      else if (!NEWS.has(effect.kind)) this.#others.schedule(effect, state.tick);
    }
    return state.effects.filter(({ kind }) => NEWS.has(kind));
  }

  #keepTime({ tick, pace, early: ticksToSpare }, now) {
    if (pace && pace !== this.#pace) {
      const ticksPerMs = (pace * this.#physics.GAME_SECONDS_PER_SECOND) / this.#physics.TICK / 1000;
      this.#inputClock = new Clock(ticksPerMs, tick + FIRST_LEAD, now, INPUT_QUANTILE, INPUT_MARGIN);
      this.#viewClock = new Clock(ticksPerMs, tick, now, VIEW_QUANTILE, VIEW_MARGIN);
      this.#sentAt.clear();
    }
    this.#pace = pace;
    if (!pace) return;
    this.#viewClock.sample(tick, now);
    // The tardiest input came `ticksToSpare` early (negative if late), so it would have been just in time for this tick.
    if (Number.isInteger(ticksToSpare) && this.#sentAt.has(tick + ticksToSpare)) {
      this.#inputClock.sample(tick, this.#sentAt.get(tick + ticksToSpare));
    }
    for (const sent of this.#sentAt.keys())
      if (sent < tick - 2 * this.#physics.FARTHEST_AHEAD) this.#sentAt.delete(sent);
  }

  /** Sends an input for each tick that has come due. */
  sendInputs(now) {
    if (!this.you || !this.#pace) {
      this.keys.take(); // or what is pressed in a pause would happen after it
      return;
    }
    const { FARTHEST_AHEAD } = this.#physics;
    const due = Math.min(Math.floor(this.#inputClock.read(now)), this.tick + FARTHEST_AHEAD / 2);
    if (this.stalled) this.keys.take(); // a click that was kept would hit whoever is there later
    // The server's tick may have overtaken the clock, and only an input that is sent can put the clock right.
    const last = this.prediction.tick === this.tick ? Math.max(due, this.tick + 1) : due;
    for (let tick = Math.max(this.prediction.tick + 1, last - MOST_AT_ONCE); tick <= last; tick++) {
      const input = { type: "input", tick, life: this.you.life, ...this.keys.take() };
      this.#send(input);
      this.#sentAt.set(tick, now);
      this.#showPredicted(this.prediction.advance(input), input);
    }
  }

  #showPredicted({ noises, shot }, input) {
    const [{ body }, { RUN_SPEED, TICK }] = [this.prediction, this.#physics];
    const running = body.alive && !body.airborne && Math.hypot(body.vx, body.vy) > RUN_SPEED / 2;
    for (const kind of running && input.tick % TICKS_PER_FOOTSTEP === 0 ? [...noises, "step"] : noises) {
      this.#show({ kind, at: [body.x, body.y, body.z], own: true });
    }
    // When the server puts a shot a tick later, it is predicted a second time.
    if (shot && (input.tick - this.#flashTick) * TICK > shot.interval / 2) {
      this.#flashTick = input.tick;
      const eye = [body.x, body.y, this.#movement.eyeHeight(body)];
      for (const effect of this.#ownShots.effects(shot, eye, input, this.drawn)) this.#show(effect);
    }
  }

  #show(effect) {
    this.#effects = [...this.#effects.slice(-15), effect]; // a hidden tab draws no frames
  }

  /** What to draw now, or null before the first state. A spectator's has no camera and no hands. */
  frame(now) {
    if (this.tick === null) return null;
    const wanted = this.#pace ? this.#viewClock.read(now) : this.tick;
    this.#viewTick = clamp(Math.max(this.#viewTick, wanted), this.tick - MOST_VIEW_DELAY, this.tick);
    const scene = { ...this.#others.at(this.#viewTick), time: this.#viewTick * this.#physics.TICK };
    scene.lifts = this.#terrain.lifts.map((lift) => this.#terrain.topOf(lift, this.#viewTick, this.#physics.TICK));
    this.drawn = scene.players;
    if (!this.you) return scene;

    const { body, tick } = this.prediction;
    const share = this.#pace ? clamp(this.#inputClock.read(now) - tick, 0, 1) : 0;
    // A lift keeps time with the others, who are drawn in the past, unless it is under the player's own feet.
    for (const [index, lift] of this.#terrain.lifts.entries()) {
      if (this.#terrain.isOver(lift, body))
        scene.lifts[index] = this.#terrain.topOf(lift, tick + share, this.#physics.TICK);
    }
    return {
      ...scene,
      camera: { ...this.prediction.eye(this.keys.peek(), share, now), yaw: this.keys.yaw, pitch: this.keys.pitch },
      hands: body.alive ? this.#hands(body, tick) : null,
      effects: [...scene.effects, ...this.#effects.splice(0)],
    };
  }

  #hands(body, tick) {
    return {
      weapon: body.weapon,
      firing: body.trigger,
      switching: Boolean(body.next_weapon),
      charge: this.weaponState.charge(body, tick),
      shielding: Boolean(body.shielding),
      speed: Math.hypot(body.vx, body.vy),
      airborne: Boolean(body.airborne),
    };
  }
}
