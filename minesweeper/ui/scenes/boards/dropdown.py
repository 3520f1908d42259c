"""The menu bar's lists."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ....engine import Level
from ....solver.work import PAR_CELLS
from ....text import tr, translatable
from ...draw import BODY, NOTE, Canvas, Viewport, cut
from ...geometry import FRect
from ...platform import Command, Commands, Key, UiEvent
from ...widgets import (
    NOTHING,
    SPRING,
    Art,
    Box,
    Button,
    Call,
    Callback,
    Column,
    Control,
    ControlState,
    Label,
    Paragraph,
    Piece,
    Role,
    Row,
    Skin,
    Widget,
    flat,
    icon_widget,
    menu_item,
    panel,
    popup,
    ruled,
)
from ..routes import LEVEL_KEYS, Go, PlayForPar
from ..scene import Scene

MENUS = {"game": translatable("Game"), "help": translatable("Help")}

_COLUMN = 240  # the least width of one in a phone's menu


class _Item(NamedTuple):
    """One line of a menu."""

    button: Button
    on: bool | None = None  # a switch's state
    rule: bool = False  # a line above it


def menu_title(
    name: str, action: Callback, skin: Skin = flat, focusable: bool = True, scale: float = 1
) -> Control:
    """The button in the menu bar that opens the menu of this name."""
    title = tr(MENUS[name])
    content = Box(
        Label(title, BODY * scale, "text", "Semibold", "centre"), width=100 * scale, pad=(10, 0)
    )
    return Control(name, title, action, content, skin, focusable=focusable)


def menu_button(action: Callback, skin: Skin = flat, focusable: bool = True) -> Control:
    """The button of three bars that opens a phone's one menu."""
    return Control("game", tr("Menu"), action, Art(_draw_bars), skin, focusable=focusable)


class Dropdown(Scene):
    """The open Game or Help menu, over a board screen whose commands it runs.

    A phone has one menu for both, which begins with the `caption` and the screen's `more` buttons.
    """

    pauses = False

    def __init__(
        self,
        under: Scene,
        menu: str,
        level: Level,
        odds_on: bool,
        caption: str,
        more: Sequence[Button],
        races: Sequence[Button],
    ) -> None:
        super().__init__(under.context)
        self._under, self._menu, self._level, self._odds_on = under, menu, level, odds_on
        self._caption, self._more, self._races = caption, more, races

    def commands(self) -> Commands:
        """The keyboard commands of the screen underneath. Each closes the menu first."""
        commands = {**self._under.commands(), Command.MENU: lambda: None}
        return {each: Call(self._close_and, action) for each, action in commands.items()}

    def handle(self, event: UiEvent) -> bool:
        """Take an event. Left and Right switch to the other menu."""
        sideways = isinstance(event, Key) and event.name in ("left", "right")
        if sideways and not self.context.on_phone:
            self._switch_to(next(name for name in MENUS if name != self._menu))
            return True
        return super().handle(event)

    def _switch_to(self, menu: str) -> None:
        """Show another menu of the bar in place of this one."""
        self._menu = menu

    def _close_and(self, action: Callable[[], object]) -> None:
        """Close the menu, and then do what was chosen."""
        self.back()
        action()

    def describe(self, ui: Viewport) -> list[Piece]:
        """The menu bar with the open menu's list. A click anywhere else closes it."""
        pieces = [Piece(ui.area, Control("outside", tr("Close"), self.back, focusable=False))]
        if ui.phone:
            return pieces + self._describe_on_phone(ui)
        titles = {name: self._under.controls.all[name].placed.area for name in MENUS}
        for name, area in titles.items():
            other = Control(
                name, tr(MENUS[name]), Call(self._switch_to, name), skin=flat, focusable=False
            )
            opened = menu_title(name, self.back, _draw_open_title, focusable=False)
            pieces.append(Piece(area, opened if name == self._menu else other))
        items = self._available(self._game_items() if self._menu == "game" else self._help_items())
        listed = self.scrolled(
            Column(*map(self._row, items)), f"{self._menu}.items", tr(MENUS[self._menu])
        )
        return [*pieces, popup(ui, titles[self._menu], len(items), listed, 400)]

    def _describe_on_phone(self, ui: Viewport) -> list[Piece]:
        """The pressed button, and one list in a few columns."""
        anchor = self._under.controls.all["game"].placed.area
        caption = Box(Paragraph(self._caption, NOTE, "quiet"), pad=(42, 8))
        area = ui.area.inflate(-16, -16)
        cut(area, "top", anchor.bottom - 4)
        columns, lines = min(int(area.w / _COLUMN), 4), list[Widget]()
        for items in map(self._available, self._phone_groups()):
            places = [*map(self._narrow_row, items), *[SPRING] * (-len(items) % columns)]
            rows = [Row(*places[at : at + columns]) for at in range(0, len(places), columns)]
            lines += [ruled(Column(*rows))] * bool(rows)
        listed = self.scrolled(Column(caption, *lines), "game.items", tr("Menu"))
        area.h = min(area.h, listed.content.measure(ui, area.w - 20)[1] + 20)
        return [
            Piece(anchor, menu_button(self.back, _draw_open_title, focusable=False)),
            Piece(area, panel(listed, (10, 10), fill="popup", radius=16)),
        ]

    def _available(self, items: list[_Item]) -> list[_Item]:
        """The lines that are not for a command which this window lacks."""
        lacking = {each.name.lower() for each in self.context.window.lacks}
        return [item for item in items if item.button.id not in lacking]

    def _row(self, item: _Item) -> Widget:
        """The widget for one line of the menu."""
        action = Call(self._close_and, item.button.action)
        row = menu_item(item.button._replace(action=action), item.on)
        return ruled(row, grow=1) if item.rule else row

    def _narrow_row(self, item: _Item) -> Widget:
        """A line in one of a phone's columns, which has no room for a key or wide margins."""
        name, label, action, *_ = item.button
        tick = Box(icon_widget("check", 21, "safe") if item.on else NOTHING, width=38)
        line = Box(Row(tick, Box(Label(label, 25), grow=1)), pad=(4, 0), grow=1)
        press = Call(self._close_and, action)
        return Control(name, label, press, line, flat, role=Role.MENU_ITEM, state=item.on)

    def _offered(self, command: Command, on: bool | None = None) -> list[_Item]:
        """A command's line if the screen under the menu has that command, and else nothing."""
        under = self._under
        return [_Item(under.button_for(command), on)] if command in under.commands() else []

    def _game_items(self) -> list[_Item]:
        button_for, settings, level = self._under.button_for, self.settings, self._level
        new, fullscreen = button_for(Command.NEW), self.context.window.fullscreen
        open_key = "" if "ctrl+o" in self.context.window.reserved_keys else tr("Ctrl+O")
        speed_play = (  # only for a player who uses it
            _Item(button_for(Command.COMPACT), settings.compact and not fullscreen),
            _Item(button_for(Command.FIGURES), settings.show_figures),
        )
        return [
            _Item(new._replace(key=f"{new.key}, {self.key(Command.NEW_TOO)}")),
            *self._offered(Command.AGAIN),
            *self._offered(Command.PAUSE),
            *map(_Item, self._races),
            _Item(self.link_to(Go.OPEN, tr("Open…"), open_key)),
            *(
                _Item(button_for(LEVEL_KEYS[each]), each == level, rule=each == settings.beginner)
                for each in settings.levels
            ),
            _Item(button_for(Command.CUSTOM), level not in settings.levels),
            _Item(self.link_to(Go.DIFFICULTY, tr("Level and mode…"))),
            _Item(button_for(Command.MARKS), settings.marks, rule=True),
            _Item(button_for(Command.COLOUR), settings.colour),
            _Item(button_for(Command.SOUND), settings.sound),
            _Item(button_for(Command.FULLSCREEN), fullscreen),
            *(speed_play if settings.compact or settings.show_figures else ()),
            _Item(self.link_to(Go.SETTINGS, tr("Settings…"))),
            _Item(button_for(Command.SCORES), rule=True),
            _Item(self.link_to(Go.MENU, tr("Main menu"))),
            _Item(button_for(Command.EXIT)),
        ]

    def _phone_groups(self) -> list[list[_Item]]:
        """The lines of both menus and the screen's own, in groups, with the most useful first."""
        more = [*self._more, self._under.button_for(Command.NEW, tr("New game"))]
        more += [self.link_to(Go.COPY, tr("Copy as text"))] * bool(self._under.content())
        every = (*self._game_items(), *self._help_items(), *map(_Item, more))
        items = {item.button.id: item for item in every}
        own = " ".join(each.id for each in self._more)
        groups = (
            f"hint odds ask {own} race challenge",
            "new again difficulty for_par menu",
            "beginner intermediate expert custom",
            "sound marks colour fullscreen figures settings",
            "scores how_to learn open copy about exit",
        )
        return [[items[name] for name in group.split() if name in items] for group in groups]

    def _help_items(self) -> list[_Item]:
        for_par = Button("for_par", tr("Play for par"), Call(self.go, PlayForPar(self._level)))
        return [
            *self._offered(Command.HINT),
            *self._offered(Command.ODDS, self._odds_on),
            *self._offered(Command.ASK),
            *self._offered(Command.NEXT_HESITATION),
            _Item(self._under.button_for(Command.HOW_TO)),
            _Item(self.link_to(Go.LEARN, tr("Learn"))),
            *[_Item(for_par)] * (self._level.cells <= PAR_CELLS),
            _Item(self.link_to(Go.ABOUT, tr("About"))),
        ]


def _draw_bars(ui: Canvas, area: FRect) -> None:
    bar = FRect(0, 0, 30, 3.2).move_to(center=area.center)
    for down in (-1, 0, 1):
        ui.pill(bar.move(0, down * round(10 * ui.unit) / ui.unit), "text")


def _draw_open_title(ui: Canvas, area: FRect, state: ControlState) -> None:
    ui.box(area, "selected")
