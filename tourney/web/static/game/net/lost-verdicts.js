// A shot of the judging gun cannot be sent again later, as its target has moved. So the judge is told of one that the
// arena did not get in time.

const STALE_TICKS = 22; // the arena drops a click that comes later than this

/** Watches each shot of the judging gun until a state shows whether it arrived in time. */
export class LostVerdicts {
  #onVerdict;
  #shot = null; // the oldest that is unaccounted for

  /** `onVerdict` takes the verdict and whether it got through. */
  constructor(onVerdict) {
    this.#onVerdict = onVerdict;
  }

  /** `tick` is that of the last input before the click. */
  fired(said, tick) {
    this.#shot ??= { said, tick };
  }

  /** `ticksToSpare` is how early the tardiest input since the last state arrived. Negative means late. */
  receive({ tick, early: ticksToSpare }) {
    if (!this.#shot || !Number.isInteger(ticksToSpare)) return;
    if (ticksToSpare < -STALE_TICKS) this.#settle(false);
    else if (tick + ticksToSpare > this.#shot.tick) this.#settle(true);
  }

  /** The connection has failed. */
  giveUp() {
    if (this.#shot) this.#settle(false);
  }

  #settle(through) {
    const { said } = this.#shot;
    this.#shot = null;
    this.#onVerdict(said, through);
  }
}
