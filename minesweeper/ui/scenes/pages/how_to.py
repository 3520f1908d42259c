"""How to play: the rules and the controls, on one page."""

from ....model import Mode
from ....text import sentences, tr, translatable
from ...draw import GAP, Viewport
from ...platform import Command
from ...widgets import SPRING, Box, Button, Column, Label, Paragraph, Row, Widget, panel, ruled
from ..routes import Go
from ..scene import Context, reader_keys
from .page_scene import PageScene

_RULES = translatable(
    "Open every cell that has no mine. A number counts the mines in the eight cells around it, and "
    "your first click is always safe. Flag the mines if it helps. When a number has all its flags, "
    "a chord opens its other cells at once."
)
# For each device: the actions, and how each is done. A name in braces stands for a command's key,
# or for a click that the settings and the mode decide.
_CONTROLS = {
    translatable("Mouse"): (
        (translatable("Open"), "{to_open}"),
        (translatable("Flag"), translatable("Right click")),
        (translatable("Chord"), "{to_chord}"),
        (translatable("Scroll"), translatable("Wheel")),
        (translatable("Zoom"), translatable("Ctrl + wheel")),
        (translatable("New game"), translatable("The face")),
    ),
    translatable("Keyboard"): (
        (translatable("Move"), "{UP} {DOWN} {LEFT} {RIGHT}"),
        (translatable("Open, chord"), "{OPEN}"),
        (translatable("Flag"), "{FLAG}"),
        (translatable("Pause"), "{PAUSE}"),
        (translatable("Zoom"), "{ZOOM_IN} {ZOOM_OUT} {ZOOM_FIT}"),
        (translatable("New game"), "{NEW}"),
        (translatable("Hint, odds, ask"), "{HINT}, {ODDS}, {ASK}"),
        (translatable("Try from here, review"), "{TRY}, {REVIEW}"),
        (translatable("Buttons"), translatable("Tab")),
        (translatable("Menu"), "{MENU}"),
    ),
    translatable("Touch"): (
        (translatable("Buttons"), translatable("Tap")),
        (translatable("Open, chord"), translatable("Tap twice")),
        (translatable("Flag"), translatable("Hold")),
        (translatable("Scroll"), translatable("Drag")),
        (translatable("Zoom"), translatable("Pinch")),
        (translatable("New game"), translatable("The face")),
    ),
}


class HowTo(PageScene):
    """The page that gives the rules, and the controls for the mouse, the keyboard and touch."""

    title = translatable("How to play")

    def __init__(self, context: Context, mode: Mode) -> None:
        """Explain the controls of `mode`: that of the game on screen, or else of the next one."""
        super().__init__(context)
        self._rules = mode.rules

    def buttons(self) -> list[Button]:
        return [self.link_to(Go.LEARN, tr("Lessons"))]

    def body(self, ui: Viewport) -> Widget:
        pad = (20, 14) if ui.cramped else (26, 20)
        tables = (panel(self._table(ui, title), pad, grow=1) for title in _CONTROLS)
        for_reader = reader_keys(self) if self.context.window.reader.detected else ""
        rules = panel(Paragraph(sentences(tr(_RULES), for_reader), 24 if ui.cramped else 27), pad)
        controls = (Column if ui.tall else Row)(*tables, gap=16)
        return self.scrolled(Column(rules, Box(controls, grow=1), gap=16))

    def _clicks(self) -> dict[str, str]:
        """Return the words for the clicks that open and chord, under these settings and rules."""
        if self.settings.round_buttons:
            return dict.fromkeys(("to_open", "to_chord"), tr("Double click"))
        on_number = self.settings.left_chords and self._rules.left_chords
        return {
            "to_open": tr("Left click"),
            "to_chord": tr("Click the number") if on_number else tr("Both buttons"),
        }

    def _table(self, ui: Viewport, title: str) -> Widget:
        """Return the table of one device's controls. `title` is the device's key in `_CONTROLS`."""
        keys = {c.name: "–" if c.has_lost_key(self.settings) else self.key(c) for c in Command}

        def line(action: str, how: str) -> Widget:
            """Return a row of the table: an action at the left, and how to do it at the right."""
            way = Label(tr(how, **keys, **self._clicks()), 25, "text", "Semibold", "right")
            row = Row(Label(tr(action), 25, "quiet"), SPRING, way, gap=GAP / 2)
            return ruled(Box(row, height=36 if ui.tall or ui.low else 46))

        heading = Box(Label(tr(title), 28 if ui.cramped else 33, weight="Bold"), height=44)
        return Column(heading, *(line(*each) for each in _CONTROLS[title]))
