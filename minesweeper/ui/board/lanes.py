"""The lanes over a board in a race: how much each racer has cleared."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ...text import named, ratio
from ..draw import FINE, NOTE, Canvas, Colour, Ink, Viewport, Weight, cut
from ..geometry import FRect
from ..widgets import Art, Call, Children, Control, ElidedLabel, Label, Piece, Placer, Role, panel

_RIM = 6  # above and under the lanes
_ROOMY = 600  # the least width at which a lane has room for its note

Hue = tuple[Ink, Ink]  # mixed half and half, since a theme has fewer colours than a room has seats


class Lane(NamedTuple):
    """One racer's lane."""

    name: str
    cleared: float
    hue: Hue
    mine: bool
    figure: str = ""  # in place of the share that is cleared, such as their time
    note: str = ""  # of a hit, or that they have left
    short_note: str = ""  # in place of the figure, where there is no room for the note


def lanes_height(ui: Viewport, count: int) -> float:
    """The height that so many lanes take."""
    return ceil(count / _columns(ui, count)) * _line(ui) + 2 * _RIM if count else 0


def describe_lanes(ui: Viewport, lanes: Sequence[Lane], area: FRect) -> list[Piece]:
    """The lanes on a panel. Each is a piece of its own, so that a move repaints only one."""
    if not lanes:
        return []
    columns, inner = _columns(ui, len(lanes)), area.inflate(0, -2 * _RIM)
    first = inner.move_to(w=inner.w / columns, h=_line(ui))
    pieces = [Piece(area, Art(Call(Canvas.panel, radius=14)))]
    for number, lane in enumerate(lanes):
        col, row = divmod(number, ceil(len(lanes) / columns))
        place = first.move(col * first.w, row * first.h).inflate(-20 if ui.phone else -36, 0)
        state, content = named(_figure(lane), lane.note), Placer(Call(_place_lane, lane))
        readout = Control(
            f"lane.{number}",
            lane.name,
            None,
            content,
            role=Role.READOUT,
            state=state,
            focusable=False,
        )
        pieces.append(Piece(place, readout))
    return pieces


def _columns(ui: Viewport, count: int) -> int:
    """Many lanes stand in two columns, but for the narrow room beside a board on a phone."""
    return 1 + (count > 2 and ui.tall if ui.phone else count > 4)


def _line(ui: Viewport) -> float:
    return 28 if ui.phone or ui.low else 32


def _figure(lane: Lane) -> str:
    return lane.figure or ratio(int(100 * lane.cleared) / 100, 0)


def _place_lane(lane: Lane, ui: Viewport, area: FRect) -> Children:
    """Place a lane's name, its track with any note on it, and its figure."""
    track, is_roomy = area.copy(), area.w >= _ROOMY
    weight: Weight = "Bold" if lane.mine else "Regular"
    name = ElidedLabel(lane.name, NOTE, "text" if lane.mine else "quiet", weight)
    yield name, cut(track, "left", min(0.5 * area.w, 170 if is_roomy else 130))
    figure = Label(_figure(lane), NOTE, "text", "Bold", "right")
    if lane.short_note and not is_roomy:
        figure = Label(lane.short_note, NOTE, "danger", "Bold", "right")
    yield figure, cut(track, "right", 84 if is_roomy or lane.figure else 58)
    track.inflate_ip(-24, 0)
    yield Art(Call(_draw_track, round(lane.cleared, 3), lane.hue)), track
    if lane.note and is_roomy:
        note = panel(Label(lane.note, FINE, "danger", "Bold"), (10, 0), fill="popup", radius=12)
        place = track.move_to(w=note.measure(ui, track.w)[0] + 2)
        knob = track.x + lane.cleared * track.w
        beside = (
            place.move_to(x=knob + 16) if lane.cleared < 0.5 else place.move_to(right=knob - 16)
        )
        yield note, beside.clamp(track)


def colour_of(hue: Hue, ui: Canvas) -> Colour:
    return ui.theme[hue[0]].mixed(ui.theme[hue[1]], 0.5)


def _draw_track(cleared: float, hue: Hue, ui: Canvas, area: FRect) -> None:
    ink = colour_of(hue, ui)
    track = area.move_to(h=10, centery=area.centery)
    ui.box(track, ui.theme["text"].faded(0.16), radius=5)
    ui.box(track.move_to(w=max(cleared * track.w, 10)), ink, radius=5)
    ui.disc((track.x + cleared * track.w, track.centery), 10, ink)
