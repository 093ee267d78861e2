// Where a lift is, for predicting, drawing and replaying it.

/** The height of a lift's top, `sinceCall` seconds after it was last called. A port of `move_lift` in the engine. */
export function liftTop({ low, high, delay, seconds, wait }, sinceCall) {
  const age = sinceCall - delay;
  return low + (high - low) * Math.max(0, Math.min(1, Math.min(age, 2 * seconds + wait - age) / seconds));
}
