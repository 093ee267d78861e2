// Small parts that several of the evening's views show.

import { make } from "../../dom.js";

export const panel = (title, ...children) => make("section.panel", {}, make("h2", {}, title), ...children);

export const verdict = (said) => make(`b.${said}`, {}, said.toUpperCase());

export function masthead(title, detail = "") {
  const brand = make("span.brand", {}, "tourney");
  return make("header.masthead", {}, make("div", {}, brand, make("h1", {}, title)), make("div.muted", {}, detail));
}

/** Says what has become of a vote or card. `entry` is the outbox's latest entry for it. */
export function entryState(element, entry, isStored) {
  const state = entry ? (entry.refused ? "refused" : "unsent") : isStored ? "saved" : "";
  element.dataset.state = state;
  element.textContent = { refused: "Refused", unsent: "Not saved yet", saved: "Saved" }[state] ?? "";
}

/** The button by which a judge says that they can go on. It shows what the server has confirmed. */
export function readyButton(ask, label) {
  const button = make("button.primary.large", { id: "ready" }, label);
  let [ready, wanted] = [false, null];
  button.onclick = () => {
    wanted = !ready;
    ask("ready", { ready: wanted });
  };
  button.show = (isReady) => {
    ready = isReady;
    // The page is sent afresh when a connection comes back, and a click may have been lost with the old one.
    if (wanted === !ready) ask("ready", { ready: wanted });
    else wanted = null;
    button.textContent = ready ? "Wait, not yet" : label;
    button.classList.toggle("primary", !ready);
  };
  return button;
}
