// What shots look like: beams, bursts and the marks that they leave.

import { BIO, LIGHTNING, LINK, SHIELD, SHOCK, shotColour } from "../players/weapons.js";
import { along, between, distance, mix, rgb, scaled, tangents, UP, unit } from "../vectors.js";
import { random, scatter, sparks, times } from "./particles.js";

const [FIRE, EMBER, SMOKE] = [0xffb848, 0xc03008, 0x403c3a].map(rgb);
const AXES = [[0, 0, -1], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], UP];

function mark({ particles, solids }, at, radius, reach, colour = [0, 0, 0]) {
  const found = AXES.map((way) => solids.surface(along(at, way, -2), way, reach)).filter(
    (hit) => hit?.away > 0 && hit.material !== "sky",
  );
  const wall = found.sort((a, b) => a.away - b.away)[0];
  if (!wall) return;
  // A mark that would hang over an edge is left out.
  const rim = tangents(wall.normal).flatMap((axis) => [-0.6, 0.6].map((share) => along(wall.at, axis, radius * share)));
  if (!rim.every((point) => solids.inside(along(point, wall.normal, -2)))) return;
  particles.add(along(wall.at, wall.normal, 1), {
    shape: "puff",
    normal: wall.normal,
    radius,
    colour,
    cover: 0.6,
    life: 4,
  });
}

function explosion(tools, at, radius) {
  const { particles } = tools;
  mark(tools, at, radius * 0.3, 50);
  times(6, () =>
    particles.add(at, {
      shape: "puff",
      velocity: along(scatter(radius * 0.9), UP, 50),
      drag: 2,
      radius: radius * 0.16,
      grow: 2.2,
      colour: SMOKE,
      strength: 0.5,
      cover: 0.5,
      delay: 0.1,
      life: random(0.7, 1.1),
    }),
  );
  times(9, () =>
    particles.add(at, {
      shape: "puff",
      velocity: scatter(radius * 2.6),
      drag: 6,
      radius: radius * 0.14,
      grow: 2.3,
      colour: FIRE,
      cooled: EMBER,
      cover: 0.7,
      life: random(0.3, 0.55),
      flare: true,
    }),
  );
  particles.add(at, {
    shape: "star",
    radius: radius * 0.45,
    grow: 1.5,
    colour: FIRE,
    strength: 0.9,
    life: 0.18,
    flare: true,
  });
  sparks(particles, at, 16, radius * 4.5, FIRE, 2.2);
  particles.add(along(at, UP, 20), { reach: radius * 2.6, colour: rgb(0xffa050), strength: 12, life: 0.4 });
}

export function burst(tools, { weapon, alt, at, radius = 0 }) {
  const { particles } = tools;
  const colour = shotColour(weapon, alt);
  if (radius > 0 && weapon !== SHOCK && weapon !== BIO) return explosion(tools, at, radius);
  const size = radius > 0 ? radius * 0.6 : weapon === LINK ? 30 : 12;
  particles.add(at, {
    shape: "star",
    radius: size,
    grow: 1.4,
    colour,
    strength: 1.4,
    life: radius ? 0.3 : 0.16,
    flare: true,
  });
  sparks(particles, at, radius ? 14 : 3, 260 + size * 4, colour, weapon === BIO ? 4.5 : 1.6);
  if (weapon === BIO) mark(tools, at, size * 0.5, 30, scaled(colour, 0.4));
  else if (size > 20)
    particles.add(at, {
      shape: radius ? "bubble" : "ring",
      radius: size * 0.4,
      grow: 3.4,
      colour,
      strength: 1.3,
      life: 0.38,
      flare: true,
    });
  if (size > 20) particles.add(at, { reach: 120 + size * 3, colour, strength: 6, life: 0.3 });
}

function crooked(particles, from, to, sway, traits) {
  const steps = Math.min(28, Math.ceil(distance(from, to) / 60) + 1);
  const grown = (i) => Math.min(1, 0.25 + i / 6); // slender at the muzzle, which may be at the viewer's eye
  const joints = times(steps + 1, (i) => along(mix(from, to, i / steps), scatter(i % steps ? sway * grown(i) : 0)));
  times(steps, (i) =>
    particles.add(joints[i], { shape: "beam", to: joints[i + 1], ...traits, radius: traits.radius * grown(i) }),
  );
}

export function beam(tools, { weapon, alt, from, to }) {
  const { particles } = tools;
  const colour = shotColour(weapon, alt);
  const span = distance(from, to);
  const way = unit(between(from, to));
  if (weapon === SHOCK) {
    particles.add(from, { shape: "beam", to, radius: 6, grow: 0.5, colour, strength: 1.8, life: 0.45 });
    times(Math.min(24, Math.floor(span / 70)), (i) =>
      particles.add(along(from, way, 70 * i + 60), {
        shape: "ring",
        normal: way,
        radius: 5,
        grow: 2.6,
        colour,
        life: 0.45,
      }),
    );
  } else if (weapon === LIGHTNING) {
    crooked(particles, from, to, 13, { radius: 5, colour, strength: 2, life: 0.4 });
    crooked(particles, from, to, 26, { radius: 2, colour, strength: 1.4, life: 0.25 });
  } else if (weapon === LINK) {
    crooked(particles, from, to, 4, { radius: 5, colour, strength: 1.5, life: 0.19 });
  } else if (weapon === SHIELD) {
    particles.add(from, {
      shape: "ring",
      normal: way,
      velocity: scaled(way, 300),
      radius: 14,
      grow: 3,
      colour,
      life: 0.22,
    });
  } else {
    const life = Math.min(0.3, Math.max(0.06, span / 9000));
    particles.add(from, { shape: "beam", to, radius: 1, colour, strength: 0.35, life: 0.09 });
    particles.add(from, { velocity: scaled(way, span / life), trail: 0.03, radius: 2.4, colour, strength: 2.2, life });
  }
  const isHeavy = weapon === SHOCK || weapon === LIGHTNING;
  const end = along(to, way, -3);
  particles.add(end, {
    shape: "star",
    radius: isHeavy ? 44 : 11,
    colour,
    strength: 1.3,
    life: isHeavy ? 0.3 : 0.1,
    flare: true,
  });
  sparks(particles, end, isHeavy ? 9 : 2, 330, colour);
  mark(tools, end, isHeavy ? 15 : 4, 10);
  if (isHeavy) particles.add(along(to, way, -30), { reach: 300, colour, strength: 7, life: 0.3 });
}
