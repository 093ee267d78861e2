// The viewer's own weapon, in a scene of its own so that it never pokes into a wall.

import { Scene } from "../../vendor/three.module.min.js";
import { Sprites } from "../effects/sprites.js";
import { carried, DARK, lit, matt, placement, STEEL } from "../kit.js";
import { Props } from "../props.js";
import { Shading } from "../shading.js";
import { along, clamp, ease, radians, shorterTurn, TURN } from "../vectors.js";
import { View } from "../view.js";
import { WEAPON_MODELS } from "./guns.js";
import { SHIELD, shotColour, WEAPONS } from "./weapons.js";

function arms(kit) {
  const sleeve = matt(0x46505f);
  kit
    .box(DARK, [-1, 0.4, -2.6], [6, 5, 5.4])
    .rod(sleeve, [-3, 1, -4], [-20, 7, -13], 2.6, 4)
    .rod(STEEL, [-5, 1.7, -5], [-12, 4.2, -8.8], 3.3, 3.9);
  kit
    .box(DARK, [14, -1.5, -1.6], [6, 6, 4])
    .rod(sleeve, [13, -3, -3], [-2, -14, -17], 2.4, 3.8)
    .rod(STEEL, [11, -4.5, -4.9], [5, -8.9, -10.5], 3.1, 3.7);
  kit.rod(lit(0x60c8ff, 0.6), [9, -6, -6.8], [8.5, -6.4, -7.2], 3.45);
}

/** The arms and weapon of the first-person view, with their sway and recoil. */
export class Hands {
  scene = new Scene();
  view = new View(1, 300);
  shot = { at: -Infinity };
  muzzle = null; // where in the world the muzzle seems to be
  #state = { lowered: 1, pace: 0, air: 0, lagYaw: 0, lagPitch: 0, phase: 0, yaw: 0, pitch: 0, weapon: 0 };

  constructor(theme) {
    this.shading = new Shading(theme);
    this.props = new Props(this.shading, { ...WEAPON_MODELS, arms }, 1);
    this.sprites = new Sprites(this.shading, this.view);
    this.scene.add(this.props.group, this.sprites.mesh);
  }

  draw(hands, camera, world, time, dt) {
    const { props, sprites, view } = this;
    const aspect = world.camera.aspect;
    // The same height of view on any screen, so that the weapon is always in sight.
    view.aim({ x: 0, y: 0, z: 0, yaw: 0, pitch: 0, fov: (Math.atan(0.52 * aspect) * 360) / Math.PI }, aspect);
    const gun = this.#hold(hands, camera, time, dt, aspect);
    const key = this.#state.weapon;
    const muzzle = carried(gun, WEAPONS[key]?.muzzle ?? [30, 0, 4]);
    const widen = world.spread / view.spread;
    this.muzzle = along(
      along(along(world.eye, world.forward, muzzle[0]), world.right, muzzle[1] * widen),
      world.up,
      muzzle[2] * widen,
    );
    props.clear();
    props.put("arms", gun);
    props.putWeapon(key, gun, hands.firing, time);

    const age = time - this.shot.at;
    const flash = age >= 0 ? Math.max(0, 1 - age / 0.09) : 0;
    if (flash) {
      sprites.dot(
        "star",
        along(muzzle, [2, 0, 0]),
        7 + 6 * flash,
        this.shot.colour,
        1.2 * flash + 0.2,
        0,
        this.shot.at * 50,
      );
      this.shading.flash(along(muzzle, [-6, -6, 10]), this.shot.colour, 5 * flash, 70);
    }
    if (hands.shielding) {
      for (const [shape, radius] of [
        ["bubble", 30],
        ["ring", 19 + Math.sin(time * 9)],
      ])
        sprites.dot(shape, [70, 4, -4], radius, WEAPONS[SHIELD].colour, 0.5);
    } else if (hands.charge > 0) {
      sprites.flare(
        "spark",
        muzzle,
        2 + hands.charge * (5 + Math.sin(time * 40)),
        shotColour(key, hands.firing === 2),
        0.9,
      );
    }
    sprites.flush();
    this.shading.flush(view.eye);
  }

  #hold(hands, camera, time, dt, aspect) {
    const state = this.#state;
    const approach = (name, target, rate) => (state[name] = ease(state[name], target, rate, dt));
    if (dt === 0 && !hands.switching) Object.assign(state, { weapon: hands.weapon, lowered: 0 }); // a paused replay
    if (state.weapon !== hands.weapon && (state.lowered > 0.85 || !hands.switching))
      Object.assign(state, { weapon: hands.weapon, lowered: 1 });
    const lowered = approach("lowered", state.weapon !== hands.weapon ? 1 : hands.switching ? 0.55 : 0, 12);
    const pace = approach("pace", hands.airborne ? 0 : Math.min(1, (hands.speed ?? 0) / 440), 9);
    const air = approach("air", hands.airborne ? 1 : 0, 9);
    const turning = (name) =>
      dt > 0 ? clamp((shorterTurn(radians(camera[name] - state[name])) / dt) * -0.012, -0.06, 0.06) : 0;
    const lagYaw = approach("lagYaw", turning("yaw"), 12);
    const lagPitch = approach("lagPitch", turning("pitch"), 12);
    Object.assign(state, { yaw: camera.yaw, pitch: camera.pitch, phase: state.phase + dt * TURN * (0.8 + 0.8 * pace) });
    const age = time - this.shot.at;
    const kick = age >= 0 ? (WEAPONS[state.weapon]?.kick ?? 0) * Math.exp(-age * 11) : 0;
    const tremble = (hands.charge ?? 0) * 0.15 * Math.sin(time * 70);
    const bob = Math.sin(state.phase);
    const at = [
      41 - 6 * kick,
      Math.min(19, 11 * aspect) + 0.7 * pace * bob + tremble,
      -21.5 - 0.7 * pace * bob * bob + 0.12 * Math.sin(time * 1.7) + 0.9 * air - 16 * lowered,
    ];
    return placement(at, lagYaw - 0.03, lagPitch + 0.05 + 0.11 * kick - 0.5 * lowered, -0.04);
  }
}
