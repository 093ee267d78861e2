// The map's solids, for predicting collisions. A port of terrain.py, collision.py, rays.py and lifts.py in
// arena/engine/physics. tests/web/game/test_prediction.py checks that the two agree.

import { liftTop } from "../../render/level/lift-top.js";
import { clamp } from "../../render/vectors.js";

export const TOUCH = 0.01;
const CELL = 256;
const MARGIN = 32;
const LIFT_DEPTH = 16;

export const flatLength = (x, y) => Math.sqrt(x * x + y * y);
const heightOf = ([a, b, c], x, y) => a * x + b * y + c;

/** Finds the walls, floor and ceiling around a body, and how far a ray goes. */
export class Terrain {
  #cells = new Map();
  #radius;

  constructor(mapJson, radius) {
    this.#radius = radius;
    this.pads = mapJson.pads;
    this.lifts = mapJson.lifts.map((lift) => ({
      ...lift,
      calledTick: -Infinity,
      solid: prepare({ outline: lift.outline, bottom: [0, 0, lift.low - LIFT_DEPTH], top: [0, 0, lift.low] }),
    }));
    this.solids = [...mapJson.solids.map(prepare), ...this.lifts.map(({ solid }) => solid)];
    for (const solid of this.solids) {
      for (let row = cellOf(solid.low[1] - MARGIN); row <= cellOf(solid.high[1] + MARGIN); row++) {
        for (let column = cellOf(solid.low[0] - MARGIN); column <= cellOf(solid.high[0] + MARGIN); column++) {
          const key = keyOf(column, row);
          if (!this.#cells.has(key)) this.#cells.set(key, []);
          this.#cells.get(key).push(solid);
        }
      }
    }
  }

  /** Takes the tick at which each lift was last called. True if that is news. */
  callLifts(ticks = []) {
    const isNews = ticks.some((tick, index) => tick !== this.lifts[index].calledTick);
    for (const [index, tick] of ticks.entries()) {
      const lift = this.lifts[index];
      if (tick !== lift.calledTick) [lift.calledBefore, lift.calledTick] = [lift.calledTick, tick];
    }
    return isNews;
  }

  /** The height of a lift's top at a tick, which may be a fraction, and may be before its last call. */
  topOf(lift, tick, tickSeconds) {
    return liftTop(lift, (tick - (tick < lift.calledTick ? lift.calledBefore : lift.calledTick)) * tickSeconds);
  }

  /** Puts each lift where it is at this tick, and notes its `rise` since the tick before. */
  moveLifts(tick, tickSeconds) {
    for (const lift of this.lifts) {
      const { solid } = lift;
      lift.top = solid.top[2] = solid.high[2] = solid.faces[0][3] = this.topOf(lift, tick, tickSeconds);
      lift.rise = lift.top - this.topOf(lift, tick - 1, tickSeconds);
    }
  }

  /** Whether a body is over the lift, if only by its rim. */
  isOver(lift, { x, y }) {
    return this.#overlap(lift.solid, x, y)[0] > 2 * TOUCH;
  }

  /** The deepest overlap of a body with any solid between two heights, and the way out: [depth, x, y]. */
  deepestWall(x, y, knee, head) {
    let deepest = [0, 0, 0];
    for (const solid of this.#nearby(x, y)) {
      const [bottom, top] = this.#span(solid, x, y);
      if (top > knee && bottom < head - TOUCH) {
        const overlap = this.#overlap(solid, x, y);
        if (overlap[0] > deepest[0]) deepest = overlap;
      }
    }
    return deepest;
  }

  floorAndCeiling(x, y, knee) {
    let [floor, ceiling] = [-Infinity, Infinity];
    for (const solid of this.#nearby(x, y)) {
      const [bottom, top] = this.#span(solid, x, y);
      if (top <= knee) {
        if (top > floor && this.#overlap(solid, x, y)[0] > 2 * TOUCH) floor = top;
      } else if (bottom < ceiling && this.#overlap(solid, x, y)[0] > 2 * TOUCH) {
        ceiling = bottom;
      }
    }
    return [floor, ceiling];
  }

  /** The share of the way that is free: 1 if all of it. */
  trace(start, way) {
    const low = start.map((value, axis) => value + Math.min(0, way[axis]));
    const high = start.map((value, axis) => value + Math.max(0, way[axis]));
    let free = 1;
    for (const solid of this.solids) {
      if (low.every((value, axis) => value <= solid.high[axis] && high[axis] >= solid.low[axis])) {
        free = Math.min(free, enter(solid, start, way));
      }
    }
    return free;
  }

  #nearby(x, y) {
    return this.#cells.get(keyOf(cellOf(x), cellOf(y))) ?? [];
  }

  #span(solid, x, y) {
    const bottom = heightOf(solid.bottom, x, y) - this.#radius * solid.bottomSlope;
    const top = heightOf(solid.top, x, y) + this.#radius * solid.topSlope;
    return [Math.max(bottom, solid.low[2]), Math.min(top, solid.high[2])];
  }

  #overlap(solid, x, y) {
    let [farthest, side] = [-Infinity, null];
    for (const each of solid.sides) {
      const outside = (x - each.x) * each.normalX + (y - each.y) * each.normalY;
      if (outside >= this.#radius) return [0, 0, 0];
      if (outside > farthest) [farthest, side] = [outside, each];
    }
    if (farthest <= 1e-9) return [this.#radius - farthest, side.normalX, side.normalY];
    const run = clamp((y - side.y) * side.normalX - (x - side.x) * side.normalY, 0, side.length);
    const [awayX, awayY] = [x - side.x + run * side.normalY, y - side.y - run * side.normalX];
    const distance = flatLength(awayX, awayY);
    return [this.#radius - distance, awayX / distance, awayY / distance];
  }
}

const cellOf = (value) => Math.floor(value / CELL);
const keyOf = (column, row) => row * 65536 + column;

function prepare({ outline, bottom, top }) {
  const sides = outline.map(([x, y], index) => {
    const [nextX, nextY] = outline[(index + 1) % outline.length];
    const length = Math.hypot(nextX - x, nextY - y);
    return { x, y, normalX: (nextY - y) / length, normalY: (x - nextX) / length, length };
  });
  const [xs, ys] = [outline.map(([x]) => x), outline.map(([, y]) => y)];
  return {
    sides,
    bottom,
    top,
    bottomSlope: Math.hypot(bottom[0], bottom[1]),
    topSlope: Math.hypot(top[0], top[1]),
    low: [Math.min(...xs), Math.min(...ys), Math.min(...outline.map(([x, y]) => heightOf(bottom, x, y)))],
    high: [Math.max(...xs), Math.max(...ys), Math.max(...outline.map(([x, y]) => heightOf(top, x, y)))],
    faces: [
      [-top[0], -top[1], 1, top[2]],
      [bottom[0], bottom[1], -1, -bottom[2]],
      ...sides.map(({ x, y, normalX, normalY }) => [normalX, normalY, 0, normalX * x + normalY * y]),
    ],
  };
}

function enter(solid, start, way) {
  let [first, last] = [0, 1];
  for (const [x, y, z, offset] of solid.faces) {
    const outside = x * start[0] + y * start[1] + z * start[2] - offset;
    const closing = x * way[0] + y * way[1] + z * way[2];
    if (closing < 0) first = Math.max(first, -outside / closing);
    else if (outside > 0) return 1;
    else if (closing > 0) last = Math.min(last, -outside / closing);
    if (first >= last) return 1;
  }
  return first;
}

/** The share of the way at which a line enters an upright cylinder, or 1. */
export function enterCylinder(start, way, centre, radius, halfHeight) {
  const [x, y, z] = [start[0] - centre.x, start[1] - centre.y, start[2] - centre.z];
  const square = way[0] * way[0] + way[1] * way[1] || 1e-12;
  const halfSlope = x * way[0] + y * way[1];
  const discriminant = halfSlope * halfSlope - square * (x * x + y * y - radius * radius);
  if (discriminant < 0) return 1;
  const [root, rise] = [Math.sqrt(discriminant), way[2] || 1e-12];
  const [low, high] = [(-halfHeight - z) / rise, (halfHeight - z) / rise];
  const first = Math.max(0, (-halfSlope - root) / square, Math.min(low, high));
  return first <= Math.min(1, (root - halfSlope) / square, Math.max(low, high)) ? first : 1;
}
