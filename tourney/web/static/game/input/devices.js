// Feeds the keyboard and mouse to Keys, for as long as the pointer is locked to the game.

import { controlOf } from "./bindings.js";
import { preferences } from "./preferences.js";
import { SpikeFilter } from "./spikes.js";

const TURN_PER_COUNT = 12; // 0.066 degrees
const WHEEL_MS = 90; // a touchpad sends a stream of small turns
const BROWSERS_KEYS = /^(Escape|F\d+)$/;

/** The page's keyboard, mouse and pointer-lock listeners for one game. */
export class Devices {
  zoom = 1; // the mouse is that much slower
  #element;
  #listening = new AbortController();
  #wheelAt = -Infinity;
  #spikes = new SpikeFilter(); // null while the mouse's input is raw

  /** `onClick` is told of each button that goes down in play. */
  constructor(element, keys, onClick) {
    this.#element = element;
    const on = (target, type, listener) =>
      target.addEventListener(type, listener, { signal: this.#listening.signal, passive: false });
    const inPlay = (type, listener) => on(document, type, (event) => this.locked && listener(event));

    on(element, "click", (event) => this.locked || event.target.closest("form") || this.#lock());
    on(element, "contextmenu", (event) => event.preventDefault());
    on(document, "pointerlockchange", () => keys.releaseAll());
    on(window, "blur", () => keys.releaseAll());
    // A Mac reports no release of a key while Command is down.
    for (const type of ["keydown", "keyup"])
      on(document, type, (event) => event.key === "Meta" && keys.releaseKeyboard());
    on(document, "keyup", (event) => keys.release(controlOf(event.code)));
    // A tap of Alt would give the keyboard to the browser's menu bar.
    for (const type of ["keydown", "keyup"]) inPlay(type, (event) => event.key === "Alt" && event.preventDefault());
    // Firefox goes back on a thumb button without telling the page, so play adds a history entry to absorb that.
    const keepStepBack = () => this.locked && !history.state?.inPlay && history.pushState({ inPlay: true }, "");
    on(document, "pointerlockchange", keepStepBack);
    on(window, "popstate", keepStepBack);
    inPlay("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const code = controlOf(event.code);
      if (event.repeat) keys.keepDown(code);
      const used = event.repeat || keys.press(code, event.timeStamp);
      // Even a key that means nothing here must not leave the game: in Firefox, / and ' start a search.
      if (used || !BROWSERS_KEYS.test(event.key)) event.preventDefault();
    });
    inPlay("mousedown", (event) => {
      keys.press(`Mouse${event.button}`, event.timeStamp);
      onClick(event.button);
    });
    inPlay("mouseup", (event) => {
      keys.release(`Mouse${event.button}`);
      event.preventDefault(); // a thumb button would leave the page
    });
    inPlay("mousemove", ({ movementX, movementY, timeStamp }) => {
      const [x, y] = this.#spikes?.pass(movementX, movementY, timeStamp) ?? [movementX, movementY];
      keys.turn(x * this.turnPerCount, y * this.turnPerCount * (preferences.inverted ? 1 : -1));
    });
    inPlay("wheel", (event) => {
      event.preventDefault();
      if (event.deltaY === 0 || event.timeStamp - this.#wheelAt < WHEEL_MS) return;
      this.#wheelAt = event.timeStamp;
      keys.cycle(-Math.sign(event.deltaY));
    });
  }

  get locked() {
    return document.pointerLockElement === this.#element;
  }

  get turnPerCount() {
    return (TURN_PER_COUNT * preferences.sensitivity) / this.zoom;
  }

  async #lock() {
    document.activeElement?.blur();
    try {
      // A browser that does not know the option never reads it.
      let asked = false;
      await this.#element.requestPointerLock({
        get unadjustedMovement() {
          asked = true;
          return true;
        },
      });
      if (asked) this.#spikes = null;
    } catch (error) {
      // Any other refusal is for a click too soon after Esc, and the next click will do.
      if (error.name === "NotSupportedError") await this.#element.requestPointerLock()?.catch(() => {});
    }
  }

  dispose() {
    this.#listening.abort();
    if (this.locked) document.exitPointerLock();
  }
}
