// Sends a viewer's votes and answers through the outbox, and finds out which clip is theirs.

import { Outbox } from "../outbox.js";
import { ask } from "../replay/api.js";

export const ANSWERS = "answers"; // stands for a ticket, in the questionnaire's entry
const [TIMEOUT_MS, RETRY_MS] = [5000, 1000];
const REFUSALS = [400, 409, 413]; // after any other failure, the vote may still get through

/** A viewer's outbox, joined to the server's routes for judging clips. */
export class Voting {
  outbox = new Outbox((message) => this.#send(message));
  #key;
  #onState;
  #onTrouble;
  #latestRequest = 0;

  /** `onState` gets what the page is to show: at the start, and after each vote from any tab. */
  constructor(key, onState, onTrouble) {
    [this.#key, this.#onState, this.#onTrouble] = [key, onState, onTrouble];
    this.outbox.addEventListener("change", () => this.outbox.unsent.length === 0 && this.catchUp());
    this.catchUp();
  }

  /** An entry keeps its viewer's key, since the next to open the page in this browser may be somebody else. */
  vote(message, label) {
    this.outbox.add({ subject: message.ticket, label, message: { ...message, key: this.#key } });
  }

  answer(answers) {
    this.vote({ ticket: ANSWERS, answers }, "your answers");
  }

  isUnsent(ticket) {
    return this.outbox.unsent.some((entry) => entry.subject === ticket);
  }

  async #send(message) {
    try {
      const state = await this.#ask(message.answers ? ANSWERS : "votes", message);
      if (this.isUnsent(message.ticket) && message.key === this.#key) this.#onState(state);
      this.outbox.settle(message.id);
    } catch (error) {
      if (REFUSALS.includes(error.status)) this.outbox.settle(message.id, error.message);
      else if (error.status === 403) this.catchUp(); // the server was restarted, and needs the name again
    }
  }

  /** Only the answer to the latest request counts. */
  async catchUp() {
    const request = ++this.#latestRequest;
    const state = await this.#ask("viewer").catch(() => null);
    if (request !== this.#latestRequest) return;
    if (state) this.#onState(state);
    else setTimeout(() => request === this.#latestRequest && this.catchUp(), RETRY_MS);
  }

  async #ask(path, body) {
    try {
      const headers = { "Viewer-Key": body?.key ?? this.#key };
      const answer = await ask(path, { body, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
      this.#onTrouble("");
      return answer;
    } catch (error) {
      const isOurs = error.status && error.message && ![502, 504].includes(error.status); // not a proxy's
      this.#onTrouble(REFUSALS.includes(error.status) ? "" : isOurs ? error.message : "No connection. Trying again…");
      throw error;
    }
  }
}
