// Estimates the server's time from messages that arrive unevenly.

import { clamp } from "../../render/vectors.js";

const WINDOW = 88; // samples
const SNAP_IF_BEHIND_TICKS = 4;
const TICKS_TO_SETTLE = 16;

/** A smooth clock in ticks. It follows one quantile of its recent samples of "this tick at that moment". */
export class Clock {
  #ticksPerMs;
  #quantile;
  #margin;
  #samples = [];
  #target;
  #offset;
  #readAt;

  /** `quantile` runs from 0, the sample that would make it slowest, to 1. `margin` is added, in ticks. */
  constructor(ticksPerMs, tick, now, quantile, margin) {
    [this.#ticksPerMs, this.#quantile, this.#margin, this.#readAt] = [ticksPerMs, quantile, margin, now];
    this.#offset = this.#target = tick - now * ticksPerMs + margin;
  }

  sample(tick, at) {
    this.#samples = [...this.#samples.slice(1 - WINDOW), tick - at * this.#ticksPerMs];
    const sorted = [...this.#samples].sort((a, b) => a - b);
    this.#target = sorted[Math.round(this.#quantile * (sorted.length - 1))] + this.#margin;
  }

  read(now) {
    const passed = Math.max(0, now - this.#readAt) * this.#ticksPerMs;
    const error = this.#target - this.#offset;
    this.#readAt = Math.max(now, this.#readAt);
    if (error > SNAP_IF_BEHIND_TICKS) this.#offset = this.#target;
    else this.#offset += clamp(error * Math.min(1, passed / TICKS_TO_SETTLE), -0.5 * passed, 0.1 * passed);
    return this.#readAt * this.#ticksPerMs + this.#offset;
  }
}
