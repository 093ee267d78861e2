import { Outbox } from "../outbox.js";
import { browserStore, tabStore } from "../storage.js";

const [RETRY_MS, FAILURES_A_LOOK] = [1000, 3];
// The server speaks at least twice a second. These are in turns of the timer: 1.5 s to say so, and 6 s to start afresh.
const [TURN_MS, QUIET_TURNS, DEAD_TURNS] = [250, 6, 24];

/** The websocket to the supervisor. It comes back by itself, with the key that holds this judge's seat. */
export class Socket {
  name = null; // of the judge, once seated
  outbox = new Outbox((message) => this.#seated && this.send({ type: "do", ...message }));
  pageState = () => ({}); // goes with each answer to the server's pulse
  #webSocket = null;
  #seated = false;
  #silence = 0;
  #failures = 0;
  #heard = true; // by the server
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

  /** `of` is the round and the attempt at it, as the page was told them. */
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
    const webSocket = (this.#webSocket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws")));
    [this.#silence, this.#heard] = [0, true];
    webSocket.onopen = () => this.ask("hello", { key: tabStore.get(this.#keyName), spare: browserStore.get(this.#keyName) });
    webSocket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    webSocket.onclose = () => this.#lose();
  }

  #hear(message) {
    if (message.type === "pulse") this.#heard = message.heard;
    if (this.#heard) {
      this.#silence = 0;
      this.#report(true);
    }
    if (message.type === "state") this.send({ type: "got" }); // the server sends no more than the page keeps up with
    if (message.type === "pulse") this.answer(message.beat);
    else if (message.type === "receipt") this.outbox.settle(message.id, message.refused);
    else if (message.type === "key") this.#sitDown(message);
    else this.onMessage(message);
  }

  #sitDown({ key, name }) {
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
    if (connected !== this.#connected) this.onState((this.#connected = connected));
  }

  #lose() {
    this.#drop();
    this.#report(false);
    setTimeout(() => this.#connect(), RETRY_MS);
    if (++this.#failures % FAILURES_A_LOOK === 0) this.#lookAtTheLink();
  }

  /** A websocket does not say why it was refused. */
  async #lookAtTheLink() {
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
