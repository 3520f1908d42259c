"""The main menu."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from ....background import NO_JOB, start
from ....model import level_title, streak_phrase
from ....text import dotted, minutes, named, tr, trn
from ...draw import CORNER, GAP, NOTE, SMALL, Canvas, Viewport
from ...geometry import FRect
from ...platform import Command
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Control,
    FoldingLabel,
    Label,
    Piece,
    Row,
    Widget,
    button,
    flat,
    panel,
)
from ..routes import Go
from ..scene import Context, Scene

if TYPE_CHECKING:  # it loads in the job
    from ....learn.milestones import Outlook


class Menu(Scene):
    """The main menu, which is the first screen and stays at the bottom of the stack."""

    backdrop = "menu"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._outlook: Outlook | None = None
        self._read_for: object = None  # the store's version and the day
        self._job = NO_JOB

    def after_frame(self, ui: Canvas) -> None:
        """Read the player's place on the road in a job, so that no launch waits for it."""
        now = self.context.store.version, date.today()
        if self.settings.show_road and now != self._read_for and not self._job.running:
            self._read_for, self._job = now, start(self._read, partial(setattr, self, "_outlook"))

    def _read(self) -> "Outlook":
        from ....learn.milestones import outlook

        return outlook(self.context.store)

    def _next_stop(self, size: float) -> Control | None:
        """Return the link to the next stop on the road, if there is one to show."""
        if not (self.settings.show_road and self._outlook):
            return None
        stop, is_new, *_ = self._outlook
        text = f"{named(tr('Next'), tr(stop.title))} →" if stop else ""
        text = tr("New to Minesweeper? Take the first lesson →") if is_new else text
        words = Box(FoldingLabel(text, size, "text", "Semibold"), pad=(22, 4), down=0.5)
        go = Call(self.go, Go.NEXT_STOP)
        return Control("next_stop", text, go, words, flat) if text else None

    def _reminders(self) -> str:
        """Return the line with the daily streak and the due mistakes, which may be empty."""
        if not (self.settings.show_road and self._outlook):
            return ""
        *_, streak, due = self._outlook
        return dotted(
            streak_phrase(streak),
            trn("{count} mistake to retry", "{count} mistakes to retry", due) if due else "",
        )

    def describe(self, ui: Viewport) -> list[Piece]:
        if ui.phone:
            return [self._describe_for_phone(ui)]
        if ui.area.w < 1.25 * ui.area.h:  # the backdrop's subject is behind the words
            room = ui.area.inflate(770 - ui.area.w, -40 if ui.low else -110)
            column = self._column(ui, 680, room.h - 2 * 35)
            return [Piece(room, Box(panel(column, (45, 35), radius=28), down=1))]
        room = FRect(
            max((ui.area.w - 1520) / 2, 72), 24, min(900, 0.56 * ui.area.w), ui.area.h - 48
        )
        return [Piece(room, Box(self._column(ui, 440, room.h), down=0.5))]

    def _column(self, ui: Viewport, width: float, height: float) -> Widget:
        """Return the title over one column of buttons, which are as high as `height` allows."""
        title, motto, space, gap = (100, 44, 12, 6) if ui.low else (130, 50, 44, 10)
        road = 88 * self.settings.show_road  # kept free, so that no button moves when it comes
        buttons = self._buttons()
        each_high = min(60, (height - title - motto - space - road) // len(buttons) - gap)
        listed = Column(*(button(each, 29, each_high, wide=True) for each in buttons), gap=gap)
        size = 126 if ui.area.w > 1700 and not ui.low else 88
        link, reminders = self._next_stop(26), self._reminders()
        lines = Column(
            link and Box(link, across=0),
            Box(FoldingLabel(reminders, NOTE, "quiet"), pad=(22, 2)) if reminders else None,
        )
        return Column(
            Box(Label(tr("Minesweeper"), size, weight="Black"), height=title),
            Box(Label(tr("Every hint a proof. Every loss explained."), 32, "quiet"), height=motto),
            Box(height=space),
            Box(Box(listed, width=width), across=0),
            Box(lines, height=road, down=1),
        )

    def _describe_for_phone(self, ui: Viewport) -> Piece:
        """Return the title over two columns of buttons, clear of the backdrop's subject."""
        height = 78 if ui.tall else ui.least_target
        buttons = [
            button(each, 27, height, 12, wide=ui.shows_keys and not each.note)
            for each in self._buttons()
        ]
        alone = len(buttons) % 2  # then the main button has a whole line
        pairs = (
            Row(*(Box(each, grow=1) for each in buttons[at : at + 2]), gap=GAP)
            for at in range(alone, len(buttons), 2)
        )
        line = self._reminders() or tr("Every hint a proof. Every loss explained.")
        has_room = ui.tall or len(buttons) <= 8
        words = Column(
            Label(tr("Minesweeper"), 66, weight="Black"),
            FoldingLabel(line, SMALL, "quiet") if has_room else None,
        )
        link = self._next_stop(SMALL)
        column = Column(
            Box(words, pad=(12, 0), grow=1, down=0 if ui.tall else 0.5),
            link and panel(link, (0, 0), radius=CORNER),
            *buttons[:alone],
            *pairs,
            gap=GAP,
        )
        room = ui.area.inflate(-40, -48 if ui.tall else -2 * GAP)
        if not ui.tall:
            room.w = 540
        return Piece(room, self.scrolled(column))

    def _buttons(self) -> list[Button]:
        """Return the menu's buttons, with Continue first if an unfinished game is waiting."""
        saved = self.context.dealer.saved
        saved.look_again()
        waiting = saved.waiting
        buttons = [
            self.link_to(Go.DIFFICULTY, tr("New game"), self.key(Command.NEW), not waiting),
            self.button_for(Command.DAILY),
            self.link_to(Go.RACE, tr("Race")),
            self.link_to(Go.LEARN, tr("Learn")),
            self.link_to(Go.STUDY, tr("Study")),
            self.button_for(Command.SCORES),
            self.link_to(Go.SETTINGS, tr("Settings")),
            self.button_for(Command.HOW_TO),
        ]
        if Command.EXIT not in self.context.window.lacks:
            buttons.append(self.button_for(Command.EXIT))
        if waiting:
            game = dotted(level_title(waiting.level), minutes(waiting.ms))
            resume = self.link_to(Go.CONTINUE, tr("Continue"), primary=True)
            buttons.insert(0, resume._replace(note=game))
        return buttons
