// What the browser keeps across a reload. Where storage is forbidden or full, a value holds until the page is closed.

/** JSON values in localStorage or sessionStorage. */
class Store {
  #storage;
  #unkept = new Map();

  constructor(name) {
    try {
      this.#storage = globalThis[name];
    } catch {
      // Forbidden.
    }
  }

  /** Null if there is none, or it is damaged. */
  get(key) {
    try {
      return JSON.parse(this.#unkept.get(key) ?? this.#storage.getItem(key));
    } catch {
      return null;
    }
  }

  set(key, value) {
    try {
      this.#storage.setItem(key, JSON.stringify(value));
      this.#unkept.delete(key);
    } catch {
      this.#unkept.set(key, JSON.stringify(value));
    }
  }

  remove(key) {
    this.#unkept.delete(key);
    this.#storage?.removeItem(key);
  }

  keys() {
    return [...new Set([...Object.keys(this.#storage ?? {}), ...this.#unkept.keys()])];
  }
}

export const browserStore = new Store("localStorage");
export const tabStore = new Store("sessionStorage");

export const randomHex = (bytes) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
