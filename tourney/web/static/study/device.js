// The device check: whether this browser can show clips, and whether the study takes its kind of device.

import { make } from "../dom.js";

const SMALLEST_SCREEN = 280; // pixels, on the shorter side

/** A tablet counts as a phone. */
export const device = matchMedia("(pointer: coarse) and (hover: none)").matches ? "phone" : "computer";

/** Why the visitor cannot take part here, or null. */
export function deviceProblem({ phones }) {
  if (!phones && device === "phone") return "This study needs a laptop or a desktop computer.";
  if (Math.min(screen.width, screen.height) < SMALLEST_SCREEN) return "This screen is too small for the clips.";
  return canDraw() ? null : "This browser cannot show 3D pictures (WebGL 2), or has them turned off.";
}

function canDraw() {
  const gl = make("canvas", { width: 1, height: 1 }).getContext("webgl2");
  const works = Boolean(gl) && !gl.isContextLost();
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return works;
}
