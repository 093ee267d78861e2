// Plays the sounds where they happen: quieter with distance, and muffled by walls.

import { BIO, SHOCK } from "../players/weapons.js";
import { along, distance, UP } from "../vectors.js";
import { RATE, render, SOUNDS } from "./synth.js";

const MOST_VOICES = 24;
const CARRIES = { step: 900, jump: 900, land: 1100, pickup: 1400, hurt: 1600 }; // any other: 4,000
const GESTURES = ["pointerdown", "keydown"];

let buffers; // by name, shared by every renderer of the page
let recording = null;

/** From now on, new renderers play into this OfflineAudioContext, at whatever time it has been stopped at. */
export function recordInto(context) {
  recording = context;
}

function bufferOf(samples) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

function nameOf({ kind, weapon, alt, radius, category, name }) {
  if (kind === "fire") return alt && SOUNDS[`fire ${weapon} alt`] ? `fire ${weapon} alt` : `fire ${weapon}`;
  if (kind === "burst")
    return !radius ? "impact" : weapon === BIO ? "splat" : weapon === SHOCK ? "discharge" : "explosion";
  if (kind === "pickup") return SOUNDS[`pickup ${category}`] ? `pickup ${category}` : "pickup ammo";
  return kind === "cue" ? `cue ${name}` : kind;
}

/** A Web Audio context that turns the renderer's events into sounds. */
export class Sound {
  #context = null;
  #master;
  #volume = 0.6;
  #voices = 0;
  #startedAt = new Map();

  constructor() {
    for (const gesture of GESTURES) addEventListener(gesture, this.#wake, true);
    if (recording || navigator.userActivation?.hasBeenActive) this.#wake();
  }

  // Browsers allow sound only after a click or a key.
  #wake = () => {
    if (!this.#context) {
      const context = recording ?? new AudioContext();
      this.#context = context;
      this.#master = new GainNode(context, { gain: this.#volume });
      this.#master
        .connect(new DynamicsCompressorNode(context, { threshold: -14, ratio: 8 }))
        .connect(context.destination);
      buffers ??= new Map(Object.entries(SOUNDS).map(([name, layers]) => [name, bufferOf(render(layers))]));
    }
    if (!recording) this.#context.resume().catch(() => {});
  };

  setVolume(volume) {
    this.#volume = volume;
    if (this.#master) this.#master.gain.value = volume;
  }

  play(event, { view, solids }) {
    const context = this.#context;
    const name = nameOf(event);
    const buffer = buffers?.get(name);
    const isPlaced = event.at && (!event.own || event.kind === "burst");
    const isOn = recording || context?.state === "running";
    if (!buffer || !isOn || !this.#volume || (isPlaced && this.#voices >= MOST_VOICES)) return;
    const near = isPlaced ? 1 - distance(event.at, view.eye) / (CARRIES[event.kind] ?? 4000) : 1;
    // Nine flak chunks landing at once are one sound.
    const key = `${name} ${isPlaced}`;
    if (!(near > 0) || context.currentTime - (this.#startedAt.get(key) ?? -1) < 0.02) return;
    this.#startedAt.set(key, context.currentTime);
    const source = new AudioBufferSourceNode(context, {
      buffer,
      playbackRate: event.kind === "cue" ? 1 : 0.95 + Math.random() * 0.1,
    });
    let last = source.connect(new GainNode(context, { gain: isPlaced ? near * near : 0.7 }));
    if (isPlaced) {
      const [ahead, aside, above] = view.relative(event.at);
      const isWalled = solids.trace(view.eye, along(event.at, UP, 10)) < 0.95;
      const place = { positionX: aside, positionY: above, positionZ: -ahead };
      last = last.connect(new BiquadFilterNode(context, { frequency: isWalled ? 900 : 2500 + 8000 * near }));
      last = last.connect(new PannerNode(context, { panningModel: "HRTF", rolloffFactor: 0, ...place }));
    }
    last.connect(this.#master);
    this.#voices++;
    source.onended = () => {
      this.#voices--;
      last.disconnect();
    };
    source.start();
  }

  dispose() {
    for (const gesture of GESTURES) removeEventListener(gesture, this.#wake, true);
    this.#context?.close();
  }
}
