// Draws the player's own beams at once. They stop at the other players where those are drawn, which is also where the
// server tests for a hit.

import { enterCylinder } from "./terrain.js";

/** Turns a predicted shot into its muzzle flash and beam. */
export class OwnShots {
  #terrain;
  #physics;

  constructor(terrain, physics) {
    [this.#terrain, this.#physics] = [terrain, physics];
  }

  /** The effects of a shot just fired. Its spread is only for show: the server draws its own. */
  effects({ weapon, alt, mode }, eye, { yaw, pitch }, players) {
    const fire = { kind: "fire", weapon, alt, at: eye, own: true };
    if (mode.projectile) return [fire];
    const [across, up] = [yaw, pitch].map(
      (angle) => (angle * 2 * Math.PI) / this.#physics.FULL_TURN + (Math.random() - 0.5) * mode.spread,
    );
    const heading = [Math.cos(across) * Math.cos(up), Math.sin(across) * Math.cos(up), Math.sin(up)];
    const way = heading.map((part) => part * mode.reach);
    const free = this.#free(eye, way, players);
    const to = eye.map((value, axis) => value + way[axis] * free);
    return [fire, { kind: "beam", weapon, alt, from: eye, to, own: true }];
  }

  #free(start, way, players) {
    const { RADIUS, HALF_HEIGHT, CROUCHED_HALF_HEIGHT } = this.#physics;
    const reach = (player) =>
      enterCylinder(start, way, player, RADIUS, player.crouched ? CROUCHED_HALF_HEIGHT : HALF_HEIGHT);
    return Math.min(this.#terrain.trace(start, way), ...players.map(reach));
  }
}
