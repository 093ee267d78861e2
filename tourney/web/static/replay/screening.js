// Plays a reel on a stage. It loads the piece that is playing and the next, and keeps a few behind.
// Its time moves on only while the picture is drawn and in view, so what has played has been shown.
import { Follower } from "../stage/follow.js";
import { halfHeight } from "../stage/gait.js";
import { Stage } from "../stage/stage.js";
import { clamp } from "../stage/vectors.js";
import { load } from "./loading.js";
import { isInView } from "./page.js";
import { Piece } from "./piece.js";

const PIECES_KEPT = 6;
const EYE_BELOW_TOP = 6;
const REFUSAL_MS = 5000; // before a piece that the server refused is asked for again
const LOST = "The browser has dropped the picture. If it does not come back, reload: your place is kept.";
const OUT_OF_VIEW = "Waiting until the picture is in view.";

export class Screening {
  time = 0;
  playing = false;
  speed = 1;
  firstPerson = false;
  followed = 0;
  subject = null; // the followed player's state, or null while it is dead
  holdUp = null; // why the picture stands still, in words
  loading = true;
  dress = (player) => player; // may add a label and a tag
  onFrame = () => {};
  #pieces = new Map(); // by number; null while on its way
  #shown = null;
  #request = 0;
  #lastFrame = null;
  #problem = null;
  #isDisposed = false;
  #path;
  #headers;
  #follower;

  /** `path` is where the heading came from. Its pieces are below that. */
  constructor(element, heading, path, headers) {
    this.heading = heading;
    this.stage = new Stage(element, heading.scenery, { best: new URLSearchParams(location.search).has("best") });
    this.stage.setCast(heading.looks.map((look, alias) => ({ alias, look })));
    [this.#path, this.#headers, this.#follower] = [path, headers, new Follower(heading.scenery)];
    document.addEventListener("visibilitychange", this.#forgetLastFrame);
    const frame = (now) => {
      this.#request = requestAnimationFrame(frame);
      this.#advance(Math.min(0.5, (now - (this.#lastFrame ?? now)) / 1000), element);
      this.#lastFrame = this.holdUp ? null : now;
      this.onFrame();
    };
    this.#request = requestAnimationFrame(frame);
  }

  get ended() {
    return this.time >= this.heading.length;
  }

  seek(time) {
    this.time = clamp(time, 0, this.heading.length);
    this.stage.clearEffects();
    this.#follower.cut();
  }

  follow(number) {
    this.followed = number;
    this.#follower.cut();
  }

  togglePlay() {
    if (this.ended) this.seek(0);
    this.playing = !this.playing;
  }

  dispose() {
    this.#isDisposed = true;
    document.removeEventListener("visibilitychange", this.#forgetLastFrame);
    cancelAnimationFrame(this.#request);
    this.stage.dispose();
  }

  // A hidden page gets no frames, and the gap is not time shown.
  #forgetLastFrame = () => (this.#lastFrame = null);

  #advance(seconds, element) {
    const { length, pace, pieceSeconds } = this.heading;
    const [number] = this.#wanted;
    const [piece] = this.#wanted.map((wanted) => this.#piece(wanted));
    const before = this.time;
    this.loading = !piece;
    if (this.stage.isLost) [this.holdUp, this.#shown] = [LOST, null];
    else if (!piece) this.holdUp = this.#problem ?? "Loading…";
    else this.holdUp = this.playing && !isInView(element) ? OUT_OF_VIEW : null;
    if (this.holdUp) return;
    if (this.playing) this.time = Math.min(length, (number + 1) * pieceSeconds, before + seconds * pace * this.speed);
    if (this.ended) this.playing = false;
    // A still picture is not drawn again.
    const state = [this.time, this.followed, this.firstPerson, this.stage.size].join();
    if (state === this.#shown) return;
    this.#shown = state;
    this.#draw(piece, this.time - before);
    for (const event of piece.events) {
      if (event.t > before && event.t <= this.time)
        this.stage.effect({ ...event, own: this.firstPerson && event.alias === this.followed });
    }
  }

  #draw(piece, dt) {
    const { time } = this;
    const players = piece.players(time);
    const subject = (this.subject = players.find((player) => player.alias === this.followed) ?? null);
    const isInside = this.firstPerson && subject;
    const {
      place: [x, y, z],
      yaw,
    } = this.heading.scenery.starts[0];
    const anchor = subject ?? piece.lastSeen(this.followed, time) ?? { x, y, z: z + 44, yaw, pitch: 0 };
    this.stage.draw({
      time,
      camera: isInside
        ? { ...subject, z: subject.z + halfHeight(subject) - EYE_BELOW_TOP }
        : this.#follower.camera(anchor, dt),
      hands: isInside ? { ...subject, speed: Math.hypot(subject.vx, subject.vy) } : null,
      players: players.filter((player) => !isInside || player !== subject).map(this.dress),
      projectiles: piece.projectiles(time),
      items: piece.items(time),
    });
  }

  /** The piece that is playing, and the next if there is one. */
  get #wanted() {
    const { length, pieceSeconds } = this.heading;
    const last = Math.max(0, Math.ceil(length / pieceSeconds) - 1);
    const number = Math.min(last, Math.floor(this.time / pieceSeconds));
    return number < last ? [number, number + 1] : [number];
  }

  #piece(number) {
    // Scrubbing passes over many pieces, and only those where it rests are wanted.
    const underWay = [...this.#pieces.values()].filter((piece) => !piece).length;
    if (!this.#pieces.has(number) && underWay < 2) this.#load(number);
    return this.#pieces.get(number);
  }

  async #load(number) {
    this.#pieces.set(number, null);
    const onTrouble = (message) => (this.#problem = message);
    const isWanted = () => !this.#isDisposed && this.#wanted.includes(number);
    const data = await load(`${this.#path}/${number}`, { headers: this.#headers, isWanted, onTrouble }).catch((error) => {
      onTrouble(error.message);
      return new Promise((resolve) => setTimeout(resolve, REFUSAL_MS));
    });
    if (!data) return void this.#pieces.delete(number);
    this.#problem = null;
    this.#pieces.set(number, new Piece(this.heading, data));
    const here = this.time / this.heading.pieceSeconds;
    const nearestFirst = [...this.#pieces.keys()].sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
    for (const far of nearestFirst.slice(PIECES_KEPT)) this.#pieces.delete(far);
  }
}
