// Trades pixels for frames: fewer while frames are slow, and more again once they have been quick for a while.

const [SLOW, QUICK] = [22, 18]; // milliseconds a frame
const LEAST = 0.4;

export class Resolution {
  #gaps = [];
  #spent = 0;
  #last = 0;
  #quickSpells = 0;
  #patience = 4;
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
    this.#judge(this.#gaps.sort((a, b) => a - b)[this.#gaps.length >> 1]);
    [this.#gaps, this.#spent] = [[], 0];
  }

  #judge(gap) {
    if (this.scale === 1) this.#gapAtFull = gap;
    if (gap <= this.#slow) {
      this.#quickSpells = gap < QUICK ? this.#quickSpells + 1 : 0;
      if (this.#quickSpells < this.#patience || this.scale === 1) return;
      // Each try at more pixels doubles the wait for the next, so that the picture does not pulse.
      [this.scale, this.#quickSpells, this.#patience] = [Math.min(1, this.scale * 1.25), 0, this.#patience * 2];
    } else if (this.scale > LEAST) {
      [this.scale, this.#quickSpells] = [Math.max(LEAST, this.scale * Math.max(0.6, Math.sqrt(16 / gap))), 0];
    } else if (Math.abs(gap - this.#gapAtFull) < 1) {
      // Fewer pixels made no difference: the browser is holding the rate down, as it does to save a battery.
      [this.scale, this.#slow] = [1, gap * 1.3];
    }
  }
}
