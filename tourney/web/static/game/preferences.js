// How a person likes the controls, kept in the browser.

const KEY = "tourney.preferences.1";

export const RANGES = {
  sensitivity: { label: "Mouse speed", min: 0.1, max: 5, step: 0.05, usual: 1 },
  fov: { label: "Field of view", min: 80, max: 120, step: 1, usual: 100 },
  volume: { label: "Volume", min: 0, max: 1, step: 0.05, usual: 0.7 },
};

export const preferences = load();

export function prefer(name, value) {
  preferences[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // With storage forbidden, it holds until the page is closed.
  }
}

function load() {
  let kept = {};
  try {
    kept = JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    // Forbidden or damaged: the usual values serve.
  }
  const valueOf = ([name, { min, max, usual }]) => [
    name,
    Number.isFinite(kept[name]) && kept[name] >= min && kept[name] <= max ? kept[name] : usual,
  ];
  return { ...Object.fromEntries(Object.entries(RANGES).map(valueOf)), inverted: kept.inverted === true };
}
