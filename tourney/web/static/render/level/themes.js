// A map's palette. Surfaces are [pattern, colour, colour of its paint].

import { hsl, seededRandom } from "../vectors.js";

const BASE = {
  wall: ["panels", 0x8a94a3, 0x4a5668], floor: ["plates", 0x6f757e, 0x4c525c], ramp: ["treads", 0x7b8088, 0xd9a92e],
  deck: ["grating", 0x8d949c, 0x5a626c], pillar: ["ribs", 0x9aa0a8, 0x59616d],
  crate: ["corrugated", 0xa8623a, 0xd8cdb8], ceiling: ["coffers", 0x6b717c, 0x484e58],
  girder: ["coffers", 0x626a76, 0x444a54], frame: 0xaab0b8, skirting: 0x33373f, nosing: 0xe8dcb4, neon: 0x49c8ff,
  lamp: 0xffe2b8, highLamp: 0x9ccaff, roofLamp: 0xe6f0ff, ambient: 0x929cb4, bounce: 0x7c7670, fog: 0x2c384c,
  zenith: 0x1c3a78, horizon: 0x9ab8dc, cloud: 0xf2f0ee, stars: 0, sun: 0xfff0d8, sunPower: 1.6,
  sunWay: [0.5, 0.35, 0.8],
};

const SHIPPED = {
  "DM-Kiln": {
    wall: ["bricks", 0xa06a50, 0x6e4638], floor: ["plates", 0x6c6866, 0x504a48], pillar: ["ribs", 0x77706c, 0xa0602c],
    ceiling: ["bricks", 0x74584c, 0x54403a], crate: ["bricks", 0xc29a6a, 0x9a7048], frame: 0x8c8480, skirting: 0x2e2a2a,
    neon: 0xff7a1e, lamp: 0xffc080, highLamp: 0xff9448, roofLamp: 0xb8d4ff, ambient: 0x8c90a8, bounce: 0x94705c,
    fog: 0x48281c,
  },
  "DM-Cloister": {
    wall: ["ashlar", 0xa8a498, 0x86847e], floor: ["tiles", 0x9a968c, 0x565c68], pillar: ["ribs", 0xbcb6a6, 0x8c8678],
    ceiling: ["ashlar", 0x807e7c, 0x68686c], ramp: ["ashlar", 0x948e82, 0x7a766e], deck: ["tiles", 0xa09682, 0x74584a],
    crate: ["ashlar", 0xa09478, 0x80765e], frame: 0xcac2ae, skirting: 0x4a4a52, neon: 0xffc65c, lamp: 0xffc27c,
    highLamp: 0x8ca0ff, roofLamp: 0xffd8a4, ambient: 0x8c98c4, bounce: 0x80788c, fog: 0x222848, zenith: 0x0a1034,
    horizon: 0x40508e, cloud: 0x6c78b0, stars: 1, sun: 0xb4c8ff, sunPower: 1.1,
  },
  "DM-Spillway": {
    wall: ["concrete", 0xaaaca8, 0x3f8078], floor: ["slabs", 0x909290, 0x727874],
    pillar: ["concrete", 0xb0b4ac, 0xd0a030], ceiling: ["coffers", 0x7c8682, 0x5a6662], nosing: 0xf0c840,
    neon: 0x3cf0d0, lamp: 0xd4ffe8, highLamp: 0xb8ece4, ambient: 0xa8b4c4, bounce: 0x848c8c, fog: 0x6c8490,
    sunPower: 2.4, zenith: 0x3c78b4, horizon: 0xc4dce0, sunWay: [0.35, -0.55, 0.75],
  },
  "DM-Trefoil": {
    wall: ["panels", 0xaaaec0, 0x5c4c9c], floor: ["tiles", 0x74788c, 0x50526a], ramp: ["treads", 0x7c8094, 0xc8b8ff],
    frame: 0xd0d4e4, nosing: 0xe4e0ff, neon: 0xd05cff, lamp: 0xc4e4ff, highLamp: 0xe09cff, ambient: 0x908cb8,
    bounce: 0x786c90, fog: 0x342858, zenith: 0x140c3c, horizon: 0xb8508c, cloud: 0xe48cb4, stars: 1, sun: 0xffc8e0,
    sunPower: 1.1,
  },
  "DM-Freight": {
    wall: ["corrugated", 0x788ca0, 0x9aa8b4], floor: ["slabs", 0x8a8884, 0x6c6a68],
    pillar: ["ribs", 0xd0a030, 0x3a3a3c], crate: ["corrugated", 0xb45434, 0xe0d4bc],
    girder: ["coffers", 0xc0922c, 0x8c6a20], nosing: 0xf4c430, neon: 0xffb43c, lamp: 0xffd8a0, highLamp: 0xd8e8ff,
    fog: 0x54484c, zenith: 0x30407c, horizon: 0xf09858, cloud: 0xffc498, sun: 0xffc48c, sunWay: [-0.6, 0.4, 0.62],
  },
  "DM-Ziggurat": {
    wall: ["ashlar", 0xc8a874, 0xa88454], floor: ["slabs", 0xbca47c, 0x9c8460], ramp: ["ashlar", 0xb09468, 0x987c54],
    deck: ["tiles", 0xc4ac7c, 0x2c7c84], pillar: ["ribs", 0xd0b484, 0x2c7c84], ceiling: ["coffers", 0x9c8460, 0x786244],
    girder: ["coffers", 0xa88c60, 0x2c7c84], frame: 0xdcc698, skirting: 0x5c4830, nosing: 0xf4e6c0, neon: 0x30e0d8,
    lamp: 0xffb468, highLamp: 0xffd8a0, roofLamp: 0x8cf0e4, ambient: 0x8c98b8, bounce: 0x907c64, fog: 0x8c7c68,
    zenith: 0x2460b8, horizon: 0xe4d4b4, sunPower: 1.7, sunWay: [0.6, 0.4, 0.68],
  },
  "DM-Hollow": {
    wall: ["panels", 0xb0bcc8, 0x2c6498], floor: ["plates", 0x6c7886, 0x505c6c], frame: 0xd4dce4, nosing: 0xff9c3c,
    lamp: 0xbce0ff, highLamp: 0x7cb8ff, fog: 0x38506c, zenith: 0x2c5ca4, horizon: 0xc8e0f4, sunWay: [0.3, 0.2, 0.9],
  },
  "DM-Warren": {
    wall: ["concrete", 0x9c9c90, 0x9c5430], floor: ["plates", 0x80807a, 0x62625a],
    ceiling: ["coffers", 0x6c6c5c, 0x4c4c40], crate: ["corrugated", 0x5c7c44, 0xd8d4b0], frame: 0xa4a48c,
    neon: 0xa4f03c, lamp: 0xffe09c, highLamp: 0xc4f08c, roofLamp: 0xd8f4ff, ambient: 0x9cacb4, bounce: 0x888878,
    fog: 0x28341f, zenith: 0x1c4c54, horizon: 0xb4cc8c,
  },
};

/** Any other map gets patterns and hues from its name. */
function drawnFrom(name) {
  const random = seededRandom(name);
  const hue = random();
  const pick = (...options) => options[Math.floor(random() * options.length)];
  const hex = (turn, saturation, lightness) =>
    hsl((hue + turn) % 1, saturation, lightness).reduce((sum, part) => sum * 256 + Math.round(part * 255), 0);
  return {
    wall: [pick("panels", "concrete", "ashlar", "bricks"), hex(0, 0.14, 0.62), hex(0, 0.28, 0.4)],
    floor: [pick("plates", "tiles", "slabs"), hex(0.5, 0.06, 0.48), hex(0.5, 0.1, 0.35)],
    neon: hex(0.5, 1, 0.6), highLamp: hex(0.5, 1, 0.82), fog: hex(0, 0.3, 0.22), horizon: hex(0.1, 0.5, 0.72),
  };
}

export const themeOf = (name) => ({ ...BASE, ...(Object.hasOwn(SHIPPED, name) ? SHIPPED[name] : drawnFrom(name)) });
