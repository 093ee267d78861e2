// The strip at the foot of a page that says what is wrong with the connection, what is unsent, and what was refused.

import { count, make, setMessage } from "./dom.js";

const OVERDUE_MS = 1000; // an entry that is confirmed sooner is never mentioned
const MOST_NAMED = 3;

/** Shows an Outbox's overdue and refused entries, and warns before the page is closed with any unsent. */
export class OutboxTray {
  #outbox;
  #trouble = make("p", { id: "trouble", hidden: true });
  #unsent = make("p", { id: "unsent", hidden: true });
  #refusals = make("div");
  #overdue = null; // the id of an entry that has waited too long

  constructor(outbox) {
    this.#outbox = outbox;
    const element = document.body.appendChild(
      make("div", { id: "tray", role: "alert" }, this.#refusals, this.#unsent, this.#trouble),
    );
    // Without the padding, the tray would cover the page's last buttons.
    new ResizeObserver(() => (document.body.style.paddingBottom = `${element.offsetHeight}px`)).observe(element);
    outbox.addEventListener("change", () => this.#update());
    addEventListener("beforeunload", (event) => outbox.unsent.length > 0 && event.preventDefault());
    this.#update();
  }

  /** An empty text clears it. */
  complain(text) {
    setMessage(this.#trouble, text);
  }

  #update() {
    const { unsent, refused } = this.#outbox;
    const first = unsent[0]?.id;
    if (first && first !== this.#overdue) setTimeout(() => this.#remind(first), OVERDUE_MS);
    if (!first) this.#overdue = null;
    const labels = [...new Map(unsent.map((entry) => [entry.subject, entry.label])).values()];
    const what = labels.length > MOST_NAMED ? count(labels.length, "answer") : labels.join("; ");
    this.#unsent.textContent = `Not saved yet: ${what}. Keep this page open, and it will keep trying.`;
    this.#unsent.hidden = !this.#overdue;
    const shown = refused.map((entry) => entry.id).join();
    if (shown !== this.#refusals.dataset.shown)
      this.#refusals.replaceChildren(...refused.map((entry) => this.#refusal(entry)));
    this.#refusals.dataset.shown = shown;
  }

  #remind(id) {
    if (this.#outbox.unsent[0]?.id !== id) return;
    this.#overdue = id;
    this.#update();
  }

  #refusal({ subject, label, refused }) {
    const dismiss = make("button", { onclick: () => this.#outbox.dismiss(subject) }, "OK");
    return make("p.refusal", {}, make("span", {}, make("b", {}, `Not saved: ${label}.`), ` ${refused}`), dismiss);
  }
}
