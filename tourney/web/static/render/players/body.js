// A character's model and colours, which depend on the integer `look` and nothing else. All have the same height.

import { BRIGHT, DARK, Kit, matt, tinted } from "../kit.js";
import { hsl, seededRandom } from "../vectors.js";

export const [PELVIS, CHEST, HEAD, ARMS, LEFT_LEG, RIGHT_LEG] = [0, 1, 2, 3, 4, 7]; // a leg is thigh, shin and foot
export const [THIGH, SHIN] = [22, 21];
export const GRIP = [13, 5.5, -7]; // from between the shoulders

const [MAIN, SECOND, LIGHT, SUIT] = [tinted(1), tinted(2), tinted(3, 1), matt(0x3c424e)];
const SIDES = [-1, 1];

export function coloursOf(look) {
  const random = seededRandom(look);
  const hue = (((Number(look) % 4096) + 4096) * 0.618034) % 1;
  const lightness = 0.52 + random() * 0.05 + Math.max(0, 0.14 - Math.abs(hue - 0.68)); // pure blue would be too dark
  const second = random() < 0.6 ? hsl(hue, 0.15, 0.88) : hsl((hue + 0.1) % 1, 0.7, 0.72);
  return [[1, 1, 1], hsl(hue, 0.85, lightness), second, hsl((hue + 0.4 + random() * 0.2) % 1, 1, 0.72)];
}

const CRESTS = [
  (kit) => kit.slab(SECOND, [[5, 11], [2, 15], [-9, 14], [-7, 8]], 2),
  (kit) => {
    for (const s of SIDES) kit.slab(SECOND, [[1, 5], [0, 10], [-10, 15], [-5, 5]], 1.6, s * 6.4);
  },
  (kit) => kit.slab(SECOND, [[9.5, 9.6], [3, 13.4], [-6, 12], [-8, 7], [0, 10]], 12.6),
  (kit) =>
    kit
      .rod(BRIGHT, [-2, -6.5, 6], [-6, -7, 18], 0.6)
      .ball(LIGHT, [-6, -7, 18], 1.2)
      .box(SECOND, [0, 0, 12.4], [10, 4, 2]),
];

export function bodyOf(look) {
  const kit = new Kit();
  const random = seededRandom(`build ${look}`);
  const bulk = 0.92 + random() * 0.2;
  const pauldron = 5 + random() * 1.8;
  const isRound = random() < 0.5;
  kit.bone = PELVIS;
  kit
    .box(SUIT, [0, 0, 0], [11, 15, 9])
    .box(SECOND, [0, 0, 3.5], [12.6, 17, 3.4])
    .slab(MAIN, [[4, 2], [7.4, 2], [6, -6], [3.5, -6]], 6);

  kit.bone = CHEST;
  kit.rod(SUIT, [0, 0, 3], [0, 0, 14], 6, 7.4).rod(SUIT, [0, 0, 24], [0.5, 0, 30], 3.2);
  kit.slab(MAIN, [[-6, 11], [5, 9.5], [9, 17], [8, 23], [3, 27], [-7, 27]], 20 * bulk, 0, 2.4);
  kit
    .slab(SECOND, [[5, 11], [7, 11], [10.2, 17], [9.2, 23], [5, 24]], 11)
    .box(LIGHT, [9.7, 0, 19.5], [1.2, 5, 2.4]);
  // The back is dark with two upright lights, the front pale with a level visor: facing reads at any distance.
  kit.box(DARK, [-9.5, 0, 18.5], [7, 15, 17]);
  for (const s of SIDES) {
    kit.box(LIGHT, [-13, s * 3.8, 19], [1, 1.8, 10]).rod(BRIGHT, [-10, s * 4, 10.5], [-11, s * 4, 7], 2, 2.6, 6);
  }

  kit.bone = HEAD;
  kit.ball(MAIN, [0, 0, 7], 6.6, [1.08, 0.95, 1]).slab(DARK, [[0, 1], [6.4, 0.6], [7.6, 4], [7.4, 10], [0, 10]], 10.4);
  kit
    .slab(LIGHT, [[2.5, 6], [8.2, 5.4], [8.2, 8.8], [2.5, 8.6]], 11)
    .slab(SECOND, [[3, 0.4], [7.4, 0], [8.6, 4.4], [4, 4.4]], 6);
  CRESTS[Math.floor(random() * CRESTS.length)](kit);

  kit.bone = ARMS;
  for (const [s, elbow, hand] of [[1, [1, 14, -12], [12, 5.5, -9]], [-1, [10, -11, -10], [23, 3, -8]]]) {
    const shoulder = [0, s * 12.5 * bulk, 0];
    if (isRound) kit.ball(SECOND, shoulder, pauldron, [1.1, 0.95, 0.9]);
    else
      kit.slab(
        SECOND,
        [[-pauldron, -3], [pauldron, -3], [pauldron - 1, 3], [0, 5.4], [1 - pauldron, 3]],
        8.4,
        shoulder[1],
        1.6,
      );
    kit
      .rod(SUIT, shoulder, elbow, 3.4, 2.9)
      .ball(MAIN, elbow, 3.6)
      .rod(MAIN, elbow, hand, 3.6, 2.6)
      .ball(DARK, hand, 3);
  }

  for (const leg of [LEFT_LEG, RIGHT_LEG]) {
    kit.bone = leg;
    kit.rod(SUIT, [0, 0, 1], [0, 0, -THIGH], 4.4, 3.3).slab(
      MAIN, [[-3.5, -1], [5.4, -1], [5, -16], [-2, -17]], 9 * bulk, 0, 1.8,
    );
    kit.bone = leg + 1;
    kit
      .ball(SECOND, [1.6, 0, 0], 4.2)
      .slab(MAIN, [[-4.8, -4], [4, -2], [3.2, -20], [-3, -20]], 7.6, 0, 1.8)
      .box(LIGHT, [-4.2, 0, -9], [1, 2, 5]);
    kit.bone = leg + 2;
    kit.slab(SECOND, [[-4.4, -4], [10, -4], [9.4, -1], [3, 2.5], [-4, 2.5]], 7.8, 0, 1.2);
  }
  return kit.geometry();
}
