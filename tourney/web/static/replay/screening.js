// Plays a reel on a stage. It loads the piece that is playing and the next, and keeps a few behind.
import { Follower } from "../stage/follow.js";
import { halfHeight } from "../stage/gait.js";
import { Stage } from "../stage/stage.js";
import { clamp } from "../stage/vectors.js";
import { Piece } from "./piece.js";

const PIECES_KEPT = 6;
const EYE_BELOW_TOP = 6;
const RETRY_MS = 2000;

export class Screening {
  time = 0;
  playing = false;
  speed = 1;
  firstPerson = false;
  followed = 0;
  subject = null; // the followed player's state, or null while it is dead
  problem = null;
  loading = true;
  dress = (player) => player; // may add a label and a tag
  onFrame = () => {};
  #pieces = new Map(); // by number; null while on its way
  #shown = null;
  #request = 0;
  #fetchPiece;
  #follower;

  constructor(element, heading, fetchPiece) {
    this.heading = heading;
    this.stage = new Stage(element, heading.scenery, { best: new URLSearchParams(location.search).has("best") });
    this.stage.setCast(heading.looks.map((look, alias) => ({ alias, look })));
    [this.#fetchPiece, this.#follower] = [fetchPiece, new Follower(heading.scenery)];
    let last = null;
    const frame = (now) => {
      this.#request = requestAnimationFrame(frame);
      this.#advance(Math.min(0.5, (now - (last ?? now)) / 1000), element);
      last = now;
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
    cancelAnimationFrame(this.#request);
    this.stage.dispose();
  }

  #advance(seconds, element) {
    const { length, pace, pieceSeconds } = this.heading;
    const last = Math.max(0, Math.ceil(length / pieceSeconds) - 1);
    const number = Math.min(last, Math.floor(this.time / pieceSeconds));
    const piece = this.#piece(number);
    const before = this.time;
    this.loading = !piece;
    if (!piece) return;
    if (number < last) this.#piece(number + 1);
    if (this.playing) this.time = Math.min(length, (number + 1) * pieceSeconds, before + seconds * pace * this.speed);
    if (this.ended) this.playing = false;
    // A still picture is not drawn again.
    const state = [this.time, this.followed, this.firstPerson, element.clientWidth, element.clientHeight].join();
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

  #piece(number) {
    if (this.#pieces.has(number)) return this.#pieces.get(number);
    // Scrubbing passes over many pieces, and only those where it rests are wanted.
    if ([...this.#pieces.values()].filter((piece) => !piece).length >= 2) return null;
    this.#pieces.set(number, null);
    this.#fetchPiece(number).then(
      (data) => {
        this.problem = null;
        this.#pieces.set(number, new Piece(this.heading, data));
        const here = this.time / this.heading.pieceSeconds;
        const nearestFirst = [...this.#pieces.keys()].sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
        for (const far of nearestFirst.slice(PIECES_KEPT)) this.#pieces.delete(far);
      },
      (error) => {
        this.problem = error.message;
        setTimeout(() => this.#pieces.delete(number), RETRY_MS);
      },
    );
    return null;
  }
}
