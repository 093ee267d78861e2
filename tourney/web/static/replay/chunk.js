// A few seconds of a round: where everything is at any moment of them, and what happens.

import { LINK, SHIELD } from "../render/players/weapons.js";
import { along, between, distance, lerp, mix, placeOf, scaled } from "../render/vectors.js";

const STEPS_A_SECOND = 3;
const SILENT_SPEED = 250; // walking and crouching make no sound

function rowsOf(columns) {
  const names = Object.keys(columns);
  return columns.t.map((_, row) => Object.fromEntries(names.map((name) => [name, columns[name][row]])));
}

const turned = (from, to, share) => from + (((to - from + 98304) % 65536) - 32768) * share;
const endOf = (shot) => [shot.end_x, shot.end_y, shot.end_z];
// Link bolts speed up from 1,000 to 4,000 in their first second.
const boltTravel = (age) => (age < 1 ? 1000 * age + 1500 * age * age : 4000 * age - 1500);

/** One download of tracks, unpacked. It interpolates between poses, and lists `events` for the renderer. */
export class Chunk {
  #poses = new Map(); // by player, in order of time
  #flights;
  #absences;
  #drops;
  #info;

  constructor(info, { poses, shots, hits, pickups, drops, absences }) {
    [this.#info, this.#absences, this.#drops] = [info, absences, rowsOf(drops)];
    for (const pose of rowsOf(poses)) {
      if (!this.#poses.has(pose.player)) this.#poses.set(pose.player, []);
      this.#poses.get(pose.player).push(pose);
    }
    const legs = rowsOf(shots);
    this.#flights = legs.filter((leg) => leg.flies);
    this.events = [
      ...this.#movementEvents(),
      ...shotEvents(legs),
      ...this.#hitsAndPickups(rowsOf(hits), rowsOf(pickups)),
    ].sort((a, b) => a.t - b.t);
  }

  /** The player's state, or null while it is dead. */
  player(number, time) {
    const poses = this.#poses.get(number) ?? [];
    const next = poses.findIndex((pose) => pose.t > time);
    const { longestGap } = this.#info;
    const to = poses[next];
    const from = poses[next < 0 ? poses.length - 1 : next - 1];
    if (!(from && to && to.t - from.t <= longestGap)) {
      const near = [from, to].find((pose) => pose && Math.abs(pose.t - time) <= longestGap / 2.5);
      return near ? asPlayer(near) : null;
    }
    const share = (time - from.t) / (to.t - from.t);
    const blend = (name) => lerp(from[name], to[name], share);
    // A crouch moves the character's centre at once, and its feet not at all.
    const z = from.crouched === to.crouched ? blend("z") : from.z;
    return asPlayer({
      ...from,
      x: blend("x"),
      y: blend("y"),
      z,
      yaw: turned(from.yaw, to.yaw, share),
      pitch: turned(from.pitch, to.pitch, share),
    });
  }

  /** Where a camera should wait for a player who is dead. */
  lastSeen(number, time) {
    const poses = this.#poses.get(number) ?? [];
    return poses.findLast((pose) => pose.t <= time) ?? poses[0];
  }

  players(time) {
    return [...this.#poses.keys()].map((number) => this.player(number, time)).filter(Boolean);
  }

  projectiles(time) {
    return this.#flights
      .filter(({ t, duration }) => t <= time && time < t + duration)
      .map((leg) => {
        const { t, duration, weapon, alt } = leg;
        const age = time - t;
        const from = placeOf(leg);
        const fall = leg.falls ? this.#info.gravity : 0;
        const share = weapon === LINK ? boltTravel(age) / boltTravel(duration) : age / duration;
        const [x, y, z] = along(mix(from, endOf(leg), share), [0, 0, (fall * age * (duration - age)) / 2]);
        const [vx, vy, vz] = along(scaled(between(from, endOf(leg)), 1 / duration), [
          0,
          0,
          fall * (duration / 2 - age),
        ]);
        return { id: `${t} ${endOf(leg)}`, weapon, alt: Boolean(alt), x, y, z, vx, vy, vz };
      });
  }

  dropped(time) {
    return this.#drops.filter(({ t, duration }) => t <= time && time < t + duration);
  }

  items(time) {
    const there = this.#info.scenery.items.map(() => true);
    for (const [item, went, back] of this.#absences) if (went <= time && time < back) there[item] = false;
    return there;
  }

  *#movementEvents() {
    const { longestGap, length, scenery: mapJson } = this.#info;
    for (const [alias, poses] of this.#poses) {
      for (const [index, pose] of poses.entries()) {
        const before = poses[index - 1];
        const after = poses[index + 1];
        const at = placeOf(pose);
        const event = (kind) => ({ t: pose.t, kind, at, alias });
        if (!(after?.t - pose.t <= longestGap) && pose.t < length - longestGap) yield event("death");
        if (!(pose.t - before?.t <= longestGap)) yield event("spawn");
        else if (pose.airborne && pose.vz > Math.max(120, before.vz + 100))
          yield event(mapJson.pads.some(({ place }) => distance(place, at) < 150) ? "pad" : "jump");
        else if (!pose.airborne && before.airborne && before.vz < -180) yield event("land");
        else if (!pose.airborne && Math.hypot(pose.vx, pose.vy) > SILENT_SPEED && beat(pose) !== beat(before))
          yield event("step");
      }
    }
  }

  *#hitsAndPickups(hits, pickups) {
    for (const { t, victim, attacker } of hits) {
      const pose = this.lastSeen(victim, t);
      if (pose) yield { t, kind: "hurt", at: placeOf(pose), alias: victim, attacker };
    }
    for (const { t, player, item } of pickups) {
      const pose = this.lastSeen(player, t);
      const category = this.#info.scenery.items[item]?.category ?? "weapon";
      if (pose) yield { t, kind: "pickup", at: placeOf(pose), alias: player, category };
    }
  }
}

const beat = ({ t, player }) => Math.floor(t * STEPS_A_SECOND + player * 0.37);
const asPlayer = (pose) => ({ ...pose, alias: pose.player, shielding: pose.weapon === SHIELD && pose.firing === 2 });

/** A leg is one straight or falling part of a shot's path, between two bounces. */
function* shotEvents(legs) {
  const fired = new Set();
  for (const leg of legs) {
    const { t, player: alias, weapon } = leg;
    const alt = Boolean(leg.alt);
    const volley = `${t} ${alias}`;
    if (leg.first && !fired.has(volley)) {
      fired.add(volley);
      yield { t, kind: "fire", weapon, alt, alias, at: placeOf(leg) };
    }
    if (!leg.flies) yield { t, kind: "beam", weapon, alt, alias, from: placeOf(leg), to: endOf(leg) };
    else if (leg.last) yield { t: t + leg.duration, kind: "burst", weapon, alt, at: endOf(leg), radius: leg.blast };
  }
}
