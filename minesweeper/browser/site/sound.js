// Plays the sounds. A browser allows none before the first touch or key.

const LINGER = 5000; // milliseconds of silence, after which the device may rest

let audio, resting;
const sounds = new Map();

function wake() {
  audio ??= new AudioContext();
  audio.resume();
  clearTimeout(resting);
  resting = setTimeout(() => audio.suspend(), LINGER);
}

function load(file) {
  const decode = async () => audio.decodeAudioData(await (await fetch(file)).arrayBuffer());
  // One that fails is silent, and is tried again the next time.
  if (!sounds.has(file)) sounds.set(file, decode().catch(() => void sounds.delete(file)));
  return sounds.get(file);
}

// Safari wakes the device only within the touch itself.
for (const type of ["pointerup", "keydown"]) addEventListener(type, () => audio && wake());

export function prepareSounds({ files }) {
  wake();
  files.forEach(load);
}

export async function play({ file }) {
  wake();
  const source = new AudioBufferSourceNode(audio, { buffer: await load(file) });
  source.connect(audio.destination);
  source.start();
}
