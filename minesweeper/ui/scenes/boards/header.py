"""The row over a board: the menu bar, the counters and the face."""

from collections.abc import Callable
from typing import NamedTuple

from ....text import tr, trc
from ...draw import BLACK, SMALL, WHITE, Canvas, cut
from ...draw.sizes import PHONE_TARGET
from ...geometry import FRect
from ...widgets import (
    Art,
    Box,
    Call,
    Callback,
    Control,
    ControlState,
    Label,
    Memo,
    Piece,
    Role,
    Row,
    Widget,
    raised,
)
from .dropdown import MENUS, menu_button, menu_title

HEADER = 68  # its height, but in the compact window

_ONE_ROW = 360  # the least width at which a phone has all of it in one row
_LAMPS = 50  # the height of a phone's counters

_GLYPHS = {"-": "minus", ".": "dot", ",": "comma", ":": "colon"}


class Header(NamedTuple):
    """What the row over a board shows: the mines left, the face, the clock and a caption."""

    mines: int | str  # a dash if they are not known
    face: str
    clock: str  # empty if it is hidden
    caption: str
    pips: tuple[bool | None, ...] = ()  # in place of the face: right, wrong, or still to come
    counts: str = ""  # what the clock counts, if that is clicks and not seconds
    place: str = ""  # where a race is held. It stands for the menus, and the face is no button.


class HeaderRow:
    """Makes the row over a board. A press changes only the face, so the rest is remembered."""

    def __init__(self, drop: Callable[[str], object], deal: Callback) -> None:
        self._drop, self._deal = drop, deal
        self._rest, self._compact_rest = Memo(_around_the_face), Memo(_compact_row)

    def describe(self, area: FRect, header: Header) -> list[Piece]:
        """The row in an ordinary window: menus, counters, the face and the caption."""
        mines, _, clock, caption, pips, counts, held_at = header
        place = area.move_to(w=area.h, centerx=area.centerx)
        rest = self._rest(area, place, self._drop, str(mines), clock, caption, counts, held_at)
        if pips:
            return [*rest, Piece(place.move_to(w=place.w + 20 + 186), _progress(pips))]
        return [*rest, self._face(place, header)]

    def describe_compactly(self, menus: FRect, area: FRect, header: Header) -> list[Piece]:
        """The two rows of the compact window: the menus, and the counters with the face."""
        place = area.move_to(w=area.h, centerx=area.centerx)
        rest = self._compact_rest(menus, area, self._drop, str(header.mines), header.clock)
        return [*rest, self._face(place, header)]

    @staticmethod
    def phone_height(width: float) -> float:
        """The height of the header on a phone, where it is this wide."""
        return PHONE_TARGET + _LAMPS * (width < _ONE_ROW)

    def describe_on_phone(self, area: FRect, header: Header) -> tuple[list[Piece], FRect]:
        """The menu's button, the counters and the face; and the corner that is left for a map."""
        under = area.copy()
        row = cut(under, "top", PHONE_TARGET)
        menu, corner = cut(row, "left", PHONE_TARGET), cut(row, "right", PHONE_TARGET)
        face = row.move_to(w=PHONE_TARGET, centerx=row.centerx)
        line = under or row.move_to(h=_LAMPS, centery=row.centery)
        apart = 4 if under else face.w / 2 + 2
        lamps = line.move_to(w=min(line.w / 2 - apart, 150))
        left, right = (
            lamps.move_to(right=line.centerx - apart),
            lamps.move_to(x=line.centerx + apart),
        )
        pieces = [
            *([] if header.place else [Piece(menu, menu_button(Call(self._drop, "game")))]),
            Piece(left, _counter("mines_left", tr("Mines left"), "flag", str(header.mines))),
        ]
        if header.pips:
            pips = line.move_to(x=face.x + 6, w=right.right - face.x - 6)
            return [*pieces, Piece(pips, _progress(header.pips))], corner
        if header.clock:
            pieces.append(Piece(right, _clock(header.clock, header.counts)))
        return [*pieces, self._face(face, header)], corner

    def _face(self, place: FRect, header: Header) -> Piece:
        """The smiley, which outside a race is a button for a new game."""
        skin = Call(_draw_face, header.face)
        if header.place:
            return Piece(place, Art(Call(skin, state=ControlState(False, False, False))))
        return Piece(place, Control("face", tr("New game"), self._deal, skin=skin, focusable=False))


def _compact_row(
    menus: FRect, area: FRect, drop: Callable[[str], object], mines: str, clock: str
) -> list[Piece]:
    """The compact window's menus and counters, without the face."""
    left = area.move_to(w=min((area.w - area.h) / 2 - 4, 3 * area.h))
    titles = (menu_title(name, Call(drop, name), scale=0.8) for name in MENUS)
    pieces = [
        Piece(menus, Row(*titles)),
        Piece(left, _counter("mines_left", tr("Mines left"), "", mines)),
    ]
    right = Piece(left.move_to(right=area.right), _counter("clock", tr("Time"), "", clock))
    return pieces + [right] * bool(clock)


def _around_the_face(
    area: FRect,
    face: FRect,
    drop: Callable[[str], object],
    mines: str,
    clock: str,
    caption: str,
    counts: str,
    held_at: str,
) -> list[Piece]:
    """The menus, the two counters and the caption, on either side of the face."""
    counter = area.move_to(w=max(186, 60 + 27 * max(len(clock), len(mines))))
    left, right = counter.move_to(right=face.left - 20), counter.move_to(left=face.right + 20)
    side = area.move_to(w=left.left - area.left - 16)
    words = Box(Label(caption, SMALL, "quiet", align="right"), pad=(8, 0))
    menus: Widget = Row(*(menu_title(name, Call(drop, name)) for name in MENUS))
    if held_at:
        menus = Box(Label(held_at, SMALL, "quiet", "Semibold"), pad=(8, 0))
    return [
        Piece(side.inflate(0, -16), menus),
        Piece(left, _counter("mines_left", tr("Mines left"), "flag", mines)),
        *([Piece(right, _clock(clock, counts))] if clock else []),
        Piece(side.move_to(right=area.right), words),
    ]


def _progress(pips: tuple[bool | None, ...]) -> Control:
    """The row of ticks, crosses and dots that shows how far a lesson or a run has come."""
    state, art = f"{len(pips) - pips.count(None)}/{len(pips)}", Art(Call(_draw_pips, pips))
    label = trc("through a lesson or puzzles", "Progress")
    return Control("pips", label, None, art, role=Role.READOUT, state=state, focusable=False)


def _draw_pips(pips: tuple[bool | None, ...], ui: Canvas, area: FRect) -> None:
    """Draw a tick for each right answer, a cross for each wrong one, and a dot for the rest."""
    ui.panel(area, "popup", 18, sunken=True)
    step = min((area.w - 24) / len(pips), 36)
    for index, right in enumerate(pips):
        centre = area.centerx + (index + 0.5 - len(pips) / 2) * step, area.centery
        if right is None:
            ui.disc(centre, 0.24 * step, line="quiet")
        else:
            icon = "check" if right else "close"
            ui.icon(icon, centre, 0.7 * step, "safe" if right else "danger")


def _draw_face(name: str, ui: Canvas, area: FRect, state: ControlState) -> None:
    scale = area.h / HEADER
    if not ui.phone or ui.theme.bevel:
        raised("button", 18 * scale, ui, area.inflate(-8, -8) if ui.phone else area, state)
    ui.sprite(f"faces/{name}", area.inflate((scale * (-22 if state.down else -16),) * 2))


def _clock(figure: str, counts: str) -> Control:
    """The counter of seconds, or of the clicks that `counts` names."""
    return _counter("clock", counts or tr("Time"), "pointer" if counts else "clock", figure)


def _counter(name: str, label: str, icon: str, figure: str) -> Control:
    """A digital counter, such as the clock, which a screen reader can read too."""
    lamps = Art(Call(_draw_counter, icon, figure))
    return Control(name, label, None, lamps, role=Role.READOUT, state=figure, focusable=False)


def _draw_counter(icon: str, figure: str, ui: Canvas, area: FRect) -> None:
    scale, bed = area.h / HEADER, ui.theme["counter"]
    ui.panel(area, "counter", 18 * scale, sunken=True)
    names = [f"digits/{_GLYPHS.get(char, char)}" for char in reversed(figure)]
    aspects = [width / height for width, height in map(ui.theme.size_of, names)]
    right, height = area.right - 18, 35.0
    if icon and (not ui.phone or (74 + height * sum(aspects)) * scale <= area.w):
        right, height = area.right - 18 * scale, height * scale
        ink = bed.mixed(WHITE if bed.g < 128 else BLACK, 0.65)
        ui.icon(icon, (area.x + 34 * scale, area.centery), 30 * scale, ink)
    else:
        right = area.right - 10 * scale
        height = min((height if icon else 42) * scale, (area.w - 20 * scale) / sum(aspects))
    for name, aspect in zip(names, aspects, strict=True):
        right -= (width := round(aspect * height * ui.unit) / ui.unit)
        ui.sprite(name, FRect(right, area.centery - height / 2, width, height))
