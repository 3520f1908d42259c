// Sends the page's input to the game, as the lists that `browser/events.py` reads.

import { expectAnswer, typing } from "./elements.js";

const BUTTON_BITS = [1, 4, 2]; // in `event.buttons`, by `event.button`
const BROWSERS_KEYS = ["F3", "F5", "F6", "F7", "F11", "F12"];
const LEAVE_A_FIELD = /^(Enter|Escape|Tab|ArrowUp|ArrowDown|F\d+)$/;
const ON_MAC = navigator.platform.startsWith("Mac"); // where a click with Ctrl flags
const NOTCH = [100, 3, 1]; // of a wheel: in pixels, lines or pages, by `event.deltaMode`

const isField = (event) => event.target.localName === "input";
const isOurs = (event) => !event.target.closest?.("#card") && !document.querySelector("main").hidden;

export function listen(main, canvas, post, giveFiles) {
  const send = (...event) => expectAnswer(post(...event));
  const signal = (name) => send("signal", name);
  const place = (event) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((n) => (n * canvas.width) / width);
  };

  // A mouse's second button comes as a move, so the phase is read from the buttons.
  let pointedAt = -Infinity;
  for (const type of ["pointerdown", "pointermove", "pointerup"]) {
    main.addEventListener(type, (event) => {
      const { button, buttons, pointerId, pointerType, shiftKey, ctrlKey, metaKey } = event;
      const finger = pointerType === "mouse" ? null : pointerId;
      const moves = type === "pointermove" && (button < 0 || finger !== null);
      const down = type === "pointerdown" || (type !== "pointerup" && buttons & BUTTON_BITS[button]);
      const phase = moves ? "MOVE" : down ? "DOWN" : "UP";
      if (type === "pointerdown" && !isField(event)) main.setPointerCapture(pointerId);
      if (!moves) pointedAt = event.timeStamp;
      const held = [buttons > 0, shiftKey || (ON_MAC && ctrlKey), ctrlKey || metaKey];
      (moves ? post : send)("pointer", phase, ...place(event), Math.max(button, 0), finger, ...held);
    });
  }
  main.addEventListener("pointercancel", () => signal("LET_GO"));

  // While a finger is down the game hears so again and again, and can tell a hold from a stall.
  let ticks;
  function setTouched(touched) {
    clearInterval(ticks);
    let last = performance.now();
    const tick = () => {
      // After a stall, the finger's lift may be next in line.
      if (performance.now() - last < 60) post("touched", true);
      last = performance.now();
    };
    if (touched) ticks = setInterval(tick, 25);
    post("touched", touched);
  }
  for (const type of ["touchstart", "touchend", "touchcancel"]) {
    main.addEventListener(type, ({ touches }) => setTouched(touches.length > 0), { passive: true });
  }
  addEventListener("blur", () => setTouched(false));

  // A tap must make no click: after one, Chromium holds the worker's answer back for a frame.
  for (const type of ["mousedown", "contextmenu", "touchend"]) {
    main.addEventListener(type, (event) => isField(event) || (event.cancelable && event.preventDefault()));
  }
  main.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey && !main.querySelector('[role="grid"]')) return; // it zooms the page
      const turn = [event.deltaX, event.deltaY].map((n) => -n / NOTCH[event.deltaMode]);
      // A touchpad's pinch comes as many small turns with Ctrl.
      if (event.ctrlKey) turn[1] = Math.max(Math.min(5 * turn[1], 1), -1);
      if (event.shiftKey && !turn[0]) turn.reverse();
      send("wheel", ...place(event), ...turn, event.ctrlKey);
      event.preventDefault();
    },
    { passive: false },
  );

  // A click or a move of the focus that no pointer or key has made is a screen reader's.
  main.addEventListener("click", ({ target, timeStamp }) => {
    const { id } = target.dataset;
    if (id && timeStamp - pointedAt > 300) send("request", id, true);
  });
  main.addEventListener("focusin", ({ target }) => {
    if (target.dataset.id !== typing.id) send("request", (typing.id = target.dataset.id), false);
  });

  addEventListener("keydown", (event) => {
    const { key, code, shiftKey, repeat } = event;
    const ctrl = event.ctrlKey || event.metaKey;
    if (!key || !isOurs(event) || event.altKey || event.isComposing) return;
    const edits = isField(event) && typing.seen >= typing.lastKey && !LEAVE_A_FIELD.test(key);
    if (edits || BROWSERS_KEYS.includes(key)) return;
    if (ctrl && code !== "KeyC" && key !== "c") return;
    typing.lastKey = send("key", key, code, ctrl, shiftKey, repeat);
    if (!ctrl) event.preventDefault();
  });
  const edited = ({ target }) => (typing.lastEdit = send("edited", target.value));
  main.addEventListener("input", edited);
  main.addEventListener("compositionstart", () => (typing.composing = true));
  main.addEventListener("compositionend", (event) => ((typing.composing = false), edited(event)));

  addEventListener("paste", (event) => {
    const { files } = event.clipboardData;
    if (isField(event)) return;
    files.length ? giveFiles("dropped", [...files]) : send("pasted", event.clipboardData.getData("text"));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const { files } = event.dataTransfer;
    files.length ? giveFiles("dropped", [...files]) : send("pasted", event.dataTransfer.getData("text"));
    event.preventDefault();
  });

  for (const type of ["blur", "pagehide"]) addEventListener(type, () => signal("BLUR"));
  document.addEventListener("visibilitychange", () => document.hidden && signal("BLUR"));
}
