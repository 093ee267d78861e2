// What a judge has entered and the server has not yet confirmed, and what it has refused.
//
// Entries go one at a time, each until its receipt comes. That keeps their order, and means that only the latest can
// arrive twice, and the server spots that repeat in the tournament file. Each entry has a storage key of its own, so
// tabs share one outbox.

import { browserStore, randomHex } from "./storage.js";

const RESEND_MS = 2000;
const GAP_MS = 150; // keeps a backlog under the server's limit on requests
const DRAFT_MS = 400;

/** A queue of votes and cards that survives a reload. It fires "change" when an entry comes, goes or is refused. */
export class Outbox extends EventTarget {
  #prefix = `outbox ${location.pathname} `;
  #send;
  #timer = 0;
  #awaited = null; // the id that this page last sent

  /** `send` takes an entry's message, and may lose it. The receipt is for `settle`. */
  constructor(send) {
    super();
    this.#send = send;
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && this.#changed(GAP_MS));
    this.#sendIn(0);
  }

  /** Oldest first. */
  get unsent() {
    return this.#entries().filter((entry) => !entry.refused);
  }

  get refused() {
    return this.#entries().filter((entry) => entry.refused);
  }

  /** The latest entry on a subject, unless that has been saved. */
  latest(subject) {
    return this.#entries().findLast((entry) => entry.subject === subject);
  }

  /**
   * `subject` is what the entry is about, and `label` names it to the judge. A `draft` is one that is being typed: it
   * waits a moment, and unless it has been sent by then, the next entry on its subject takes its place.
   */
  add({ subject, label, message, draft = false }) {
    this.#put({ subject, label, message, draft });
    this.#changed(draft ? DRAFT_MS : 0);
  }

  /** For what cannot be sent again, such as a shot. */
  addRefused({ subject, label, why }) {
    this.#put({ subject, label, refused: why });
    this.#changed(0);
  }

  /** Handles the server's receipt. `refused` is the reason, or null if the entry was saved. */
  settle(id, refused = null) {
    const entry = browserStore.get(this.#prefix + id);
    if (entry && !entry.refused) {
      if (!refused) this.#remove(entry);
      else this.#keep({ ...entry, refused });
      this.#forget(entry.subject, (earlier) => earlier.refused && earlier.number < entry.number);
    }
    this.#changed(GAP_MS);
  }

  dismiss(subject) {
    this.#forget(subject, (entry) => entry.refused);
    this.#changed(0);
  }

  /** For when a connection has come back. */
  resend() {
    this.#sendIn(0);
  }

  /** Calls `then` once nothing is unsent, which may be now. */
  whenEmpty(then) {
    if (this.unsent.length === 0) then();
    else this.addEventListener("change", () => this.whenEmpty(then), { once: true });
  }

  #put(entry) {
    const number = (this.#entries().at(-1)?.number ?? 0) + 1;
    this.#keep({ ...entry, id: randomHex(8), number });
    this.#forget(entry.subject, (earlier) => (earlier.draft || earlier.refused) && earlier.number < number);
  }

  #entries() {
    const keys = browserStore.keys().filter((key) => key.startsWith(this.#prefix));
    const entries = keys.map((key) => browserStore.get(key)).filter((entry) => entry?.id);
    return entries.sort((a, b) => a.number - b.number || a.id.localeCompare(b.id));
  }

  #keep(entry) {
    browserStore.set(this.#prefix + entry.id, entry);
  }

  #remove(entry) {
    browserStore.remove(this.#prefix + entry.id);
  }

  #forget(subject, test) {
    for (const entry of this.#entries()) if (entry.subject === subject && test(entry)) this.#remove(entry);
  }

  #changed(wait) {
    const answered = this.#awaited !== null && this.unsent[0]?.id !== this.#awaited;
    if (answered || !this.#timer) this.#sendIn(wait);
    this.dispatchEvent(new Event("change"));
  }

  #sendIn(wait) {
    clearTimeout(this.#timer);
    this.#awaited = null;
    this.#timer = setTimeout(() => {
      const [first] = this.unsent;
      this.#timer = 0;
      if (!first) return;
      if (first.draft) this.#keep({ ...first, draft: false });
      this.#sendIn(RESEND_MS);
      this.#awaited = first.id;
      this.#send({ ...first.message, id: first.id });
    }, wait);
  }
}
