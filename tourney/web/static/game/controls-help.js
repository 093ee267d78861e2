import { make } from "./elements.js";
import { RANGES, prefer, preferences } from "./preferences.js";

const CONTROLS = [
  [["W", "A", "S", "D"], "Move. Tap one twice to dodge"],
  [["Space"], "Jump. Again in the air for a double jump"],
  [["C"], "Crouch"],
  [["Shift"], "Walk quietly"],
  [["Left click"], "Fire"],
  [["Right click"], "Alternate fire, or zoom"],
  [["1–9", "Wheel"], "Choose a weapon"],
  [["Q"], "The judging gun, and back"],
  [["Esc"], "Free the mouse"],
];

export function controlsTable() {
  const row = ([keys, meaning]) =>
    make("tr", "", make("th", "", ...keys.flatMap((key) => [make("kbd", "", key), " "])), make("td", "", meaning));
  return make("table", "controls-table", make("tbody", "", ...CONTROLS.map(row)));
}

export function preferencesForm() {
  const inverted = Object.assign(make("input"), { type: "checkbox", name: "inverted", checked: preferences.inverted });
  inverted.addEventListener("change", () => prefer("inverted", inverted.checked));
  const form = make("form", "preferences-form", ...Object.entries(RANGES).map(slider));
  form.append(make("label", "", make("span", "", "Invert up and down"), inverted));
  form.addEventListener("submit", (event) => event.preventDefault());
  return form;
}

function slider([name, { label, min, max, step }]) {
  const input = Object.assign(make("input"), { type: "range", name, min, max, step, value: preferences[name] });
  const figure = make("output", "", input.value);
  input.addEventListener("input", () => {
    prefer(name, input.valueAsNumber);
    figure.value = input.value;
  });
  return make("label", "", make("span", "", label), input, figure);
}
