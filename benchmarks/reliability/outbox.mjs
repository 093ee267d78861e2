// Browsers for outbox.py: each tab runs the pages' own modules, on a clock, a storage and a network that it is given.
// One JSON line in, with the time and what has happened, and one line out, with what the tabs did.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import vm from "node:vm";

const STATIC = new URL("../../tourney/web/static/", import.meta.url);
const WATCH_MS = 5000;
const browsers = new Map(); // by the person's name
const connections = new Map();
const timers = new Map();
let [now, counter, did] = [0, 0, []];

function storage(onChange = () => {}, items = {}) {
  const methods = {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => {
      items[key] = value;
      onChange(key);
    },
    removeItem: (key) => {
      delete items[key];
      onChange(key);
    },
  };
  return new Proxy(items, { get: (_, name) => methods[name] });
}

/** A tab's globals, simulated, in which the pages' modules are loaded. */
class Tab {
  closed = false;
  events = new EventTarget();

  constructor(browser, session = storage()) {
    [this.browser, this.session] = [browser, session];
    browser.tabs.push(this);
  }

  later(act, ms, repeats = false) {
    timers.set(++counter, { at: now + ms, act, tab: this, period: repeats && ms });
    return counter;
  }

  connect(opening, onData) {
    connections.set(++counter, { tab: this, onData });
    did.push({ what: "open", connection: counter, who: this.browser.name, ...opening });
    return counter;
  }

  close() {
    this.closed = true;
    this.browser.tabs.splice(this.browser.tabs.indexOf(this), 1);
    for (const [connection, { tab }] of connections) if (tab === this) hangUp(connection);
  }

  async load(path) {
    const tab = this;
    const tellOthers = (key) => {
      const tell = (other) => other.events.dispatchEvent(Object.assign(new Event("storage"), { key }));
      for (const other of this.browser.tabs) if (other !== this) other.later(() => tell(other), 100);
    };
    const context = vm.createContext({
      ...{ URL, Event, EventTarget, crypto, fetch: (...request) => this.fetch(...request) },
      location: new URL("http://127.0.0.1/link/"),
      localStorage: storage(tellOthers, this.browser.items),
      sessionStorage: this.session,
      addEventListener: (...listener) => this.events.addEventListener(...listener),
      setTimeout: (act, ms) => this.later(act, ms),
      setInterval: (act, ms) => this.later(act, ms, true),
      clearTimeout: (timer) => timers.delete(timer),
      AbortSignal: { timeout: (ms) => ms },
      WebSocket: class {
        static OPEN = 1;
        #connection = tab.connect({}, (data) => {
          if (data === null) this.onclose?.();
          else if (data !== "") this.onmessage?.({ data });
          else {
            this.readyState = 1;
            this.onopen?.();
          }
        });
        send = (data) => did.push({ what: "send", connection: this.#connection, data });
        close = () => hangUp(this.#connection);
      },
    });
    const modules = new Map();
    const moduleAt = (url) => {
      if (!modules.has(url.href))
        modules.set(url.href, new vm.SourceTextModule(readFileSync(url, "utf8"), { context, identifier: url.href }));
      return modules.get(url.href);
    };
    const module = moduleAt(new URL(path, STATIC));
    await module.link((specifier, { identifier }) => moduleAt(new URL(specifier, identifier)));
    await module.evaluate();
    return module.namespace;
  }

  fetch(path, { body, headers, signal: timeout = 5000 }) {
    return new Promise((resolve, reject) => {
      const connection = this.connect({ path, body, key: headers["Viewer-Key"] }, (data) => {
        if (data === null) return reject(new Error("lost"));
        const [status, text] = data;
        resolve({ ok: status === 200, status, text: async () => text, json: async () => JSON.parse(text) });
      });
      this.later(() => {
        hangUp(connection);
        reject(new Error("timed out"));
      }, timeout);
    });
  }

  /** Reports each entry as it is made, and what the judge is then told of it. */
  watch(outbox) {
    const [add, settle] = [outbox.add.bind(outbox), outbox.settle.bind(outbox)];
    outbox.add = (entry) => {
      add(entry);
      did.push({ what: "made", who: this.browser.name, ...outbox.latest(entry.subject) });
    };
    outbox.settle = (id, refused) => {
      const waited = outbox.unsent.some((entry) => entry.id === id);
      settle(id, refused);
      const why = outbox.refused.find((entry) => entry.id === id)?.refused;
      if (waited && !outbox.unsent.some((entry) => entry.id === id)) did.push({ what: "told", id, why });
    };
    this.outbox = outbox;
  }
}

function hangUp(connection) {
  if (connections.delete(connection)) did.push({ what: "send", connection, data: null });
}

/** Joins an evening, and enters votes and cards. */
class JudgeTab extends Tab {
  page = {};

  async start() {
    const { Socket } = await this.load("evening/socket.js");
    this.socket = new Socket(
      (message) => this.receive(message),
      () => {},
    );
    this.watch(this.socket.outbox);
  }

  receive(message) {
    if (message.type === "page") this.showPage(message);
    // After a resume the break has no clock, and lasts until everyone is ready.
    else if (message.stage === "break" && message.secondsLeft === null && !this.page.ready)
      this.socket.ask("ready", { ready: true });
  }

  showPage(page) {
    this.page = page;
    if (page.phase === "door")
      this.socket.ask(page.inAnotherTab ? "claim" : "join", { name: this.browser.name, agrees: true });
    if (page.phase === "lobby" && !page.ready) this.socket.ask("ready", { ready: true });
    if (page.phase === "elsewhere") this.close();
  }

  enter({ pick, human, confidence, reason, draft }) {
    const { of, open, aliases, cards } = this.page;
    const one = (list) => list[Math.floor(pick * list.length)];
    if (open) this.socket.enter({ what: "vote", of, alias: one(aliases), human }, "a vote");
    else if (cards?.length)
      this.socket.enter({ what: "card", of, alias: one(cards).alias, confidence, reason }, "a card", draft);
  }
}

/** Judges clips. */
class ViewerTab extends Tab {
  async start() {
    const { Voting } = await this.load("study/voting.js");
    this.voting = new Voting(
      this.browser.key,
      (state) => this.show(state),
      () => {},
    );
    this.watch(this.voting.outbox);
  }

  show({ name, ticket }) {
    if (name && ticket !== this.ticket) [this.ticket, this.browser.ticket, this.since] = [ticket, ticket, now];
    if (name) return;
    this.ticket = null;
    const request = {
      body: JSON.stringify({ name: this.browser.name, ticket: this.browser.ticket }),
      headers: { "Viewer-Key": this.browser.key },
    };
    const again = () => this.later(() => this.ticket || this.show({}), 1000);
    this.fetch("viewer", request).then(async (answer) => (answer.ok ? this.show(await answer.json()) : again()), again);
  }

  enter({ human, confidence, reason }) {
    const { ticket } = this;
    if (ticket && now - this.since >= WATCH_MS && !this.voting.isUnsent(ticket)) {
      this.voting.vote({ ticket, saysHuman: human, confidence, reason }, "a vote");
    }
  }
}

const happenings = {
  async arrive({ who, viewer }) {
    const browser = {
      name: who,
      key: String(browsers.size).padStart(32, "0"),
      items: {},
      tabs: [],
      Tab: viewer ? ViewerTab : JudgeTab,
    };
    browsers.set(who, browser);
    await new browser.Tab(browser).start();
  },
  enter: ({ who, ...choices }) =>
    browsers
      .get(who)
      .tabs.at(choices.human ? 0 : -1)
      ?.enter(choices),
  async reload({ who, forgetful }) {
    const browser = browsers.get(who);
    const old = browser.tabs.at(-1);
    old?.close();
    for (const key of Object.keys(browser.items)) if (forgetful && key.startsWith("outbox")) delete browser.items[key];
    await new browser.Tab(browser, old?.session).start();
  },
  async "second tab"({ who }) {
    const browser = browsers.get(who);
    if (browser.tabs.length > 1) browser.tabs[0].close();
    await new browser.Tab(browser).start();
  },
  receive({ connection, data }) {
    const { onData } = connections.get(connection) ?? {};
    if (data === null || Array.isArray(data)) connections.delete(connection);
    onData?.(data);
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const step = JSON.parse(line);
  [now, did] = [step.now, []];
  for (const [id, timer] of [...timers].filter(([, { at }]) => at <= now).sort(([, a], [, b]) => a.at - b.at)) {
    if (!timers.has(id)) continue;
    if (timer.period && !timer.tab.closed) timer.at = now + timer.period;
    else timers.delete(id);
    if (!timer.tab.closed) timer.act();
  }
  for (const happening of step.happenings) {
    await happenings[happening.what](happening);
    await new Promise(setImmediate);
  }
  // Two tabs that each took the seat from the other leave the judge to reload.
  for (const [who, { tabs }] of browsers) if (tabs.length === 0) await happenings.reload({ who });
  const unsent = [...browsers.values()].flatMap(({ tabs }) => tabs[0].outbox.unsent).length;
  console.log(JSON.stringify({ did, unsent }));
}
