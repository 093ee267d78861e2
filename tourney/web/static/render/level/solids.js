// The map's prisms, indexed by a grid, for the ray and distance tests of lighting, labels, shadows and cameras.

import { along, unit } from "../vectors.js";

export const CLEARANCE = 80; // the farthest that `clearance` looks
const MOST_CELLS = 50_000;
const NONE = [];
const known = new WeakMap();

export const heightAt = ([a, b, c], [x, y]) => a * x + b * y + c;

export function solidsOf(mapJson) {
  if (!known.has(mapJson)) known.set(mapJson, new Solids(mapJson.solids));
  return known.get(mapJson);
}

export function boundsOf(points) {
  const extreme = (pick) =>
    points[0].map((_, axis) => points.reduce((best, p) => pick(best, p[axis]), points[0][axis]));
  return [extreme(Math.min), extreme(Math.max)];
}

function prism({ outline, bottom, top, material }) {
  const [under, over] = [bottom, top].map((plane) => outline.map((corner) => [...corner, heightAt(plane, corner)]));
  const sides = outline.map((a, i) => {
    const next = (i + 1) % outline.length;
    const b = outline[next];
    return { normal: unit([b[1] - a[1], a[0] - b[0], 0]), corners: [under[i], under[next], over[next], over[i]] };
  });
  const faces = [
    { normal: unit([-top[0], -top[1], 1]), corners: over },
    { normal: unit([bottom[0], bottom[1], -1]), corners: [...under].reverse() },
    ...sides,
  ];
  const planes = faces.flatMap(({ normal: n, corners: [p] }) => [...n, n[0] * p[0] + n[1] * p[1] + n[2] * p[2]]);
  const [low, high] = boundsOf([...under, ...over]);
  return { faces, planes: Float64Array.from(planes), low, high, material, seen: 0 };
}

/** Negative inside, and outside never more than the true distance. */
function gap({ planes }, x, y, z, enough) {
  let most = -Infinity;
  for (let i = 0; i < planes.length && most < enough; i += 4) {
    most = Math.max(most, planes[i] * x + planes[i + 1] * y + planes[i + 2] * z - planes[i + 3]);
  }
  return most;
}

/** Answers what is inside, near or along a line, by looking only in the grid cells concerned. */
class Solids {
  #visit = 0;
  #plane = 0;
  struck = null; // the prism that ended the last trace

  constructor(solids) {
    this.all = solids.map(prism);
    [this.low, this.high] = boundsOf([
      ...this.all.flatMap((s) => [s.low, s.high]),
      ...(solids.length ? [] : [[0, 0, 0]]),
    ]);
    const spans = this.high.map((high, axis) => high - this.low[axis] + 1);
    this.cell = Math.max(128, Math.cbrt((spans[0] * spans[1] * spans[2]) / MOST_CELLS));
    this.counts = spans.map((span) => Math.ceil(span / this.cell));
    this.touching = this.#index(1);
    this.nearby = this.#index(CLEARANCE);
  }

  inside([x, y, z]) {
    for (const solid of this.touching[this.#indexAt(x, y, z)]) if (gap(solid, x, y, z, 0.05) < 0.05) return true;
    return false;
  }

  /** The distance to the nearest prism, up to `most`. */
  clearance([x, y, z], most) {
    for (const solid of this.nearby[this.#indexAt(x, y, z)]) most = Math.min(most, gap(solid, x, y, z, most));
    return Math.max(0, most);
  }

  around(low, high) {
    const found = new Set();
    this.#eachCell(low, high, 1, (index) => {
      for (const solid of this.touching[index]) found.add(solid);
    });
    return found;
  }

  /** The share of the way that is clear: 1 if all of it is. */
  trace(from, to) {
    const { cell, low, counts } = this;
    const visit = ++this.#visit;
    const x = from[0];
    const y = from[1];
    const z = from[2];
    const dx = to[0] - x;
    const dy = to[1] - y;
    const dz = to[2] - z;
    let i = this.#slot(x, 0);
    let j = this.#slot(y, 1);
    let k = this.#slot(z, 2);
    let clear = 1;
    let nextX = dx ? (low[0] + (i + (dx > 0 ? 1 : 0)) * cell - x) / dx : Infinity;
    let nextY = dy ? (low[1] + (j + (dy > 0 ? 1 : 0)) * cell - y) / dy : Infinity;
    let nextZ = dz ? (low[2] + (k + (dz > 0 ? 1 : 0)) * cell - z) / dz : Infinity;
    this.struck = null;
    while (i >= 0 && j >= 0 && k >= 0 && i < counts[0] && j < counts[1] && k < counts[2]) {
      for (const solid of this.touching[(k * counts[1] + j) * counts[0] + i]) {
        if (solid.seen === visit) continue;
        solid.seen = visit;
        const planes = solid.planes;
        let enter = 0;
        let leave = clear;
        let through = 0;
        for (let p = 0; p < planes.length && enter < leave; p += 4) {
          const outside = planes[p] * x + planes[p + 1] * y + planes[p + 2] * z - planes[p + 3] - 0.02;
          const rate = planes[p] * dx + planes[p + 1] * dy + planes[p + 2] * dz;
          if (rate > 0) leave = Math.min(leave, -outside / rate);
          else if (rate === 0) leave = outside > 0 ? -1 : leave;
          else if (-outside / rate > enter) {
            enter = -outside / rate;
            through = p;
          }
        }
        if (enter < leave) {
          clear = enter;
          this.struck = solid;
          this.#plane = through;
        }
      }
      const next = Math.min(nextX, nextY, nextZ);
      if (!(next < clear)) break;
      if (next === nextX) {
        i += Math.sign(dx);
        nextX += cell / Math.abs(dx);
      } else if (next === nextY) {
        j += Math.sign(dy);
        nextY += cell / Math.abs(dy);
      } else {
        k += Math.sign(dz);
        nextZ += cell / Math.abs(dz);
      }
    }
    return clear;
  }

  /** The first surface within `reach` along a unit vector, or null. */
  surface(from, way, reach) {
    const share = this.trace(from, along(from, way, reach));
    if (!this.struck) return null;
    const { material, faces } = this.struck;
    return {
      at: along(from, way, reach * share),
      away: reach * share,
      normal: faces[this.#plane / 4].normal,
      material,
    };
  }

  #index(margin) {
    const cells = new Array(this.counts[0] * this.counts[1] * this.counts[2]).fill(NONE);
    const reach = this.cell * 0.87 + margin;
    for (const solid of this.all) {
      this.#eachCell(solid.low, solid.high, margin, (index, ...slots) => {
        const [x, y, z] = slots.map((slot, axis) => this.low[axis] + (slot + 0.5) * this.cell);
        if (gap(solid, x, y, z, reach) >= reach) return;
        if (cells[index] === NONE) cells[index] = [];
        cells[index].push(solid);
      });
    }
    return cells;
  }

  #eachCell(low, high, margin, visit) {
    const [first, last] = [
      low.map((v, axis) => this.#slot(v - margin, axis)),
      high.map((v, axis) => this.#slot(v + margin, axis)),
    ];
    for (let k = first[2]; k <= last[2]; k++) {
      for (let j = first[1]; j <= last[1]; j++) {
        for (let i = first[0]; i <= last[0]; i++) visit((k * this.counts[1] + j) * this.counts[0] + i, i, j, k);
      }
    }
  }

  #slot(value, axis) {
    return Math.min(this.counts[axis] - 1, Math.max(0, Math.floor((value - this.low[axis]) / this.cell) | 0));
  }

  #indexAt(x, y, z) {
    return (this.#slot(z, 2) * this.counts[1] + this.#slot(y, 1)) * this.counts[0] + this.#slot(x, 0);
  }
}
