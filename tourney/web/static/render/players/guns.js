// The weapons' models. Each is held at its origin, and has an outline that no other has.

import { BRIGHT, DARK, lit, matt, STEEL, tinted } from "../kit.js";
import { TURN } from "../vectors.js";

const GLOW = tinted(1, 1);
const around = (count, radius, each, start = 0.25) => {
  for (let i = 0; i < count; i++)
    each(Math.cos((i / count + start) * TURN) * radius, Math.sin((i / count + start) * TURN) * radius);
};
const bothSides = (each) => [-1, 1].forEach(each);

function shieldGun(kit) {
  kit
    .slab(matt(0x38a098), [[-8, 0], [12, -1], [16, 3], [12, 9], [-4, 9], [-9, 5]], 8)
    .box(DARK, [2, 0, 9], [10, 4, 2]);
  kit
    .barrel(STEEL, [12, 20], 3, { z: 4 })
    .barrel(DARK, [18, 23], 3.5, { z: 4, end: 8 })
    .barrel(GLOW, [20.5, 21.5], 7.4, { z: 4 });
  kit.ball(GLOW, [23, 0, 4], 4).box(GLOW, [2, 0, 5], [9, 8.3, 1.2]);
  around(3, 1, (y, z) =>
    kit
      .rod(BRIGHT, [13, y * 4, 4 + z * 4], [22, y * 10, 4 + z * 10], 1.2)
      .rod(BRIGHT, [22, y * 10, 4 + z * 10], [30, y * 7, 4 + z * 7], 1.2, 0.4),
  );
}

function assaultRifle(kit) {
  kit.slab(matt(0x66745a), [[-14, -1], [-6, 2], [20, 1], [22, 6], [16, 8], [-14, 7]], 4.4);
  kit
    .slab(DARK, [[6, 2], [11, 2], [13, -8], [8, -9]], 2.6)
    .box(DARK, [6, 0, 8.4], [18, 1.6, 1.2]);
  kit
    .barrel(STEEL, [20, 34], 1, { z: 5.4 })
    .barrel(DARK, [31, 36], 1.6, { z: 5.4 })
    .barrel(DARK, [14, 28], 2.2, { z: 1.4 });
  kit
    .box(STEEL, [0, 0, 10], [4, 2.6, 2.4])
    .box(GLOW, [-2, 0, 10.1], [0.3, 1.4, 1])
    .box(STEEL, [27, 0, 7.4], [1, 0.6, 3]);
  for (const x of [10, 13, 16]) kit.box(DARK, [x, 0, 5], [1.6, 4.6, 2.4]);
  kit.box(GLOW, [2, 0, 5], [7, 4.6, 0.7]);
}

function bioRifle(kit) {
  kit.slab(matt(0x3c5c48), [[-10, 1], [18, -1], [24, 2], [22, 6], [-10, 7]], 7);
  kit.ball(tinted(1, 0.55, 0xc0c0c0), [6, 0, 8], 5, [2, 1, 1]);
  for (const x of [-0.5, 5.3, 11]) kit.barrel(STEEL, [x, x + 1.5], x === 5.3 ? 5.4 : 4.4, { z: 8 });
  kit
    .barrel(STEEL, [22, 28], 2.4, { z: 3 })
    .barrel(DARK, [27, 32], 2.4, { z: 3, end: 4.4 })
    .barrel(GLOW, [30, 32.2], 3.2, { z: 3 });
  bothSides((s) =>
    kit
      .barrel(GLOW, [0, 14], 1.3, { y: s * 4.4, z: 2 })
      .rod(DARK, [14, s * 4.4, 2], [24, s * 2, 3], 1.5)
      .barrel(DARK, [-3, 0], 1.8, { y: s * 4.4, z: 2 }),
  );
}

function shockRifle(kit) {
  const body = matt(0x50489c);
  kit
    .slab(body, [[-14, 0], [-4, 2], [12, 0], [15, 5], [10, 9], [-2, 9], [-14, 6]], 5.6)
    .ball(GLOW, [4, 0, 5], 2.6, [1.6, 1.35, 1]);
  kit
    .slab(BRIGHT, [[8, 7], [42, 6.4], [36, 8.8], [10, 10]], 3)
    .slab(BRIGHT, [[10, -0.5], [36, 0.4], [42, 2.8], [10, 2.4]], 3);
  kit.barrel(GLOW, [12, 39], 1.2, { z: 4.6 }).box(GLOW, [1, 0, 9], [8, 1, 0.5]);
  for (const x of [17, 23, 29]) kit.barrel(body, [x, x + 2], 3.2, { z: 4.6 });
}

function linkGun(kit) {
  const shell = matt(0xdcdcd4);
  kit
    .slab(shell, [[-10, 1], [14, -1], [20, 2], [18, 8], [6, 10], [-8, 8]], 7.4)
    .box(DARK, [3, 0, 4], [18, 7.8, 2.8]);
  kit
    .box(GLOW, [3, 0, 4], [15, 8.1, 1.2])
    .barrel(GLOW, [-4, 10], 1.5, { z: 9.2 })
    .barrel(DARK, [17, 24], 3.2, { z: 4 })
    .ball(GLOW, [26, 0, 4], 2.8);
  for (const x of [-5, 2, 9]) kit.barrel(DARK, [x, x + 1.6], 2.1, { z: 9.2 });
  bothSides((s) =>
    kit
      .slab(shell, [[14, 1], [30, 1.6], [37, 4], [30, 6.4], [14, 7]], 2, s * 5.2)
      .box(GLOW, [27, s * 5.2, 4], [12, 2.3, 1]),
  );
}

function minigun(kit) {
  kit
    .box(matt(0x48586c), [2, 0, 4], [20, 9, 10])
    .rod(matt(0xb08c3c), [3, -5, -2], [3, 5, -2], 5, 5, 12)
    .barrel(DARK, [11, 16], 5.2, { z: 4 });
  kit
    .rod(STEEL, [-4, 0, 9], [-1, 0, 12], 0.9)
    .rod(DARK, [-1, 0, 12], [7, 0, 12], 1.1)
    .rod(STEEL, [7, 0, 12], [10, 0, 9], 0.9);
  kit.box(GLOW, [2, 0, 6.5], [12, 9.3, 0.9]);
}

function minigunBarrels(kit) {
  around(6, 3, (y, z) => kit.barrel(BRIGHT, [15, 42], 1.05, { y, z, sides: 6 }));
  for (const x of [25, 37]) kit.barrel(DARK, [x, x + 2], 4.6, { sides: 6 });
}

function flakCannon(kit) {
  const yellow = matt(0xe0a020);
  kit.slab(yellow, [[-9, 0], [4, -3], [22, -3], [25, 1], [25, 8], [20, 11], [0, 11], [-9, 7]], 11, 0, 1.8);
  kit
    .barrel(DARK, [22, 31], 5.2, { z: 4, end: 6, sides: 8 })
    .barrel(GLOW, [30, 31.2], 4, { z: 4, sides: 8 })
    .box(STEEL, [9, 0, 11], [16, 4.4, 2]);
  for (const x of [8, 12, 16, 20]) kit.box(DARK, [x, 0, 4], [1.8, 11.4, 7]);
  kit.box(GLOW, [14, 0, 4], [12, 11.2, 2]).box(DARK, [-2, 0, 8.6], [6, 7, 3]).box(GLOW, [9, 0, 12], [10, 1, 0.4]);
}

function rocketLauncher(kit) {
  const red = matt(0xa83028);
  kit
    .slab(DARK, [[-12, 1], [10, -1], [10, 10], [-4, 10], [-12, 7]], 8)
    .barrel(red, [6, 19], 7.4, { z: 5, sides: 6 });
  around(3, 3.8, (y, z) => {
    kit.barrel(STEEL, [18, 35], 3.1, { y, z: 5 + z }).barrel(red, [31, 34], 3.5, { y, z: 5 + z });
    kit.barrel(GLOW, [35, 37.5], 2.1, { y, z: 5 + z, end: 0.5 });
  });
  kit
    .barrel(BRIGHT, [10, 12], 7.7, { z: 5, sides: 6 })
    .box(GLOW, [-1, 0, 6], [8, 8.3, 1])
    .box(red, [0, 0, 10], [9, 4, 1.6]);
}

function lightningGun(kit) {
  kit
    .slab(matt(0x2c5c88), [[-16, -2], [-5, 2], [18, 1], [20, 5], [14, 7.5], [-16, 6]], 4.4)
    .barrel(STEEL, [18, 48], 1, { z: 4 });
  for (const x of [22, 26, 30, 34, 38])
    kit.barrel(matt(0xc07840), [x, x + 1.2], 4.6 - x / 16, { z: 4 }).barrel(GLOW, [x + 1.2, x + 3], 1.5, { z: 4 });
  kit
    .barrel(DARK, [-1, 14], 1.7, { z: 10, end: 2.3 })
    .barrel(lit(0x60b0ff, 0.6), [-1.2, 14.2], 1.2, { z: 10 })
    .box(DARK, [6, 0, 8], [5, 1.4, 2]);
  bothSides((s) =>
    kit.rod(BRIGHT, [41, 0, 4], [45, s * 3, 4], 0.6).rod(BRIGHT, [45, s * 3, 4], [51, s * 1.6, 4], 0.6, 0.2),
  );
  kit.ball(GLOW, [48, 0, 4], 1.5);
}

const BY_KEY = [
  shieldGun, assaultRifle, bioRifle, shockRifle, linkGun, minigun, flakCannon, rocketLauncher, lightningGun, linkGun,
];

export const WEAPON_MODELS = { barrels: minigunBarrels };
BY_KEY.forEach((build, index) => {
  WEAPON_MODELS[`weapon ${index + 1}`] = (kit) =>
    build(
      kit.slab(DARK, [[-2, 2], [2.5, 2], [0.5, -6], [-4, -6]], 2.8),
    );
});
