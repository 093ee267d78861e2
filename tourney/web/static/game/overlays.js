// The round's clock, and what covers the game when it is not being played.

import { clock, make, setShown, setText } from "../dom.js";
import { controlsForm, preferencesForm } from "./input/controls-help.js";

/** The clock, countdown, pause banner, spectators' caption and the menu that shows while the mouse is free. */
export class Overlays {
  element;
  #time = make("b");
  #round = make("span");
  #clock = make("div.hud-clock.hud-plate", {}, this.#time, this.#round);
  #banner = make("div.game-banner");
  #caption = make("div.game-caption.hud-plate");
  #menu = null;
  #status = {};

  constructor(playing, rules) {
    this.element = make("div.game-overlays", {}, this.#clock, this.#caption);
    if (playing) {
      this.#menu = make(
        "div.game-menu",
        {},
        make("div.hud-plate", {}, make("h3", {}, "Controls"), controlsForm(rules)),
        make("div.game-prompt", {}, make("b", {}, "Click to play"), make("span", {}, "Esc frees the mouse")),
        make("div.hud-plate", {}, make("h3", {}, "Preferences"), preferencesForm()),
      );
      this.element.append(this.#menu);
    }
    this.element.append(this.#banner);
    this.#clock.hidden = this.#caption.hidden = true;
  }

  /** The clock shows what the server says, so it stops when the round does. */
  setStatus(status) {
    this.#status = status;
  }

  /** Gives the number that the countdown shows, or null. */
  update({ locked, trouble, caption }) {
    const { round, rounds, secondsLeft, paused, waiting, countdown, practice } = this.#status;
    const counting = Number.isFinite(countdown);
    const [count, left] = [counting ? Math.max(1, countdown) : null, Math.max(0, secondsLeft)];
    const timed = !practice && Number.isFinite(secondsLeft);
    setShown(this.#clock, practice || timed);
    setText(this.#time, timed ? clock(left) : "Practice");
    setText(this.#round, timed ? `Round ${round} of ${rounds}` : "Nothing here counts");
    this.#clock.classList.toggle("low", timed && left <= 30);
    setText(this.#banner, paused ? "Paused" : (count ?? (waiting ? "" : trouble)));
    this.#banner.classList.toggle("small", !paused && !counting);
    setText(this.#caption, caption ?? "");
    setShown(this.#caption, caption);
    if (this.#menu) setShown(this.#menu, !locked);
    return count;
  }
}
