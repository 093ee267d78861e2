// Sparks, smoke and other short-lived particles. Each is a function of its age, so a replay may run at any speed.

import { placement } from "../kit.js";
import { along, lerp, mix, scaled, unit } from "../vectors.js";

const MOST = 1500;
const PLAIN = {
  shape: "spark",
  velocity: [0, 0, 0],
  gravity: 0,
  drag: 0,
  radius: 3,
  grow: 1,
  colour: [1, 1, 1],
  cooled: null,
  strength: 1,
  cover: 0,
  delay: 0,
  life: 0.3,
  trail: 0,
  to: null,
  normal: null,
  model: null,
  reach: 0,
  floor: -Infinity,
  flare: false,
};

/** A ring buffer of particles, in which a new one replaces the oldest. */
export class Particles {
  time = 0;
  #ring = Array.from({ length: MOST }, () => ({ ...PLAIN, at: null, born: -Infinity, variant: Math.random() * 40 }));
  #next = 0;

  /** With `to` it is a line, with `normal` it lies flat, with `model` it is solid, and with `reach` it is a light. */
  add(at, traits) {
    Object.assign(this.#ring[this.#next++ % MOST], PLAIN, traits, { at, born: this.time + (traits.delay ?? 0) });
  }

  clear() {
    for (const particle of this.#ring) particle.born = -Infinity;
  }

  draw({ sprites, props, shading }) {
    for (let i = 0; i < MOST; i++) {
      const p = this.#ring[(this.#next + i) % MOST];
      const age = this.time - p.born;
      if (!(age >= 0 && age < p.life)) continue;
      const share = age / p.life;
      const left = 1 - share * share;
      const radius = p.radius * lerp(1, p.grow, 1 - (1 - share) ** 3);
      const at = placeAt(p, age);
      const colour = p.cooled ? mix(p.colour, p.cooled, Math.min(1, share * 1.6)) : p.colour;
      const look = [colour, p.strength * left * (p.cover ? 1 : 1 - share), p.cover * left, p.variant];
      if (p.reach) shading.flash(at, colour, p.strength * (1 - share), p.reach);
      else if (p.model)
        props.put(
          p.model,
          placement(at, p.variant, at[2] > p.floor ? age * 9 : 0, p.variant, radius * Math.min(1, 5 * (1 - share))),
          colour,
        );
      else if (p.to) sprites.streak(p.shape, at, p.to, radius, ...look);
      else if (p.trail) sprites.streak(p.shape, placeAt(p, Math.max(0, age - p.trail)), at, radius, ...look);
      else if (p.normal) sprites.flat(p.shape, at, p.normal, radius, ...look);
      else if (p.flare) sprites.flare(p.shape, at, radius, ...look);
      else sprites.dot(p.shape, at, radius, ...look);
    }
  }
}

function placeAt({ at, velocity, drag, gravity, floor }, age) {
  const place = along(at, velocity, drag ? (1 - Math.exp(-drag * age)) / drag : age);
  place[2] = Math.max(floor, place[2] - (gravity * age * age) / 2);
  return place;
}

export const random = (low, high) => low + Math.random() * (high - low);
export const scatter = (size) => scaled(unit([random(-1, 1), random(-1, 1), random(-1, 1)]), size * random(0.35, 1));
export const times = (count, each) => Array.from({ length: count }, (_, i) => each(i));

export function sparks(particles, at, count, speed, colour, radius = 1.6) {
  times(count, () =>
    particles.add(at, {
      velocity: scatter(speed),
      gravity: 500,
      drag: 2,
      trail: 0.05,
      radius,
      colour,
      strength: 1.6,
      life: random(0.2, 0.55),
    }),
  );
}
