// Which key does what, as this person has set it. A control goes by the code of its usual key.

import { browserStore } from "../../storage.js";

const STORAGE_KEY = "tourney.bindings.1";
export const CONTROLS = {
  KeyW: "forward",
  KeyA: "left",
  KeyS: "back",
  KeyD: "right",
  Space: "jump",
  KeyC: "crouch",
  ShiftLeft: "walk",
  KeyQ: "the judging gun",
  KeyG: "speed",
  KeyH: "berserk",
  KeyJ: "booster",
  KeyK: "invisible",
};
// The browser or the system acts on these, whatever a page says.
const RESERVED = /^(|Escape|Unidentified|CapsLock|ContextMenu|PrintScreen|F\d+|(Control|Alt|Meta|OS)(Left|Right))$/;

const usual = () => Object.fromEntries(Object.keys(CONTROLS).map((control) => [control, control]));
let bound = load();

export const keyOf = (control) => bound[control];

/** The code that the game knows a key by, or null for a usual key whose control has been moved away. */
export function controlOf(code) {
  return Object.keys(bound).find((control) => bound[control] === code) ?? (code in bound ? null : code);
}

/** A control that had the key gets this one's old key, so that none is left without. False for a reserved key. */
export function bind(control, code) {
  if (RESERVED.test(code)) return false;
  const holder = controlOf(code);
  if (holder in bound) bound[holder] = bound[control];
  bound[control] = code;
  browserStore.set(STORAGE_KEY, bound);
  return true;
}

export function resetBindings() {
  bound = usual();
  browserStore.remove(STORAGE_KEY);
}

function load() {
  const kept = browserStore.get(STORAGE_KEY) ?? {};
  const keys = Object.keys(CONTROLS).map((control) => kept[control]);
  const whole =
    keys.every((code) => typeof code === "string" && !RESERVED.test(code)) && new Set(keys).size === keys.length;
  return whole ? Object.fromEntries(Object.keys(CONTROLS).map((control) => [control, kept[control]])) : usual();
}
