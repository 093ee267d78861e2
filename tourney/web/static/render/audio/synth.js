// Every sound, as layers of swept tones and filtered noise.

import { TURN } from "../vectors.js";

export const RATE = 22_050;

const WAVES = {
  sine: (phase) => Math.sin(phase * TURN),
  saw: (phase) => 2 * (phase % 1) - 1,
  square: (phase) => (phase % 1 < 0.5 ? 0.7 : -0.7),
};

// A layer sweeps from one pitch to another while it dies away.
// For noise, the pitch is that of a resonant low-pass filter.
const layer =
  (wave) =>
  (from, to, seconds, level, options = {}) => ({
    wave,
    from,
    to,
    seconds,
    level,
    delay: 0,
    attack: 0.003,
    warble: 0,
    ...options,
  });
const [sine, saw, square, noise] = ["sine", "saw", "square", "noise"].map(layer);
const notes = (pitches, gap, seconds, level) =>
  pitches.map((pitch, i) => sine(pitch, pitch, seconds, level, { delay: i * gap }));
const THUMP = [sine(170, 55, 0.22, 0.8), noise(1400, 300, 0.18, 0.5)];

export const SOUNDS = {
  "fire 1": [sine(220, 45, 0.3, 0.9), noise(2500, 200, 0.25, 0.5)],
  "fire 1 alt": [saw(110, 150, 0.35, 0.15, { warble: 30, attack: 0.05 })],
  "fire 2": [noise(5000, 700, 0.13, 0.6), sine(210, 70, 0.09, 0.5)],
  "fire 2 alt": THUMP,
  "fire 3": [sine(140, 520, 0.18, 0.6, { warble: 38 }), noise(500, 1800, 0.14, 0.3)],
  "fire 4": [saw(1900, 140, 0.42, 0.32), sine(950, 70, 0.45, 0.5), noise(6000, 1200, 0.14, 0.3)],
  "fire 4 alt": [sine(160, 430, 0.45, 0.6, { warble: 22 }), saw(80, 215, 0.35, 0.2)],
  "fire 5": [square(820, 190, 0.15, 0.28), saw(410, 110, 0.15, 0.2)],
  "fire 5 alt": [sine(520, 1150, 0.18, 0.42), sine(780, 1725, 0.18, 0.2)],
  "fire 10": [saw(600, 420, 0.16, 0.25)],
  "fire 6": [noise(4200, 900, 0.08, 0.5), square(130, 80, 0.06, 0.3)],
  "fire 6 alt": [noise(3400, 500, 0.16, 0.65), sine(160, 55, 0.13, 0.6)],
  "fire 7": [
    noise(4500, 250, 0.42, 0.9),
    sine(130, 38, 0.3, 0.9),
    noise(3500, 2500, 0.05, 0.25, { delay: 0.42 }),
    noise(2000, 1500, 0.06, 0.3, { delay: 0.55 }),
  ],
  "fire 7 alt": [...THUMP, noise(2400, 200, 0.35, 0.5)],
  "fire 8": [noise(600, 2800, 0.65, 0.55, { attack: 0.03 }), sine(120, 42, 0.3, 0.8)],
  "fire 9": [
    noise(7000, 1800, 0.2, 0.8),
    saw(95, 55, 0.5, 0.4, { warble: 60 }),
    sine(500, 1800, 0.8, 0.06, { delay: 0.5, attack: 0.3 }),
  ],
  explosion: [noise(2600, 70, 1.2, 1.2), sine(95, 26, 0.8, 1)],
  splat: [noise(1700, 250, 0.3, 0.6), sine(330, 70, 0.25, 0.5, { warble: 27 })],
  discharge: [saw(620, 50, 0.55, 0.35, { warble: 45 }), noise(4500, 200, 0.5, 0.55), sine(120, 35, 0.5, 0.7)],
  impact: [noise(4500, 1500, 0.06, 0.16)],
  hurt: [saw(190, 105, 0.16, 0.28), noise(1100, 350, 0.13, 0.45)],
  death: [saw(260, 40, 0.7, 0.3, { warble: 16 }), noise(3200, 150, 0.55, 0.6), sine(100, 35, 0.4, 0.7)],
  spawn: [sine(220, 1320, 0.6, 0.3, { attack: 0.15, warble: 18 }), noise(600, 5000, 0.5, 0.14, { attack: 0.2 })],
  step: [noise(1000, 300, 0.08, 0.28), sine(115, 65, 0.07, 0.24)],
  jump: [noise(450, 1300, 0.15, 0.24, { attack: 0.02 })],
  land: [noise(900, 150, 0.17, 0.5), sine(105, 45, 0.15, 0.55)],
  pad: [sine(100, 760, 0.5, 0.55), noise(400, 3600, 0.45, 0.3, { attack: 0.04 })],
  "pickup weapon": [
    noise(2400, 1500, 0.06, 0.45),
    noise(3800, 2000, 0.08, 0.45, { delay: 0.1 }),
    square(200, 150, 0.07, 0.18, { delay: 0.1 }),
  ],
  "pickup ammo": [noise(3200, 2000, 0.04, 0.35), square(420, 360, 0.05, 0.14, { delay: 0.05 })],
  "pickup health": notes([660, 880], 0.07, 0.25, 0.28),
  "pickup armour": notes([294, 440, 587], 0.06, 0.4, 0.28),
  "pickup adrenaline": [sine(800, 1500, 0.13, 0.25)],
  "pickup double_damage": [saw(55, 110, 1.1, 0.35, { warble: 8 }), ...notes([220, 262, 330, 440], 0.1, 0.7, 0.22)],
  "cue hit": [sine(1250, 1150, 0.07, 0.3)],
  "cue frag": notes([587, 880, 1175], 0.06, 0.3, 0.28),
  "cue tag": notes([1047, 1568], 0.08, 0.3, 0.3),
  "cue tick": notes([660], 0, 0.16, 0.35),
  "cue go": notes([660, 990, 1320], 0, 0.7, 0.2),
};

export function render(layers) {
  const samples = new Float32Array(
    Math.ceil(RATE * Math.max(...layers.map(({ delay, seconds }) => delay + seconds))) + 1,
  );
  for (const { wave, from, to, seconds, level, delay, attack, warble } of layers) {
    const first = Math.floor(delay * RATE);
    const count = Math.floor(seconds * RATE);
    const sweep = (to / from) ** (1 / count);
    let pitch = from;
    let phase = 0;
    let low = 0;
    let band = 0;
    for (let i = 0; i < count; i++, pitch *= sweep) {
      if (wave === "noise") {
        const rate = Math.min(1, (TURN * pitch) / RATE);
        band += rate * (Math.random() * 2 - 1 - low - 0.9 * band);
        low += rate * band;
      } else phase += (pitch * (warble ? 1 + 0.12 * Math.sin((TURN * warble * i) / RATE) : 1)) / RATE;
      const left = 1 - i / count;
      const envelope = Math.min(1, i / (attack * RATE)) * left * left * left;
      samples[first + i] += level * envelope * (wave === "noise" ? low * 1.6 : WAVES[wave](phase));
    }
  }
  return samples.map(Math.tanh);
}
