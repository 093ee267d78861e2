// How a person likes the controls, kept in the browser.

import { browserStore } from "../../storage.js";

const KEY = "tourney.preferences.1";

export const RANGES = {
  sensitivity: { label: "Mouse speed", min: 0.1, max: 5, step: 0.05, usual: 1 },
  fov: { label: "Field of view", min: 80, max: 120, step: 1, usual: 100 },
  volume: { label: "Volume", min: 0, max: 1, step: 0.05, usual: 0.7 },
};

export const preferences = load();

export function prefer(name, value) {
  preferences[name] = value;
  browserStore.set(KEY, preferences);
}

function load() {
  const kept = browserStore.get(KEY) ?? {};
  const checked = ([name, { min, max, usual }]) => [
    name,
    Number.isFinite(kept[name]) && kept[name] >= min && kept[name] <= max ? kept[name] : usual,
  ];
  return { ...Object.fromEntries(Object.entries(RANGES).map(checked)), inverted: kept.inverted === true };
}
