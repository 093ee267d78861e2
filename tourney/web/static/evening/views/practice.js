// The view over the practice room's game: what a newcomer has to do, ticked off as they do it.

import { make } from "../../dom.js";
import { keyCap } from "../../game/input/controls-help.js";
import { verdict } from "./widgets.js";

export function practice(first, { ask }) {
  const text = make("span");
  const leave = make("button", { id: "leave", onclick: () => ask("practise", { on: false }) }, "Back to the lobby");
  const steps = {
    bot: make("li", {}, "Hit any player with the left button: that says ", verdict("bot"), "."),
    human: make("li", {}, "Hit any player with the right button: that says ", verdict("human"), "."),
  };
  const gun = make("li", {}, "Click the picture, then press ", keyCap("KeyQ"), " for the judging gun.");
  const guided = first.toPractise.length > 0;
  const guide = make("ol", { id: "guide", hidden: !guided }, gun, steps.bot, steps.human);
  return {
    element: make("div.banner.corner", {}, guide, make("div", {}, text, leave)),
    page({ open, toPractise }) {
      const done = guided && toPractise.length === 0;
      for (const [said, step] of Object.entries(steps))
        step.classList.toggle("done", !toPractise.includes(said === "human"));
      gun.classList.toggle("done", toPractise.length < 2);
      leave.classList.toggle("primary", done);
      const advice = done
        ? "That is all. Press Esc to free the mouse, and go back."
        : "Nothing here is recorded. Esc frees the mouse.";
      text.textContent = open ? advice : "The room is starting…";
    },
  };
}
