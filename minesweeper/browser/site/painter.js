// Draws the stamps that `browser/painting.py` describes, on a canvas.

import { cssFont } from "./fonts.js";
import { picture } from "./pictures.js";

const KEPT_PIXELS = 16e6; // of images that have been made, which is about five backdrops
const BLENDS = { COVER: "source-over", MULTIPLY: "multiply", ADD: "lighter" };

export const css = ([r, g, b, a]) => `rgb(${r} ${g} ${b} / ${a / 255})`;

const bytesOf = (text) => {
  const letters = atob(text);
  const bytes = new Uint8ClampedArray(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
};

/** Draw each stamp within its own clip. */
export function drawStamps(pen, stamps) {
  for (const [kind, clip, ...facts] of stamps) {
    pen.save();
    pen.beginPath();
    pen.rect(...clip);
    pen.clip();
    STAMPS[kind](pen, clip, ...facts);
    pen.restore();
  }
}

const STAMPS = {
  fill(pen, clip, colour, blend) {
    Object.assign(pen, { fillStyle: css(colour), globalCompositeOperation: BLENDS[blend] });
    pen.fillRect(...clip);
  },
  text(pen, clip, start, text, size, weight, colour) {
    Object.assign(pen, { font: cssFont(size, weight), fillStyle: css(colour) });
    pen.fillText(text, ...start);
  },
  images(pen, clip, places) {
    for (const [image, corners] of places) {
      const [kind, size, ...facts] = image;
      const make = () => made(size, (own) => PIXELS[kind](own, size, ...facts), kind);
      const pixels = kind in SHAPES ? null : kept(JSON.stringify(image), size, make);
      for (const corner of corners) {
        pen.setTransform(1, 0, 0, 1, ...corner);
        pixels ? pen.drawImage(pixels, 0, 0) : SHAPES[kind](pen, size, ...facts);
      }
    }
  },
  cells(pen, [x, y, width, height], corner, side, tileSet, columns, tiles) {
    const pixels = gather(tileSet, side, columns, bytesOf(tiles));
    pen.putImageData(pixels, ...corner, x - corner[0], y - corner[1], width, height);
  },
};

// Images that are quick to draw each time.
const SHAPES = {
  RoundedBox(pen, [width, height], radius, fill, line, stroke) {
    const box = (inset) => {
      const [across, down] = [width - 2 * inset, height - 2 * inset];
      pen.beginPath();
      pen.roundRect(inset, inset, across, down, Math.max(radius - inset, 0));
    };
    Object.assign(pen, { fillStyle: css(fill), strokeStyle: css(line), lineWidth: stroke });
    if (fill[3]) box(0), pen.fill();
    if (line[3]) box(stroke / 2), pen.stroke();
  },
  Line(pen, size, points, colour, lineWidth) {
    Object.assign(pen, { strokeStyle: css(colour), lineWidth, lineJoin: "round" });
    trace(pen, points);
    pen.stroke();
  },
  Polygon(pen, size, points, colour) {
    pen.fillStyle = css(colour);
    trace(pen, points);
    pen.fill();
  },
};

function trace(pen, points) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
}

// Images that are made once, each on a canvas of its own, and kept.
const PIXELS = {
  Icon(pen, size, file, colour) {
    stretch(pen, file, size);
    Object.assign(pen, { fillStyle: css(colour), globalCompositeOperation: "source-in" });
    pen.fillRect(0, 0, ...size);
  },
  Sprite(pen, size, file, grey, opacity) {
    pen.globalAlpha = opacity / 255;
    stretch(pen, file, size);
    toGreys(pen, grey);
  },
  Backdrop(pen, size, file, grey, crop, colour) {
    STAMPS.fill(pen, [0, 0, ...size], colour, "COVER");
    stretch(pen, file, size, crop);
    toGreys(pen, grey);
  },
  Photo(pen, size, id, crop) {
    pen.drawImage(bitmaps.get(id), ...crop, 0, 0, ...size);
  },
  Pixels(pen, size, pixels) {
    pen.putImageData(new ImageData(bytesOf(pixels), ...size), 0, 0);
  },
  Map(pen, size, tileSet, columns, tiles) {
    const pixels = gather(tileSet, 1, columns, bytesOf(tiles));
    const small = made([columns, pixels.height], (own) => own.putImageData(pixels, 0, 0));
    pen.imageSmoothingEnabled = false;
    pen.drawImage(small, 0, 0, ...size);
  },
  Collage(pen, size, stamps) {
    drawStamps(pen, stamps);
  },
};

/** The pixels of a block of tiles, copied line by line, which is quick at any size of cell. */
function gather(tileSet, side, columns, tiles) {
  const pixels = new ImageData(columns * side, (tiles.length / columns) * side);
  const target = new Uint32Array(pixels.data.buffer);
  const key = JSON.stringify([tileSet, side]);
  const sources = [];
  tiles.forEach((tile, index) => {
    const make = () => tilePixels(tileSet, tile, side);
    const source = (sources[tile] ??= kept(key + tile, [side, side], make));
    let at = (Math.floor(index / columns) * pixels.width + (index % columns)) * side;
    for (let from = 0; from < source.length; at += pixels.width - side) {
      for (const end = from + side; from < end; ) target[at++] = source[from++];
    }
  });
  return pixels;
}

function tilePixels([layers, colour, grey], tile, side) {
  const draw = (pen) => {
    STAMPS.fill(pen, [0, 0, side, side], colour, "COVER");
    for (const file of layers[tile]) stretch(pen, file, [side, side]);
    toGreys(pen, grey);
  };
  const pen = made([side, side], draw).getContext("2d");
  return new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer);
}

function stretch(pen, file, size, crop = []) {
  picture(file) ? pen.drawImage(picture(file), ...crop, 0, 0, ...size) : missing++;
}

/** Turn a canvas to greys: "even" ones, or each as bright as its "brightest" colour. */
function toGreys(pen, how) {
  if (!how) return;
  const pixels = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  for (let data = pixels.data, i = 0; i < data.length; i += 4) {
    const r = data[i], g = data[i + 1], b = data[i + 2];
    const level = how === "even" ? 0.299 * r + 0.587 * g + 0.114 * b : Math.max(r, g, b);
    data[i] = data[i + 1] = data[i + 2] = level;
  }
  pen.putImageData(pixels, 0, 0);
}

/** A new canvas with a drawing. Only a backdrop is large enough to be worth the graphics card. */
function made([width, height], draw, kind) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: kind !== "Backdrop" });
  pen.imageSmoothingQuality = "high";
  draw(pen);
  return canvas;
}

const cache = new Map(); // with the least recently used first
let cachedPixels = 0;
let missing = 0; // how often a picture has been left out, as it had not come

/** What `make` returns, kept by `key` if it lacks no picture. */
function kept(key, [width, height], make) {
  const before = missing;
  const entry = cache.get(key) ?? { value: make(), pixels: width * height + key.length };
  if (cache.delete(key)) cachedPixels -= entry.pixels;
  if (missing === before) cache.set(key, entry), (cachedPixels += entry.pixels);
  for (const [oldest, { pixels }] of cache) {
    if (cachedPixels <= KEPT_PIXELS || oldest === key) break;
    cache.delete(oldest);
    cachedPixels -= pixels;
  }
  return entry.value;
}

const bitmaps = new Map(); // the screenshots that the game holds, by their ids

export async function keepBitmap({ id, size }, rgb) {
  const pixels = new ImageData(...size);
  const words = new Uint32Array(pixels.data.buffer);
  for (let i = 0, at = 0; i < words.length; i++) words[i] = rgb[at++] | (rgb[at++] << 8) | (rgb[at++] << 16) | (255 << 24);
  bitmaps.set(id, await createImageBitmap(pixels));
}

/** Free a screenshot and all that was made of it, since its id may be used again. */
export function dropBitmap({ id }) {
  bitmaps.get(id)?.close();
  bitmaps.delete(id);
  forgetImages();
}

/** Forget every image, since a browser that is short of memory may have blanked them. */
export function forgetImages() {
  cache.clear();
  cachedPixels = 0;
}
