// What each event looks like.
import { DARK, tinted } from "./kit.js";
import { CATEGORY_COLOURS } from "./pickups.js";
import { UP, along, between, distance, mix, rgb, scaled, tangents, unit } from "./vectors.js";
import { BIO, LIGHTNING, LINK, SHIELD, SHOCK, shotColour } from "./weapons.js";

const [WHITE, FIRE, EMBER, SMOKE, PORTAL] = [0xffffff, 0xffb848, 0xc03008, 0x403c3a, 0x80d8ff].map(rgb);
const AXES = [[0, 0, -1], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], UP];
const random = (low, high) => low + Math.random() * (high - low);
const scatter = (size) => scaled(unit([random(-1, 1), random(-1, 1), random(-1, 1)]), size * random(0.35, 1));
const times = (count, each) => Array.from({ length: count }, (_, i) => each(i));

export const EFFECT_MODELS = { shard: (kit) => kit.slab(tinted(1), [[-5, -3], [5, -2], [3, 4], [-3, 3]], 6).box(DARK, [0, 0, -3], [6, 4, 2]) };

function sparks(particles, at, count, speed, colour, radius = 1.6) {
  times(count, () => particles.add(at, { velocity: scatter(speed), gravity: 500, drag: 2, trail: 0.05, radius, colour, strength: 1.6, life: random(0.2, 0.55) }));
}

function mark({ particles, solids }, at, radius, reach, colour = [0, 0, 0]) {
  const found = AXES.map((way) => solids.surface(along(at, way, -2), way, reach)).filter((hit) => hit?.away > 0 && hit.material !== "sky");
  const wall = found.sort((a, b) => a.away - b.away)[0];
  if (!wall) return;
  // A mark that would hang over an edge is left out.
  const rim = tangents(wall.normal).flatMap((axis) => [-0.6, 0.6].map((share) => along(wall.at, axis, radius * share)));
  if (!rim.every((point) => solids.inside(along(point, wall.normal, -2)))) return;
  particles.add(along(wall.at, wall.normal, 1), { shape: "puff", normal: wall.normal, radius, colour, cover: 0.6, life: 4 });
}

function explosion(tools, at, radius) {
  const { particles } = tools;
  mark(tools, at, radius * 0.3, 50);
  times(6, () => particles.add(at, {
    shape: "puff", velocity: along(scatter(radius * 0.9), UP, 50), drag: 2, radius: radius * 0.16, grow: 2.2, colour: SMOKE, strength: 0.5, cover: 0.5,
    delay: 0.1, life: random(0.7, 1.1),
  }));
  times(9, () => particles.add(at, {
    shape: "puff", velocity: scatter(radius * 2.6), drag: 6, radius: radius * 0.14, grow: 2.3, colour: FIRE, cooled: EMBER, cover: 0.7,
    life: random(0.3, 0.55), flare: true,
  }));
  particles.add(at, { shape: "star", radius: radius * 0.45, grow: 1.5, colour: FIRE, strength: 0.9, life: 0.18, flare: true });
  sparks(particles, at, 16, radius * 4.5, FIRE, 2.2);
  particles.add(along(at, UP, 20), { reach: radius * 2.6, colour: rgb(0xffa050), strength: 12, life: 0.4 });
}

function burst(tools, { weapon, alt, at, radius = 0 }) {
  const { particles } = tools, colour = shotColour(weapon, alt);
  if (radius > 0 && weapon !== SHOCK && weapon !== BIO) return explosion(tools, at, radius);
  const size = radius > 0 ? radius * 0.6 : weapon === LINK ? 30 : 12;
  particles.add(at, { shape: "star", radius: size, grow: 1.4, colour, strength: 1.4, life: radius ? 0.3 : 0.16, flare: true });
  sparks(particles, at, radius ? 14 : 3, 260 + size * 4, colour, weapon === BIO ? 4.5 : 1.6);
  if (weapon === BIO) mark(tools, at, size * 0.5, 30, scaled(colour, 0.4));
  else if (size > 20) particles.add(at, { shape: radius ? "bubble" : "ring", radius: size * 0.4, grow: 3.4, colour, strength: 1.3, life: 0.38, flare: true });
  if (size > 20) particles.add(at, { reach: 120 + size * 3, colour, strength: 6, life: 0.3 });
}

function crooked(particles, from, to, sway, traits) {
  const steps = Math.min(28, Math.ceil(distance(from, to) / 60) + 1);
  const grown = (i) => Math.min(1, 0.25 + i / 6); // slender at the muzzle, which may be at the viewer's eye
  const joints = times(steps + 1, (i) => along(mix(from, to, i / steps), scatter(i % steps ? sway * grown(i) : 0)));
  times(steps, (i) => particles.add(joints[i], { shape: "beam", to: joints[i + 1], ...traits, radius: traits.radius * grown(i) }));
}

function beam(tools, { weapon, alt, from, to }) {
  const { particles } = tools, colour = shotColour(weapon, alt), span = distance(from, to), way = unit(between(from, to));
  if (weapon === SHOCK) {
    particles.add(from, { shape: "beam", to, radius: 6, grow: 0.5, colour, strength: 1.8, life: 0.45 });
    times(Math.min(24, Math.floor(span / 70)), (i) => particles.add(along(from, way, 70 * i + 60), { shape: "ring", normal: way, radius: 5, grow: 2.6, colour, life: 0.45 }));
  } else if (weapon === LIGHTNING) {
    crooked(particles, from, to, 13, { radius: 5, colour, strength: 2, life: 0.4 });
    crooked(particles, from, to, 26, { radius: 2, colour, strength: 1.4, life: 0.25 });
  } else if (weapon === LINK) {
    crooked(particles, from, to, 4, { radius: 5, colour, strength: 1.5, life: 0.19 });
  } else if (weapon === SHIELD) {
    particles.add(from, { shape: "ring", normal: way, velocity: scaled(way, 300), radius: 14, grow: 3, colour, life: 0.22 });
  } else {
    const life = Math.min(0.3, Math.max(0.06, span / 9000));
    particles.add(from, { shape: "beam", to, radius: 1, colour, strength: 0.35, life: 0.09 });
    particles.add(from, { velocity: scaled(way, span / life), trail: 0.03, radius: 2.4, colour, strength: 2.2, life });
  }
  const isHeavy = weapon === SHOCK || weapon === LIGHTNING, end = along(to, way, -3);
  particles.add(end, { shape: "star", radius: isHeavy ? 44 : 11, colour, strength: 1.3, life: isHeavy ? 0.3 : 0.1, flare: true });
  sparks(particles, end, isHeavy ? 9 : 2, 330, colour);
  mark(tools, end, isHeavy ? 15 : 4, 10);
  if (isHeavy) particles.add(along(to, way, -30), { reach: 300, colour, strength: 7, life: 0.3 });
}

function death({ particles, solids }, { at }, colours = [WHITE, WHITE, SMOKE, PORTAL]) {
  const floor = (solids.surface(at, [0, 0, -1], 600)?.at[2] ?? -Infinity) + 3;
  times(16, (i) => particles.add(along(at, UP, random(-34, 36)), {
    model: "shard", velocity: along(scatter(280), UP, 170), drag: 1.6, gravity: 800, floor, radius: random(0.7, 1.4), colour: colours[1 + (i % 2)], life: random(1.1, 1.7),
  }));
  times(14, () => particles.add(along(at, scatter(36)), { velocity: along(scatter(40), UP, 70), radius: 3.5, colour: colours[3], life: random(0.6, 1.2) }));
  particles.add(at, { shape: "star", radius: 75, colour: colours[1], strength: 1.5, life: 0.28 });
  particles.add(at, { shape: "ring", normal: UP, radius: 20, grow: 5, colour: colours[3], life: 0.45 });
  particles.add(at, { reach: 320, colour: colours[1], strength: 6, life: 0.4 });
}

function dust({ particles, solids }, { at }) {
  const floor = solids.surface(along(at, UP, 5), [0, 0, -1], 70);
  if (!floor) return;
  times(5, () => particles.add(along(floor.at, UP, 6), {
    shape: "puff", velocity: [random(-110, 110), random(-110, 110), 14], drag: 4, radius: 7, grow: 2.2, colour: rgb(0xa09890), strength: 0.16, cover: 0.16, life: 0.45,
  }));
}

function rings(particles, at, colour) {
  times(4, (i) => particles.add(along(at, UP, -40), { shape: "ring", normal: UP, velocity: [0, 0, 190], radius: 42, grow: 0.6, colour, strength: 1.5, delay: i * 0.09, life: 0.55 }));
  particles.add(at, { reach: 280, colour, strength: 5, life: 0.6 });
}

// Each is called with the stage's tools, the event, and the colours of the figure that it concerns.
export const EFFECTS = {
  beam, burst, land: dust,
  death: (tools, event, colours) => event.own || death(tools, event, colours),
  fire: ({ particles }, { weapon, alt, at }) => particles.add(at, { reach: 260, colour: shotColour(weapon, alt), strength: 3, life: 0.11 }),
  hurt: ({ particles }, { at, own }) => own || sparks(particles, at, 7, 320, rgb(0xff5838), 2.4),
  pad: ({ particles }, { at, own }) => own || rings(particles, at, PORTAL),
  spawn({ particles }, { at, own }) {
    if (own) return;
    rings(particles, at, PORTAL);
    particles.add(along(at, UP, -80), { shape: "glow", to: along(at, UP, 130), radius: 44, colour: PORTAL, strength: 1.4, life: 0.7 });
  },
  pickup({ particles }, { at, category, own }) {
    const colour = CATEGORY_COLOURS[category] ?? FIRE;
    if (!own) times(8, () => particles.add(along(at, scatter(22)), { velocity: [0, 0, random(50, 130)], radius: 3, colour, strength: 1.4, life: 0.5 }));
  },
};
