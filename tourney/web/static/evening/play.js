import { Game } from "../game/game.js";
import { make } from "./dom.js";

/** The game behind the page, for as long as there is a room to be in. */
export class Play {
  game = null;
  #room = 0;
  #you = null;

  constructor(element, line, complain) {
    Object.assign(this, { element, line, complain });
  }

  start({ room, you, scenery, rules, cast, physics }) {
    if (room !== this.#room || you !== this.#you) this.stop();
    if (!room) return;
    if (!this.game) {
      this.element.hidden = false;
      try {
        this.game = new Game(this.element, { scenery, rules, you, cast, physics, send: (message) => this.line.send(message) });
        [this.#room, this.#you] = [room, you];
      } catch (error) {
        this.complain(`This browser cannot draw the game (${error.message}). It needs WebGL 2.`);
        throw error;
      }
    }
    this.line.ask("loaded", { room });
  }

  stop() {
    this.game?.dispose();
    this.element.replaceChildren();
    [this.game, this.#room, this.element.hidden] = [null, 0, true];
  }

  status(message) {
    this.game?.setStatus(message);
  }

  tags(message) {
    this.game?.setTags(message.tags);
  }
}

export function overPlay(page) {
  const element = make("div.banner", { hidden: true }, `Waiting for everyone to reach ${page.map}…`);
  return { element, status: ({ waiting }) => (element.hidden = !waiting) };
}

export function practice(_, ask) {
  const text = make("span");
  const leave = make("button", { id: "leave", onclick: () => ask("practise", { on: false }) }, "Back to the lobby");
  const explain = ({ open }) => (text.textContent = open ? "Nothing here is recorded. Esc frees the mouse." : "The room is starting…");
  return { element: make("div.banner.corner", {}, text, leave), page: explain };
}
