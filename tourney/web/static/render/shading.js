// What all the shaders share: fog, the passing lights of shots and explosions, and the way from light to pixels.

import { BackSide, ShaderMaterial } from "../vendor/three.module.min.js";
import { distance, linear } from "./vectors.js";

const FLASHES = 4;

const SHARED = `
uniform vec3 fogColour;
uniform int flashCount;
uniform vec4 flashPlaces[${FLASHES}];
uniform vec3 flashColours[${FLASHES}];

vec3 flashes(vec3 place, vec3 facing) {
  vec3 light = vec3(0.0);
  for (int i = 0; i < flashCount; i++) {
    vec3 way = flashPlaces[i].xyz - place;
    float away = length(way) + 0.01, near = max(0.0, 1.0 - away / flashPlaces[i].w);
    light += flashColours[i] * near * near * clamp(dot(way, facing) / away + 0.3, 0.0, 1.0);
  }
  return light / (1.0 + 0.3 * max(light.r, max(light.g, light.b)));
}

vec4 pixel(vec3 light, float away) {
  light = mix(fogColour, light, exp(-away * 0.00015));
  return vec4(sqrt(light * (1.9 * light + 0.5) / (light * (1.8 * light + 0.75) + 0.42)), 1.0);
}`;

/** Makes the materials of one scene, and keeps their shared fog and lights up to date. */
export class Shading {
  #lights = [];

  constructor(theme) {
    this.uniforms = {
      fogColour: { value: linear(theme.fog) },
      flashCount: { value: 0 },
      flashPlaces: { value: new Float32Array(FLASHES * 4) },
      flashColours: { value: new Float32Array(FLASHES * 3) },
    };
  }

  /** The view is a mirror (see view.js), so what three.js calls the back of a face is its front. */
  material(vertexShader, fragmentShader, values = {}, options = {}) {
    const own = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
    const uniforms = { ...this.uniforms, ...own };
    return new ShaderMaterial({
      vertexShader,
      fragmentShader: SHARED + fragmentShader,
      uniforms,
      side: BackSide,
      ...options,
    });
  }

  /** A light for this frame. Only those that matter most to the viewer are kept. */
  flash(at, colour, power, reach) {
    this.#lights.push({ at, colour, power, reach });
  }

  flush(eye) {
    const weight = ({ at, power, reach }) => (power * reach) / (200 + distance(at, eye));
    const kept = this.#lights.sort((a, b) => weight(b) - weight(a)).slice(0, FLASHES);
    kept.forEach(({ at, colour, power, reach }, i) => {
      this.uniforms.flashPlaces.value.set([...at, reach], i * 4);
      this.uniforms.flashColours.value.set(
        colour.map((part) => part * part * power),
        i * 3,
      );
    });
    this.uniforms.flashCount.value = kept.length;
    this.#lights = [];
  }
}
