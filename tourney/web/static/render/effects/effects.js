// What each event looks like.

import { DARK, tinted } from "../kit.js";
import { shotColour } from "../players/weapons.js";
import { along, rgb, UP } from "../vectors.js";
import { beam, burst } from "./impacts.js";
import { random, scatter, sparks, times } from "./particles.js";
import { CATEGORY_COLOURS } from "./pickups.js";

const [WHITE, GREY, AMBER, PORTAL] = [0xffffff, 0x707070, 0xffb848, 0x80d8ff].map(rgb);

export const EFFECT_MODELS = {
  shard: (kit) =>
    kit
      .slab(
        tinted(1),
        [
          [-5, -3],
          [5, -2],
          [3, 4],
          [-3, 3],
        ],
        6,
      )
      .box(DARK, [0, 0, -3], [6, 4, 2]),
};

function death({ particles, solids }, { at }, colours = [WHITE, WHITE, GREY, PORTAL]) {
  const floor = (solids.surface(at, [0, 0, -1], 600)?.at[2] ?? -Infinity) + 3;
  times(16, (i) =>
    particles.add(along(at, UP, random(-34, 36)), {
      model: "shard",
      velocity: along(scatter(280), UP, 170),
      drag: 1.6,
      gravity: 800,
      floor,
      radius: random(0.7, 1.4),
      colour: colours[1 + (i % 2)],
      life: random(1.1, 1.7),
    }),
  );
  times(14, () =>
    particles.add(along(at, scatter(36)), {
      velocity: along(scatter(40), UP, 70),
      radius: 3.5,
      colour: colours[3],
      life: random(0.6, 1.2),
    }),
  );
  particles.add(at, { shape: "star", radius: 75, colour: colours[1], strength: 1.5, life: 0.28 });
  particles.add(at, { shape: "ring", normal: UP, radius: 20, grow: 5, colour: colours[3], life: 0.45 });
  particles.add(at, { reach: 320, colour: colours[1], strength: 6, life: 0.4 });
}

function dust({ particles, solids }, { at }) {
  const floor = solids.surface(along(at, UP, 5), [0, 0, -1], 70);
  if (!floor) return;
  times(5, () =>
    particles.add(along(floor.at, UP, 6), {
      shape: "puff",
      velocity: [random(-110, 110), random(-110, 110), 14],
      drag: 4,
      radius: 7,
      grow: 2.2,
      colour: rgb(0xa09890),
      strength: 0.16,
      cover: 0.16,
      life: 0.45,
    }),
  );
}

function rings(particles, at, colour) {
  times(4, (i) =>
    particles.add(along(at, UP, -40), {
      shape: "ring",
      normal: UP,
      velocity: [0, 0, 190],
      radius: 42,
      grow: 0.6,
      colour,
      strength: 1.5,
      delay: i * 0.09,
      life: 0.55,
    }),
  );
  particles.add(at, { reach: 280, colour, strength: 5, life: 0.6 });
}

// Each is called with the renderer's `tools` (its view, particles and the like), the event, and the colours of the character that it concerns.
export const EFFECTS = {
  beam,
  burst,
  land: dust,
  death: (tools, event, colours) => event.own || death(tools, event, colours),
  fire: ({ particles }, { weapon, alt, at }) =>
    particles.add(at, { reach: 260, colour: shotColour(weapon, alt), strength: 3, life: 0.11 }),
  hurt: ({ particles }, { at, own }) => own || sparks(particles, at, 7, 320, rgb(0xff5838), 2.4),
  pad: ({ particles }, { at, own }) => own || rings(particles, at, PORTAL),
  spawn({ particles }, { at, own }) {
    if (own) return;
    rings(particles, at, PORTAL);
    particles.add(along(at, UP, -80), {
      shape: "glow",
      to: along(at, UP, 130),
      radius: 44,
      colour: PORTAL,
      strength: 1.4,
      life: 0.7,
    });
  },
  pickup({ particles }, { at, category, own }) {
    const colour = CATEGORY_COLOURS[category] ?? AMBER;
    if (!own)
      times(8, () =>
        particles.add(along(at, scatter(22)), {
          velocity: [0, 0, random(50, 130)],
          radius: 3,
          colour,
          strength: 1.4,
          life: 0.5,
        }),
      );
  },
};
