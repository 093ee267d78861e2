// A camera behind a player's shoulder, which trails its turns and stays out of walls.

import { solidsOf } from "./level/solids.js";
import { along, clamp, distance, ease, heading, mix, placeOf, radians, shorterTurn, TURN, UP } from "./vectors.js";

const [BEHIND, ABOVE, ASIDE, MARGIN] = [165, 40, 0.2, 14]; // `ASIDE` is an angle, which brings the weapon into view
const JUMP = 400; // a longer move in one frame is a respawn or a seek, and the camera cuts

/** The third-person camera for one player. It keeps its last position, to move smoothly. */
export class Follower {
  #solids;
  #state = null;

  constructor(mapJson) {
    this.#solids = solidsOf(mapJson);
  }

  /** The next camera will not be smoothed. */
  cut() {
    this.#state = null;
  }

  camera(player, dt) {
    const centre = placeOf(player);
    const yaw = radians(player.yaw);
    const pitch = clamp(shorterTurn(radians(player.pitch)) * 0.55 - 0.17, -0.9, 0.5);
    if (!this.#state || distance(this.#state.centre, centre) > JUMP)
      this.#state = { yaw, pitch, z: player.z, boom: Infinity };
    const state = this.#state;
    state.centre = centre;
    state.yaw = ease(state.yaw, state.yaw + shorterTurn(yaw - state.yaw), 5, dt);
    state.pitch = ease(state.pitch, pitch, 5, dt);
    state.z = clamp(ease(state.z, player.z, 9, dt), player.z - 40, player.z + 40);

    const pivot = this.#toward(centre, [player.x, player.y, state.z + ABOVE]);
    const back = heading(state.yaw + TURN / 2 - ASIDE, -state.pitch);
    const room = distance(pivot, this.#toward(pivot, along(pivot, back, BEHIND)));
    state.boom = room < state.boom ? room : ease(state.boom, room, 4, dt);
    // With its back to a wall the camera climbs and looks down, to keep the character in the picture.
    const squeeze = 1 - state.boom / BEHIND;
    const behind = along(pivot, back, state.boom);
    const [x, y, z] = this.#toward(behind, along(behind, UP, 55 * squeeze));
    return {
      x,
      y,
      z,
      yaw: (state.yaw / TURN) * 65536,
      pitch: ((state.pitch - 0.7 * squeeze * squeeze) / TURN) * 65536,
      fov: 95,
    };
  }

  /** As far toward `to` as leaves a margin from every wall. */
  #toward(from, to) {
    const span = distance(from, to) || 1;
    let share = this.#solids.trace(from, to);
    while (share > 0 && this.#solids.clearance(mix(from, to, share), MARGIN) < MARGIN) share -= 2 / span;
    return mix(from, to, Math.max(0, share));
  }
}
