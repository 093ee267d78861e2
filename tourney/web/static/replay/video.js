// The page that `tourney video` takes its frames from. tourney/web/video/browser.py calls `video`, a frame at a time.

import { byId, clock, setText } from "../dom.js";
import { recordInto } from "../render/audio/sound.js";
import { ask } from "./api.js";
import { ReplayPlayer } from "./player.js";

/** A replay that moves on only when it is told to, and records its sound in step. */
class Video {
  #player;
  #words;
  #audio;
  #rendering = null;
  #recorded;

  async open({ start, firstPerson, seconds, sampleRate, ...words }) {
    this.#words = words;
    this.#audio = new OfflineAudioContext(2, Math.round(seconds * sampleRate), sampleRate);
    recordInto(this.#audio);
    this.#player = new ReplayPlayer(byId("picture"), await ask("/scene"), "/scene");
    this.#player.stopClock();
    this.#player.seek(start);
    this.#player.firstPerson = firstPerson;
    this.#player.decorate = (player) => ({ ...player, label: words.names[player.alias] });
    byId("rehearsal").hidden = !words.rehearsal;
    byId("title").hidden = byId("caption").hidden = !words.title;
  }

  /** `time` is the replay's, and `seconds` the video's. */
  async show(time, followed, seconds) {
    const player = this.#player;
    const { names, kinds, title } = this.#words;
    const reached = this.#audio.suspend(seconds);
    this.#runAudio();
    await reached;
    if (followed !== player.followed) player.follow(followed);
    await player.stepTo(time);
    const { subject } = player;
    byId("crosshair").hidden = !(player.firstPerson && subject);
    setText(byId("title"), `${title} · ${clock(time / player.info.pace)}`);
    setText(byId("subject"), names[followed] ?? "");
    setText(byId("vitals"), `${kinds[followed]} · ${subject ? `health ${subject.health}` : "dead"}`);
  }

  /** Gives the number of seconds, with any part of one. */
  async finishSound() {
    this.#runAudio();
    this.#recorded = await this.#rendering;
    return Math.ceil(this.#recorded.length / this.#recorded.sampleRate);
  }

  /** That second, as base 64 of 16-bit samples for the left and right in turn. */
  sound(second) {
    const { sampleRate } = this.#recorded;
    const sides = [0, 1].map((side) =>
      this.#recorded.getChannelData(side).subarray(second * sampleRate, (second + 1) * sampleRate),
    );
    const sample = (_, index) => 32_767 * Math.max(-1, Math.min(1, sides[index % 2][index >> 1]));
    const bytes = new Uint8Array(Int16Array.from({ length: 2 * sides[0].length }, sample).buffer);
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }

  #runAudio() {
    if (this.#rendering) this.#audio.resume();
    else this.#rendering = this.#audio.startRendering();
  }
}

globalThis.video = new Video();
