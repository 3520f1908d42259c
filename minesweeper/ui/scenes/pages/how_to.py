"""How to play: the rules and the controls, on one page."""

from ....model import Mode
from ....text import sentences, tr, translatable
from ...draw import GAP, Viewport
from ...platform import Command, Device
from ...widgets import (
    SPRING,
    Box,
    Button,
    Column,
    FoldingLabel,
    Label,
    Paragraph,
    Row,
    Widget,
    panel,
    ruled,
)
from ..routes import Go
from ..scene import Context, reader_keys
from .page_scene import PageScene

_Ways = tuple[tuple[str, str], ...]

_RULES = translatable(
    "Open every cell that has no mine. A number counts the mines in the eight cells around it, and "
    "your first move is always safe. Flag the mines if it helps. When a number has all its flags, "
    "a chord opens its other cells at once."
)
# For each device: the actions, and how each is done. A name in braces stands for a command's key,
# or for a click that the settings and the mode decide.
_CONTROLS: dict[str, _Ways] = {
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
# Touch on a phone, unless the player has chosen the round buttons.
_ONE_TAP = (
    (translatable("Open"), translatable("Tap")),
    (translatable("Flag"), translatable("Hold")),
    (translatable("Chord"), translatable("Tap the number")),
    (translatable("Swap tap and hold"), translatable("The switch by the board")),
    *_CONTROLS["Touch"][3:],
)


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
        small = ui.cramped or ui.phone
        pad = (20, 14) if small else (26, 20)
        tables = (panel(self._table(ui, *each), pad, grow=1) for each in self._devices(ui).items())
        for_reader = reader_keys(self) if self.context.window.reader.detected else ""
        rules = panel(Paragraph(sentences(tr(_RULES), for_reader), 24 if small else 27), pad)
        controls = (Column if ui.tall or ui.phone else Row)(*tables, gap=16)
        return self.scrolled(Column(rules, Box(controls, grow=1), gap=16))

    def _devices(self, ui: Viewport) -> dict[str, _Ways]:
        """Return the controls of the devices that the player may have. A phone has touch first."""
        context, tables = self.context, dict(_CONTROLS)
        if ui.phone:
            touch = tables.pop("Touch")
            tables = {"Touch": touch if self.settings.round_buttons else _ONE_TAP, **tables}
        handheld = ui.phone or context.window.first_device is Device.TOUCH
        if handheld and context.device is Device.TOUCH:
            del tables["Mouse"]
        if not ui.shows_keys:
            del tables["Keyboard"]
        return tables

    def _clicks(self) -> dict[str, str]:
        """Return the words for the clicks that open and chord, under these settings and rules."""
        if self.settings.round_buttons:
            return dict.fromkeys(("to_open", "to_chord"), tr("Double click"))
        on_number = self.settings.left_chords and self._rules.left_chords
        return {
            "to_open": tr("Left click"),
            "to_chord": tr("Click the number") if on_number else tr("Both buttons"),
        }

    def _table(self, ui: Viewport, title: str, ways: _Ways) -> Widget:
        """Return the table of one device's controls. It translates the title and the ways."""
        keys = {c.name: "–" if c.has_lost_key(self.settings) else self.key(c) for c in Command}

        def line(action: str, how: str) -> Widget:
            """Return a row of the table: an action at the left, and how to do it at the right."""
            way = FoldingLabel(tr(how, **keys, **self._clicks()), 25, "text", "Semibold", "right")
            row = Row(Label(tr(action), 25, "quiet"), SPRING, way, gap=GAP / 2)
            if ui.phone:
                what = Box(FoldingLabel(tr(action), 25, "quiet"), grow=1)
                row = Row(what, Box(way, widest=280), gap=GAP)
                return ruled(Box(row, pad=(0, 6)))
            return ruled(Box(row, height=36 if ui.tall or ui.low else 46))

        heading = Box(
            Label(tr(title), 28 if ui.cramped or ui.phone else 33, weight="Bold"), height=44
        )
        return Column(heading, *(line(*each) for each in ways))
