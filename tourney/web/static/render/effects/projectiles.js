// What rockets, bolts and other projectiles look like in flight.

import { BRIGHT, DARK, lit, matt, placement, STEEL } from "../kit.js";
import { ASSAULT, BIO, FLAK, LINK, MUTE_LINK, ROCKETS, SHOCK, shotColour } from "../players/weapons.js";
import { along, distance, length, mix, placeOf, rgb, unit } from "../vectors.js";

const [FLAME, SMOKE] = [rgb(0xffb050), rgb(0x9a9694)];
const PUFF_EVERY = 30;

export const PROJECTILE_MODELS = {
  rocket(kit) {
    kit.barrel(BRIGHT, [-10, 6], 3.2).barrel(matt(0xd03020), [6, 14], 3.2, { end: 0.4 });
    kit.box(DARK, [-8, 0, 0], [5, 12, 0.8]).box(DARK, [-8, 0, 0], [5, 0.8, 12]);
  },
  shell: (kit) => kit.ball(STEEL, [0, 0, 0], 5.5, [1.3, 1, 1]).barrel(lit(0xff8020), [-1.2, 1.2], 5.8),
  glob: (kit) => kit.ball(lit(0x70d018, 0.45), [0, 0, 0], 7, [1.25, 1, 0.85]).ball(lit(0xa8f030, 0.6), [-5, 2, 2], 4),
};

/** Draws each frame's projectiles, and remembers enough of each to give it a trail. */
export class Projectiles {
  #tracks = new Map(); // by id: where it was first seen, and where it last left smoke

  clear() {
    this.#tracks.clear();
  }

  draw(tools, projectiles, time) {
    const before = this.#tracks;
    this.#tracks = new Map();
    for (const shot of projectiles) {
      const track = before.get(shot.id) ?? { first: placeOf(shot), puffed: placeOf(shot) };
      this.#tracks.set(shot.id, track);
      drawOne(tools, shot, track, time);
    }
  }
}

function smoke(particles, track, at, radius) {
  const puffs = Math.min(12, Math.floor(distance(track.puffed, at) / PUFF_EVERY));
  for (let i = 0; i < puffs; i++) {
    particles.add(mix(track.puffed, at, i / puffs), {
      shape: "puff",
      velocity: [0, 0, 16],
      radius,
      grow: 2.6,
      colour: SMOKE,
      strength: 0.3,
      cover: 0.3,
      life: 0.65,
    });
  }
  if (puffs) track.puffed = at;
}

function drawOne({ sprites, props, particles, shading, view }, shot, track, time) {
  const { weapon, alt } = shot;
  const at = placeOf(shot);
  const velocity = [shot.vx, shot.vy, shot.vz];
  const way = unit(velocity);
  const colour = shotColour(weapon, alt);
  const solid = (name, scale = 1) =>
    props.put(
      name,
      placement(at, Math.atan2(way[1], way[0]), Math.asin(way[2]), length(velocity) ? time * 9 : 0, scale),
    );
  const tail = (long, radius, tint) =>
    sprites.streak(
      "spark",
      along(at, way, -Math.min(long, distance(track.first, at))),
      along(at, way, radius),
      radius,
      tint,
      1.1,
    );
  // The viewer's own shot starts at the eye, where it would fill the screen.
  if (distance(at, view.eye) < 45) return;
  if (weapon === ROCKETS) {
    solid("rocket");
    sprites.dot("star", along(at, way, -14), 22, FLAME, 1.3, 0, time * 40);
    tail(70, 6, FLAME);
    smoke(particles, track, at, 8);
    shading.flash(at, FLAME, 3, 280);
  } else if (weapon === SHOCK) {
    sprites.dot("glow", at, 46, colour, 0.7, 0.6);
    sprites.dot("bubble", at, 17 + 2 * Math.sin(time * 30), colour, 1.4);
    sprites.dot("star", at, 22, colour, 0.8, 0.4, time * 9);
    shading.flash(at, colour, 4, 280);
  } else if (weapon === LINK) {
    // The two verdicts differ in shape as well as colour: BOT is a spiked dart, HUMAN a train of rings.
    // They cover what is behind them, since light that was only added would turn white against a bright wall.
    if (alt)
      for (const back of [0, 1, 2]) sprites.dot("ring", along(at, way, -24 * back), 17 - 4 * back, colour, 1.1, 1);
    else sprites.streak("puff", along(at, way, -Math.min(120, distance(track.first, at))), at, 9, colour, 1, 0.9);
    sprites.dot("glow", at, 30, colour, 0.8, 0.6);
    sprites.dot(alt ? "puff" : "star", at, alt ? 9 : 22, colour, alt ? 1.1 : 0.9, 1);
    shading.flash(at, colour, 3, 200);
  } else if (weapon === MUTE_LINK) {
    tail(70, 6, colour);
    sprites.dot("spark", at, 10, colour, 1.2);
  } else if (weapon === BIO) {
    solid("glob", (alt ? 1.7 : 1) * (1 + 0.1 * Math.sin(time * 14)));
    sprites.flare("glow", at, alt ? 44 : 28, colour, 0.55);
  } else if (weapon === ASSAULT || (weapon === FLAK && alt)) {
    solid("shell", weapon === FLAK ? 1.2 : 0.8);
    sprites.flare("glow", at, 22, FLAME, 0.5 + 0.3 * Math.sin(time * 25));
    smoke(particles, track, at, 5);
  } else {
    tail(80, 3, colour);
    sprites.dot("spark", at, 4.5, colour, 1.3);
  }
}
