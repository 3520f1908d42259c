// The page's own card, which speaks while the game cannot: it is loading, busy or gone.

const card = document.querySelector("#card");
const [line, bar, ...buttons] = card.querySelectorAll("p, progress, button");
export const build = JSON.parse(document.querySelector("#build").textContent);

/** Show the words with this key, a bar if `done` is a number, and a button for each action. */
export function showCard(key, done = null, actions = {}) {
  const words = build.words[document.documentElement.lang];
  const entries = Object.entries(actions);
  if (line.textContent !== words[key]) line.textContent = words[key];
  const isNew = card.hidden || buttons[0].hidden;
  card.hidden = false;
  bar.hidden = done === null;
  done ? (bar.value = done) : bar.removeAttribute("value");
  buttons.forEach((button, index) => {
    const [name, action] = entries[index] ?? [];
    Object.assign(button, { hidden: !name, onclick: action });
    if (name && button.textContent !== words[name]) button.textContent = words[name];
  });
  if (isNew && entries.length) buttons[0].focus();
  card.onkeydown = ({ key }) => void (key === "Escape" && (actions.cancel ?? actions.close)?.());
}

/** Do what a browser allows only within a touch. If it refuses, ask for one, and then give up. */
export function withGesture(key, action, giveUp = reportError) {
  Promise.resolve().then(action).catch(() => {
    const again = () => (hideCard(), Promise.resolve(action()).catch(giveUp));
    showCard("once_more", null, { [key]: again, cancel: hideCard });
  });
}

export function hideCard() {
  card.hidden = true;
}
