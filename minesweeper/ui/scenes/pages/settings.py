"""The Settings screen."""

from math import ceil

from ....model import CELL_SIZES, MAX_ADDRESS
from ....text import codes, current_language, names_of, set_language, tr, translatable
from ...draw import GAP, GUTTER, NOTE, Viewport, theme_titles
from ...platform import Command, Device
from ...widgets import (
    Box,
    Button,
    Call,
    Callback,
    Column,
    Control,
    FoldingLabel,
    Option,
    Options,
    Paragraph,
    Role,
    Row,
    TextField,
    Widget,
    flat,
    panel,
    stepper,
    switch_lever,
    text_input,
)
from ..routes import Go, ShowMessage
from ..scene import Context
from .page_scene import PageScene

# The on/off settings, by their fields in `Settings`: a label, and a note to go under it.
_SWITCHES = {
    "fullscreen": (translatable("Fullscreen"), translatable("The game takes the whole screen")),
    "colour": (translatable("Colour"), translatable("Off shows the theme in greys")),
    "animations": (translatable("Animations"), translatable("Ripples, blasts and confetti")),
    "sound": (translatable("Sound"), translatable("The boom, the win and the tick")),
    "tick": (translatable("Tick"), translatable("A soft sound each second")),
    "clock": (translatable("Clock"), translatable("Off hides the time until the end")),
    "show_road": (
        translatable("Next steps"),
        translatable("Learn's next stop, on the menu and on Win"),
    ),
    "marks": (translatable("Question marks"), translatable("A flag turns to ? before it clears")),
    "left_chords": (translatable("Click a number to chord"), translatable("Never in Classic mode")),
    "auto_flags": (
        translatable("Click a number to flag"),
        translatable("Flags the mines that it proves. Counts as help"),
    ),
    "round_buttons": (translatable("Round buttons"), translatable("Touch controls for the mouse")),
}
# The switches that mean something else on a phone, where one tap opens a cell.
_ON_PHONE = {
    "auto_flags": (translatable("Tap a number to flag"), _SWITCHES["auto_flags"][1]),
    "round_buttons": (
        _SWITCHES["round_buttons"][0],
        translatable("A tap shows buttons, and does not open the cell"),
    ),
}
# The switches that run a command, which the window may lack.
_COMMANDS = {"fullscreen": Command.FULLSCREEN, "compact": Command.COMPACT}


class SettingsScene(PageScene):
    """The Settings page: the language, the theme, the cell size and the on/off settings."""

    title = translatable("Settings")
    _language = ""  # the one chosen here; the game is in English instead if it has no font

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._site = TextField(self.settings.site, MAX_ADDRESS, str.isprintable, self._keep_site)

    def _keep_site(self) -> None:
        self.settings.site = self._site.text.strip()

    def buttons(self) -> list[Button]:
        keys = [self.link_to(Go.KEYS, tr("Change keys"))] if self.context.shows_keys else []
        return [
            self.link_to(Go.BACKUP, tr("Backup")),
            self.link_to(Go.SPEED, tr("Speed play")),
            *keys,
        ]

    def body(self, ui: Viewport) -> Widget:
        themes = [Option(folder, tr(title), folder) for folder, title in theme_titles().items()]
        sizes = [
            Option(str(size), tr("{size} px", size=size) if size else tr("To fit"), size)
            for size in CELL_SIZES
        ]
        languages = [Option(code, _language_name(code, ui), code) for code in codes()]
        language = Options(
            "language",
            tr("Language"),
            languages,
            self._language or current_language(),
            self._choose_language,
        )
        switches = _SWITCHES | (_ON_PHONE if ui.phone else {})
        if ui.phone and self.context.window.first_device is Device.TOUCH:
            del switches["left_chords"]  # it is for the mouse, as a tap on a number always chords
        rows = [
            _line(
                language.label,
                tr("Translations are model-made"),
                stepper(language, self._stepper_width),
                ui.phone,
            ),
            self._stepper("theme", tr("Theme"), tr("Tiles and backdrops"), themes),
            self._stepper("cell_size", tr("Cell size"), tr("To fit, or fixed"), sizes),
            *setting_switches(self, switches),
        ]
        if not self.context.window.site:  # a browser's links lead to its own
            field = text_input("site", tr("Address"), self._site, self._stepper_width)
            rows.append(_line(tr("Site"), tr("Where your links lead"), field, ui.phone))
        if ui.phone:
            return panel(self.scrolled(Column(*rows, gap=10)), (10, 10))
        half, pad = ceil(len(rows) / 2), (8, 4) if ui.cramped else (16, 16)
        panels = (
            panel(Column(*part, gap=0 if ui.low else 4), pad, grow=1)
            for part in (rows[:half], rows[half:])
        )
        return self.scrolled(
            (Column if ui.tall else Row)(*panels, gap=GAP if ui.cramped else GUTTER)
        )

    @property
    def _stepper_width(self) -> float:
        return 300 if self.context.on_phone else 230

    def _choose_language(self, code: str) -> None:
        """Switch the game to the language with this code, and store the choice."""
        try:
            self.context.window.fetch_language(code)
        except OSError as error:
            self.go(ShowMessage(tr("Language"), str(error)))
            return
        self._language = code
        self.context.store.settings.language = set_language(code)
        self.context.apply_language()

    def _stepper(self, name: str, label: str, note: str, options: list[Option]) -> Widget:
        """Return the row that steps the setting `name` through `options`.

        A stored value that is not among them shows as the first.
        """
        known = (each.value for each in options if each.value == getattr(self.settings, name))
        choice = Options(
            name, label, options, next(known, options[0].value), Call(setattr, self.settings, name)
        )
        return _line(label, note, stepper(choice, self._stepper_width), self.context.on_phone)


def _language_name(code: str, ui: Viewport) -> str:
    """Return a language's name in that language, or in English if no font can draw it."""
    names = names_of(code)
    return names.own if ui.fonts.can_draw(names.own) else names.english


def setting_switches(page: PageScene, switches: dict[str, tuple[str, str]]) -> list[Widget]:
    """Return a row for each of these settings that makes sense in the window."""
    lacks = page.context.window.lacks
    return [
        _switch(page, name, *words)
        for name, words in switches.items()
        if _COMMANDS.get(name) not in lacks
    ]


def _switch(page: PageScene, name: str, label: str, note: str) -> Widget:
    """Return the row that switches the setting `name` on and off. It translates label and note."""
    # The window knows best whether it is fullscreen, since --windowed overrides the setting.
    on = getattr(page.context.window if name == "fullscreen" else page.settings, name)
    with_side_effects: dict[str, Callback] = {
        "fullscreen": Call(page.go, Go.FULLSCREEN),
        "compact": Call(page.go, Go.COMPACT),
        "small_beginner": page.context.dealer.switch_beginner,
    }
    action = with_side_effects.get(name, Call(setattr, page.settings, name, not on))
    content = _line(tr(label), tr(note), switch_lever(on), page.context.on_phone)
    return Control(name, tr(label), action, content, flat, role=Role.SWITCH, state=on)


def _line(label: str, note: str, control: Widget, phone: bool) -> Widget:
    """Return a row of Settings: a label over a note at the left, and a control at the right."""
    words = Column(
        FoldingLabel(label, 26 if phone else 28, weight="Semibold"), Paragraph(note, NOTE, "quiet")
    )
    row = Row(Box(words, grow=1, down=0.5), Box(control, down=0.5), gap=GAP)
    return Box(row, height=68, pad=(8 if phone else 18, 2), grow=1)
