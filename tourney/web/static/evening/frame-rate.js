// Measures the frame rate by drawing a fight as the game would, over the whole window.

import { drawn, keepDrawing } from "../game/frames.js";
import { Renderer } from "../render/renderer.js";
import { make } from "./views/widgets.js";

const PLAYERS = 8;
// The renderer lowers its resolution while frames are slow, so a later second may pass.
const [SPELL_MS, MOST_SPELLS] = [1000, 4];

/** The frames a second in the best second. It stops at the first that has `enough`. */
export async function measureFrameRate(enough) {
  const response = await fetch("trial-map");
  if (!response.ok) throw new Error(response.statusText);
  const scenery = await response.json();
  const element = document.body.appendChild(make("div", { id: "trial" }));
  let [renderer, stopDrawing, best] = [null, null, 0];
  try {
    renderer = new Renderer(element, scenery);
    const players = fighters(scenery);
    renderer.setCast(players.map(({ alias }, look) => ({ alias, look })));
    stopDrawing = keepDrawing(() => renderer.draw(scene(scenery, players, performance.now() / 1000)));
    for (let spell = 0; spell < MOST_SPELLS && best < enough; spell++) best = Math.max(best, await visibleSpell());
    return best;
  } finally {
    stopDrawing?.();
    renderer?.dispose();
    element.remove();
  }
}

/** A hidden page draws nothing, so a spell in which it was hidden is taken again. */
async function visibleSpell() {
  for (;;) {
    await new Promise(requestAnimationFrame);
    const [start, before, listening] = [performance.now(), drawn.frames, new AbortController()];
    let interrupted = false;
    document.addEventListener("visibilitychange", () => (interrupted = true), { signal: listening.signal });
    await new Promise((resolve) => setTimeout(resolve, SPELL_MS));
    listening.abort();
    if (!interrupted) return ((drawn.frames - before) * 1000) / (performance.now() - start);
  }
}

function fighters({ starts, places }) {
  const [x0, y0, z0] = starts[0].place;
  const far = ([x, y, z]) => Math.hypot(x - x0, y - y0, z - z0);
  const nearest = [...places].sort((a, b) => far(a) - far(b)).slice(1, PLAYERS + 1);
  return nearest.map(([x, y, z], index) => ({ alias: `${index}`, x, y, z, yaw: index * 8192, pitch: 0, vx: 400, vy: 0, vz: 0, weapon: 2 }));
}

function scene({ starts, items }, players, time) {
  const { place: [x, y, z], yaw } = starts[0];
  return { time, players, camera: { x, y, z: z + 82, yaw: yaw + 4000 * Math.sin(time), pitch: 0 }, hands: { weapon: 2 }, items: items.map(() => true) };
}
