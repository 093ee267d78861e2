// Plays a recorded round or clip. It loads the chunk that is playing and the next, and keeps a few behind.
// Its time moves on only while the picture is drawn and in view, so what has played has been shown.

import { isInView } from "../dom.js";
import { Follower } from "../render/follow.js";
import { liftTop } from "../render/level/lift-top.js";
import { halfHeight } from "../render/players/gait.js";
import { Renderer } from "../render/renderer.js";
import { clamp } from "../render/vectors.js";
import { load } from "./api.js";
import { Chunk } from "./chunk.js";

const CHUNKS_KEPT = 6;
const EYE_BELOW_TOP = 6;
const REFUSAL_MS = 5000; // before a chunk that the server refused is asked for again
const WEBGL_LOST = "The browser has dropped the picture. If it does not come back, reload: your place is kept.";
const OUT_OF_VIEW = "Waiting until the picture is in view.";

/** Like a video player: it has a time, a speed and a followed player, and draws into an element. */
export class ReplayPlayer {
  time = 0;
  playing = false;
  speed = 1;
  firstPerson = false;
  followed = 0;
  subject = null; // the followed player's state, or null while it is dead
  waitReason = null; // why the picture stands still, in words
  loading = true;
  isGrowing = false; // the round is still being played, so its end is only a wait
  decorate = (player) => player; // may add a label and a tag
  onFrame = () => {};
  #chunks = new Map(); // by number; null while on its way
  #shown = null;
  #request = 0;
  #lastFrame = null;
  #problem = null;
  #isDisposed = false;
  #chunkSeconds;
  #path;
  #headers;
  #follower;

  /** `info` is the server's description of the stream, and `path` where it came from. The chunks are below that. */
  constructor(element, info, path, headers) {
    this.info = info;
    this.#chunkSeconds = info.pieceSeconds;
    this.renderer = new Renderer(element, info.scenery, { best: new URLSearchParams(location.search).has("best") });
    this.renderer.setCast(info.looks.map((look, alias) => ({ alias, look })));
    [this.#path, this.#headers, this.#follower] = [path, headers, new Follower(info.scenery)];
    document.addEventListener("visibilitychange", this.#forgetLastFrame);
    const frame = (now) => {
      this.#request = requestAnimationFrame(frame);
      this.#advance(Math.min(0.5, (now - (this.#lastFrame ?? now)) / 1000), element);
      this.#lastFrame = this.waitReason ? null : now;
      this.onFrame();
    };
    this.#request = requestAnimationFrame(frame);
  }

  get ended() {
    return this.time >= this.info.length && !this.isGrowing;
  }

  seek(time) {
    this.time = clamp(time, 0, this.info.length);
    this.renderer.clearEffects();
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

  /** After this, only `stepTo` draws. */
  stopClock() {
    document.removeEventListener("visibilitychange", this.#forgetLastFrame);
    cancelAnimationFrame(this.#request);
  }

  /** Plays on to exactly that time in one frame, however long the drawing takes. */
  async stepTo(time) {
    const before = this.time;
    this.time = time;
    const [number] = this.#wanted;
    if (!this.#chunks.get(number)) await this.#load(number);
    if (this.renderer.isLost) throw new Error("the browser has dropped the picture");
    this.#show(this.#chunks.get(number), before);
  }

  dispose() {
    this.#isDisposed = true;
    this.stopClock();
    this.renderer.dispose();
  }

  // A hidden page gets no frames, and the gap is not time shown.
  #forgetLastFrame = () => (this.#lastFrame = null);

  #advance(seconds, element) {
    const { length, pace } = this.info;
    const [number] = this.#wanted;
    const [chunk] = this.#wanted.map((wanted) => this.#chunk(wanted));
    const before = this.time;
    this.loading = !chunk;
    if (this.renderer.isLost) [this.waitReason, this.#shown] = [WEBGL_LOST, null];
    else if (!chunk) this.waitReason = this.#problem ?? "Loading…";
    else this.waitReason = this.playing && !isInView(element) ? OUT_OF_VIEW : null;
    if (this.waitReason) return;
    if (this.playing)
      this.time = Math.min(length, (number + 1) * this.#chunkSeconds, before + seconds * pace * this.speed);
    if (this.ended) this.playing = false;
    // A still picture is not drawn again.
    const state = [this.time, this.followed, this.firstPerson, this.renderer.size].join();
    if (state === this.#shown) return;
    this.#shown = state;
    this.#show(chunk, before);
  }

  #show(chunk, before) {
    this.#draw(chunk, this.time - before);
    for (const event of chunk.events) {
      if (event.t > before && event.t <= this.time)
        this.renderer.effect({ ...event, own: this.firstPerson && event.alias === this.followed });
    }
  }

  #draw(chunk, dt) {
    const { time } = this;
    const players = chunk.players(time);
    const subject = players.find((player) => player.alias === this.followed) ?? null;
    this.subject = subject;
    const isInside = this.firstPerson && subject;
    const [{ place, yaw }] = this.info.scenery.starts;
    const [x, y, z] = place;
    const anchor = subject ?? chunk.lastSeen(this.followed, time) ?? { x, y, z: z + 44, yaw, pitch: 0 };
    this.renderer.draw({
      time,
      camera: isInside
        ? { ...subject, z: subject.z + halfHeight(subject) - EYE_BELOW_TOP }
        : this.#follower.camera(anchor, dt),
      hands: isInside ? { ...subject, speed: Math.hypot(subject.vx, subject.vy) } : null,
      players: players.filter((player) => !isInside || player !== subject).map(this.decorate),
      lifts: this.info.scenery.lifts.map((lift, index) =>
        liftTop(lift, time - (this.info.liftCalls[index].findLast((called) => called <= time) ?? -Infinity)),
      ),
      projectiles: chunk.projectiles(time),
      items: chunk.items(time),
      dropped: chunk.dropped(time),
    });
  }

  /** The chunk that is playing, and the next if there is one. */
  get #wanted() {
    const { length } = this.info;
    const last = Math.max(0, Math.ceil(length / this.#chunkSeconds) - 1);
    const number = Math.min(last, Math.floor(this.time / this.#chunkSeconds));
    return number < last ? [number, number + 1] : [number];
  }

  #chunk(number) {
    // Scrubbing passes over many chunks, and only those where it rests are wanted.
    const underWay = [...this.#chunks.values()].filter((chunk) => !chunk).length;
    if (!this.#chunks.has(number) && underWay < 2) this.#load(number);
    const chunk = this.#chunks.get(number);
    // One that was loaded at the end of a growing round has more in it by now.
    if (chunk?.roundLength < Math.min(this.info.length, (number + 1) * this.#chunkSeconds + 1)) {
      chunk.roundLength = Infinity;
      this.#load(number);
    }
    return chunk;
  }

  async #load(number) {
    if (!this.#chunks.has(number)) this.#chunks.set(number, null);
    const roundLength = this.info.length;
    const onTrouble = (message) => (this.#problem = message);
    const isWanted = () => !this.#isDisposed && this.#wanted.includes(number);
    const data = await load(`${this.#path}/${number}`, { headers: this.#headers, isWanted, onTrouble }).catch(
      (error) => {
        onTrouble(error.message);
        return new Promise((resolve) => setTimeout(resolve, REFUSAL_MS));
      },
    );
    if (!data) return void this.#chunks.delete(number);
    this.#problem = null;
    this.#chunks.set(number, Object.assign(new Chunk(this.info, data), { roundLength }));
    const here = this.time / this.#chunkSeconds;
    const nearestFirst = [...this.#chunks.keys()].sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
    for (const far of nearestFirst.slice(CHUNKS_KEPT)) this.#chunks.delete(far);
  }
}
