// Plays a trial's clip, or its two clips in turn, and measures how much of them has really been shown.

import { byId, setMessage } from "../dom.js";
import { load } from "../replay/api.js";
import { ReplayPlayer } from "../replay/player.js";

/** A player that knows how far it has played since the last frame, which a seek adds nothing to. */
class MeasuredPlayer extends ReplayPlayer {
  #before = 0;

  seek(time) {
    super.seek(time);
    this.#before = this.time;
  }

  takePlayedSeconds() {
    const played = (this.time - this.#before) / this.info.pace;
    this.#before = this.time;
    return played;
  }
}

/** What is remembered of a trial. `reached` has the furthest time in each clip, and `ended` counts those seen whole. */
export const unwatched = () => ({ reached: [0, 0], ended: 0, seconds: 0, frames: 0, endedAt: null });

export class Viewing {
  player = null;
  side = 0;
  #request = 0;
  #options;

  /** `paths` has one for each clip. `watch` is from `unwatched`, and is kept up to date. */
  constructor(paths, watch, options) {
    [this.paths, this.watch, this.#options] = [paths, watch, options];
  }

  get isComplete() {
    return this.watch.ended >= this.paths.length;
  }

  /** What a vote reports of the viewing. */
  get measures() {
    const { seconds, frames, endedAt } = this.watch;
    const responseSeconds = Math.max(0, Date.now() - (endedAt ?? Date.now())) / 1000;
    return { responseSeconds, watchedSeconds: seconds, frameRate: seconds && frames / seconds };
  }

  /** Goes on from where the viewer had got to. */
  resume() {
    const side = Math.min(this.watch.ended, this.paths.length - 1);
    this.play(side, this.watch.reached[side]);
  }

  play(side, from = 0) {
    this.#play(side, from).catch(this.#options.onFailure);
  }

  stop() {
    this.#request++;
    this.player?.dispose();
    this.player = null;
  }

  async #play(side, from) {
    const { headers, onChange } = this.#options;
    this.stop();
    const [request, path] = [this.#request, this.paths[side]];
    const onTrouble = (message) => setMessage(byId("notice"), message);
    this.side = side;
    onChange();
    onTrouble("Loading…");
    const info = await load(path, { headers, isWanted: () => request === this.#request, onTrouble });
    if (!info) return;
    this.player = new MeasuredPlayer(byId("picture"), info, path, headers);
    this.player.decorate = (player) => (player.alias === 0 ? { ...player, label: "▼" } : player);
    this.player.seek(from);
    this.player.playing = true;
    this.player.onFrame = () => this.#measure();
  }

  #measure() {
    const { player, side, watch } = this;
    const played = player.takePlayedSeconds();
    if (played > 0) [watch.seconds, watch.frames] = [watch.seconds + played, watch.frames + 1];
    watch.reached[side] = Math.max(watch.reached[side], player.time);
    this.#options.onFrame();
    if (!player.ended || watch.ended !== side) return;
    watch.ended++;
    if (this.isComplete) watch.endedAt = Date.now();
    else this.resume();
    this.#options.onChange();
  }
}
