"""A review's timeline: progress over time, with guesses and hesitations. Dragging it scrubs."""

from typing import NamedTuple

from ...play.playback import Playback
from ...play.reviewer import Reviewer
from ...solver.verdicts import Verdict
from ...text import in_seconds, tenths, tr
from ..draw import FINE, Canvas, Ink, Viewport
from ..draw.sizes import PHONE_TARGET
from ..geometry import FRect, Vector2
from ..widgets import Art, Call, Children, Control, ControlState, Label, Piece, Placer, Role

BADGE = 28.0
_BADGES: dict[Verdict, tuple[str, Ink]] = {
    Verdict.OPENING: ("•", "quiet"),
    Verdict.BEST_GUESS: ("✓", "safe"),
    Verdict.POOR_GUESS: ("?", "clue"),
    Verdict.NEEDLESS_GUESS: ("!", "danger"),
    Verdict.BLUNDER: ("✕", "danger"),
    Verdict.UNKNOWN: ("…", "quiet"),
}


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

    def pause(self, index: int) -> FRect:
        """Return the strip of the plot that covers the wait before move number `index`."""
        left, right = (self.x(move.at) for move in self.playback.moves[index - 1 : index + 1])
        return self.plot.move_to(x=left, w=right - left)


def timeline(ui: Viewport, area: FRect, reviewer: Reviewer) -> list[Piece]:
    """Return the timeline's pieces: the curve to drag on, the needle, and badges and labels.

    Only the needle moves, so it is a piece of its own. On a phone the badges are too small and
    close to be buttons, so a finger that lifts near one goes to its guess.
    """
    playback = reviewer.playback
    axes = _Axes(playback, area.inflate(-36, -20))
    curve, drag = Art(Call(_draw_curve, axes)), Call(_scrub, reviewer, axes, area)
    lift = Call(_snap_to_guess, reviewer, axes) if ui.phone else None
    slider = Control(
        "timeline", tr("Timeline"), lift, curve, role=Role.MAP, drag=drag, focusable=False
    )
    needle = FRect(axes.x(playback.at) - 1.5, area.y + 4, 3, area.h - 8)
    return [
        Piece(area, slider),
        Piece(needle, Art(Call(Canvas.box, fill="text", radius=1))),
        Piece(area, Placer(Call(_place_notes, reviewer, axes))),
    ]


def _scrub(reviewer: Reviewer, axes: _Axes, area: FRect, share: Vector2) -> None:
    """Move the review to the time under the pointer, whose place is a `share` of `area`."""
    along = (area.x + share.x * area.w - axes.plot.x) / axes.plot.w
    reviewer.scrub(axes.playback.start + along * axes.length)


def _snap_to_guess(reviewer: Reviewer, axes: _Axes) -> None:
    """Show the guess whose badge is nearest to the needle, if one is within a fingertip."""
    needle = axes.x(axes.playback.at)
    away = {guess.index: abs(axes.x(guess.move.at) - needle) for guess in axes.playback.guesses}
    if away and min(away.values()) <= PHONE_TARGET / 2:
        reviewer.show_guess(min(away, key=away.__getitem__))


def _draw_curve(axes: _Axes, ui: Canvas, area: FRect) -> None:
    """Draw the curve of the game's progress over time, and shade its hesitations."""
    playback, plot = axes
    moves = playback.moves
    curve = [plot.bottomleft]
    for made in [*range(1, len(moves), len(moves) // 150 + 1), len(moves)] if moves else []:
        curve.append((axes.x(moves[made - 1].at), plot.bottom - plot.h * playback.progress[made]))
    ui.polygon([*curve, plot.bottomright, plot.bottomleft], "button")
    for index in playback.hesitations:
        ui.box(axes.pause(index), ui.theme["clue"].faded(0.16), radius=0)
    ui.line(curve, "plot", 2.5)


def _place_notes(reviewer: Reviewer, axes: _Axes, ui: Viewport, area: FRect) -> Children:
    """Place a badge to press for each guess, and each hesitation's seconds where they fit."""
    playback, badges = axes.playback, []
    lanes = dict.fromkeys((0, 1, -1), -BADGE)  # where the last badge in each lies
    for number, guess in enumerate(playback.guesses, 1):
        symbol, ink = _BADGES[guess.verdict]
        x = axes.x(guess.move.at)
        free = (lane for lane, last in lanes.items() if x - last >= BADGE)
        lanes[lane := next(free, min(lanes, key=lanes.__getitem__))] = x
        badge = Control(
            f"guess.{number}",
            tr("Guess {number}", number=number),
            Call(reviewer.show_guess, guess.index),
            Label(symbol, FINE, ink, "Bold", "centre"),
            Call(_draw_badge, ink),
            focusable=False,
        )
        badges.append(FRect(0, 0, BADGE, BADGE).move_to(center=(x, area.centery + lane * BADGE)))
        yield Art(Call(_draw_sign, symbol, ink)) if ui.phone else badge, badges[-1]
    for index in playback.hesitations:
        label = Label(in_seconds(tenths(playback.wait_before(index))), 18, "quiet")
        pause, high = axes.pause(index), playback.progress[index] < 0.5
        place = FRect(0, pause.y if high else pause.bottom - 22, label.measure(ui, area.w)[0], 22)
        place.centerx = pause.centerx
        if place.w < pause.w and place.collidelist(badges) < 0:
            yield label, place


def _draw_sign(symbol: str, ink: Ink, ui: Canvas, area: FRect) -> None:
    """Draw a whole badge that is no button."""
    ui.disc(area.center, area.w / 2, "popup", ink)
    ui.line_of_text(symbol, area, ui.font_size(FINE), ink, "Bold", "centre")


def _draw_badge(ink: Ink, ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw the ringed disc behind a guess's symbol."""
    ui.disc(area.center, area.w / 2, "popup", ink)
