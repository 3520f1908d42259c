// The page: it starts the game's worker, sends it events, and does what its messages say.

import { build, hideCard, showCard, withGesture } from "./card.js";
import { expectAnswer, showElements } from "./elements.js";
import { addFonts } from "./fonts.js";
import { listen } from "./input.js";
import { css, drawStamps, dropBitmap, forgetImages, keepBitmap } from "./painter.js";
import { pictureEvent } from "./photos.js";
import { arrival, hasFailures, pictureEvents, retryPictures, want } from "./pictures.js";
import { play, prepareSounds } from "./sound.js";

const html = document.documentElement;
const [main, canvas] = document.querySelectorAll("main, canvas");
const pen = canvas.getContext("2d");
const address = new URL(".", location).href;
const tabs = new BroadcastChannel(address);
const worker = new Worker(`${build.game}/worker.js`, { type: "module" });

let state = {}; // what the game has last said of itself
let frames = Promise.resolve(); // those that wait for a picture, in order
let running = false;
let sent = 0;
let cancel = URL.createObjectURL(new Blob());

const reload = () => location.reload();
const attempt = (action) => Promise.resolve().then(action).catch(() => {});

/** Send the game an event, with its time and its number. Returns the number. */
function send(...event) {
  const waited = self.event instanceof UIEvent ? performance.now() - self.event.timeStamp : 0;
  const moved = event.filter((each) => each instanceof ImageBitmap);
  worker.postMessage([Date.now() - Math.round(waited), ++sent, ...event], moved);
  return sent;
}

/** Send the game the player's files, or the pixels of one that is a picture. */
async function giveFiles(kind, files) {
  const picture = files.length === 1 && (await pictureEvent(files[0], build.mostPixels));
  expectAnswer(send(...(picture || [kind, files])));
}

/** Send the game the clipboard's picture, or else its text. */
async function readClipboard() {
  const offers = (await navigator.clipboard.read()).flatMap((item) => item.types.map((type) => [item, type]));
  const offered = (start) => offers.find(([, type]) => type.startsWith(start));
  const [item, type] = offered("image/") ?? offered("text/plain") ?? offered("text/uri-list") ?? [];
  const blob = await item?.getType(type);
  if (!blob?.size) send("empty_clipboard");
  else if (type.startsWith("text/")) send("pasted", await blob.text());
  else giveFiles("dropped", [new File([blob], type.replace("/", "."))]);
}

function shape() {
  const { width, height } = main.getBoundingClientRect();
  const pixels = (length) => Math.max(Math.round(length * devicePixelRatio), 1);
  const fullscreen = Boolean(document.fullscreenElement);
  return { width: pixels(width), height: pixels(height), density: devicePixelRatio, fullscreen };
}

/** End the game, and say why. Its button starts it again. */
function stop(why, button = "retry") {
  tabs.postMessage("left");
  running = false;
  state = {};
  worker.terminate();
  main.hidden = true;
  pictureEvents.onfailure = () => {};
  showCard(why, null, { [button]: reload });
}

// The next launch shows the theme and the language at once, long before it can read the store.
function remember(facts) {
  try {
    const known = { ...JSON.parse(localStorage[address] ?? "{}"), ...facts };
    localStorage[address] = JSON.stringify(known);
    return known;
  } catch {
    return facts;
  }
}

// Back is Esc. While the game is past its menu, the history has one more entry to go back from.
function followBack() {
  if (state.deep && !history.state) history.pushState("deep", "");
  else if (!state.deep && history.state) history.back();
}
addEventListener("popstate", () => {
  if (history.state || !state.deep) return;
  history.forward(); // a new entry, without a touch before it, would be skipped
  expectAnswer(send("signal", "BACK"));
});

const HANDLERS = {
  loading: ({ done }) => showCard("loading", done),
  failed: ({ why }) => stop(why),
  moved: () => stop("moved", "take_back"),
  staying: () => tabs.postMessage("left"),
  fonts: (files) => (frames = addFonts(document.fonts, files)),
  paint({ size: [width, height], stamps, files }) {
    const ready = want(files);
    frames = frames.then(() => ready).then(() => {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      drawStamps(pen, stamps);
      if (!running && !main.hidden) begin();
    }).catch(reportError);
  },
  keepBitmap: (facts, rgb) => (frames = frames.then(() => keepBitmap(facts, rgb)).catch(reportError)),
  dropBitmap: (facts) => (frames = frames.then(() => dropBitmap(facts))),
  prepare: ({ files }) => want(files),
  elements: (facts) => (frames = frames.then(() => showElements(facts)).catch(reportError)),
  state(facts) {
    const wasDeep = state.deep;
    state = facts;
    if (state.deep !== wasDeep) followBack();
    if (state.deep) askToPersist();
    remember({ theme: state.theme });
    html.style.setProperty("--font-size", `${state.fontSize}px`);
    for (const [ink, colour] of Object.entries(state.colours)) {
      html.style.setProperty(`--${ink}`, css(colour));
    }
    document.querySelector('[name="theme-color"]').content = css(state.colours.board);
  },
  title({ title, language }) {
    document.title = main.ariaLabel = title;
    html.lang = remember({ language }).language;
  },
  busy({ done }) {
    if (done !== null) return showCard("working", done, { cancel: () => URL.revokeObjectURL(cancel) });
    hideCard();
    send("facts", { cancel: (cancel = URL.createObjectURL(new Blob())) });
  },
  play,
  prepareSounds,
  room: ({ code }) => attempt(() => (sessionStorage.room = code)),
  vibrate: () => navigator.vibrate?.(15),
  fullscreen: ({ on }) => attempt(() => (on ? html.requestFullscreen() : document.exitFullscreen())),
  copy: ({ text }) => withGesture("copy", () => copyByCommand(text) || navigator.clipboard.writeText(text)),
  async paste() {
    const giveUp = () => send("closed_clipboard");
    const permission = await attempt(() => navigator.permissions.query({ name: "clipboard-read" }));
    // Plain HTTP has no `navigator.clipboard`.
    navigator.clipboard?.read && permission?.state !== "denied" ? withGesture("paste", readClipboard, giveUp) : giveUp();
  },
  choose({ wanted }) {
    const chooser = document.querySelector("#chooser");
    Object.assign(chooser, { multiple: wanted === "FILES", accept: wanted === "PICTURE" ? "image/*" : "", value: "" });
    chooser.onchange = () => chooser.files.length && giveFiles("chosen", [...chooser.files]);
    withGesture("open", () => chooser.showPicker());
  },
  download: ({ name }, bytes) => download(name, new Blob([bytes], { type: "application/octet-stream" })),
  async savePicture({ name, size: [width, height], stamps, files }) {
    await arrival(files);
    const sheet = Object.assign(document.createElement("canvas"), { width, height });
    drawStamps(sheet.getContext("2d", { willReadFrequently: true }), stamps);
    sheet.toBlob((blob) => download(name, blob));
  },
};

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Plain HTTP has no `navigator.clipboard`, and the old command works everywhere.
function copyByCommand(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  const focused = document.activeElement;
  document.querySelector("#speech").after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  return copied;
}

function tellOfFailure() {
  const retry = () => (hideCard(), retryPictures());
  showCard("download_failed", null, { retry, close: hideCard });
}

/** Ask any other tab to save and stop. The worker reads the store only once they have. */
function callOtherTabs() {
  let leaving = 0;
  const free = () => send("free");
  tabs.onmessage = ({ data }) => {
    if (data === "leaving") leaving++;
    else if (data === "left") leaving && !--leaving && free();
    else if (running) tabs.postMessage("leaving"), send("leave");
    else if (!main.hidden) stop("moved", "take_back");
  };
  tabs.postMessage("mine");
  setTimeout(() => leaving || free(), 300);
  setTimeout(() => running || free(), 70_000); // a tab may be frozen
}

// Firefox asks the player, so this waits until they have left the menu.
let asked = false;
async function askToPersist() {
  if (asked) return;
  asked = true;
  send("facts", { persistent: await attempt(() => navigator.storage.persist()) });
}

/** Give the game any challenge or room after the `#`, and take it off, so that it is followed once. */
function followLink() {
  if (!/^#(sweep|room=)/.test(location.hash)) return;
  expectAnswer(send("pasted", location.href));
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** The first frame is on screen: take input, and keep the site for use without a network. */
function begin() {
  running = true;
  hasFailures() ? tellOfFailure() : hideCard();
  html.style.removeProperty("--backdrop");
  listen(main, canvas, send, giveFiles);
  attempt(() => {
    // A reload comes back to the room that the player was in.
    if (sessionStorage.room && !location.hash) history.replaceState(history.state, "", `#room=${sessionStorage.room}`);
  }).then(followLink);
  addEventListener("hashchange", followLink);
  const reshape = () => send("facts", shape());
  new ResizeObserver(reshape).observe(main);
  for (const type of ["resize", "fullscreenchange"]) addEventListener(type, reshape);
  canvas.oncontextrestored = () => (forgetImages(), reshape());
  addEventListener("beforeunload", (event) => state.unsaved && event.preventDefault());
  if (navigator.serviceWorker?.controller) {
    navigator.serviceWorker.oncontrollerchange = () => send("updated");
  }
  attempt(() => navigator.serviceWorker.register("offline.js"));
}

function start() {
  const { theme = build.theme, language } = remember({});
  const wishes = [language, ...navigator.languages.map((each) => each.split("-")[0]), "en"];
  const { width, height } = shape();
  const lines = width <= 1920 && height <= 1080 ? 1080 : 2160; // as `Backdrop.file` will choose
  html.lang = wishes.find((code) => code in build.words);
  html.style.setProperty("--backdrop", `url("sprites/${theme}/backdrops/menu-${lines}.png")`);
  showCard("loading", 0);
  pictureEvents.onlate = () => send("signal", "REDRAW");
  pictureEvents.onfailure = () => running && tellOfFailure();
  worker.onerror = () => stop(running ? "stopped" : "download_failed");
  worker.onmessage = ({ data: [message, bytes] }) => {
    const [kind, facts] = typeof message === "string" ? JSON.parse(message) : message;
    HANDLERS[kind](facts, bytes);
  };
  const touch = matchMedia("(pointer: coarse)").matches;
  const rooms = "rooms" in document.body.dataset; // as `minesweeper serve` marks its page
  const facts = { address, game: build.game, cancel, touch, rooms, canFill: Boolean(document.fullscreenEnabled) };
  worker.postMessage({ build, facts: { ...shape(), ...facts, languages: navigator.languages } });
  callOtherTabs();
}

self.WebAssembly && self.OffscreenCanvas ? start() : showCard("too_old");
