// Finds the faces of the prisms that meet the air. Each has flat coordinates of its own, shared by all in its plane.

import { dot, tangents } from "../vectors.js";
import { boundsOf } from "./solids.js";

export const pointOn = ({ normal: n, u, v, offset }, s, t, lift = 0) => [
  n[0] * (offset + lift) + u[0] * s + v[0] * t,
  n[1] * (offset + lift) + u[1] * s + v[1] * t,
  n[2] * (offset + lift) + u[2] * s + v[2] * t,
];

/** The part of a convex polygon where a * s + b * t <= c. */
export function clip(polygon, [a, b, c]) {
  const kept = [];
  polygon.forEach((p, i) => {
    const q = polygon[(i + 1) % polygon.length];
    const here = a * p[0] + b * p[1] - c;
    const there = a * q[0] + b * q[1] - c;
    if (here <= 0) kept.push(p);
    if (here * there < 0) kept.push([0, 1].map((axis) => p[axis] + ((q[axis] - p[axis]) * here) / (here - there)));
  });
  return kept;
}

/** Each side, with the unit vector along it and the limit that it sets, for `clip`. */
export function sidesOf(polygon) {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const span = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const way = [(to[0] - from[0]) / span, (to[1] - from[1]) / span];
    return span < 0.5 ? [] : [{ from, span, way, limit: [way[1], -way[0], way[1] * from[0] - way[0] * from[1]] }];
  });
}

export function areaOf(polygon) {
  return polygon.reduce((sum, p, i) => sum + (p[1] * polygon.at(i - 1)[0] - p[0] * polygon.at(i - 1)[1]) / 2, 0);
}

const isSliver = (polygon) =>
  polygon.length < 3 || areaOf(polygon) <= 0.4 * sidesOf(polygon).reduce((sum, s) => sum + s.span, 0);

function uncovered(piece, limits) {
  if (isSliver(limits.reduce(clip, piece))) return [piece];
  const rest = [];
  for (const limit of limits) {
    rest.push(
      clip(
        piece,
        limit.map((part) => -part),
      ),
    );
    piece = clip(piece, limit);
  }
  return rest.filter((polygon) => !isSliver(polygon));
}

function limitsOn(face, { planes }) {
  const limits = [];
  const origin = pointOn(face, 0, 0, 0.3);
  for (let i = 0; i < planes.length; i += 4) {
    const normal = [planes[i], planes[i + 1], planes[i + 2]];
    limits.push([dot(normal, face.u), dot(normal, face.v), planes[i + 3] - dot(normal, origin)]);
  }
  return limits;
}

function surfaceOf(material, [, , up]) {
  if (material === "sky" || material === "crate") return material;
  if (up > 0.5) return material === "deck" || material === "ramp" ? material : up < 0.99 ? "ramp" : "floor";
  if (material === "deck") return "girder";
  return up < -0.05 ? "ceiling" : material === "pillar" ? "pillar" : "wall";
}

export function exposedFaces(solids, highestFloor) {
  const isOutermost = ({ normal, offset }) =>
    normal.some(
      (part, axis) =>
        Math.abs(part) > 0.9999 && offset > Math.max(part * solids.low[axis], part * solids.high[axis]) - 1,
    );
  const faces = [];
  for (const solid of solids.all) {
    for (const { normal, corners } of solid.faces) {
      const [u, v] = tangents(normal);
      const polygon = corners.map((corner) => [dot(corner, u), dot(corner, v)]);
      const face = { normal, u, v, offset: dot(normal, corners[0]), surface: surfaceOf(solid.material, normal) };
      if (isSliver(polygon) || (isOutermost(face) && !(normal[2] > 0.5 && face.offset < highestFloor + 64))) continue;
      let pieces = [polygon];
      for (const other of solids.around(...boundsOf(corners))) {
        if (other === solid || !pieces.length) continue;
        const limits = limitsOn(face, other);
        if (limits.reduce(clip, polygon).length) pieces = pieces.flatMap((piece) => uncovered(piece, limits));
      }
      if (!pieces.length) continue;
      // The face is drawn in one piece, since many would show cracks between them.
      const [low, high] = boundsOf(pieces.flat());
      const box = [
        [-1, 0, 2 - low[0]],
        [0, -1, 2 - low[1]],
        [1, 0, high[0] + 2],
        [0, 1, high[1] + 2],
      ];
      faces.push({ ...face, pieces, low, high, polygon: box.reduce(clip, polygon) });
    }
  }
  return faces;
}
