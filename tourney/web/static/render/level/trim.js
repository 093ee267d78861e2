// Bands along the map's real edges, so that ledges, steps, corners and doorways can be read at a glance.

import { clip, pointOn, sidesOf } from "./faces.js";

const STRIDE = 24;

function kindAt(solids, face, s, t, [outS, outT]) {
  const beyond = (by, lift) => solids.inside(pointOn(face, s + outS * by, t + outT * by, lift));
  return beyond(5, 1) ? "hollow" : beyond(5, -1) ? "flat" : "sharp";
}

/** The stretches of a face's border where the surface turns: `sharp` away from the air, `hollow` into it. */
export function edgesOf(solids, face) {
  const edges = [];
  for (const { from, span, way, limit } of face.pieces.flatMap(sidesOf)) {
    const steps = Math.ceil(span / STRIDE);
    const at = (step) => from.map((v, axis) => v + (way[axis] * span * step) / steps);
    let last = null;
    for (let step = 0; step < steps; step++) {
      const kind = kindAt(solids, face, ...at(step + 0.5), limit);
      if (kind === last?.kind) last.span += span / steps;
      else {
        last = { kind, face, from: at(step), span: span / steps, way, limit };
        edges.push(last);
      }
    }
  }
  return edges.filter((edge) => edge.kind !== "flat");
}

const isUpright = (face) => Math.abs(face.normal[2]) < 0.05;
export const isFootOfWall = ({ kind, face, limit }) => kind === "hollow" && isUpright(face) && limit[1] < -0.6;

/** As [nearest, farthest, paint], by distance from the edge. */
function bandsFor(solids, edge) {
  const { kind, face, limit, from, way, span } = edge;
  if (face.surface === "crate") return kind === "sharp" || isUpright(face) ? [[0, 9, "frame"]] : [];
  if (isFootOfWall(edge)) {
    const isTall = face.high[1] - face.low[1] > 60;
    return isTall
      ? [
          [0, 26, "skirting"],
          [26, 30, "frame"],
        ]
      : [];
  }
  if (kind === "hollow")
    return isUpright(face) && limit[1] > 0.6
      ? [
          [0, 14, "skirting"],
          [14, 17, "frame"],
        ]
      : [];
  if (face.normal[2] > 0.5)
    return [
      [0, 7, "nosing"],
      [7, 10, "skirting"],
    ];
  if (isUpright(face) && limit[1] > 0.6) {
    const brink = pointOn(face, from[0] + (way[0] * span) / 2, from[1] + (way[1] * span) / 2, 6);
    const isDrop = !solids.surface(brink, [0, 0, -1], 40);
    return isDrop
      ? [
          [0, 5, "nosing"],
          [5, 9, "skirting"],
          [9, 13, "neon"],
          [13, 17, "skirting"],
        ]
      : [[0, 4, "nosing"]];
  }
  return [
    [0, 7, "frame"],
    [7, 9, "skirting"],
  ];
}

export function trimOf(solids, edge) {
  const {
    face,
    from,
    way,
    span,
    limit: [a, b, c],
  } = edge;
  const start = way[0] * from[0] + way[1] * from[1];
  const stretch = [
    [-way[0], -way[1], -start],
    [way[0], way[1], start + span],
  ].reduce(clip, face.polygon);
  // Bands that cross at a corner lie at different heights, or they would flicker.
  const lift = 0.3 + 0.3 * Math.abs(b);
  return bandsFor(solids, edge).map(([nearest, farthest, paint]) => {
    const polygon = [
      [a, b, c - nearest + (nearest ? 0 : 0.6)],
      [-a, -b, farthest - c],
    ].reduce(clip, stretch);
    return { face, polygon, paint, lift };
  });
}
