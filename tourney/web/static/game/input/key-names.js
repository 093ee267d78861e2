// What is printed on a key. Only Chromium will say, and not to a page on a local network, so this also learns from
// every key that is pressed, starting with those of the judge's name, and fills in the rest from the layout that fits.

import { browserStore } from "../../storage.js";

const STORAGE_KEY = "tourney.keyboard.1";
const POSITIONS = [..."QWERTYUIOPASDFGHJKL;ZXCVBNM,./"].map(
  (key) => ({ ";": "Semicolon", ",": "Comma", ".": "Period", "/": "Slash" })[key] ?? `Key${key}`,
);
const LAYOUTS = {
  qwerty: "QWERTYUIOPASDFGHJKL;ZXCVBNM,./",
  qwertz: "QWERTZUIOPASDFGHJKLÖYXCVBNM,.-",
  azerty: "AZERTYUIOPQSDFGHJKLMWXCVBN,;:!",
  dvorak: "',.PYFGCRLAOEUIDHTNS;QJKXBMWVZ",
  colemak: "QWFPGJLUY;ARSTDHNEIOZXCVBKM,./",
};
const NAMES = {
  ShiftLeft: "Shift",
  ShiftRight: "Right Shift",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};

const kept = Object.entries(browserStore.get(STORAGE_KEY) ?? {});
const seen = new Map(kept.filter(([, letter]) => typeof letter === "string"));

export function keyName(code) {
  if (seen.has(code)) return seen.get(code);
  const fit = (layout) => POSITIONS.filter((position, index) => seen.get(position) === layout[index]).length;
  const layout = Object.values(LAYOUTS).reduce((best, other) => (fit(other) > fit(best) ? other : best));
  return (
    layout[POSITIONS.indexOf(code)] ?? NAMES[code] ?? code.replace(/^Digit/, "").replace(/(?<=[a-z])(?=[A-Z\d])/g, " ")
  );
}

/** True if a name has changed. Keyboards for other scripts carry the Latin letters too, and games are played by those. */
function learnKey(code, key) {
  if (/^(Digit|Numpad)/.test(code) || !/^[\p{Script=Latin}\p{P}\p{S}]$/u.test(key)) return false;
  const letter = key.toUpperCase().length === 1 ? key.toUpperCase() : key;
  if (seen.get(code) === letter) return false;
  // Another key with that letter means that the layout has been switched.
  if (/\p{L}/u.test(letter) && [...seen.values()].includes(letter)) seen.clear();
  seen.set(code, letter);
  browserStore.set(STORAGE_KEY, Object.fromEntries(seen));
  return true;
}

/** `onChange` is called when a name may have changed. */
export function watchKeyboard(onChange) {
  const listen = ({ code, key, shiftKey, ctrlKey, altKey, metaKey }) => {
    const plain = !(ctrlKey || altKey || metaKey) && (!shiftKey || /^\p{L}$/u.test(key));
    if (code && plain && learnKey(code, key)) onChange();
  };
  addEventListener("keydown", listen, { capture: true });
  navigator.keyboard?.getLayoutMap?.().then(
    (map) => {
      if (seen.size > 0) return; // what was really typed is better evidence
      for (const [code, key] of map) if (POSITIONS.includes(code)) learnKey(code, key);
      onChange();
    },
    () => {},
  );
}
