// Starts and stops the game behind the page.

import { make } from "../dom.js";
import { Game } from "../game/game.js";

/** Holds the current Game. A room is one round or the practice, as the server numbers them, and 0 is none. */
export class Play {
  game = null;
  room = 0;
  #you = null;

  constructor(element, socket, complain) {
    Object.assign(this, { element, socket, complain });
  }

  start({ room, you, scenery: mapJson, rules, cast, physics }) {
    if (room !== this.room || you !== this.#you) this.stop();
    if (!room) return;
    if (!this.game) {
      this.element.hidden = false;
      try {
        this.game = new Game(this.element, {
          mapJson,
          rules,
          you,
          cast,
          physics,
          send: (message) => this.socket.send(message),
          onVerdict: this.#onVerdict,
        });
        [this.room, this.#you] = [room, you];
      } catch (error) {
        this.complain(`This browser cannot draw the game (${error.message}). It needs WebGL 2.`);
        throw error;
      }
    }
    this.socket.ask("loaded", { room });
  }

  #onVerdict = (said, through) => {
    const why = "The connection failed as you fired. Unless it is listed under Your verdicts, tag that player again.";
    if (through) this.socket.outbox.dismiss("shot");
    else this.socket.outbox.addRefused({ subject: "shot", label: `your ${said.toUpperCase()} shot`, why });
  };

  stop() {
    this.game?.dispose();
    this.element.replaceChildren();
    [this.game, this.room, this.element.hidden] = [null, 0, true];
  }
}

/** The view that lies over the game during a round. */
export function gameOverlay(page) {
  const element = make("div.banner", { hidden: true }, `Waiting for everyone to reach ${page.map}…`);
  return { element, status: ({ waiting }) => (element.hidden = !waiting) };
}
