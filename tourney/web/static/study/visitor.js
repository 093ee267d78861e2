// Who is at this page, and what the browser remembers of them across a reload.

import { browserStore, randomHex, tabStore } from "../storage.js";

const STORAGE_KEY = `tourney ${location.pathname}`;

/** `key` is what the server knows them by: their panel's id, or a random one. It is null if the link lacks the id. */
export class Visitor {
  #store;

  /** `setup` is the server's. Each tab of a preview starts afresh. */
  constructor({ idParameter, idPattern, otherParameters = [], preview }) {
    this.#store = preview ? tabStore : browserStore;
    this.memory = this.#store.get(STORAGE_KEY) ?? { key: randomHex(16) };
    const given = fromLink(idParameter);
    this.key = !idParameter || preview ? this.memory.key : new RegExp(`^${idPattern}$`).test(given) ? given : null;
    this.headers = { "Viewer-Key": this.key };
    this.parameters = Object.fromEntries(otherParameters.map((name) => [name, fromLink(name).slice(0, 200)]));
  }

  save() {
    this.#store.set(STORAGE_KEY, this.memory);
  }

  /** Hands the browser over to somebody else. */
  leave() {
    this.memory = { key: randomHex(16) };
    this.save();
  }
}

/** The last value, since a panel may add its parameters to a link that has them. Empty if there is none. */
function fromLink(name = "") {
  const query = [...new URLSearchParams(location.search.replace(/(?!^)\?/g, "&"))];
  const values = query.filter(([key]) => key.toLowerCase() === name.toLowerCase()).map(([, value]) => value);
  return (values.at(-1) ?? "").replace(/\p{Cc}/gu, "").trim();
}
