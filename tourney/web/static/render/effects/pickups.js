// Items, dropped weapons and jump pads.

import { BRIGHT, DARK, lit, matt, placement, STEEL, tinted } from "../kit.js";
import { WEAPONS } from "../players/weapons.js";
import { along, rgb, scaled, TURN, UP, unit } from "../vectors.js";

const [BLUE, GOLD, PURPLE, RED, PAD] = [0x48a8ff, 0xffc030, 0xd048ff, 0xff4038, 0x40e8ff];
export const CATEGORY_COLOURS = {
  health: rgb(BLUE),
  armour: rgb(GOLD),
  double_damage: rgb(PURPLE),
  adrenaline: rgb(RED),
};
const PRIZES = ["keg", "shield", "super-shield", "double-damage"];

const plus = (kit, paint, size, thick) =>
  kit.box(paint, [0, 0, 0], [size, thick, size / 3]).box(paint, [0, 0, 0], [size / 3, thick + 0.1, size]);
const shieldOutline = (size) =>
  [
    [0, -1.2],
    [0.75, -0.45],
    [0.9, 0.75],
    [0, 1.05],
    [-0.9, 0.75],
    [-0.75, -0.45],
  ].map(([x, z]) => [x * size, z * size]);
const upright = (kit, paint, low, high, radius, end = radius, sides = 12) =>
  kit.rod(paint, [0, 0, low], [0, 0, high], radius, end, sides);

export const PICKUP_MODELS = {
  vial(kit) {
    upright(kit, lit(BLUE, 0.7), -8, 6, 4.5, 4.5, 8);
    upright(kit, BRIGHT, 6, 11, 5, 2.5, 8);
    upright(kit, BRIGHT, -10, -8, 5, 5, 8);
  },
  health: (kit) => plus(plus(kit, matt(0xf0f4f8), 30, 8), lit(BLUE), 21, 9),
  keg(kit) {
    upright(kit, lit(BLUE, 0.5), -17, 17, 14);
    upright(kit, BRIGHT, 14, 21, 16, 13);
    upright(kit, BRIGHT, -21, -14, 13, 16);
    plus(kit, lit(0xffffff), 17, 29);
  },
  shield: (kit) =>
    kit.slab(matt(GOLD), shieldOutline(17), 5).slab(DARK, shieldOutline(12.5), 6).slab(lit(GOLD), shieldOutline(8), 7),
  "super-shield"(kit) {
    kit
      .slab(lit(GOLD, 0.5), shieldOutline(22), 6)
      .slab(matt(0xa85010), shieldOutline(17), 7.5)
      .slab(lit(0xfff0c0), shieldOutline(10), 9);
    for (const s of [-1, 1])
      kit.slab(
        matt(GOLD),
        [
          [s * 18, -6],
          [s * 31, 8],
          [s * 33, 22],
          [s * 20, 13],
        ],
        3,
      );
  },
  "double-damage"(kit) {
    for (const x of [-9, 9])
      kit.slab(
        lit(PURPLE, 0.7),
        [
          [7, 24],
          [-8, -3],
          [-1, -3],
          [-6, -24],
          [9, 5],
          [2, 5],
        ].map(([s, t]) => [s + x, t]),
        6,
      );
  },
  adrenaline(kit) {
    const white = matt(0xffffff);
    const red = lit(RED, 0.4);
    kit
      .rod(red, [0, 0, 0], [4, 0, 5], 4.6)
      .ball(red, [4, 0, 5], 4.6)
      .rod(white, [0, 0, 0], [-4, 0, -5], 4.6)
      .ball(white, [-4, 0, -5], 4.6);
  },
  ammo(kit) {
    kit
      .box(STEEL, [0, 0, 8], [26, 17, 16])
      .box(tinted(1, 0.5), [0, 0, 9], [26.6, 17.6, 4])
      .box(DARK, [0, 0, 16], [22, 13, 2]);
    for (const x of [-7, 0, 7])
      kit.rod(tinted(1), [x, 0, 16], [x, 0, 23], 2.6, 2.6, 6).rod(BRIGHT, [x, 0, 23], [x, 0, 28], 2.6, 0.5, 6);
  },
  base(kit) {
    upright(kit, STEEL, 0, 3, 31, 27);
    upright(kit, tinted(1, 0.8), 0, 3.3, 23);
    upright(kit, DARK, 0, 3.7, 20);
  },
};

const colourOf = ({ category, weapon }) => CATEGORY_COLOURS[category] ?? WEAPONS[weapon]?.colour ?? [1, 1, 1];
const hasBase = ({ category, kind }) => category === "weapon" || PRIZES.includes(kind);

/** The light that pads and bases shed, for baking. */
export function glowsOf({ items, pads }) {
  const glow = (place, colour, power, reach) => ({
    at: along(place, UP, 50),
    light: colour.map((part) => part * part * power),
    reach,
  });
  return [
    ...pads.map(({ place }) => glow(place, rgb(PAD), 4, 340)),
    ...items.filter(hasBase).map((item) => glow(item.place, colourOf(item), 2, 210)),
  ];
}

export function drawPickups({ view, props, sprites }, mapJson, { time, items, dropped = [] }) {
  const floating = (weapon, at, yaw) =>
    props.putWeapon(weapon, placement(at, yaw, 0.2, 0, 1.25).multiply(placement([-11, 0, -3])));
  mapJson.items.forEach((item, index) => {
    const { place, kind, category } = item;
    const colour = colourOf(item);
    if (!view.maySee(place, 90)) return;
    if (hasBase(item)) props.put("base", placement(place), colour);
    if (items && !items[index]) return;
    const at = along(place, UP, (hasBase(item) ? 40 : 26) + 3 * Math.sin(time * 2.2 + index));
    const yaw = time * 1.6 + index;
    if (category === "ammo") props.put("ammo", placement(place, index), colour);
    else if (category === "weapon") floating(item.weapon, at, yaw);
    else props.put(kind, placement(at, yaw));
    if (category !== "ammo")
      sprites.dot("glow", at, hasBase(item) ? 54 : 26, colour, PRIZES.includes(kind) ? 0.55 : 0.3);
    if (!hasBase(item)) sprites.flat("glow", along(place, UP, 1.5), UP, 30, [0, 0, 0], 0, 0.5);
  });
  for (const { weapon, x, y, z } of dropped) {
    floating(weapon, [x, y, z + 16], time * 1.6);
    sprites.dot("glow", [x, y, z + 16], 36, WEAPONS[weapon]?.colour ?? [1, 1, 1], 0.3);
  }
  for (const { place, velocity } of mapJson.pads) {
    const way = unit(velocity);
    const colour = rgb(PAD);
    props.put("base", placement(place, 0, 0, 0, 1.7), colour);
    sprites.flat("glow", along(place, UP, 8), UP, 70, colour, 0.8 + 0.2 * Math.sin(time * TURN));
    sprites.streak("glow", along(place, way, -90), along(place, way, 170), 50, colour, 0.4);
    for (let ring = 0; ring < 4; ring++) {
      const age = (((time * 0.8 + ring / 4) % 1) + 1) % 1;
      sprites.flat(
        "ring",
        along(along(place, UP, 9), scaled(way, 150), age * age),
        age < 0.3 ? UP : way,
        46 - 16 * age,
        colour,
        1 - age,
      );
    }
  }
}
