// Hangs lamps on any map: along the walls, then on ceilings wherever players go and no lamp is near.

import { along, distance, dot, linear, rgb, scaled, tangents, UP } from "../vectors.js";
import { pointOn } from "./faces.js";
import { isFootOfWall } from "./trim.js";

const SPACING = 448;
const MOST_LAMPS = 500;

export function hangLamps(solids, edges, mapJson, theme) {
  const lamps = [];
  const isLit = (at, within) => lamps.some((lamp) => distance(lamp.at, at) < within && solids.trace(lamp.at, at) === 1);
  const hang = (centre, normal, size, colour, { out, power, reach }) => {
    const [u, v] = tangents(normal);
    const corners = [-1, 1].flatMap((s) =>
      [-1, 1].map((t) => along(along(centre, u, s * (size[0] + 14)), v, t * (size[1] + 14))),
    );
    const fits = corners.every((p) => solids.inside(along(p, normal, -2)) && !solids.inside(along(p, normal, 6)));
    const at = along(centre, normal, out);
    if (!fits || solids.inside(at) || lamps.length >= MOST_LAMPS) return;
    const plate = { normal, u, v, offset: dot(normal, centre), middle: [dot(u, centre), dot(v, centre)], size };
    lamps.push({ at, colour, halo: rgb(colour), light: scaled(linear(colour), power), reach, plate });
  };

  const feet = edges.filter((edge) => isFootOfWall(edge) && edge.span > 60 && edge.face.surface !== "crate");
  for (const { face, from, way, span } of feet.sort((a, b) => Math.round(b.span) - Math.round(a.span))) {
    const count = Math.max(1, Math.round(span / SPACING));
    for (let i = 0; i < count; i++) {
      const [s, t] = from.map((v, axis) => v + (way[axis] * span * (i + 0.5)) / count);
      if (!isLit(pointOn(face, s, t + 120, 44), 330)) {
        hang(pointOn(face, s, t + 120), face.normal, [4, 26], theme.lamp, { out: 44, power: 2.6, reach: 620 });
      }
      if (face.surface === "wall" && !isLit(pointOn(face, s, t + 440, 70), 300)) {
        hang(pointOn(face, s, t + 440), face.normal, [56, 5], theme.highLamp, { out: 70, power: 2.4, reach: 760 });
      }
    }
  }

  for (const place of [...mapJson.places, ...mapJson.starts.map((start) => start.place)]) {
    const head = along(place, UP, 100);
    const roof = solids.surface(head, UP, 1300);
    if (!roof || roof.material === "sky" || isLit(head, 260) || isLit(along(roof.at, UP, -60), 400)) continue;
    const strength = { out: 50 + roof.away * 0.25, power: 2 + roof.away / 260, reach: 560 + roof.away };
    hang(roof.at, roof.normal, [26, 26], theme.roofLamp, strength);
  }
  return lamps;
}

/** A lamp as flat layers on its wall, like the trim: nothing stands out that shots would pass through. */
export function fixtureOf({ plate, colour }) {
  const {
    middle: [s, t],
    size: [wide, tall],
  } = plate;
  const layer = (margin, lift, paint) => {
    const [w, h, cut] = [wide + margin, tall + margin, 1 + margin * 0.6];
    const half = [
      [w, cut - h],
      [w, h - cut],
      [w - cut, h],
      [cut - w, h],
    ];
    const polygon = [1, -1].flatMap((sign) => half.map(([x, y]) => [s + sign * x, t + sign * y]));
    return { face: plate, polygon, lift, paint };
  };
  return [
    layer(11, 0.8, [0.03, 0.03, 0.035, 1]),
    layer(8, 1.1, [...scaled(linear(colour), 0.12), 1]),
    layer(2.5, 1.4, [...scaled(linear(colour), 1.6), 1]),
    layer(0, 1.7, [...linear(colour).map((v) => 2 + v * 4), 1]),
  ];
}
