// Turns a player's state into the pose of its character. The same state gives the same motion, whoever plays.

import { Matrix4, Vector3 } from "../../vendor/three.module.min.js";
import { BONES, carried, placement } from "../kit.js";
import {
  along,
  between,
  clamp,
  cross,
  dot,
  ease,
  heading,
  length,
  lerp,
  radians,
  scaled,
  shorterTurn,
  TURN,
  UP,
  unit,
} from "../vectors.js";
import { ARMS, CHEST, HEAD, LEFT_LEG, PELVIS, RIGHT_LEG, SHIN, THIGH } from "./body.js";

const RUN = 440;
export const halfHeight = (player) => (player.crouched ? 29 : 44);

function limb(matrix, from, to, front) {
  const z = unit(between(to, from));
  const y = unit(cross(z, front));
  matrix.makeBasis(new Vector3(...cross(y, z)), new Vector3(...y), new Vector3(...z)).setPosition(...from);
}

/** One character's skeleton, and the animation that eases it from frame to frame. */
export class Gait {
  bones = Array.from({ length: BONES }, () => new Matrix4());
  #state = { vx: 0, vy: 0, crouch: 0, air: 0, twist: 0 };
  #phase = 0;

  /** With `dt` of Infinity the pose is taken at once. `kick` is the weapon's recoil, from 0 to about 1. */
  pose(player, dt, kick) {
    const state = this.#state;
    const yaw = radians(player.yaw);
    const pitch = shorterTurn(radians(player.pitch));
    const approach = (name, target, rate) => (state[name] = ease(state[name], target, rate, dt));
    const vx = approach("vx", player.vx ?? 0, 16);
    const vy = approach("vy", player.vy ?? 0, 16);
    const crouch = approach("crouch", player.crouched ? 1 : 0, 16);
    const air = approach("air", player.airborne ? 1 : 0, 16);
    const speed = Math.hypot(vx, vy);
    const pace = Math.min(1.2, speed / RUN);
    const moving = Math.min(1, speed / 60) * (1 - air);
    const course = Math.atan2(vy, vx);
    const aside = Math.sin(course - yaw);
    const ahead = Math.cos(course - yaw);
    // The hips turn toward a sideways run, and the other way when backing off.
    const hips = yaw + approach("twist", aside * (ahead < -0.3 ? -0.6 : 0.75) * moving, 10);
    if (dt < 1) this.#phase += dt * TURN * (1.1 + 1.3 * pace) * moving;

    const feet = [player.x, player.y, player.z - halfHeight(player)];
    const way = heading(course, 0);
    const front = heading(hips, 0);
    const bounce = moving * (1 - crouch) * pace * (1.8 * Math.cos(2 * this.#phase) - 3);
    const pelvis = along(along(feet, UP, lerp(45.5, 20, crouch) + bounce), heading(yaw, 0), -8 * crouch);
    const lean = -0.62 * crouch - 0.2 * pace * ahead + 0.3 * pitch * (1 - 0.5 * crouch) + 0.08 * kick;
    const sway = 0.09 * moving * Math.cos(this.#phase);
    const { bones } = this;
    placement(pelvis, hips + sway, 0, 0, 1, bones[PELVIS]);
    placement(pelvis, yaw - sway * 0.6, lean, -0.15 * pace * aside, 1, bones[CHEST]);
    placement(carried(bones[CHEST], [0.5, 0, 28]), yaw, pitch * 0.85, 0, 1, bones[HEAD]);
    placement(carried(bones[CHEST], [-3 * kick, 0, 23]), yaw, pitch + 0.1 * kick, 0, 1, bones[ARMS]);

    for (const [leg, side] of [
      [LEFT_LEG, -1],
      [RIGHT_LEG, 1],
    ]) {
      const phase = this.#phase + (side > 0 ? Math.PI : 0);
      const stride = moving * lerp(9 + 15 * pace, 11, crouch);
      const lift = moving * Math.max(0, Math.sin(phase + 0.5 * pace)) * lerp(3 + 15 * pace, 4, crouch);
      const tuck = air * (1 - 0.7 * crouch) * (12 - 6 * side) * clamp(1 + (player.vz ?? 0) / 700, 0.4, 1.2);
      let ankle = along(
        along(feet, [-front[1], front[0], 0], side * (8 - 2.5 * moving)),
        way,
        -Math.cos(phase) * stride - 9 * air * pace,
      );
      ankle = along(along(ankle, front, -side * (5 * (1 - moving) + 4 * air)), UP, 4 + lift + tuck);
      this.#reach(
        leg,
        carried(bones[PELVIS], [0, side * 5.6, -1]),
        ankle,
        front,
        hips + side * 0.12,
        -(lift + tuck) / 26,
      );
    }
  }

  #reach(leg, hip, target, front, yaw, toe) {
    const way = unit(between(hip, target));
    const span = clamp(length(between(hip, target)), 6, THIGH + SHIN - 0.2);
    const toKnee = (span * span + THIGH * THIGH - SHIN * SHIN) / (2 * span);
    const bend = unit(along(front, way, -dot(front, way)));
    const knee = along(along(hip, way, toKnee), scaled(bend, Math.sqrt(THIGH * THIGH - toKnee * toKnee)));
    const ankle = along(hip, way, span);
    limb(this.bones[leg], hip, knee, bend);
    limb(this.bones[leg + 1], knee, ankle, bend);
    placement(ankle, yaw, toe, 0, 1, this.bones[leg + 2]);
  }
}
