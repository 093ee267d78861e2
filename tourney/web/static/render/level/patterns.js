// Tiling textures, 256 units square. Red is brightness, green is where the paint goes, and blue is cloudy noise.

import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "../../vendor/three.module.min.js";
import { lerp, seededRandom } from "../vectors.js";

export const TILE = 256;
const PIXELS = 512;

function repeat(count, step, draw) {
  for (let i = 0; i < count; i++) draw(i * step, i);
}

function courses({ slab, random }, wide, tall, gap) {
  repeat(TILE / tall, tall, (y, row) =>
    repeat(TILE / wide, wide, (x) =>
      slab(x + ((row % 2) * wide) / 2, y, wide, tall, 0.82 + random() * 0.3, random() ** 2, gap),
    ),
  );
}

const PATTERNS = {
  bricks: (pen) => courses(pen, 32, 16, 0.8),
  ashlar: (pen) => courses(pen, 256 / 3, 256 / 6, 1),
  panels({ slab, fill, bolts, random }) {
    repeat(2, 128, (x, column) => {
      slab(x, 0, 128, 80, 0.86);
      slab(x, 80, 128, 24, 1, 1);
      slab(x, 104, 128, 152, 0.98 + random() * 0.08);
      bolts(x, 0, 128, 80);
      bolts(x, 104, 128, 152);
      if (column) slab(x + 22, 128, 84, 104, 0.9, 0.12);
      else
        repeat(6, 6, (y) => {
          fill(x + 28, 26 + y, 72, 3, 0.3);
          fill(x + 28, 25 + y, 72, 1, 1.2);
        });
    });
  },
  concrete({ slab, fill, random }) {
    repeat(2, 128, (y) =>
      repeat(2, 128, (x) => {
        slab(x, y, 128, 128, 0.9 + random() * 0.14, 0, 0.6);
        for (const dx of [22, 102]) for (const dy of [24, 100]) fill(x + dx, y + dy, 4, 4, 0.45);
      }),
    );
    fill(0, 52, 256, 26, 0.95, 1);
    fill(0, 82, 256, 4, 0.95, 1);
  },
  corrugated({ fill, slab, bolts }) {
    repeat(16, 16, (x) =>
      [[0, 7, 1], [7, 2, 0.6], [9, 5, 0.82], [14, 2, 1.2]].forEach(([dx, wide, shade]) => {
        fill(x + dx, 0, wide, 256, shade);
        fill(x + dx, 60, wide, 14, shade, 0.8);
      }),
    );
    repeat(2, 128, (x) => {
      slab(x, 244, 128, 12, 0.75);
      bolts(x, 244, 128, 12);
    });
  },
  ribs({ fill, slab }) {
    repeat(16, 16, (x) => {
      fill(x, 0, 16, 256, 1);
      fill(x + 11, 0, 3, 256, 0.72);
      fill(x + 14, 0, 1, 256, 1.2);
    });
    slab(-4, 60, 264, 18, 1, 1);
    slab(-4, 188, 264, 18, 1, 1);
  },
  plates({ slab, fill, bolts, random }) {
    repeat(2, 128, (y, row) =>
      repeat(2, 128, (x, column) => {
        const shade = 0.92 + random() * 0.14;
        const isStudded = (row + column) % 2;
        slab(x, y, 128, 128, shade);
        bolts(x, y, 128, 128);
        slab(x + 14, y + 14, 100, 100, shade, isStudded ? 0.6 : 0.1, 0.4);
        if (isStudded)
          repeat(11, 8, (dy, i) =>
            repeat(11, 8, (dx, j) => fill(x + 22 + dx, y + 22 + dy, ...((i + j) % 2 ? [5, 1.5] : [1.5, 5]), 1.25, 0.5)),
          );
      }),
    );
  },
  tiles({ slab, random }) {
    repeat(4, 64, (y, row) =>
      repeat(4, 64, (x, column) => slab(x, y, 64, 64, 0.9 + random() * 0.16, ((row + column) % 2) * 0.55, 0.7)),
    );
    repeat(2, 128, (y) => repeat(2, 128, (x) => slab(x + 54, y + 54, 20, 20, 0.9, 1, 0.7)));
  },
  slabs: (pen) => courses(pen, 128, 128, 0.9),
  grating({ slab, fill, bolts }) {
    repeat(2, 128, (y) =>
      repeat(2, 128, (x) => {
        slab(x, y, 128, 128, 1);
        bolts(x, y, 128, 128);
        repeat(13, 8, (dy) => repeat(6, 17.5, (dx) => fill(x + 13 + dx, y + 14 + dy, 14, 4.5, 0.55, 1)));
      }),
    );
  },
  treads({ slab, fill }) {
    repeat(8, 32, (y, row) => {
      slab(-4, y, 264, 32, 0.95);
      repeat(3, 6, (dy) => fill(0, y + 6 + dy, 256, 2, 0.68));
      if (row % 2) repeat(4, 64, (x) => fill(x + 12, y + 24, 40, 5, 1, 1));
    });
  },
  coffers({ slab, bolts }) {
    repeat(2, 128, (y) =>
      repeat(2, 128, (x) => {
        slab(x, y, 128, 128, 1);
        bolts(x, y, 128, 128);
        slab(x + 16, y + 16, 96, 96, 0.9, 1, 2.5);
        slab(x + 44, y + 44, 40, 40, 0.95, 0.5);
      }),
    );
  },
};

function penFor(context, random) {
  const fill = (x, y, wide, tall, shade, paint = 0) => {
    context.fillStyle = `rgb(${shade * 180},${paint * 255},0)`;
    context.fillRect(x, y, wide, tall);
    if (x + wide > TILE && x > 0) context.fillRect(x - TILE, y, wide, tall);
  };
  const slab = (x, y, wide, tall, shade, paint = 0, gap = 1) => {
    fill(x, y, wide, tall, 0.42, paint);
    fill(x + gap, y + gap, wide - 2 * gap, tall - 2 * gap, shade * 0.78, paint);
    fill(x + gap, y + gap + 1, wide - 2 * gap - 1, tall - 2 * gap - 1, shade * 1.2, paint);
    fill(x + gap + 1, y + gap + 1, wide - 2 * gap - 2, tall - 2 * gap - 2, shade, paint);
  };
  const bolts = (x, y, wide, tall) => {
    for (const dx of [6, wide - 9])
      for (const dy of [5, tall - 8]) {
        fill(x + dx, y + dy - 0.5, 3.5, 3.5, 0.5);
        fill(x + dx, y + dy + 0.5, 2.5, 2.5, 1.3);
      }
  };
  return { fill, slab, bolts, random };
}

let clouds;

/** Noise from 0 to 1 that tiles, with detail at every size. */
function noise() {
  if (clouds) return clouds;
  const random = seededRandom("noise");
  const sum = new Float32Array(PIXELS * PIXELS);
  clouds = sum;
  for (const [cells, weight] of [[4, 0.4], [8, 0.26], [16, 0.16], [32, 0.11], [128, 0.07]]) {
    const lattice = Float32Array.from({ length: cells * cells }, random);
    const size = PIXELS / cells;
    const blend = Float32Array.from({ length: size }, (_, i) => (i / size) ** 2 * (3 - (2 * i) / size));
    for (let y = 0; y < PIXELS; y++) {
      const row = Math.floor(y / size) * cells;
      const next = (row + cells) % (cells * cells);
      const at = (column) =>
        lerp(lattice[row + (column % cells)], lattice[next + (column % cells)], blend[y % size]) * weight;
      for (let column = 0; column < cells; column++) {
        const left = at(column);
        const rise = at(column + 1) - left;
        const start = y * PIXELS + column * size;
        for (let x = 0; x < size; x++) sum[start + x] += left + rise * blend[x];
      }
    }
  }
  return sum;
}

const painted = {};

function pixelsOf(name) {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const random = seededRandom(name);
  const cloudy = noise();
  context.scale(PIXELS / TILE, PIXELS / TILE);
  PATTERNS[name](penFor(context, random));
  const { data } = context.getImageData(0, 0, PIXELS, PIXELS);
  for (let i = 0; i < cloudy.length; i++) {
    data[i * 4] *= 0.78 + 0.36 * cloudy[i] + 0.08 * random();
    data[i * 4 + 2] = 255 * cloudy[i];
  }
  return new Uint8Array(data.buffer);
}

export function patternTexture(name, anisotropy) {
  painted[name] ??= pixelsOf(name);
  return Object.assign(new DataTexture(painted[name], PIXELS, PIXELS), {
    wrapS: RepeatWrapping, wrapT: RepeatWrapping, magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true, anisotropy, needsUpdate: true,
  });
}
