const RETRY_MS = 1000;
const SILENT_SECONDS = 6;

/** The websocket to the supervisor. It comes back by itself, with the key that holds this judge's seat. */
export class Line {
  #socket = null;
  #silence = 0;
  #closed = false;
  #keyName = `key ${location.pathname}`;

  constructor(onMessage, onState) {
    this.onMessage = onMessage;
    this.onState = onState;
    this.#connect();
    // Counting turns of the timer, not time, so that a page that was busy does not blame the network.
    setInterval(() => this.#socket && ++this.#silence > SILENT_SECONDS && this.#lose(), 1000);
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  ask = (what, details = {}) => this.send({ type: "do", what, ...details });

  close() {
    this.#closed = true;
    this.#drop();
  }

  #connect() {
    if (this.#closed) return;
    const socket = (this.#socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws")));
    this.#silence = 0;
    socket.onopen = () => {
      this.ask("hello", { key: sessionStorage.getItem(this.#keyName), spare: localStorage.getItem(this.#keyName) });
      this.onState(true);
    };
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
  }

  #hear(message) {
    this.#silence = 0;
    if (message.type === "pulse") this.ask("answer");
    else if (message.type === "key") for (const store of [sessionStorage, localStorage]) store.setItem(this.#keyName, message.key);
    else this.onMessage(message);
  }

  #lose() {
    this.#drop();
    this.onState(false);
    setTimeout(() => this.#connect(), RETRY_MS);
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
