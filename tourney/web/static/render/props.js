// Rigid models, placed afresh each frame. All copies of one model take one draw call.

import { DynamicDrawUsage, Group, InstancedBufferAttribute, InstancedMesh } from "../vendor/three.module.min.js";
import { Kit, modelMaterial, placement } from "./kit.js";
import { MINIGUN, shotColour, WEAPONS } from "./players/weapons.js";

const WHITE = [1, 1, 1];

/** One instanced mesh for each named model: weapons, pickups, projectiles and debris. */
export class Props {
  group = new Group();
  #meshes = new Map();

  /** `models` has, for each name, a function that builds it on a kit. */
  constructor(shading, models, most) {
    const material = modelMaterial(shading);
    for (const [name, build] of Object.entries(models)) {
      const kit = new Kit();
      build(kit);
      const mesh = Object.assign(new InstancedMesh(kit.geometry(), material, most), { frustumCulled: false });
      mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(most * 3), 3).setUsage(DynamicDrawUsage);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      this.#meshes.set(name, mesh);
      this.group.add(mesh);
    }
  }

  clear() {
    for (const mesh of this.#meshes.values()) Object.assign(mesh, { count: 0, visible: false });
  }

  put(name, matrix, tint = WHITE) {
    const mesh = this.#meshes.get(name);
    if (!mesh || mesh.count === mesh.instanceMatrix.count) return;
    mesh.instanceColor.set(tint, mesh.count * 3);
    mesh.setMatrixAt(mesh.count++, matrix);
    mesh.visible = mesh.instanceColor.needsUpdate = mesh.instanceMatrix.needsUpdate = true;
  }

  putWeapon(key, matrix, firing = 0, time = 0) {
    if (!WEAPONS[key]) return;
    this.put(`weapon ${key}`, matrix, firing ? shotColour(key, firing === 2) : WEAPONS[key].colour);
    if (key === MINIGUN) this.put("barrels", placement([0, 0, 4], 0, 0, firing ? time * 22 : 0).premultiply(matrix));
  }
}
