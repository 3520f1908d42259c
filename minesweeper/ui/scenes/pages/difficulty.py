"""The page for choosing a level and a mode."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

from ....engine import Level
from ....model import GRADED, MODES, grade_title, level_title, mode_title
from ....storage import UnreadableError
from ....text import dotted, seconds, tr, translatable, trc, trn
from ...draw import BODY, GAP, GUTTER, NOTE, PANEL_CORNER, SMALL, Canvas, Image, Sprite, Viewport
from ...geometry import FRect, Rect
from ...platform import Command, key_label
from ...widgets import (
    Art,
    Box,
    Button,
    Call,
    Column,
    Control,
    ControlState,
    FoldingLabel,
    IfKeys,
    Label,
    Option,
    Options,
    Role,
    Row,
    Widget,
    Wrap,
    control_fill,
    group,
    panel,
    tabs,
)
from ..routes import LEVEL_KEYS, Deal, Go
from ..scene import Context
from .page_scene import PageScene


class Difficulty(PageScene):
    """The page on which the player chooses the level and the mode of a new game."""

    title = translatable("Choose a board")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        level = context.dealer.level
        self.level = level if level in self.settings.levels else None  # None is Custom

    def buttons(self) -> list[Button]:
        return [Button("play", tr("Play"), self._play, key_label("return"), primary=True)]

    def body(self, ui: Viewport) -> Widget:
        levels = [*self.settings.levels, None]
        if self.level not in levels:  # Beginner has changed its size meanwhile
            self.level = self.settings.beginner
        cards = tuple(self._card(ui, level) for level in levels)
        gap = GAP if ui.phone else 14 if ui.cramped else GUTTER
        choice = Options(
            "level", tr("Level"), [*map(_option, levels)], self.level, Call(setattr, self, "level")
        )
        boards = group(choice, Wrap(cards, (gap, gap), 2 if ui.tall else 4))

        mode, choose = self.context.dealer.mode, Call(setattr, self.settings, "mode")
        families = [Option(key, mode_title(key), key) for key in MODES]
        modes, grades = Options("mode", tr("Mode"), families, mode.family, choose), None
        if mode.rules.guess_free:
            options = [
                Option("any", trc("grade", "Any"), mode.family),
                *(Option(grade, grade_title(grade), each.key) for grade, each in GRADED.items()),
            ]
            grade = Options("grade", tr("Grade"), options, mode.key, choose)
            grades = tabs(grade, size=NOTE) if ui.phone else tabs(grade, 108, size=SMALL)
        words = FoldingLabel(tr(mode.summary), NOTE if ui.phone else BODY, "quiet")
        summary = Box(words, height=60, pad=(8, 0), grow=1)
        if ui.phone:
            kinds = tabs(modes, 0, ("safe", "on_safe"), SMALL)
            below = panel(Column(kinds, grades, summary, gap=6), (10, 10))
            return self.scrolled(Column(Box(boards, grow=1), below, gap=GAP))
        chooser = Column(
            Box(tabs(modes, 190, ("safe", "on_safe")), across=0),
            Row(grades and Box(grades, down=0.5), summary, gap=GUTTER),
            gap=14,
        )
        return self.scrolled(Column(Box(boards, grow=1), panel(chooser, (26, 24)), gap=28))

    def _card(self, ui: Viewport, level: Level | None) -> Control:
        """Return the card of a level, or of Custom for None. A press selects it, a second plays."""
        name, title, _ = _option(level)
        mode, chosen = self.context.dealer.mode, level == self.level
        roomy = not (ui.cramped or ui.phone)
        if level:
            size = dotted(
                f"{level.rows} × {level.cols}", trn("{count} mine", "{count} mines", level.mines)
            )
            best = self._best_time_label(level)
        else:
            size, best = tr("Up to {side} × {side}", side=mode.rules.limits.sides[-1]), Label("")
        key = Label(
            self.key(LEVEL_KEYS[level] if level else Command.CUSTOM), 23, "quiet", "Semibold"
        )
        heading = Row(
            Box(Label(title, 35 if roomy else 30, weight="Bold"), grow=1), IfKeys(key), gap=6
        )
        text_size = NOTE if ui.phone else SMALL
        picture, *lines = (44, 0, 0, 0) if ui.phone else (70, 50, 42, 40)
        content = Column(
            Box(
                Art(Call(_draw_miniature, level), height=picture),
                pad=(0, 4 if ui.phone else 10),
                grow=1,
            ),
            Box(heading, height=lines[0]),
            Box(FoldingLabel(size, text_size, "quiet"), height=lines[1]),
            Box(replace(best, size=text_size), height=lines[2]),
        )
        return Control(
            f"level.{name}",
            title,
            self._play if chosen else Call(setattr, self, "level", level),
            Box(content, widest=200, pad=(28 if roomy else 16, 10 if ui.phone else 20)),
            Call(_draw_card, chosen),
            role=Role.OPTION,
            state=chosen,
            focusable=False,
        )

    def _best_time_label(self, level: Level) -> Label:
        """Return a label with a level's best time in the current mode, or why there is none."""
        if self.context.dealer.grade_error(level):
            return FoldingLabel(tr("Too small for this grade"), SMALL, "quiet", "Semibold")
        try:
            top = self.context.store.top_ten(level, self.context.dealer.mode)
        except UnreadableError:
            return FoldingLabel(tr("Scores unreadable"), SMALL, "danger", "Semibold")
        if not top or top[0].paused:
            return FoldingLabel(tr("No best time yet"), SMALL, "quiet", "Semibold")
        return FoldingLabel(
            tr("Best {seconds} s", seconds=seconds(top[0].ms)), SMALL, "clue", "Semibold"
        )

    def _play(self) -> None:
        """Deal a game on the selected level, or open the dialog for a custom one."""
        self.go(Deal(self.level) if self.level else Go.CUSTOM)


def _option(level: Level | None) -> Option:
    """Return the id and the title of a level, as an option. None is Custom."""
    return (
        Option(str(level), level_title(level), level)
        if level
        else Option("custom", tr("Custom"), None)
    )


def _draw_card(chosen: bool, ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw the background of a level's card, with an outline if it is chosen."""
    ui.panel(area, control_fill(ui, "panel", state))
    if chosen:
        ui.box(area, line="accent", radius=PANEL_CORNER, stroke=5)


def _draw_miniature(level: Level | None, ui: Canvas, area: FRect) -> None:
    """Draw a tiny covered board of a level's shape. That of Custom has no size yet, so it fades."""
    height, width = level.shape if level else (12, 18)
    room = ui.pixels(area)
    size = max(min(room.w // max(width, 20), room.h // 16), 2)
    place = Rect(0, 0, width * size, height * size).move_to(center=room.center)
    corners = defaultdict[Image, list[tuple[int, int]]](list)
    for row, col in product(range(height), range(width)):
        name = "tiles/covered" + "-alt" * (ui.theme.checkered and (row + col) % 2)
        opacity = 255 if level else min(400 - 14 * (row + col), 255)
        tile = Sprite((size, size), ui.theme, name, opacity)
        corners[tile].append((place.x + col * size, place.y + row * size))
    ui.scatter(corners, place)
