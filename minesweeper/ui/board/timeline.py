"""A review's timeline: where the time went, with guesses and savings. Dragging it scrubs."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from ...career.split import Part, Span
from ...play.playback import Playback
from ...play.reviewer import Reviewer
from ...solver.verdicts import Verdict
from ...text import tr
from ..draw import FINE, Canvas, Ink, Viewport, cut
from ..draw.sizes import PHONE_TARGET
from ..geometry import FRect, Vector2
from ..widgets import (
    Art,
    Call,
    Callback,
    Children,
    Control,
    ControlState,
    Label,
    Memo,
    Piece,
    Placer,
    Role,
)
from .bands import band_names, between_names, draw_bands, legend, place_names

BADGE = 28.0
_BADGES: dict[Verdict, tuple[str, Ink]] = {
    Verdict.OPENING: ("•", "quiet"),
    Verdict.BEST_GUESS: ("✓", "safe"),
    Verdict.POOR_GUESS: ("?", "clue"),
    Verdict.NEEDLESS_GUESS: ("!", "danger"),
    Verdict.BLUNDER: ("✕", "danger"),
    Verdict.UNKNOWN: ("…", "quiet"),
}
_NAMES_BESIDE = 900  # the least width at which the bands have their names at their ends
_LEAST_BANDS = 38  # the least height in which they can be told apart


class _Axes(NamedTuple):
    """Converts times in a game to places on the timeline's plot."""

    playback: Playback
    plot: FRect

    @property
    def length(self) -> int:
        """The game's duration in milliseconds, which is at least 1."""
        return max(self.playback.end - self.playback.start, 1)

    def x(self, at: float) -> float:
        """Return the x on the plot of the time `at`."""
        return self.plot.x + self.plot.w * max(at - self.playback.start, 0) / self.length


class _Stop(NamedTuple):
    """A place on the timeline that has a badge: a guess, or a saving."""

    at: int
    id: str
    label: str
    symbol: str
    ink: Ink
    show: Callback


class _Still(NamedTuple):
    """The parts of a timeline that stay as they are while it plays."""

    axes: _Axes
    plot: Piece
    notes: list[Piece]  # they lie over the needle
    caption: FRect | None  # where a whole legend has no room, for the part at the needle


class Timeline:
    """The split of a game's clock in bands, or with no `spans` the curve of its progress.

    On a phone the badges are too small and close to be buttons, so a finger that lifts near one
    goes to it.
    """

    def __init__(self, reviewer: Reviewer, spans: Sequence[Span]) -> None:
        self._reviewer, self._playback, self._spans = reviewer, reviewer.playback, spans
        self._still = Memo(self._describe_still)

    def describe(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The plot to drag on, the needle, and the badges and names. Only the needle moves."""
        axes, plot, notes, caption = self._still(ui, area)
        if caption:
            passed = bisect_left(self._spans, self._playback.at, key=attrgetter("start"))
            notes = [*notes, Piece(caption, legend(self._spans[max(passed - 1, 0)].part))]
        top = area.y + 4
        needle = FRect(axes.x(self._playback.at) - 1.5, top, 3, axes.plot.bottom + 4 - top)
        return [plot, Piece(needle, Art(Call(Canvas.box, fill="text", radius=1))), *notes]

    def _describe_still(self, ui: Viewport, area: FRect) -> _Still:
        """Lay out all that does not follow the needle."""
        plot, reach, notes = area.inflate(-36, -20), area.copy(), []
        caption = None
        if self._spans:
            cut(plot, "top", BADGE - 4)
            if area.w >= _NAMES_BESIDE:
                plot = between_names(ui, plot.inflate(24, 0), names := band_names(self._spans))
                reach = reach.move_to(x=plot.x - 12, w=plot.w + 24)
                notes.append(Piece(area, Placer(Call(place_names, names, plot))))
            else:
                height = legend().measure(ui, area.w - 20)[1]
                if plot.h - height >= _LEAST_BANDS:
                    notes.append(Piece(_under(plot, height), legend()))
                else:
                    caption = _under(plot, legend(Part.TEMPO).measure(ui, area.w)[1])
        axes = _Axes(self._playback, plot)
        art, drag = Art(Call(self._draw, axes)), Call(self._scrub, axes, reach)
        lift = Call(self._snap, axes) if ui.phone else None
        slider = Control(
            "timeline", tr("Timeline"), lift, art, role=Role.MAP, drag=drag, focusable=False
        )
        badges = Piece(area, Placer(Call(self._place_badges, axes)))
        return _Still(axes, Piece(reach, slider), [*notes, badges], caption)

    def _stops(self) -> Iterator[_Stop]:
        """Yield each guess and each saving."""
        reviewer, moves = self._reviewer, self._playback.moves
        for number, guess in enumerate(self._playback.guesses, 1):
            label, show = (
                tr("Guess {number}", number=number),
                Call(reviewer.show_guess, guess.index),
            )
            yield _Stop(guess.move.at, f"guess.{number}", label, *_BADGES[guess.verdict], show)
        for place, saving in enumerate(self._playback.savings):
            label, show = tr("Saving {number}", number=place + 1), Call(reviewer.show_saving, place)
            at, symbol = moves[saving.before].at, f"−{saving.saved}"
            yield _Stop(at, f"saving.{place + 1}", label, symbol, "text", show)

    def _scrub(self, axes: _Axes, area: FRect, share: Vector2) -> None:
        """Move the review to the time under the pointer, whose place is a `share` of `area`."""
        along = (area.x + share.x * area.w - axes.plot.x) / axes.plot.w
        self._reviewer.scrub(self._playback.start + along * axes.length)

    def _snap(self, axes: _Axes) -> None:
        """Show the stop that is nearest to the needle, if one is within a fingertip."""
        needle = axes.x(self._playback.at)
        away = {abs(axes.x(stop.at) - needle): stop for stop in self._stops()}
        if away and min(away) <= PHONE_TARGET / 2:
            away[min(away)].show()

    def _draw(self, axes: _Axes, ui: Canvas, area: FRect) -> None:
        """Draw the bands, or else the curve of the game's progress over time."""
        playback, plot = axes
        if self._spans:
            draw_bands(ui, plot, self._spans, axes.x)
            return
        moves, curve = playback.moves, [plot.bottomleft]
        for made in [*range(1, len(moves), len(moves) // 150 + 1), len(moves)] if moves else []:
            height = plot.h * playback.progress[made]
            curve.append((axes.x(moves[made - 1].at), plot.bottom - height))
        ui.polygon([*curve, plot.bottomright, plot.bottomleft], "button")
        ui.line(curve, "plot", 2.5)

    def _place_badges(self, axes: _Axes, ui: Viewport, area: FRect) -> Children:
        """Place a badge to press for each stop: over the plot, or lower if they are too close.

        Guesses come first, and a stop that finds no room in up to three rows gets no badge.
        """
        taken: list[FRect] = []
        for stop in self._stops():
            width = BADGE + 12 * (len(stop.symbol) - 1)
            top = FRect(0, area.y + 4, width, BADGE).move_to(centerx=axes.x(stop.at))
            top.right = min(top.right, axes.plot.right + BADGE / 2)  # clear of the names
            top.left = max(top.left, axes.plot.left - BADGE / 2)
            depth = min(max(int((axes.plot.bottom - top.y) // BADGE), 1), 3)  # clear of a legend
            rows = (top.move(0, row * BADGE) for row in range(depth))
            free = (row for row in rows if not any(map(row.inflate(-1, -1).colliderect, taken)))
            if (place := next(free, None)) is None:
                continue
            taken.append(place)
            if ui.phone:
                yield Art(Call(_draw_sign, stop.symbol, stop.ink)), place
            else:
                sign = Label(stop.symbol, FINE, stop.ink, "Bold", "centre")
                skin = Call(_draw_badge, stop.ink)
                yield Control(stop.id, stop.label, stop.show, sign, skin, focusable=False), place


def _under(plot: FRect, height: float) -> FRect:
    """Cut the place of a legend from the bottom of the plot."""
    return cut(plot, "bottom", height).inflate(16, 0).move(0, 5)


def _draw_sign(symbol: str, ink: Ink, ui: Canvas, area: FRect) -> None:
    """Draw a whole badge that is no button."""
    ui.pill(area, "popup", ink)
    ui.line_of_text(symbol, area, ui.font_size(FINE), ink, "Bold", "centre")


def _draw_badge(ink: Ink, ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw the ringed disc behind a badge's symbol."""
    ui.pill(area, "popup", ink)
