// Names and tags over heads. They are page text, so they stay sharp when the picture's resolution drops.

import { make, setText } from "../dom.js";
import { halfHeight } from "./players/gait.js";
import { along, clamp, placeOf, UP } from "./vectors.js";

function styled(tag, style) {
  const element = make(tag);
  Object.assign(element.style, style);
  return element;
}

/** A layer of text over the canvas, with a label for each player who is in sight. */
export class Labels {
  element = styled("div", {
    position: "absolute",
    inset: 0,
    overflow: "hidden",
    pointerEvents: "none",
    userSelect: "none",
  });
  #pool = [];

  draw({ view, solids }, players, width, height) {
    let used = 0;
    for (const player of players) {
      const top = along(placeOf(player), UP, halfHeight(player));
      const [ahead, aside, above] = view.relative(along(top, UP, 9));
      if (!(player.label || player.tag) || ahead < 30 || !view.maySee(top, 30)) continue;
      if (solids.trace(view.eye, along(top, UP, -6)) < 1 && solids.trace(view.eye, placeOf(player)) < 1) continue;
      this.#pool[used] ??= this.#newLabel();
      const { box, tag, name } = this.#pool[used++];
      const pixels = width / 2 / (ahead * view.spread);
      setText(name, player.label ?? "");
      setText(tag, player.tag === "human" ? "HUMAN" : player.tag === "bot" ? "BOT" : "");
      tag.style.display = player.tag ? "block" : "none";
      tag.style.background = player.tag === "human" ? "var(--human, #4fd68a)" : "var(--bot, #ff7a5c)";
      const [x, y, size] = [
        width / 2 + aside * pixels,
        height / 2 - above * pixels,
        clamp(1.15 - ahead / 4000, 0.78, 1.1),
      ];
      box.style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%) scale(${size.toFixed(2)})`;
    }
    for (const [index, { box }] of this.#pool.entries()) box.style.display = index < used ? "grid" : "none";
  }

  #newLabel() {
    const box = styled("div", {
      position: "absolute",
      left: 0,
      top: 0,
      justifyItems: "center",
      transformOrigin: "50% 100%",
      whiteSpace: "pre",
      font: "600 14px/1.3 system-ui, sans-serif",
      willChange: "transform",
    });
    const tag = styled("span", {
      padding: "0 6px",
      borderRadius: "3px",
      color: "#10141a",
      fontSize: "11px",
      fontWeight: 800,
      letterSpacing: "0.08em",
    });
    const name = styled("span", { color: "#fff", textShadow: "0 0 3px #000, 0 1px 2px #000" });
    box.className = "stage-label";
    box.append(tag, name);
    this.element.append(box);
    return { box, tag, name };
  }
}
