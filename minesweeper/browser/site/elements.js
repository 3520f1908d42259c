// Keeps a real element over each control, as `browser/elements.py` describes them.

const root = document.querySelector('[data-id="window"]');
const speech = document.querySelector("#speech");
const elements = new Map([["window", root]]);

/** `id` is the element that the game has last focused, and `edits` counts those that it was sent. */
export const typing = { id: "", edits: 0, composing: false };

export function showElements({ changed, focus, edits, say }) {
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
    else if (edits === typing.edits && !typing.composing && element.value !== content) {
      element.value = content;
    }
  }
  for (const [id, element] of elements) if (!element.isConnected) elements.delete(id);
  if (focus !== typing.id || document.activeElement === document.body) moveFocus(focus);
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

function moveFocus(id) {
  const [element, isNew] = [elements.get(id), id !== typing.id];
  typing.id = id;
  if (!element) document.activeElement.blur();
  else if (element.localName !== "input") element.focus({ preventScroll: true });
  else if (isNew) element.focus(), element.select();
}
