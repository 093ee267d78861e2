// Sends a viewer's votes through the outbox, and finds out which clip is theirs.

import { Outbox } from "../outbox.js";
import { ask } from "./api.js";

const [PATIENCE_MS, RETRY_MS] = [5000, 1000];
const REFUSALS = [400, 409, 413]; // after any other failure, the vote may still get through

export class Voting {
  outbox = new Outbox((message) => this.#send(message));
  #headers;
  #onState;
  #onTrouble;
  #asking = 0;

  /** `onState` gets the viewer's name, count and ticket: at the start, and after each vote from any tab. */
  constructor(key, onState, onTrouble) {
    [this.#headers, this.#onState, this.#onTrouble] = [{ "Viewer-Key": key }, onState, onTrouble];
    this.outbox.addEventListener("change", () => this.outbox.unsent.length === 0 && this.#catchUp());
    this.#catchUp();
  }

  vote(message, label) {
    this.outbox.add({ subject: message.ticket, label, message });
  }

  isUnsent(ticket) {
    return this.outbox.unsent.some((entry) => entry.subject === ticket);
  }

  async #send(message) {
    try {
      const state = await this.#ask("votes", message);
      if (this.isUnsent(message.ticket)) this.#onState(state);
      this.outbox.settle(message.id);
    } catch (error) {
      if (REFUSALS.includes(error.status)) this.outbox.settle(message.id, error.message);
      else if (error.status === 403) this.#catchUp(); // the sitting was started again, and wants the name
    }
  }

  /** Only the answer to the latest question counts. */
  async #catchUp() {
    const turn = ++this.#asking;
    const state = await this.#ask("viewer").catch(() => null);
    if (turn !== this.#asking) return;
    if (state) this.#onState(state);
    else setTimeout(() => turn === this.#asking && this.#catchUp(), RETRY_MS);
  }

  async #ask(path, body) {
    try {
      const answer = await ask(path, { body, headers: this.#headers, signal: AbortSignal.timeout(PATIENCE_MS) });
      this.#onTrouble("");
      return answer;
    } catch (error) {
      this.#onTrouble(REFUSALS.includes(error.status) ? "" : error.status ? error.message : "No connection. Trying again…");
      throw error;
    }
  }
}
