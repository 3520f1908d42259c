"""The end of a race: the standings, a plot of the lanes, and the ways to go on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from ....model import level_title
from ....race.race import Race, Racer
from ....race.words import name_of
from ....text import dotted, in_seconds, ratio, seconds, tr, translatable, trn
from ...board.lanes import Hue, colour_of
from ...draw import FINE, GAP, GUTTER, NOTE, SMALL, Canvas, Viewport, cut
from ...geometry import FRect
from ...platform import Command, Commands, key_label
from ...widgets import (
    NOTHING,
    Art,
    Box,
    Button,
    Call,
    Children,
    Column,
    ElidedLabel,
    Label,
    Paragraph,
    Placer,
    Row,
    Widget,
    button,
    panel,
    ruled,
    with_subject,
)
from ..pages.page_scene import PageScene
from ..routes import OfferChallenge, OpenReview
from ..scene import Context
from .wording import PLACES, racer_hue, racer_name

_NEWS_MS = 500  # between two looks at a room
_SAMPLES = 120  # of each line of the plot

_Line = tuple[Hue, int, tuple[tuple[float, float], ...]]  # its colour, its place, and its points


def challenge_button(
    context: Context, race: Race, label: str, primary: bool = False
) -> list[Button]:
    """The button that sends the player's game in a race as a link, if they have finished it."""
    send = Call(context.go, OfferChallenge(race.record))
    spec = Button("challenge", label, send, key_label("return") * primary, primary)
    return [spec] * race.record.can_be_raced


class Standings(PageScene):
    """The results of a race, which follow any others who are still in it.

    `ways_on` gives the buttons, and `note` a line beside the title, such as a score.
    """

    backdrop = "scores"

    def __init__(
        self,
        context: Context,
        race: Race,
        ways_on: Callable[[], list[Button]],
        note: Callable[[], str],
    ) -> None:
        super().__init__(context)
        self.race, self._ways_on, self._note = race, ways_on, note

    @property
    def title(self) -> str:  # type: ignore[override]
        place = self.race.standings().index(self.race.me)
        if self.race.me.ms is None:
            return translatable("Results")
        if not self.race.in_touch:
            return translatable("Finished")
        return PLACES[place] if place else translatable("You won!")

    @property
    def next_change_at(self) -> float:
        return self.context.now + _NEWS_MS

    def own_commands(self) -> Commands:
        return {Command.REVIEW: Call(self._review, self.race.me)}

    def corner(self, ui: Viewport) -> Widget | None:
        return None if ui.phone else Label(self._caption, SMALL, "text", "Semibold", "right")

    @property
    def _caption(self) -> str:
        return dotted(level_title(self.race.level), self._note())

    def buttons(self) -> list[Button]:
        return self._ways_on()

    def body(self, ui: Viewport) -> Widget:
        standings = self.race.standings()
        rows = [self._row(ui, place, racer) for place, racer in enumerate(standings, 1)]
        table = Column(rows[0], *map(ruled, rows[1:]))
        plot, pad = self._plot(standings), (14, 8) if ui.phone else (26, 12)
        if ui.phone or ui.tall or len(rows) < 4:
            caption = Box(Paragraph(self._caption, SMALL), pad=(0, 8)) if ui.phone else None
            cards = panel(Column(caption, table), pad), panel(Box(plot, height=340), pad, grow=1)
            return self.scrolled(Column(*cards, gap=GAP))
        left = panel(self.scrolled(table), pad, grow=1)
        return Row(left, panel(plot, pad, grow=1), gap=GUTTER)

    def _row(self, ui: Viewport, place: int, racer: Racer) -> Widget:
        """A racer's place, name, hits and time, and a button to watch their game."""
        race, step, name = self.race, racer.step_at(), racer_name(self.race, racer)
        result = ratio(int(100 * step.cleared) / 100, 0)
        state = tr("still racing") if race.live and not racer.gone else tr("did not finish")
        if racer is race.me and race.record.result == "won":  # but the room did not wait for it
            state = tr("too late, in {seconds} s", seconds=seconds(race.record.ms))
        elif not (race.in_touch or racer.gone):
            state = tr("when last heard of")
        if racer.ms is not None:
            result, state = in_seconds(seconds(racer.ms)), ""
        hits = trn("{count} mine hit", "{count} mines hit", step.hits) if step.hits else ""
        facts = dotted(state, hits)
        words = Column(
            ElidedLabel(name, 27, "clue" if racer is race.me else "text", "Bold"),
            Paragraph(facts, NOTE, "quiet") if facts else None,
        )
        watch = button(
            Button(f"review.{place}", tr("Review"), Call(self._review, racer)), NOTE, 50, 14
        )
        can_watch = racer.record and racer.record.game.first_open
        row = Row(
            Art(Call(_draw_place, place, racer_hue(race, racer)), 40),
            Box(words, grow=1, down=0.5),
            Label(result, 27, "text" if racer.ms is not None else "quiet", "Bold", "right"),
            Box(with_subject(name, watch), down=0.5) if can_watch else None,
            gap=GAP,
        )
        return Box(row, height=78, pad=(0, 6))

    def _review(self, racer: Racer) -> None:
        if record := racer.record:
            name = record.name if racer is self.race.me else name_of(racer, self.race.level)
            # A rival's game is no person's, and an export or a link must not pass for one.
            self.go(
                OpenReview(replace(record, name=name, exposed=record.exposed or racer.pace > 0))
            )

    def _plot(self, standings: Sequence[Racer]) -> Widget:
        """How much each racer had cleared, against time."""
        end = max(1000, *(each.step_at().at for each in standings))
        lines = []
        for place, racer in enumerate(standings, 1):
            times = (racer.step_at().at * count / _SAMPLES for count in range(_SAMPLES + 1))
            points = tuple((ms / end, racer.step_at(ms).cleared) for ms in times)
            lines.append((racer_hue(self.race, racer), place, points))
        return Placer(Call(_place_plot, tuple(reversed(lines)), end / 1000))


def _place_plot(lines: Sequence[_Line], end: float, ui: Viewport, area: FRect) -> Children:
    """Place the shares up the side, the seconds along the foot, and the lines between."""
    area = area.inflate(0, -16)
    cut(area, "top", 22)
    cut(area, "right", 22)
    foot, side = cut(area, "bottom", 34), cut(area, "left", 66)
    for share in (0, 0.25, 0.5, 0.75, 1):
        y = area.bottom - share * area.h
        yield (
            Label(ratio(share, 0), FINE, "quiet", align="right"),
            FRect(side.x - 8, y - 14, 64, 28),
        )
        yield ruled(NOTHING), FRect(area.x, y, area.w, 0)
    step = next(
        (each for each in (1, 2, 5, 10, 20, 30, 60) if end / each <= 5), ceil(end / 300) * 60
    )
    for second in range(step, int(end) + 1, step):
        label = Label(in_seconds(str(second)), FINE, "quiet", align="centre")
        yield label, FRect(area.x + second / end * area.w - 40, foot.y + 6, 80, 28)
    yield Art(Call(_draw_lines, lines)), area


def _draw_lines(lines: Sequence[_Line], ui: Canvas, area: FRect) -> None:
    """Draw each line, and at its end the racer's place, which tells them apart without colour."""
    ends = []
    for hue, place, points in lines:
        placed = [(area.x + x * area.w, area.bottom - y * area.h) for x, y in points]
        ui.line(placed, colour_of(hue, ui), 4)
        ends.append((place, hue, FRect(0, 0, 32, 32).move_to(center=placed[-1])))
    for place, hue, spot in ends:
        _draw_place(place, hue, ui, spot)


def _draw_place(place: int, hue: Hue, ui: Canvas, area: FRect) -> None:
    """Draw a racer's place in a ring of their colour."""
    ui.disc(area.center, min(area.w, area.h) / 2, "popup", colour_of(hue, ui), 3.5)
    ui.line_of_text(str(place), area, ui.font_size(NOTE), "text", "Bold", "centre")
