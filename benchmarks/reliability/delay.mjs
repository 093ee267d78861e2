// A synthetic player at the game's own client code, for delay.py. It knows only what its screen shows.
// One JSON line in for each tick, with the states that have arrived, and one out, with the inputs that it sent.

import { createInterface } from "node:readline";
import { Client } from "../../tourney/web/static/game/net/client.js";

const [FRAME_MS, INPUT_TIMER_MS, TURN] = [1000 / 60, 4, 65536];
const RADIAN = TURN / (2 * Math.PI);
const [SHOCK, LINK, ROCKETS] = [4, 5, 8];
const SECONDS_A_WEAPON = 10;

/** Presses keys and turns the mouse, with reaction times and habits drawn from its seed. */
class Script {
  #until = { move: 0, fire: 0, wobble: 0 };
  #wobble = [0, 0];
  #glimpses = [];
  #last = null;

  constructor(client, seed) {
    [this.client, this.seed] = [client, seed];
    const between = (low, high) => low + (high - low) * this.random();
    this.temperament = {
      reactionMs: between(150, 260), // until a change of the target's course is taken in
      handMs: between(50, 120),
      wobble: between(0.5, 2) * (TURN / 360),
      lead: between(0.6, 1),
      strideMs: between(400, 900),
      range: between(400, 800),
      jumps: between(0, 0.25),
      rests: between(0.03, 0.2),
    };
  }

  random() {
    this.seed = (this.seed + 0x6d2b79f5) | 0; // mulberry32
    let t = Math.imul(this.seed ^ (this.seed >>> 15), 1 | this.seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  }

  play(scene, now) {
    const [{ keys, prediction }, [target]] = [this.client, scene?.players ?? []];
    if (!scene?.camera || !target) return;
    const weapon = [SHOCK, LINK, ROCKETS][Math.floor(now / 1000 / SECONDS_A_WEAPON) % 3];
    keys.press(`Digit${weapon}`, now);
    const distance = Math.hypot(target.x - scene.camera.x, target.y - scene.camera.y);
    const error = this.#aim(scene.camera, target, distance, prediction.body.weapon, now);
    this.#move(distance, now);
    if (now < this.#until.fire) return;
    const fires = error < TURN / 90 && !keys.peek().fire;
    keys[fires ? "press" : "release"]("Mouse0", now);
    this.#until.fire = now + (fires ? 100 + 300 * this.random() : 200 * this.random());
  }

  /** Follows the target as it was a reaction ago, carried on at its speed then. Gives the error that is left. */
  #aim(eye, target, distance, weapon, now) {
    const [{ keys }, { reactionMs, handMs, wobble, lead }] = [this.client, this.temperament];
    this.#glimpses = [...this.#glimpses.filter(({ at }) => at > now - reactionMs), { ...target, at: now }];
    const [seen] = this.#glimpses;
    const flight =
      { [LINK]: (Math.sqrt(1e6 + 6000 * distance) - 1000) / 3000, [ROCKETS]: distance / 1350 }[weapon] ?? 0;
    const ahead = (1.1 * (now - seen.at)) / 1000 + lead * flight;
    const [x, y] = [seen.x + seen.vx * ahead - eye.x, seen.y + seen.vy * ahead - eye.y];
    if (now >= this.#until.wobble) {
      this.#wobble = [1, 0.5].map((share) => share * wobble * (2 * this.random() - 1));
      this.#until.wobble = now + 300;
    }
    const wanted = [Math.atan2(y, x) * RADIAN, Math.atan2(seen.z - eye.z, Math.hypot(x, y)) * RADIAN];
    const drift = shorter(wanted[0] - (this.#last ?? wanted[0]));
    this.#last = wanted[0];
    const pursuit = Math.abs(drift) < TURN / 180 ? drift : 0;
    const right = shorter(wanted[0] + this.#wobble[0] - keys.yaw - pursuit);
    const share = 1 - Math.exp(-FRAME_MS / handMs);
    keys.turn(pursuit + right * share, (wanted[1] + this.#wobble[1] - keys.pitch) * share);
    return Math.abs(right);
  }

  #move(distance, now) {
    if (now < this.#until.move) return;
    const [{ keys }, { strideMs, range, jumps, rests }] = [this.client, this.temperament];
    this.#until.move = now + strideMs * (0.5 + this.random());
    keys.releaseKeyboard();
    if (this.random() < rests) return;
    const side = this.random() < 0.5 ? "KeyA" : "KeyD";
    if (this.random() < jumps / 2) {
      keys.press(side, now); // the first tap of a dodge
      keys.release(side);
    }
    keys.press(side, now);
    if (Math.abs(distance - range) > 150) keys.press(distance > range ? "KeyW" : "KeyS", now);
    if (this.random() < jumps) keys.press("Space", now);
  }
}

const shorter = (angle) => angle - TURN * Math.round(angle / TURN);

/** A client and its script on a simulated clock. */
class Page {
  #now = 0;
  #nextFrame = 0;
  #nextInput = 0;
  #sent = [];

  constructor(start, seed) {
    this.client = new Client({ ...start, send: (input) => this.#sent.push([this.#now, input]) });
    this.script = new Script(this.client, seed);
  }

  /** Each of `states` comes with the time of its arrival. */
  runUntil(until, states) {
    const [{ client }, corrections] = [this, []];
    for (;;) {
      this.#now = Math.min(states[0]?.[0] ?? Infinity, this.#nextFrame, this.#nextInput);
      if (this.#now >= until) break;
      if (this.#now === states[0]?.[0]) {
        client.receive(states.shift()[1], this.#now);
        corrections.push(client.prediction.correction);
      } else if (this.#now === this.#nextInput) this.#nextInput += INPUT_TIMER_MS;
      client.sendInputs(this.#now);
      if (this.#now === this.#nextFrame) {
        this.script.play(client.frame(this.#now), this.#now);
        this.#nextFrame += FRAME_MS;
      }
    }
    return { sent: this.#sent.splice(0), corrections };
  }
}

let pages;
for await (const line of createInterface({ input: process.stdin })) {
  const { start, seeds, until, states = [] } = JSON.parse(line);
  if (start) pages = seeds.map((seed) => new Page(start, seed));
  console.log(JSON.stringify(states.map((arrived, index) => pages[index].runUntil(until, arrived))));
}
