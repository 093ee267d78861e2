// Vectors are [x, y, z] in the game's own coordinates, and colours [r, g, b] from 0 to 1.

export const TURN = 2 * Math.PI;
export const UP = [0, 0, 1];

export const radians = (angle) => (angle / 65536) * TURN;
export const shorterTurn = (angle) => angle - TURN * Math.round(angle / TURN);
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const lerp = (a, b, share) => a + (b - a) * share;
export const ease = (from, to, rate, dt) => lerp(from, to, 1 - Math.exp(-rate * dt));

export const along = (a, way, by = 1) => [a[0] + way[0] * by, a[1] + way[1] * by, a[2] + way[2] * by];
export const between = (a, b) => [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
export const scaled = (a, by) => [a[0] * by, a[1] * by, a[2] * by];
export const mix = (a, b, share) => along(a, between(a, b), share);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const length = (a) => Math.sqrt(dot(a, a));
export const distance = (a, b) => length(between(a, b));
export const unit = (a) => scaled(a, 1 / (length(a) || 1));
export const placeOf = (thing) => [thing.x, thing.y, thing.z];
export const heading = (yaw, pitch) => [
  Math.cos(yaw) * Math.cos(pitch),
  Math.sin(yaw) * Math.cos(pitch),
  Math.sin(pitch),
];

/** Two unit vectors square to `normal` and to each other. The second points uphill, where there is a hill. */
export function tangents(normal) {
  const u = Math.abs(normal[2]) > 0.9999 ? [1, 0, 0] : unit(cross(UP, normal));
  return [u, cross(normal, u)];
}

export const rgb = (hex) => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
export const linear = (hex) => rgb(hex).map((part) => part * part);

export function hsl(hue, saturation, lightness) {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((n) => {
    const k = (n + hue * 12) % 12;
    return lightness - reach * clamp(Math.min(k - 3, 9 - k), -1, 1);
  });
}

/** A generator of numbers from 0 to 1 that depends on the text of `seed` alone. */
export function seededRandom(seed) {
  let state = [...String(seed)].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619), 2166136261);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
