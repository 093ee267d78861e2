// Lifts, each drawn as a column that rises out of the floor.

import { BufferGeometry, Float32BufferAttribute, Group, Mesh } from "../../vendor/three.module.min.js";
import { linear } from "../vectors.js";

const PROUD = 1.5; // of the floor, which would flicker through a lift at rest

// `spot` is how far a corner is from the nearest edge of the top, and how far it is round the rim.
const VERTEX = `
attribute vec2 spot;
uniform float top;
varying vec3 vPlace, vNormal;
varying vec2 vSpot;
void main() {
  vPlace = position + vec3(0.0, 0.0, top); vNormal = normal; vSpot = spot;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}`;

const FRAGMENT = `
uniform vec3 neon;
uniform float low, top;
varying vec3 vPlace, vNormal;
varying vec2 vSpot;
void main() {
  if (vPlace.z < low - 16.0) discard;
  float away = distance(vPlace, cameraPosition), sharp = clamp(1.6 - away / 900.0, 0.0, 1.0);
  vec2 tread = abs(fract(vPlace.xy / 24.0) - 0.5);
  float relief = vNormal.z > 0.5 ? step(tread.x + tread.y, 0.3) : step(fract(vSpot.x / 48.0), 0.8);
  vec3 colour = vec3(0.075, 0.085, 0.1) * (1.0 + 0.7 * mix(0.5, relief, sharp));
  float stripe = mix(0.5, step(fract((vSpot.x + vSpot.y) / 36.0), 0.5), sharp);
  if (vSpot.x < 16.0) colour = mix(vec3(0.02), vec3(0.6, 0.4, 0.03), stripe);
  vec3 light = colour * (0.75 + dot(vNormal, vec3(0.2, 0.1, 0.3)) + flashes(vPlace, vNormal));
  gl_FragColor = pixel(abs(vSpot.x - 18.0) < 2.0 ? neon : light, away);
}`;

/** For each side: a wall, and the wedge of the top that lies between it and the middle. The top is at height 0. */
function columnOf({ outline, place: [middleX, middleY], low, high }) {
  const [position, normal, spot, depth] = [[], [], [], high - low + 16];
  outline.forEach(([x, y], index) => {
    const [nextX, nextY] = outline[(index + 1) % outline.length];
    const length = Math.hypot(nextX - x, nextY - y);
    const out = [(nextY - y) / length, (x - nextX) / length, 0];
    const inset = (x - middleX) * out[0] + (y - middleY) * out[1];
    const corners = {
      near: [x, y, 0, 0, 0],
      far: [nextX, nextY, 0, 0, length],
      middle: [middleX, middleY, 0, inset, length / 2],
      underNear: [x, y, -depth, depth, 0],
      underFar: [nextX, nextY, -depth, depth, length],
    };
    "near far middle near underNear underFar near underFar far".split(" ").forEach((name, count) => {
      position.push(...corners[name].slice(0, 3));
      spot.push(...corners[name].slice(3));
      normal.push(...(count < 3 ? [0, 0, 1] : out));
    });
  });
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(position, 3))
    .setAttribute("normal", new Float32BufferAttribute(normal, 3))
    .setAttribute("spot", new Float32BufferAttribute(spot, 2));
}

/** One mesh for each of a map's lifts. */
export class Lifts {
  group = new Group();
  #lifts;

  constructor(mapJson, theme, shading) {
    this.#lifts = mapJson.lifts;
    for (const lift of this.#lifts) {
      const material = shading.material(VERTEX, FRAGMENT, { neon: linear(theme.neon), low: lift.low, top: lift.low });
      this.group.add(Object.assign(new Mesh(columnOf(lift), material), { frustumCulled: false }));
    }
  }

  /** A lift that `tops` leaves out is at rest. */
  draw(tops = []) {
    this.group.children.forEach(({ material }, index) => {
      material.uniforms.top.value = (tops[index] ?? this.#lifts[index].low) + PROUD;
    });
  }
}
