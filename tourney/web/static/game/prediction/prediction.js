// Runs the player's own character ahead of the server: from its latest state, through the inputs it has not yet played.

const SNAP = 120; // a correction that is longer is not smoothed
const CORRECTION_MS = 90;
const STAIR_MS = 45;
const ROUNDING = 0.002;
const NOT_PREDICTED = ["health", "armour", "adrenaline", "score", "boost_ticks", "shielding", "yaw", "pitch"];

/** The predicted body, with the inputs to replay when the server disagrees. It smooths the camera's correction. */
export class Prediction {
  body = null;
  tick = 0; // of the body
  correction = 0; // how far the server's last state moved it
  #movement;
  #weaponState;
  #longestGuess;
  #inputs = new Map(); // by tick
  #predicted = new Map(); // the body after each tick
  #slip = [0, 0, 0]; // of the camera from the eye, dying away
  #stair = 0;
  #last = null;

  constructor(movement, weaponState, physics) {
    [this.#movement, this.#weaponState, this.#longestGuess] = [movement, weaponState, physics.LONGEST_GUESS];
  }

  /** Plays on to the input's tick, and gives its noises and its shot. */
  advance(input) {
    this.#inputs.set(input.tick, input);
    return this.#playUntil(input.tick);
  }

  /** Has the next state played on afresh, since the map is not as it was taken to be. */
  forget() {
    this.#predicted.clear();
  }

  reconcile(you, tick) {
    const [before, until] = [this.body, this.tick];
    for (const past of this.#inputs.keys()) if (past < tick - this.#longestGuess) this.#inputs.delete(past);
    const predicted = this.#predicted.get(tick);
    for (const past of this.#predicted.keys()) if (past <= tick) this.#predicted.delete(past);
    // A browser that has fallen behind must not fall further behind by playing everything again for each state.
    if (predicted && agrees(predicted, you)) {
      for (const name of NOT_PREDICTED) before[name] = you[name];
      this.correction = 0;
      return;
    }
    [this.body, this.tick] = [{ ...you, trigger: before?.trigger ?? 0 }, tick];
    this.#playUntil(until);

    const sameLife = before?.life === you.life;
    const error = sameLife && tick <= until ? ["x", "y", "z"].map((axis) => before[axis] - this.body[axis]) : [0, 0, 0];
    this.correction = Math.hypot(...error);
    this.#slip = this.#slip.map((slip, axis) => slip + error[axis]);
    if (!sameLife || Math.hypot(...this.#slip) > SNAP) [this.#slip, this.#stair, this.#last] = [[0, 0, 0], 0, null];
  }

  /** The eye, `share` of the way into the coming tick if the keys stay as they are. So a key acts in the next frame. */
  eye(keys, share, now) {
    const [body, next] = [this.body, { ...this.body }];
    if (body.alive) this.#movement.step(next, keys, this.tick + 1);
    const mix = (from, to) => from + (to - from) * share;
    const z = mix(this.#movement.eyeHeight(body), this.#movement.eyeHeight(next));
    const passed = now - (this.#last?.now ?? now);
    // Stairs and crouching move the eye by up to 35 in one tick.
    if (this.#last && !body.airborne && !next.airborne) this.#stair += this.#last.z - z;
    this.#stair = Math.max(-40, Math.min(40, this.#stair)) * Math.exp(-passed / STAIR_MS);
    this.#slip = this.#slip.map((slip) => slip * Math.exp(-passed / CORRECTION_MS));
    this.#last = { now, z };
    const [slipX, slipY, slipZ] = this.#slip;
    return { x: mix(body.x, next.x) + slipX, y: mix(body.y, next.y) + slipY, z: z + slipZ + this.#stair };
  }

  #playUntil(tick) {
    let outcome;
    while (this.tick < tick) {
      outcome = this.#step(this.body, this.#inputFor(++this.tick), this.tick);
      this.#predicted.set(this.tick, { ...this.body });
    }
    return outcome;
  }

  /** For a tick that had no input, the same guess as the server makes. */
  #inputFor(tick) {
    for (let age = 0; age <= this.#longestGuess; age++) {
      const input = this.#inputs.get(tick - age);
      if (input) return age === 0 ? input : { ...input, jump: false, dodge: 0, weapon: 0, guessed: true };
    }
    return { guessed: true };
  }

  #step(body, input, tick) {
    if (!body.alive) return { noises: [], shot: null };
    const meant = input.life === body.life ? input : { guessed: true };
    return { noises: this.#movement.step(body, meant, tick), shot: this.#weaponState.step(body, meant, tick) };
  }
}

function agrees(predicted, you) {
  const same = (name) =>
    name === "ammo" ? `${you.ammo}` === `${predicted.ammo}` : Math.abs(you[name] - predicted[name]) < ROUNDING;
  return Object.keys(you).every((name) => NOT_PREDICTED.includes(name) || same(name));
}
