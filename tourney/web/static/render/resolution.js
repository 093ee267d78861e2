// Trades pixels for frames: fewer while frames are slow, and more again once they have been quick for a while.

const [SLOW, QUICK] = [22, 18]; // milliseconds a frame
const LEAST = 0.4;

/** Watches the time between frames, and sets `scale`: the share of the full width and height to draw. */
export class Resolution {
  #gaps = [];
  #spent = 0;
  #last = 0;
  #quickSamples = 0;
  #samplesNeeded = 4;
  #gapAtFull = 0;
  #slow = SLOW;

  constructor(scale) {
    this.scale = scale;
  }

  frame(now) {
    const gap = now - this.#last;
    this.#last = now;
    if (gap > 1500) return; // the page was hidden
    this.#gaps.push(gap);
    this.#spent += gap;
    if (this.#spent < 600 || this.#gaps.length < 3) return;
    this.#adjust(this.#gaps.sort((a, b) => a - b)[this.#gaps.length >> 1]);
    [this.#gaps, this.#spent] = [[], 0];
  }

  #adjust(gap) {
    if (this.scale === 1) this.#gapAtFull = gap;
    if (gap <= this.#slow) {
      this.#quickSamples = gap < QUICK ? this.#quickSamples + 1 : 0;
      if (this.#quickSamples < this.#samplesNeeded || this.scale === 1) return;
      // Each try at more pixels doubles the wait for the next, so that the picture does not pulse.
      [this.scale, this.#quickSamples, this.#samplesNeeded] = [
        Math.min(1, this.scale * 1.25),
        0,
        this.#samplesNeeded * 2,
      ];
    } else if (this.scale > LEAST) {
      [this.scale, this.#quickSamples] = [Math.max(LEAST, this.scale * Math.max(0.6, Math.sqrt(16 / gap))), 0];
    } else if (Math.abs(gap - this.#gapAtFull) < 1) {
      // Fewer pixels made no difference: the browser is holding the rate down, as it does to save a battery.
      [this.scale, this.#slow] = [1, gap * 1.3];
    }
  }
}
