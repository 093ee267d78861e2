// The forms that list the controls, rebind keys and set preferences.

import { make } from "../../dom.js";
import { bind, CONTROLS, keyOf, resetBindings } from "./bindings.js";
import { keyName, watchKeyboard } from "./key-names.js";
import { prefer, preferences, RANGES } from "./preferences.js";

const HINT = "Click a key to change it.";
const rows = (judging) => [
  [["KeyW", "KeyA", "KeyS", "KeyD"], "Move. Tap one twice to dodge"],
  [["Space"], "Jump. Again in the air for a double jump"],
  [["KeyC"], "Crouch"],
  [["ShiftLeft"], "Walk quietly"],
  [["Left click"], "Fire"],
  [["Right click"], "Alternate fire, or zoom"],
  [["1–9", "Wheel"], "Choose a weapon"],
  [["KeyQ"], judging ? "The judging gun, and back" : "The last weapon"],
  [["KeyG", "KeyH", "KeyJ", "KeyK"], "Spend full adrenaline"],
  [["Esc"], "Free the mouse"],
];

watchKeyboard(refreshKeyCaps);

export const controlName = (control) => keyName(keyOf(control));

/** The key of a control, by the letter on it. It follows a change of binding or of layout. */
export function keyCap(control, tag = "kbd") {
  const cap = make(tag, {}, controlName(control));
  cap.dataset.control = control;
  return cap;
}

function refreshKeyCaps() {
  for (const cap of document.querySelectorAll("[data-control]")) cap.textContent = controlName(cap.dataset.control);
}

export function controlsForm(rules) {
  const hint = make("span", {}, HINT);
  const reset = make("button", { type: "button" }, "Usual keys");
  reset.onclick = () => {
    resetBindings();
    refreshKeyCaps();
  };
  const cap = (key) => (key in CONTROLS ? bindingButton(key, hint) : make("kbd", {}, key));
  const row = ([keys, meaning]) =>
    make("tr", {}, make("th", {}, ...keys.flatMap((key) => [cap(key), " "])), make("td", {}, meaning));
  const table = make("table.controls-table", {}, make("tbody", {}, ...rows(rules !== "deathmatch").map(row)));
  hint.role = "status";
  return make("form.controls-form", {}, table, make("p", {}, hint, reset));
}

function bindingButton(control, hint) {
  const button = make(
    "button.binding",
    { type: "button", title: `Change the key for ${CONTROLS[control]}` },
    keyCap(control),
  );
  const listen = (listening) => {
    button.ariaPressed = String(listening);
    hint.textContent = listening ? `Press the new key for ${CONTROLS[control]}, or Esc.` : HINT;
  };
  button.onclick = () => {
    button.focus(); // Safari does not
    listen(true);
  };
  button.onblur = () => listen(false);
  button.onkeydown = (event) => {
    if (button.ariaPressed !== "true") return;
    event.preventDefault();
    if (event.code === "Escape" || bind(control, event.code)) button.blur();
    else hint.textContent = "The browser keeps that key for itself. Press another, or Esc.";
    refreshKeyCaps();
  };
  return button;
}

export function preferencesForm() {
  const inverted = make("input", { type: "checkbox", name: "inverted", checked: preferences.inverted });
  inverted.addEventListener("change", () => prefer("inverted", inverted.checked));
  const form = make("form.preferences-form", {}, ...Object.entries(RANGES).map(slider));
  form.append(make("label", {}, make("span", {}, "Invert up and down"), inverted));
  form.addEventListener("submit", (event) => event.preventDefault());
  return form;
}

function slider([name, { label, min, max, step }]) {
  const input = make("input", { type: "range", name, min, max, step, value: preferences[name] });
  const output = make("output", {}, input.value);
  input.addEventListener("input", () => {
    prefer(name, input.valueAsNumber);
    output.value = input.value;
  });
  return make("label", {}, make("span", {}, label), input, output);
}
