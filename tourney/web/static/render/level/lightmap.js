// Bakes the lamps, the sun, their shadows and the darkness of corners into one texture.

import { DataTexture, LinearFilter } from "../../vendor/three.module.min.js";
import { along, distance, dot, linear, mix, scaled, unit } from "../vectors.js";
import { areaOf, pointOn, sidesOf } from "./faces.js";
import { CLEARANCE } from "./solids.js";

const WIDTH = 1024;
const TEXELS = 60_000; // however large the map, so that baking takes a bounded time
export const BRIGHTEST = 4;

function lightAt(solids, point, normal, lamps, sun, ambient) {
  const openness = (reach) => solids.clearance(along(point, normal, reach), reach) / reach;
  const open = 0.2 + 0.35 * openness(28) + 0.45 * openness(CLEARANCE);
  let [r, g, b] = scaled(ambient, open);
  for (const { at, light, reach } of lamps) {
    const x = at[0] - point[0];
    const y = at[1] - point[1];
    const z = at[2] - point[2];
    const away = Math.sqrt(x * x + y * y + z * z);
    if (away >= reach) continue;
    const facing = (x * normal[0] + y * normal[1] + z * normal[2]) / away;
    const near = 1 - away / reach;
    const share = (0.12 + 0.88 * facing) * near * near * (0.4 + 0.6 * open);
    if (share < 0.006 || solids.trace(point, at) < 1) continue;
    r += light[0] * share;
    g += light[1] * share;
    b += light[2] * share;
  }
  const facing = sun ? dot(normal, sun.way) : 0;
  if (facing > 0) {
    solids.trace(point, along(point, sun.way, 20_000));
    if ((solids.struck?.material ?? "sky") === "sky") return along([r, g, b], sun.light, facing);
  }
  return [r, g, b];
}

function bakeChart(solids, face, texel, lamps, sun, ambient) {
  const { first, wide, tall } = face.chart;
  const values = new Array(wide * tall).fill(null);
  const middle = pointOn(face, (face.low[0] + face.high[0]) / 2, (face.low[1] + face.high[1]) / 2);
  const radius = (Math.hypot(wide, tall) * texel) / 2;
  const near = lamps.filter(
    ({ at, reach }) => dot(at, face.normal) > face.offset && distance(at, middle) < reach + radius,
  );
  const pieces = face.pieces.map((piece) => sidesOf(piece).map((side) => side.limit));
  for (let index = 0; index < values.length; index++) {
    const s = (first[0] + (index % wide)) * texel;
    const t = (first[1] + Math.floor(index / wide)) * texel;
    if (!pieces.some((limits) => limits.every((l) => l[0] * s + l[1] * t - l[2] < texel * 1.5))) continue;
    // A texel that is buried in a neighbour borrows the nearest spot of the face itself.
    let point = pointOn(face, s, t, 1.5);
    const [nearS, nearT] = nearestSpot(pieces, s, t);
    if (nearS !== s || nearT !== t) {
      const spot = pointOn(face, nearS, nearT, 1.5);
      if (solids.trace(spot, point) < 1) point = spot;
    }
    if (!solids.inside(point)) values[index] = lightAt(solids, point, face.normal, near, sun, ambient);
  }
  return values.map((value, index) => value ?? meanAround(values, index, wide) ?? scaled(ambient, 0.5));
}

function nearestSpot(pieces, s, t) {
  let best = [s, t];
  let least = Infinity;
  for (const limits of pieces) {
    let x = s;
    let y = t;
    for (let pass = 0; pass < 2; pass++) {
      for (const limit of limits) {
        const outside = limit[0] * x + limit[1] * y - limit[2] + 2.5;
        if (outside > 0) {
          x -= limit[0] * outside;
          y -= limit[1] * outside;
        }
      }
    }
    const moved = (x - s) ** 2 + (y - t) ** 2;
    if (moved < least) {
      best = [x, y];
      least = moved;
    }
  }
  return best;
}

function meanAround(values, index, wide) {
  const column = index % wide;
  const found = [
    column > 0 && values[index - 1],
    column < wide - 1 && values[index + 1],
    values[index - wide],
    values[index + wide],
  ].filter(Boolean);
  return found.length
    ? scaled(
        found.reduce((sum, value) => along(sum, value)),
        1 / found.length,
      )
    : null;
}

/** Gives each face its `chart`, on shelves, and returns the height that they fill. */
function shelve(faces, texel) {
  for (const face of faces) {
    const first = face.low.map((v) => Math.floor(v / texel));
    const [wide, tall] = face.high.map((v, axis) => Math.min(WIDTH, Math.ceil(v / texel) - first[axis] + 1));
    face.chart = { first, wide, tall };
  }
  let x = 0;
  let y = 0;
  let shelf = 0;
  for (const { chart } of [...faces].sort((a, b) => b.chart.tall - a.chart.tall)) {
    if (x + chart.wide > WIDTH) [x, y, shelf] = [0, y + shelf, 0];
    Object.assign(chart, { x, y });
    [x, shelf] = [x + chart.wide, Math.max(shelf, chart.tall)];
  }
  return Math.max(1, y + shelf);
}

export function bake(solids, faces, lamps, theme) {
  const lit = faces.filter((face) => face.surface !== "sky");
  const area = lit.flatMap((face) => face.pieces).reduce((sum, piece) => sum + areaOf(piece), 0);
  const texel = Math.max(24, Math.ceil(Math.sqrt(area / TEXELS)));
  const height = shelve(lit, texel);
  const sun =
    lit.length < faces.length ? { way: unit(theme.sunWay), light: scaled(linear(theme.sun), theme.sunPower) } : null;
  const bytes = new Uint8ClampedArray(WIDTH * height * 4);
  for (const face of lit) {
    const { x, y, wide } = face.chart;
    const [nx, ny, nz] = face.normal;
    // Walls that face different ways differ in shade even where no lamp reaches.
    const ambient = scaled(mix(linear(theme.bounce), linear(theme.ambient), 0.6 + 0.4 * nz), 1 + 0.16 * nx + 0.08 * ny);
    bakeChart(solids, face, texel, lamps, sun, ambient).forEach((light, index) => {
      const at = ((y + Math.floor(index / wide)) * WIDTH + x + (index % wide)) * 4;
      for (let part = 0; part < 3; part++) bytes[at + part] = 255 * Math.sqrt(light[part] / BRIGHTEST);
    });
  }
  const texture = new DataTexture(new Uint8Array(bytes.buffer), WIDTH, height);
  Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
  const placeOf = ({ chart }, s, t) =>
    chart
      ? [(chart.x + s / texel - chart.first[0] + 0.5) / WIDTH, (chart.y + t / texel - chart.first[1] + 0.5) / height]
      : [0, 0];
  return { texture, placeOf };
}
