// The map as it is seen: one mesh for each kind of surface, one for the trim and lamps, and one for the sky.

import { BufferGeometry, Float32BufferAttribute, Group, Mesh } from "../../vendor/three.module.min.js";
import { linear, scaled, unit } from "../vectors.js";
import { exposedFaces, pointOn } from "./faces.js";
import { fixtureOf, hangLamps } from "./lamps.js";
import { BRIGHTEST, bake } from "./lightmap.js";
import { patternTexture, TILE } from "./patterns.js";
import { edgesOf, trimOf } from "./trim.js";

const VERTEX = `
attribute vec4 spots, paint;
varying vec4 vSpots, vPaint;
varying vec3 vPlace, vNormal;
void main() {
  vSpots = spots; vPaint = paint; vPlace = position; vNormal = normal;
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}`;

const SURFACE = `
uniform sampler2D pattern, lightmap;
uniform vec3 second;
uniform float relief;
varying vec4 vSpots, vPaint;
varying vec3 vPlace, vNormal;
void main() {
  vec3 texel = texture2D(pattern, vSpots.xy).rgb, baked = texture2D(lightmap, vSpots.zw).rgb;
  float shade = mix(0.55 + 0.3 * texel.b, texel.r, relief) * 1.42;
  vec3 colour = mix(vPaint.rgb, second, texel.g * relief) * shade * shade;
  vec3 light = 0.36 * baked * baked * ${BRIGHTEST}.0 + 0.6 * flashes(vPlace, vNormal);
  gl_FragColor = pixel(mix(colour * light, vPaint.rgb, vPaint.a), distance(vPlace, cameraPosition));
}`;

const SKY = `
uniform sampler2D pattern;
uniform vec3 zenith, horizon, cloud, sun, sunWay;
uniform float stars, time;
varying vec3 vPlace;
void main() {
  vec3 way = normalize(vPlace - cameraPosition), cell = floor(way * 150.0);
  float height = max(way.z, 0.0), toSun = max(dot(way, sunWay), 0.0);
  vec2 spot = way.xy / (height + 0.3) * 0.3;
  float cover = 0.7 * texture2D(pattern, spot + time * 0.003).b + 0.3 * texture2D(pattern, spot * 3.1 - time * 0.005).b;
  float luck = fract(sin(dot(cell, vec3(12.99, 78.23, 37.72))) * 43758.55);
  vec3 light = mix(horizon, zenith, smoothstep(0.0, 0.85, height));
  light += stars * step(0.985, luck) * smoothstep(0.4, 0.0, length(way * 150.0 - cell - 0.5)) * 1.5;
  light += sun * (0.35 * pow(toSun, 24.0) + 5.0 * smoothstep(0.9988, 0.9992, toSun));
  gl_FragColor = pixel(mix(light, cloud * (1.35 - cover), 0.85 * smoothstep(0.48, 0.68, cover)), 0.0);
}`;

function meshOf(patches, lightmap, material) {
  const columns = { position: [], normal: [], spots: [], paint: [] };
  const index = [];
  for (const { face, polygon, paint, lift = 0 } of patches) {
    const first = columns.position.length / 3;
    polygon.forEach(([s, t], corner) => {
      columns.position.push(...pointOn(face, s, t, lift));
      columns.normal.push(...face.normal);
      columns.spots.push(s / TILE, t / TILE, ...lightmap.placeOf(face, s, t));
      columns.paint.push(...paint);
      if (corner > 1) index.push(first, first + corner - 1, first + corner);
    });
  }
  const geometry = new BufferGeometry().setIndex(index);
  for (const [name, size] of Object.entries({ position: 3, normal: 3, spots: 4, paint: 4 })) {
    geometry.setAttribute(name, new Float32BufferAttribute(columns[name], size));
  }
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
}

/** A map's meshes, with their light baked when the map is loaded. */
export class Level {
  group = new Group();
  #sky;

  /** `glows` are more lights to bake: {at, light, reach}. */
  constructor(mapJson, solids, theme, shading, glows, anisotropy) {
    const faces = exposedFaces(
      solids,
      Math.max(...mapJson.starts.map(({ place }) => place[2]), ...mapJson.places.map((place) => place[2])),
    );
    const edges = faces.filter((face) => face.surface !== "sky").flatMap((face) => edgesOf(solids, face));
    this.lamps = hangLamps(solids, edges, mapJson, theme);
    const lightmap = bake(solids, faces, [...this.lamps, ...glows], theme);
    const textures = {};
    const pattern = (name) => (textures[name] ??= patternTexture(name, anisotropy));
    const surface = (name, second, relief) =>
      shading.material(VERTEX, SURFACE, {
        pattern: pattern(name),
        lightmap: lightmap.texture,
        second: linear(second),
        relief,
      });
    const add = (patches, material) => this.group.add(meshOf(patches, lightmap, material));
    const whole = (kind, colour) =>
      faces
        .filter((face) => face.surface === kind)
        .map((face) => ({ face, polygon: face.polygon, paint: [...linear(colour), 0] }));

    for (const kind of new Set(faces.map((face) => face.surface).filter((kind) => kind !== "sky"))) {
      const [name, colour, second] = theme[kind];
      add(whole(kind, colour), surface(name, second, 1));
    }
    const paintOf = (name) =>
      name === "neon"
        ? [...scaled(linear(theme.neon), 1.3), 1]
        : [...linear(theme[name]), name === "nosing" ? 0.07 : 0];
    const trim = edges.flatMap((edge) => trimOf(solids, edge)).map((band) => ({ ...band, paint: paintOf(band.paint) }));
    add([...trim, ...this.lamps.flatMap(fixtureOf)], surface(theme.wall[0], 0, 0));

    const colours = Object.fromEntries(
      ["zenith", "horizon", "cloud", "sun"].map((name) => [name, linear(theme[name])]),
    );
    this.#sky = shading.material(VERTEX, SKY, {
      ...colours,
      pattern: pattern(theme.wall[0]),
      sunWay: unit(theme.sunWay),
      stars: theme.stars,
      time: 0,
    });
    add(whole("sky", 0), this.#sky);
  }

  draw(time, sprites) {
    this.#sky.uniforms.time.value = time;
    for (const { plate, halo } of this.lamps) {
      sprites.quad(
        "glow",
        pointOn(plate, ...plate.middle, 4),
        scaled(plate.u, plate.size[0] * 1.5 + 44),
        scaled(plate.v, plate.size[1] * 1.5 + 44),
        halo,
        0.5,
      );
    }
  }
}
