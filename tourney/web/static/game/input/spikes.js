// Without raw input, Chromium now and then reports the jump of its hidden cursor as a movement of the mouse. A hand
// cannot start and stop within one report, so a sudden large movement waits for the next, which must carry it on.

const LARGE = 200; // mouse counts
const SUDDEN = 16; // a spike is this many times the movements before and after it
const CLOSE_MS = 35; // reports that are further apart can hold a whole flick

/** Drops a lone jump from a stream of mouse movements, and lets a real flick through. */
export class SpikeFilter {
  #last = { x: 0, y: 0, time: -Infinity };
  #held = null;

  /** Gives the movement to apply now. */
  pass(x, y, time) {
    const [move, last, held] = [{ x, y, time }, this.#last, this.#held];
    this.#held = null;
    if (held && carriesOn(move, held) && time - held.time <= 3 * CLOSE_MS) {
      this.#last = move;
      return [held.x + x, held.y + y];
    }
    if (Math.hypot(x, y) >= LARGE && time - (held ?? last).time <= CLOSE_MS && !carriesOn(last, move)) {
      this.#held = move;
      return [0, 0];
    }
    this.#last = move;
    return [x, y];
  }
}

/** Whether `small` goes the way of `large`, by a fair share of it. */
const carriesOn = (small, large) => (small.x * large.x + small.y * large.y) * SUDDEN >= large.x ** 2 + large.y ** 2;
