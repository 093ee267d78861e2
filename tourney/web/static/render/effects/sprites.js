// Everything soft: glows, beams, smoke and shadows, placed afresh each frame and drawn in one call.

import * as THREE from "../../vendor/three.module.min.js";
import { along, between, cross, mix, scaled, tangents, unit } from "../vectors.js";

const MOST = 4096;
const FLOATS = 15;
const SHAPES = { glow: 0, puff: 1, ring: 2, star: 3, beam: 4, bubble: 5, spark: 6 };

const VERTEX = `
attribute vec3 centre, across, upward;
attribute vec4 colour;
attribute vec2 style;
varying vec4 vColour, vSpot;
void main() {
  vec4 seen = viewMatrix * vec4(centre + across * position.x + upward * position.y, 1.0);
  // What would fill the screen is made faint, so that nothing close by blinds the viewer.
  float size = length(upward) / (distance(centre, cameraPosition) + 1.0);
  vColour = colour * smoothstep(3.0, 16.0, -seen.z) / (1.0 + 6.0 * size * size);
  vSpot = vec4(position.xy, style);
  gl_Position = projectionMatrix * seen;
}`;

// The colour is added to what lies behind, and the alpha is how much of that is covered.
const FRAGMENT = `
varying vec4 vColour, vSpot;
void main() {
  vec2 p = vSpot.xy;
  float shape = vSpot.z, r = length(p), soft = max(0.0, 1.0 - r), body, core = 0.0;
  if (shape < 0.5) body = soft * soft * (3.0 - 2.0 * soft) * (0.4 + 0.6 * soft);
  else if (shape < 1.5) {
    vec2 q = p * 4.0 + vSpot.w;
    float lumps = sin(q.x + 1.7 * sin(q.y * 1.3)) * sin(q.y + 1.7 * sin(q.x * 1.1));
    body = smoothstep(0.0, 0.7, soft * (0.85 + 0.3 * lumps));
  } else if (shape < 2.5) body = smoothstep(0.16, 0.0, abs(r - 0.82));
  else if (shape < 3.5) {
    body = min(1.0, soft * soft * (1.0 + 2.2 * pow(abs(sin(atan(p.y, p.x + 1e-5) * 3.0 + vSpot.w)), 6.0)));
    core = soft * soft * soft * 1.5;
  } else if (shape < 4.5) {
    soft = max(0.0, 1.0 - abs(p.y)); body = soft * soft; core = body * body * body * 0.8;
  } else if (shape < 5.5) body = (0.12 + r * r * r * r) * smoothstep(1.0, 0.93, r);
  else { body = smoothstep(0.0, 0.75, soft); core = smoothstep(0.55, 0.95, soft) * 0.8; }
  gl_FragColor = vColour * body + vec4(vec3(core * max(vColour.r, max(vColour.g, vColour.b))), 0.0);
}`;

/** A buffer of flat shapes, filled during a frame and handed to the graphics card by `flush`. */
export class Sprites {
  #buffer = new THREE.InstancedInterleavedBuffer(new Float32Array(MOST * FLOATS), FLOATS).setUsage(
    THREE.DynamicDrawUsage,
  );
  #count = 0;
  #view;

  constructor(shading, view) {
    const { index, attributes } = new THREE.PlaneGeometry(2, 2);
    const geometry = new THREE.InstancedBufferGeometry().setIndex(index).setAttribute("position", attributes.position);
    for (const [name, size, offset] of [
      ["centre", 3, 0],
      ["across", 3, 3],
      ["upward", 3, 6],
      ["colour", 4, 9],
      ["style", 2, 13],
    ]) {
      geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.#buffer, size, offset));
    }
    const blend = {
      transparent: true,
      depthWrite: false,
      premultipliedAlpha: true,
      side: THREE.DoubleSide,
      forceSinglePass: true,
    };
    this.mesh = Object.assign(new THREE.Mesh(geometry, shading.material(VERTEX, FRAGMENT, {}, blend)), {
      frustumCulled: false,
    });
    this.#view = view;
  }

  quad(shape, centre, across, upward, colour, strength = 1, cover = 0, variant = 0) {
    if (this.#count === MOST) return;
    const floats = this.#buffer.array;
    const at = this.#count++ * FLOATS;
    for (let i = 0; i < 3; i++) {
      floats[at + i] = centre[i];
      floats[at + 3 + i] = across[i];
      floats[at + 6 + i] = upward[i];
      floats[at + 9 + i] = colour[i] * strength;
    }
    floats[at + 12] = cover;
    floats[at + 13] = SHAPES[shape];
    floats[at + 14] = variant;
  }

  /** Faces the viewer. */
  dot(shape, centre, radius, ...look) {
    this.quad(shape, centre, scaled(this.#view.right, radius), scaled(this.#view.up, radius), ...look);
  }

  flat(shape, centre, normal, radius, ...look) {
    this.quad(shape, centre, ...tangents(normal).map((axis) => scaled(axis, radius)), ...look);
  }

  streak(shape, from, to, radius, ...look) {
    const half = scaled(between(from, to), 0.5);
    const side = unit(cross(half, between(this.#view.eye, from)));
    this.quad(shape, mix(from, to, 0.5), half, scaled(side, radius), ...look);
  }

  /** A dot drawn nearer the viewer, so that the surface it lies on does not cut it in half. */
  flare(shape, centre, radius, ...look) {
    const toEye = between(centre, this.#view.eye);
    const share = Math.min(0.5, (radius * 0.6) / (Math.hypot(...toEye) || 1));
    this.dot(shape, along(centre, toEye, share), radius * (1 - share), ...look);
  }

  flush() {
    this.mesh.geometry.instanceCount = this.#count;
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, Math.max(1, this.#count) * FLOATS);
    this.#buffer.needsUpdate = true;
    this.#count = 0;
  }
}
