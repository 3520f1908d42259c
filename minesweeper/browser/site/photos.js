// Decodes the screenshots that the player gives, since Python has no Pillow here.

const STRIP_PIXELS = 1e6; // a phone allows no canvas as large as a picture may be

const viewOf = (bytes) => new DataView(bytes.buffer);
const has = (bytes, mark, from) => bytes.some((_, at) => at >= from && mark.every((byte, i) => bytes[at + i] === byte));

/** Where a JPEG's own pixels begin. What comes before may hold a thumbnail, with an end of its own. */
function scanOf(bytes) {
  let at = 2;
  while (at + 4 < bytes.length && bytes[at + 1] !== 0xda) at += bytes[at + 1] === 0xff ? 1 : 2 + viewOf(bytes).getUint16(at + 2);
  return at;
}

// How each kind begins, and whether a file of it is whole. A browser may decode a cut one in part.
const KINDS = [
  [/^\x89PNG/, (bytes) => has(bytes, [0, 0, 0, 0, 0x49, 0x45, 0x4e, 0x44], 0)], // IEND
  [/^\xff\xd8\xff/, (bytes) => has(bytes, [0xff, 0xd9], scanOf(bytes))],
  [/^RIFF....WEBP/s, (bytes) => bytes.length >= 8 + viewOf(bytes).getUint32(4, true)],
  [/^GIF8[79]a/, (bytes) => has(bytes.subarray(-16), [0, 0x3b], 0)],
  [/^BM....\0{4}/s, (bytes) => bytes.length >= viewOf(bytes).getUint32(2, true)],
];

/** How many pixels a picture has, which its head tells without any decoding. */
async function pixelsIn(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror })).finally(() => URL.revokeObjectURL(image.src));
  return image.naturalWidth * image.naturalHeight;
}

/** The game's event for a file that is a whole picture. For any other, nothing: the game reads those. */
export async function pictureEvent(file, mostPixels) {
  try {
    const head = String.fromCharCode(...new Uint8Array(await file.slice(0, 16).arrayBuffer()));
    const [, isWhole] = KINDS.find(([start]) => start.test(head)) ?? [];
    if (!isWhole) return;
    if ((await pixelsIn(file)) > mostPixels) return ["too_large"];
    if (isWhole(new Uint8Array(await file.arrayBuffer()))) return ["picture", await createImageBitmap(file)];
  } catch {}
}

/** Write a decoded picture, over white, into an array of red, green and blue bytes, and free it. */
export function readPixels(bitmap, rgb) {
  const { width, height } = bitmap;
  const lines = Math.min(Math.ceil(STRIP_PIXELS / width), height);
  const pen = new OffscreenCanvas(width, lines).getContext("2d", { willReadFrequently: true });
  pen.fillStyle = "white";
  for (let top = 0, at = 0; top < height; top += lines) {
    pen.fillRect(0, 0, width, lines);
    pen.drawImage(bitmap, 0, -top);
    const { data } = pen.getImageData(0, 0, width, Math.min(lines, height - top));
    for (let i = 0; i < data.length; i++) (rgb[at++] = data[i++]), (rgb[at++] = data[i++]), (rgb[at++] = data[i++]);
  }
  bitmap.close();
}
