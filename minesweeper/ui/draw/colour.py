"""Colours, as plain values."""

from typing import NamedTuple


class Colour(NamedTuple):
    """Red, green, blue and opacity, each from 0 to 255."""

    r: int
    g: int
    b: int
    a: int = 255

    @classmethod
    def parse(cls, code: str) -> "Colour":
        """Read a code such as "#ffc857", or with an opacity "#ffc85780"."""
        return cls(*bytes.fromhex(code.removeprefix("#")))

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """Return the colour that is `share` of the way from this one to `other`."""
        pairs = zip(self, other, strict=True)
        return Colour(*(int(own + (theirs - own) * share + 0.5) for own, theirs in pairs))

    def faded(self, opacity: float) -> "Colour":
        """Return the colour with its opacity multiplied by `opacity`."""
        return Colour(self.r, self.g, self.b, round(self.a * opacity))

    @property
    def grey(self) -> "Colour":
        """The grey that looks as bright."""
        level = int(0.299 * self.r + 0.587 * self.g + 0.114 * self.b)
        return Colour(level, level, level, self.a)


BLACK, WHITE, CLEAR = Colour(0, 0, 0), Colour(255, 255, 255), Colour(0, 0, 0, 0)
