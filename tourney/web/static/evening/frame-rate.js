// Measures the frame rate by drawing a fight as the game would, over the whole window.

import { make } from "../dom.js";
import { drawn, keepDrawing } from "../game/frames.js";
import { Renderer } from "../render/renderer.js";

const PLAYERS = 8;
// The renderer lowers its resolution while frames are slow, so a later second may pass.
const [SAMPLE_MS, MOST_SAMPLES] = [1000, 4];

/** The frames a second in the best second. It stops at the first that has `enough`. */
export async function measureFrameRate(enough) {
  const response = await fetch("trial-map");
  if (!response.ok) throw new Error(response.statusText);
  const mapJson = await response.json();
  const element = document.body.appendChild(make("div", { id: "trial" }));
  let [renderer, stopDrawing, best] = [null, null, 0];
  try {
    renderer = new Renderer(element, mapJson);
    const players = fighters(mapJson);
    renderer.setCast(players.map(({ alias }, look) => ({ alias, look })));
    stopDrawing = keepDrawing(() => renderer.draw(scene(mapJson, players, performance.now() / 1000)));
    for (let sample = 0; sample < MOST_SAMPLES && best < enough; sample++)
      best = Math.max(best, await sampleFrameRate());
    return best;
  } finally {
    stopDrawing?.();
    renderer?.dispose();
    element.remove();
  }
}

/** A hidden page draws nothing, so a sample in which it was hidden is taken again. */
async function sampleFrameRate() {
  for (;;) {
    await new Promise(requestAnimationFrame);
    const [start, before, listening] = [performance.now(), drawn.frames, new AbortController()];
    let interrupted = false;
    document.addEventListener("visibilitychange", () => (interrupted = true), { signal: listening.signal });
    await new Promise((resolve) => setTimeout(resolve, SAMPLE_MS));
    listening.abort();
    if (!interrupted) return ((drawn.frames - before) * 1000) / (performance.now() - start);
  }
}

function fighters({ starts, places }) {
  const [x0, y0, z0] = starts[0].place;
  const far = ([x, y, z]) => Math.hypot(x - x0, y - y0, z - z0);
  const nearest = [...places].sort((a, b) => far(a) - far(b)).slice(1, PLAYERS + 1);
  return nearest.map(([x, y, z], index) => ({
    alias: `${index}`,
    x,
    y,
    z,
    yaw: index * 8192,
    pitch: 0,
    vx: 400,
    vy: 0,
    vz: 0,
    weapon: 2,
  }));
}

function scene({ starts, items }, players, time) {
  const {
    place: [x, y, z],
    yaw,
  } = starts[0];
  return {
    time,
    players,
    camera: { x, y, z: z + 82, yaw: yaw + 4000 * Math.sin(time), pitch: 0 },
    hands: { weapon: 2 },
    items: items.map(() => true),
  };
}
