// Checks, before a judge joins, that the device can play in our arena.

import { make } from "../dom.js";
import { measureFrameRate } from "./frame-rate.js";
import { panel } from "./views/widgets.js";

function hasWebGL() {
  const context = make("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/** A panel that looks for a keyboard, a mouse, WebGL 2 and a high enough frame rate, and says what is missing. */
export class EquipmentCheck {
  #list = make("ul", { id: "equipment" });
  #advice = make("p", { id: "advice" }, "This device cannot play. Open the same link on a laptop or desktop computer.");
  #again = make("button", { id: "measure", type: "button", onclick: () => this.#measure() }, "Measure again");
  element = panel("What you need to play", this.#advice, this.#list, this.#again);
  #canLock = "requestPointerLock" in Element.prototype;
  #found = {
    keyboard: false,
    mouse: this.#canLock && matchMedia("(any-pointer: fine)").matches,
    webgl: hasWebGL(),
    fps: null,
  };
  #leastFps = 0;
  #measuring = null;
  #failed = false;

  constructor() {
    // A keyboard on a screen gives no key's position. Some laptops with a touch screen deny their mouse until it is used.
    this.#findBy("keydown", "keyboard", ({ code }) => code && code !== "Unidentified");
    for (const type of ["pointermove", "pointerdown"])
      this.#findBy(type, "mouse", ({ pointerType }) => this.#canLock && pointerType === "mouse");
    this.#show();
  }

  /** `leastFps` is the organiser's, and 0 needs no measuring. */
  require(leastFps) {
    this.#leastFps = leastFps;
    this.#update();
  }

  /** Waits for a measurement that is under way. */
  async result() {
    await this.#measuring;
    return this.#found;
  }

  #findBy(type, need, shows) {
    const listener = (event) => {
      if (!shows(event)) return;
      removeEventListener(type, listener);
      this.#found[need] = true;
      this.#update();
    };
    addEventListener(type, listener);
  }

  #update() {
    const { mouse, webgl, fps } = this.#found;
    if (this.#leastFps && mouse && webgl && fps === null && !this.#failed && this.element.isConnected) this.#measure();
    this.#show();
  }

  #measure() {
    this.#failed = false;
    this.#measuring ??= measureFrameRate(this.#leastFps)
      .then(
        (fps) => (this.#found.fps = fps),
        () => (this.#failed = true),
      )
      .finally(() => {
        this.#measuring = null;
        this.#show();
      });
    this.#show();
  }

  #show() {
    const { keyboard, mouse, webgl } = this.#found;
    const noMouse = this.#canLock
      ? "No mouse or touchpad was found. If you have one, move it."
      : "This browser cannot capture a mouse.";
    const rows = {
      keyboard: keyboard
        ? ["found", "Keyboard"]
        : mouse
          ? ["open", "Keyboard: press any key, or type your name."]
          : ["missing", "No keyboard was found."],
      mouse: mouse ? ["found", "Mouse or touchpad"] : ["missing", noMouse],
      webgl: webgl
        ? ["found", "WebGL 2"]
        : [
            "missing",
            "No WebGL 2. Turn on graphics acceleration in the browser's settings and reload, or try another browser.",
          ],
      fps: mouse && webgl && this.#leastFps ? this.#frameRateRow() : null,
    };
    this.#list.replaceChildren(
      ...Object.entries(rows).flatMap(([need, row]) =>
        row ? make(`li.${row[0]}`, { id: `need-${need}` }, row[1]) : [],
      ),
    );
    [this.#advice.hidden, this.#again.hidden] = [mouse, rows.fps?.[0] !== "missing"];
  }

  #frameRateRow() {
    const { fps } = this.#found;
    if (this.#failed) return ["missing", "The frame rate could not be measured."];
    if (this.#measuring || fps === null) return ["open", "Measuring the frame rate…"];
    const rate = `Frames a second: ${Math.floor(fps)}`;
    if (fps >= this.#leastFps) return ["found", rate];
    return [
      "missing",
      `${rate}, and ${this.#leastFps} are needed. Plug in the charger, close other programs, or make the window smaller. Or ask the organiser to allow fewer.`,
    ];
  }
}
