// Builds models from simple parts, and shades them. In a model x is forward, y right and z up.

import * as THREE from "../vendor/three.module.min.js";
import { linear } from "./vectors.js";

export const BONES = 10;
// A paint is {colour, glow}, or takes its colour from one of the wearer's `tints`, counted from 1.
export const matt = (colour) => ({ colour, glow: 0, tint: 0 });
export const lit = (colour, glow = 1) => ({ colour, glow, tint: 0 });
export const tinted = (tint, glow = 0, colour = 0xffffff) => ({ colour, glow, tint });
export const [DARK, STEEL, BRIGHT] = [0x30343c, 0x707a88, 0xc4ccd6].map(matt);

/** A builder that joins slabs, boxes, rods and balls into one geometry. Each part is bound to the current `bone`. */
export class Kit {
  #columns = { position: [], normal: [], paint: [], joint: [] };
  bone = 0;

  add(paint, geometry, at = [0, 0, 0]) {
    const { position, normal } = (geometry.index ? geometry.toNonIndexed() : geometry).translate(...at).attributes;
    const colour = [...linear(paint.colour), paint.glow];
    this.#columns.position.push(...position.array);
    this.#columns.normal.push(...normal.array);
    for (let i = 0; i < position.count; i++) {
      this.#columns.paint.push(...colour);
      this.#columns.joint.push(this.bone, paint.tint);
    }
    return this;
  }

  /** An outline of [x, z] as seen from the side, given a width and bevelled edges. */
  slab(paint, outline, wide, y = 0, bevel = Math.min(1, wide / 4)) {
    const shape = new THREE.Shape(outline.map((corner) => new THREE.Vector2(...corner)));
    const options = {
      depth: wide - 2 * bevel,
      bevelSize: bevel,
      bevelThickness: bevel,
      bevelOffset: -bevel,
      bevelSegments: 1,
    };
    return this.add(paint, new THREE.ExtrudeGeometry(shape, options).rotateX(Math.PI / 2), [
      0,
      y + wide / 2 - bevel,
      0,
    ]);
  }

  box(paint, [x, y, z], [long, wide, tall]) {
    const least = Math.min(long, wide, tall);
    if (least < 3) return this.add(paint, new THREE.BoxGeometry(long, wide, tall), [x, y, z]);
    const outline = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([s, t]) => [x + (s * long) / 2, z + (t * tall) / 2]);
    return this.slab(paint, outline, wide, y, Math.min(1.6, least / 6));
  }

  rod(paint, from, to, radius, endRadius = radius, sides = 8) {
    const way = new THREE.Vector3(...to).sub(new THREE.Vector3(...from));
    const span = way.length();
    const turn = new THREE.Quaternion().setFromUnitVectors(new THREE.Vector3(0, 1, 0), way.normalize());
    return this.add(
      paint,
      new THREE.CylinderGeometry(endRadius, radius, span, sides).translate(0, span / 2, 0).applyQuaternion(turn),
      from,
    );
  }

  /** A rod that points forward. */
  barrel(paint, [from, to], radius, { y = 0, z = 0, end = radius, sides = 10 } = {}) {
    return this.rod(paint, [from, y, z], [to, y, z], radius, end, sides);
  }

  ball(paint, at, radius, stretch = [1, 1, 1]) {
    return this.add(paint, new THREE.SphereGeometry(radius, 10, 6).rotateX(Math.PI / 2).scale(...stretch), at);
  }

  geometry() {
    const geometry = new THREE.BufferGeometry();
    for (const [name, size] of Object.entries({ position: 3, normal: 3, paint: 4, joint: 2 })) {
      geometry.setAttribute(name, new THREE.Float32BufferAttribute(this.#columns[name], size));
    }
    return geometry;
  }
}

const VERTEX = `
attribute vec4 paint;
attribute vec2 joint;
uniform mat4 bones[${BONES}];
uniform vec3 tints[4];
varying vec4 vPaint;
varying vec3 vPlace, vNormal, vOwn;
void main() {
  vOwn = position;
#ifdef USE_INSTANCING
  mat4 pose = instanceMatrix;
  vec3 tint = joint.y > 0.5 ? instanceColor : vec3(1.0);
#else
  mat4 pose = bones[int(joint.x)];
  vec3 tint = tints[int(joint.y)];
#endif
  vPaint = vec4(paint.rgb * tint * tint, paint.a);
  vPlace = (pose * vec4(position, 1.0)).xyz;
  vNormal = mat3(pose) * normal;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}`;

// Models carry their own light, so that nobody can hide in a dark corner.
const FRAGMENT = `
uniform vec3 rim, wash;
varying vec4 vPaint;
varying vec3 vPlace, vNormal, vOwn;

// Seams between plates, and plates of slightly different shades. They fade before they are small enough to shimmer.
float plating() {
  vec2 spot = vec2((vOwn.x + 0.35 * vOwn.z + 1.3) / 7.3, (vOwn.z + 0.9) / 6.1), blur = fwidth(spot) + 1e-4;
  vec2 seam = 1.0 - smoothstep(vec2(0.012), 0.012 + blur, abs(fract(spot + 0.5) - 0.5));
  float shade = fract(sin(dot(floor(spot), vec2(12.9, 78.2))) * 437.5);
  return 1.0 - (0.45 * max(seam.x, seam.y) + 0.22 * shade) * smoothstep(0.09, 0.03, max(blur.x, blur.y));
}

void main() {
  vec3 facing = normalize(vNormal), toEye = normalize(cameraPosition - vPlace), key = vec3(-0.36, -0.4, 0.84);
  float head = max(dot(facing, toEye), 0.0), edge = pow(1.0 - head, 3.0);
  vec3 light = mix(vec3(0.2, 0.18, 0.17), vec3(0.5, 0.55, 0.65), 0.5 + 0.5 * facing.z) + 0.4 * head
    + vec3(0.85, 0.8, 0.7) * max(dot(facing, key), 0.0) + flashes(vPlace, facing);
  float shine = pow(max(dot(facing, normalize(key + toEye)), 0.0), 28.0);
  vec3 mirrored = reflect(-toEye, facing);
  shine += 0.3 * smoothstep(0.3, 1.0, sin(mirrored.z * 5.0 + mirrored.y * 4.0 + 1.0)) * (0.25 + edge);
  vec3 colour = 0.72 * vPaint.rgb * light * plating() + shine * (0.08 + 0.5 * vPaint.rgb) + rim * edge + wash;
  vec3 glow = vPaint.rgb * (0.7 + 0.9 * head) + 0.04 * head;
  gl_FragColor = pixel(mix(colour, glow, vPaint.a), 0.5 * distance(vPlace, cameraPosition));
}`;

export const modelMaterial = (shading, values = {}) =>
  shading.material(VERTEX, FRAGMENT, { rim: [0.08, 0.1, 0.13], wash: [0, 0, 0], ...values });

const [euler, size] = [new THREE.Euler(0, 0, 0, "ZYX"), new THREE.Vector3()];

export function placement(at, yaw = 0, pitch = 0, roll = 0, scale = 1, matrix = new THREE.Matrix4()) {
  return matrix
    .makeRotationFromEuler(euler.set(roll, -pitch, yaw))
    .scale(size.setScalar(scale))
    .setPosition(...at);
}

export const carried = (matrix, point) => new THREE.Vector3(...point).applyMatrix4(matrix).toArray();
