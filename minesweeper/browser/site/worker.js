// The worker in which Python runs. It downloads the game, and then gives it a turn at each event.

import { addFonts, cssFont, WEIGHTS } from "./fonts.js";
import { fetchPack, unpack } from "./packs.js";
import { readPixels } from "./photos.js";
import { saveChunks, takeStore } from "./storage.js";

const LONG_TURN = 50; // milliseconds

const events = []; // each after its time, and its number if it is the page's
const pictures = []; // that events have announced, and the game has yet to read
let sockets = 0; // that the game has open
let receive = queue;
let wake = () => {};

const tell = (kind, facts) => postMessage([[kind, facts]]);

function queue(event, at = Date.now(), number = 0) {
  events.push([at, number, ...event]);
  wake();
}

/** Count all downloads, and tell of any failure. Pyodide's loader does neither: it just hangs. */
function watchDownloads(total) {
  const [plainFetch, instantiate] = [self.fetch, WebAssembly.instantiateStreaming];
  let done = 0;
  const count = async (reader) => {
    for (let part; !(part = await reader.read()).done; ) {
      tell("loading", { done: (0.9 * (done += part.value.length)) / total });
    }
  };
  const fail = () => tell("failed", { why: "download_failed" });
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => {});
    if (!response?.ok) return fail(), new Promise(() => {});
    count(response.clone().body.getReader()).catch(fail);
    return response;
  };
  WebAssembly.instantiateStreaming = async (wasm, imports) => {
    const headers = { "Content-Type": "application/wasm" }; // which not every host sends
    const { body } = await wasm;
    const typed = (await wasm).headers.get("Content-Type") === headers["Content-Type"];
    return instantiate(typed ? wasm : new Response(body, { headers }), imports).catch((error) => {
      error instanceof WebAssembly.CompileError ? tell("failed", { why: "too_old" }) : fail();
      throw error;
    });
  };
}

/** Fetch and wait, without a turn of the event loop. Returns the bytes, or undefined. */
function fetchNow(url) {
  try {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", url, false);
    request.timeout = 8000;
    request.send();
    return request.status === 200 ? new Uint8Array(request.response) : undefined;
  } catch {
    return undefined;
  }
}

/** Open a WebSocket whose calls never wait. Its end comes as an empty message. */
function connect(url) {
  const [socket, incoming, outgoing] = [new WebSocket(url), [], []];
  const count = (more) => tell("room", { code: (sockets += more) ? url.split("/").pop() : "" });
  count(1);
  const note = (text) => (incoming.push(text), wake());
  socket.onopen = () => outgoing.forEach((text) => socket.send(text));
  socket.onmessage = ({ data }) => note((typeof data === "string" && data) || "?");
  socket.onclose = () => note("");
  return {
    send: (text) => void (socket.readyState ? socket.readyState === 1 && socket.send(text) : outgoing.push(text)),
    take: () => JSON.stringify(incoming.splice(0)),
    close: () => (socket.close(), count(-1)),
  };
}

/** The functions of `Page`, in `browser/page.py`. */
function pageFor(pyodide, address) {
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  return {
    post: (message, bytes) => postMessage([message, bytes], bytes ? [bytes.buffer] : []),
    measure: (text, size, weight) => ((ruler.font = cssFont(size, weight)), ruler.measureText(text).width),
    download(name, path) {
      tell("loading", { done: 0 });
      const bytes = fetchNow(address + name);
      if (self.loop) tell("busy", { done: null });
      if (bytes) pyodide.FS.writeFile(path, bytes);
      return Boolean(bytes);
    },
    save: (changes, whole) => void saveChunks(address, changes, whole).then((t) => queue(["saved", t])),
    connect,
    read_picture(pixels) {
      const buffer = pixels.getBuffer("u8");
      readPixels(pictures.shift(), buffer.data);
      buffer.release();
    },
    is_revoked: (url) => !fetchNow(url),
  };
}

/** Let Python read the player's files where they are, and queue an event with their paths. */
async function mount({ FS }, [kind, files], number) {
  try {
    await Promise.all(files.map((file) => file.slice(0, 1).arrayBuffer())); // a folder fails
  } catch {
    return queue(["unreadable"], Date.now(), number);
  }
  const folder = `/files/${Math.random().toString(36).slice(2)}`;
  FS.mkdirTree(folder);
  FS.mount(FS.filesystems.WORKERFS, { files }, folder);
  queue([kind, files.map((file) => `${folder}/${file.name}`)], Date.now(), number);
}

async function run({ build, facts }) {
  const runtime = `${facts.address}${build.runtime}/`;
  const bytesAt = async (url) => (await fetch(url)).arrayBuffer();
  watchDownloads(build.bytes);
  const packs = Promise.all([`${runtime}libraries.pack`, "game.pack"].map(fetchPack));
  const fonts = Object.keys(WEIGHTS).map(async (name) => [name, await bytesAt(`${runtime}${name}.ttf`)]);
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(runtime + name));
  const modules = await Promise.all(scripts).catch(() => tell("failed", { why: "download_failed" }));
  const pyodide = await modules[0].loadPyodide({
    indexURL: runtime,
    createPyodideModule: modules[1].default,
    lockFileContents: build.lock,
  });
  self.pyodide = pyodide;
  const files = Object.fromEntries(await Promise.all(fonts));
  tell("fonts", files);
  await addFonts(self.fonts, files);
  for (const pack of await packs) unpack(pyodide, pack, "/game");
  pyodide.runPython("import gc, sys; gc.disable(); sys.path.append('/game')");
  const { Loop } = pyodide.pyimport("minesweeper.browser.loop");

  // With stack switching, Python can wait for a job in mid-call.
  const call = (f, ...values) => (WebAssembly.Suspending ? f.callPromising(...values) : f(...values));
  while (!events.some(([, , kind]) => kind === "free")) await new Promise((resolve) => (wake = resolve));
  const stored = await takeStore(facts.address);
  self.loop = await call(Loop, pageFor(pyodide, facts.address), JSON.stringify(facts), stored);
  receive = (event, at, number) => {
    const [kind, given] = event;
    if (given?.[0] instanceof File) return mount(pyodide, event, number);
    if (kind === "picture") pictures.push(given);
    queue(kind === "picture" ? [kind, given.width, given.height] : event, at, number);
  };
  for (const { turn } = self.loop; ; ) {
    const began = Date.now();
    const due = await call(turn, JSON.stringify(events.splice(0)));
    // After a long turn, all that the page has sent meanwhile must come in before the next.
    if (Date.now() - began > LONG_TURN) await new Promise((resolve) => setTimeout(resolve, 5));
    if (events.length) continue;
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, due);
      wake = () => (clearTimeout(timer), resolve());
    });
  }
}

onmessage = ({ data }) => {
  onmessage = ({ data: [at, number, ...event] }) => receive(event, at, number);
  run(data).catch((error) => (console.error(error), tell("failed", { why: "stopped" })));
};
