// Keeps a real element over each control, as `browser/elements.py` describes them.

const root = document.querySelector('[data-id="window"]');
const speech = document.querySelector("#speech");
const elements = new Map([["window", root]]);

// `id` is the element that has the game's focus. The others are the numbers of events: the last that
// the game has `seen`, and the last key and edit. Until it has seen the key, it may leave the field.
export const typing = { id: "", seen: 0, lastKey: 0, lastEdit: 0, composing: false };
let awaited = 0;

/** Mark the elements as out of date until the game has seen the event with this number. */
export function expectAnswer(number) {
  root.ariaBusy = true;
  return (awaited = number);
}

export function showElements({ changed, focus, selection, seen, say }) {
  const hadKeys = typing.seen < typing.lastKey;
  typing.seen = seen;
  for (const [id, tag, attributes] of changed) {
    const element = elementFor(id, tag);
    for (const name of element.getAttributeNames()) {
      if (!(name in attributes) && name !== "data-id") element.removeAttribute(name);
    }
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  }
  for (const [id, tag, , content] of changed) {
    const element = elements.get(id);
    if (Array.isArray(content)) arrange(element, content.map((each) => elements.get(each)));
    else if (tag !== "input") element.textContent = content;
    else if (seen >= typing.lastEdit && !typing.composing && element.value !== content) {
      element.value = content;
    }
  }
  for (const [id, element] of elements) if (!element.isConnected) elements.delete(id);
  if (focus !== typing.id || document.activeElement === document.body) moveFocus(focus, selection);
  else if (hadKeys && selection) elements.get(focus)?.setSelectionRange(...selection);
  root.ariaBusy = seen < awaited;
  // A new node is announced even if it says the same as the last.
  if (say) speech.replaceChildren(Object.assign(document.createElement("p"), { textContent: say }));
}

function elementFor(id, tag) {
  const old = elements.get(id);
  if (old?.localName === tag) return old;
  const element = document.createElement(tag);
  element.dataset.id = id;
  old?.replaceWith(element);
  elements.set(id, element);
  return element;
}

/** Give an element these children. Those that stay are not moved, which would lose the focus. */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
  });
}

function moveFocus(id, selection) {
  const [element, isNew] = [elements.get(id), id !== typing.id];
  typing.id = id;
  if (!element) document.activeElement.blur();
  else if (element.localName !== "input") element.focus({ preventScroll: true });
  else if (isNew) element.focus(), element.setSelectionRange(...selection);
}
