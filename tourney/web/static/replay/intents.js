// The followed bot's path, target and notes, over the picture. They show through walls.

import { byId, setText } from "../dom.js";
import { halfHeight } from "../render/players/gait.js";
import { along, mix, placeOf, UP } from "../render/vectors.js";
import { load } from "./api.js";

const NEAREST = 10; // in front of the eye
const TO_THE_FLOOR = 40; // from a point of a path
const RING = 14; // pixels

/** Loads and draws the intents that `tourney run --watch` recorded, in step with a ReplayPlayer. */
export class Intents {
  #replayPlayer;
  #path;
  #wanted = null;
  #chunk = null;

  constructor(replayPlayer, path) {
    [this.#replayPlayer, this.#path] = [replayPlayer, path];
  }

  refresh() {
    const { subject, renderer, info } = this.#replayPlayer;
    byId("intents-switch").hidden = !info.hasIntents;
    const intent = info.hasIntents && byId("show-intents").checked && subject ? this.#current() : null;
    const feet = intent && along(placeOf(subject), UP, -halfHeight(subject));
    const way = intent?.path.length ? [feet, ...intent.path.map((point) => along(point, UP, -TO_THE_FLOOR))] : [];
    setText(byId("notes"), intent?.notes ?? "");
    draw("intent-path", lineThrough(way, renderer));
    draw("intent-target", intent?.target ? ringAround(intent.target, renderer) : "");
  }

  #current() {
    const { time, followed, info } = this.#replayPlayer;
    const number = Math.floor(time / info.pieceSeconds);
    // The query changes while a growing round adds to this chunk, so that it is loaded again.
    const wanted = `${this.#path}/${number}/intents/${followed}?${Math.min(info.length, (number + 2) * info.pieceSeconds)}`;
    if (wanted !== this.#wanted) {
      this.#wanted = wanted;
      load(wanted, { isWanted: () => this.#wanted === wanted, onTrouble: () => {} }).then(
        (chunk) => {
          if (chunk) this.#chunk = { ...chunk, seat: followed };
        },
        () => {}, // the picture's own request says what is wrong
      );
    }
    if (this.#chunk?.seat !== followed) return null;
    return this.#chunk.intents.findLast(({ t }) => t <= time && time - t < this.#chunk.lasts);
  }
}

function draw(id, shape) {
  if (byId(id).getAttribute("d") !== shape) byId(id).setAttribute("d", shape);
}

function onScreen([ahead, aside, above], { view, size: [width, height] }) {
  const pixels = width / 2 / (ahead * view.spread);
  return `${(width / 2 + aside * pixels).toFixed(1)} ${(height / 2 - above * pixels).toFixed(1)}`;
}

function lineThrough(points, renderer) {
  const seen = points.map((point) => renderer.view.relative(point));
  const cut = (end, other) => (end[0] >= NEAREST ? end : mix(end, other, (NEAREST - end[0]) / (other[0] - end[0])));
  return seen
    .slice(1)
    .map((to, index) => [seen[index], to])
    .filter(([from, to]) => Math.max(from[0], to[0]) > NEAREST)
    .map(([from, to]) => `M${onScreen(cut(from, to), renderer)}L${onScreen(cut(to, from), renderer)}`)
    .join("");
}

function ringAround(point, renderer) {
  const seen = renderer.view.relative(point);
  const half = (across) => `a${RING} ${RING} 0 1 0 ${across} 0`;
  return seen[0] < NEAREST ? "" : `M${onScreen(seen, renderer)}m${-RING} 0${half(2 * RING)}${half(-2 * RING)}`;
}
