"""One line of text that is being edited."""

from collections.abc import Callable

from ..platform import Key


class TextField:
    """One line of text that is being edited, with its caret. All of it is selected, or none."""

    def __init__(
        self,
        text: str,
        limit: int,
        accepts: Callable[[str], bool] = lambda char: char >= " ",
        changed: Callable[[], object] = lambda: None,
        left: Callable[[], object] = lambda: None,
    ) -> None:
        """Begin with `text`, and allow up to `limit` characters of the kind that it `accepts`.

        `changed` is called after each edit, and `left` when the field loses the focus.
        """
        self.limit, self.accepts, self.changed, self.left = limit, accepts, changed, left
        self.show(text)

    def show(self, text: str) -> None:
        """Set the text and select it, so that typing replaces it."""
        self.text, self.caret, self.selected = text, len(text), True
        self.composing = ""  # the text that an input method is still composing at the caret

    def type(self, text: str, settled: bool = True) -> None:
        """Insert the characters of `text` that are allowed and fit, at the caret or selection.

        Text that is not `settled` is only shown, as an input method is still composing it.
        """
        self.composing = "" if settled else text
        if not settled:
            return
        room = self.limit - (0 if self.selected else len(self.text))
        if typed := "".join(filter(self.accepts, text))[:room]:
            self._replace(self.caret, self.caret, typed)

    def set(self, text: str) -> None:
        """Put the characters of `text` that are allowed and fit in place of the whole text."""
        self._replace(0, len(self.text), "".join(filter(self.accepts, text))[: self.limit])

    def press(self, key: Key) -> bool:
        """Apply an editing key, such as an arrow or Backspace. Return False for any other key."""
        if self.composing:  # the input method has the keys
            return True
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": self.limit}
        if key.name in moves:
            self.caret, self.selected = min(max(moves[key.name], 0), len(self.text)), False
        elif key.name == "backspace":
            self._replace(0 if key.ctrl else max(self.caret - 1, 0), self.caret, "")
        elif key.name == "delete":
            self._replace(self.caret, self.caret + 1, "")
        elif key.ctrl and key.name == "a":
            self.show(self.text)
        else:
            return False
        return True

    def _replace(self, start: int, end: int, text: str) -> None:
        """Put `text` in place of the selection, or else of the characters `start` to `end`."""
        if self.selected:
            start, end = 0, len(self.text)
        self.text = self.text[:start] + text + self.text[end:]
        self.caret, self.selected = start + len(text), False
        self.changed()
