// The players as others see them.

import { Group, Mesh } from "../../vendor/three.module.min.js";
import { carried, modelMaterial, placement } from "../kit.js";
import { along, between, placeOf, rgb, scaled, unit } from "../vectors.js";
import { ARMS, bodyOf, coloursOf, GRIP } from "./body.js";
import { Gait } from "./gait.js";
import { SHIELD, shotColour, WEAPONS } from "./weapons.js";

const [PROTECTED, BOOSTED] = [rgb(0xffe8a0), rgb(0xd048ff)];
const fade = (age, life) => (age >= 0 && age < life ? 1 - age / life : 0);

/** One player's mesh, with its weapon, shadow and glow. */
class Character {
  gait = new Gait();
  drawnAt = -Infinity;
  hurtAt = -Infinity;
  shot = { at: -Infinity };

  constructor(shading, look) {
    this.look = look;
    this.colours = coloursOf(look);
    const material = modelMaterial(shading, { bones: this.gait.bones, tints: this.colours.flat() });
    this.mesh = Object.assign(new Mesh(bodyOf(look), material), { frustumCulled: false });
  }

  draw({ props, sprites, solids }, player, time) {
    const dt = time - this.drawnAt;
    const { bones } = this.gait;
    const centre = placeOf(player);
    const weapon = WEAPONS[player.weapon];
    this.gait.pose(player, dt >= 0 && dt < 0.5 ? dt : Infinity, fade(time - this.shot.at, 0.22) * (weapon?.kick ?? 0));
    [this.drawnAt, this.mesh.visible] = [time, true];

    const aura = player.protected ? PROTECTED : player.boosted ? BOOSTED : null;
    const pulse = 0.8 + 0.2 * Math.sin(time * 12);
    const { rim, wash } = this.mesh.material.uniforms;
    rim.value = aura ? scaled(aura, 2.2 * pulse) : along([0.16, 0.16, 0.16], this.colours[1], 0.4);
    wash.value = along(scaled(aura ?? [0, 0, 0], 0.1), [0.45, 0.06, 0.03], fade(time - this.hurtAt, 0.18));
    if (player.protected) sprites.dot("bubble", centre, 54, PROTECTED, 0.35 * pulse);
    if (player.boosted) sprites.dot("glow", centre, 75, BOOSTED, 0.6 * pulse);

    const floor = solids.surface(centre, [0, 0, -1], 500);
    if (floor)
      sprites.flat(
        "spark",
        along(floor.at, floor.normal, 1.5),
        floor.normal,
        36,
        [0, 0, 0],
        0,
        0.62 * (1 - floor.away / 520),
      );

    const gun = placement(GRIP).premultiply(bones[ARMS]);
    props.putWeapon(player.weapon, gun, player.firing, time);
    this.muzzle = carried(gun, weapon?.muzzle ?? [20, 0, 0]);
    const aim = unit(between(carried(gun, [0, 0, 0]), carried(gun, [1, 0, 0])));
    const flash = fade(time - this.shot.at, 0.1);
    if (flash) {
      sprites.dot("star", this.muzzle, 14 + 12 * flash, this.shot.colour, 1.3, 0, this.shot.at * 50);
      sprites.streak("spark", this.muzzle, along(this.muzzle, aim, 42), 7, this.shot.colour, flash);
    }
    if (player.shielding) {
      const middle = along(this.muzzle, aim, 4);
      const { colour } = WEAPONS[SHIELD];
      for (const [shape, radius] of [
        ["bubble", 36],
        ["ring", 24],
      ])
        sprites.flat(shape, middle, aim, radius, colour, 0.7 * pulse);
      sprites.dot("glow", middle, 36, colour, 0.4);
    } else if (player.firing)
      sprites.dot("spark", this.muzzle, 7 * pulse, shotColour(player.weapon, player.firing === 2), 0.9);
  }
}

/** Every player's Character, by alias. */
export class Characters {
  group = new Group();
  #byAlias = new Map();
  #shading;

  constructor(shading) {
    this.#shading = shading;
  }

  get(alias) {
    return this.#byAlias.get(alias);
  }

  setCast(cast) {
    const looks = new Map(cast.map(({ alias, look }) => [alias, look]));
    for (const [alias, { look, mesh }] of this.#byAlias) {
      if (looks.get(alias) === look) continue;
      // The material is left to the collector: disposing of the last would have its shader compiled again.
      mesh.removeFromParent().geometry.dispose();
      this.#byAlias.delete(alias);
    }
    for (const [alias, look] of looks) if (!this.get(alias)) this.#add(alias, look);
  }

  draw(tools, players, time) {
    for (const character of this.#byAlias.values()) character.mesh.visible = false;
    for (const player of players) (this.get(player.alias) ?? this.#add(player.alias, 0)).draw(tools, player, time);
  }

  forgetEffects() {
    for (const character of this.#byAlias.values()) character.hurtAt = character.shot.at = -Infinity;
  }

  #add(alias, look) {
    const character = new Character(this.#shading, look);
    this.#byAlias.set(alias, character);
    this.group.add(character.mesh);
    return character;
  }
}
