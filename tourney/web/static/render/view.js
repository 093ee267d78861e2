// The camera. The scene is in the game's left-handed coordinates, and the camera's matrix is the mirror that
// turns them into three.js's right-handed ones: facing +x, +y is on the right of the screen.

import { PerspectiveCamera, Vector3 } from "../vendor/three.module.min.js";
import { between, cross, dot, heading, radians } from "./vectors.js";

/** A three.js camera, with its eye and axes in the game's coordinates. */
export class View {
  camera = new PerspectiveCamera();

  constructor(near, far) {
    Object.assign(this.camera, { near, far, matrixAutoUpdate: false });
    this.aim({ x: 0, y: 0, z: 0, yaw: 0, pitch: 0 }, 1);
  }

  aim({ x, y, z, yaw, pitch, fov = 100 }, aspect) {
    const { camera } = this;
    const turn = radians(yaw);
    this.eye = [x, y, z];
    this.forward = heading(turn, radians(pitch));
    this.right = [-Math.sin(turn), Math.cos(turn), 0];
    this.up = cross(this.forward, this.right);
    this.spread = Math.tan((fov * Math.PI) / 360);
    const [right, up, forward] = [this.right, this.up, this.forward].map((axis) => new Vector3(...axis));
    camera.matrix.makeBasis(right, up, forward.negate()).setPosition(x, y, z);
    Object.assign(camera, { aspect, fov: (Math.atan(this.spread / aspect) * 360) / Math.PI });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld(true);
  }

  /** How far a point is ahead of the eye, to its right, and above it. */
  relative(point) {
    const way = between(this.eye, point);
    return [dot(way, this.forward), dot(way, this.right), dot(way, this.up)];
  }

  maySee(point, radius) {
    const [ahead, aside] = this.relative(point);
    return Math.abs(aside) - radius < (ahead + radius) * this.spread;
  }
}
