// The page's connection to tourney/web/evening.

import { Outbox } from "../outbox.js";
import { browserStore, tabStore } from "../storage.js";

const [RETRY_MS, FAILURES_PER_LINK_CHECK] = [1000, 3];
// The server sends at least twice a second. A silence is reported after 1.5 s, and after 6 s the socket is replaced.
const [TURN_MS, QUIET_TURNS, DEAD_TURNS] = [250, 6, 24];

/** A websocket that reconnects by itself, with the key that holds this judge's seat, and has an outbox for votes. */
export class Socket {
  name = null; // of the judge, once seated
  outbox = new Outbox((message) => this.#seated && this.send({ type: "do", ...message }));
  pageState = () => ({}); // goes with each answer to the server's pulse
  #webSocket = null;
  #seated = false;
  #silence = 0;
  #failures = 0;
  #heard = true; // whether the server says that our messages reach it
  #connected = null;
  #closed = false;
  #keyName = `key ${location.pathname}`;

  constructor(onMessage, onState) {
    this.onMessage = onMessage;
    this.onState = onState;
    this.#connect();
    // Counting turns of the timer, not time, so that a page that was busy does not blame the network.
    setInterval(() => this.#webSocket && this.#countSilence(), TURN_MS);
  }

  /** For what is worthless once it is late, such as a tick's keys. Votes and cards go by `enter`. */
  send(message) {
    if (this.#webSocket?.readyState === WebSocket.OPEN) this.#webSocket.send(JSON.stringify(message));
  }

  ask = (what, details = {}) => this.send({ type: "do", what, ...details });

  answer(beat) {
    this.ask("answer", { beat, ...this.pageState() });
  }

  /** Puts a vote or card in the outbox. `of` is the round and the attempt at it, as the server named them. */
  enter({ what, of, alias, ...content }, label, draft = false) {
    const message = { what, judge: this.name, ...of, alias, ...content };
    this.outbox.add({ subject: subjectOf(what, of, alias), label, message, draft });
  }

  /** The judge's last vote or card on an alias, unless that has been saved. */
  latest(what, of, alias) {
    return this.outbox.latest(subjectOf(what, of, alias));
  }

  close() {
    this.#closed = true;
    this.#drop();
  }

  #connect() {
    if (this.#closed) return;
    const webSocket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#webSocket = webSocket;
    [this.#silence, this.#heard] = [0, true];
    webSocket.onopen = () =>
      this.ask("hello", { key: tabStore.get(this.#keyName), spare: browserStore.get(this.#keyName) });
    webSocket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    webSocket.onclose = () => this.#lose();
  }

  #receive(message) {
    if (message.type === "pulse") this.#heard = message.heard;
    if (this.#heard) {
      this.#silence = 0;
      this.#report(true);
    }
    if (message.type === "state") this.send({ type: "got" }); // the server sends no more than the page keeps up with
    if (message.type === "pulse") this.answer(message.beat);
    else if (message.type === "receipt") this.outbox.settle(message.id, message.refused);
    else if (message.type === "key") this.#takeSeat(message);
    else this.onMessage(message);
  }

  #takeSeat({ key, name }) {
    for (const store of [tabStore, browserStore]) store.set(this.#keyName, key);
    [this.name, this.#seated] = [name, true];
    this.answer();
    this.outbox.resend();
  }

  #countSilence() {
    if (++this.#silence >= DEAD_TURNS) this.#lose();
    else if (this.#silence >= QUIET_TURNS) this.#report(false);
  }

  #report(connected) {
    if (connected === this.#connected) return;
    this.#connected = connected;
    this.onState(connected);
  }

  #lose() {
    this.#drop();
    this.#report(false);
    setTimeout(() => this.#connect(), RETRY_MS);
    if (++this.#failures % FAILURES_PER_LINK_CHECK === 0) this.#checkLink();
  }

  /** A websocket does not say why it was refused. */
  async #checkLink() {
    const answer = await fetch(location.href, { cache: "no-store" }).catch(() => null);
    if (answer?.status === 403) this.onMessage({ type: "page", phase: "outdated" });
  }

  #drop() {
    if (!this.#webSocket) return;
    this.#webSocket.onopen = this.#webSocket.onmessage = this.#webSocket.onclose = null;
    this.#webSocket.close();
    [this.#webSocket, this.#seated] = [null, false];
  }
}

const subjectOf = (what, of, alias) => `${what} ${of?.attempt} ${alias}`;
