// The loop that draws frames, and their count.

const SLOW_MS = 20;
const LONGEST_REST_MS = 1000;

export const drawn = { frames: 0 }; // by this page, ever

/**
 * Calls `draw` for each frame, but rests after a slow one. Without a graphics card the page is blocked while a frame is
 * drawn, and Chromium then runs about one task before the next, so that states and inputs would pile up without end.
 */
export function keepDrawing(draw) {
  let [restUntil, request] = [0, requestAnimationFrame(frame)];

  function frame() {
    request = requestAnimationFrame(frame);
    const start = performance.now();
    if (start < restUntil) return;
    restUntil = Infinity;
    setTimeout(() => {
      const cost = performance.now() - start; // with the browser's own work on the frame
      restUntil = cost < SLOW_MS ? 0 : start + cost + Math.min(LONGEST_REST_MS, Math.max(cost / 3, cost - 2 * SLOW_MS));
    });
    draw();
    drawn.frames++;
  }

  return () => cancelAnimationFrame(request);
}
