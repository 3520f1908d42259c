// Downloads the sprites and backdrops, each when it is first wanted.

const PATIENCE = 250; // milliseconds that a frame waits for a picture, before it goes on without

const loaded = new Map();
const awaited = new Map();
const failed = new Set();
export const pictureEvents = { onlate() {}, onfailure() {} };

/** The picture at this address, or undefined if it has not come yet. */
export const picture = (file) => loaded.get(file);

/** Begin to load any of these that are new. Resolves once a frame need wait no longer. */
export function want(files) {
  for (const file of files) if (!awaited.has(file)) awaited.set(file, load(file));
  return Promise.all(files.map((file) => awaited.get(file)));
}

/** Resolves once all of these have come, however long that takes. */
export async function arrival(files) {
  while (!files.every(picture)) await want(files).then(() => new Promise((later) => setTimeout(later, 50)));
}

export const hasFailures = () => failed.size > 0;

export function retryPictures() {
  for (const file of failed) awaited.delete(file);
  failed.clear();
  pictureEvents.onlate();
}

function load(file) {
  return new Promise((resolve) => {
    let late = false;
    setTimeout(() => resolve((late = true)), PATIENCE);
    const image = Object.assign(new Image(), { src: file });
    image.onload = async () => {
      await image.decode().catch(() => {}); // which only spares the frame the decoding
      loaded.set(file, image);
      late ? pictureEvents.onlate() : resolve();
    };
    image.onerror = () => {
      failed.add(file);
      pictureEvents.onfailure();
    };
  });
}
