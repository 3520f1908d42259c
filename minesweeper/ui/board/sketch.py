"""Draws a page of the coach's on the cells. Each sign has its own shape, so none rests on colour.

A solid line is certain and a dashed one supposed; of two groups, the second is dotted.
"""

from collections.abc import Collection
from itertools import product
from math import dist

import numpy as np

from ...engine import Cell, Tile, Tiles, spread
from ...play.findings import Mark, Page, Proved, Refused
from ...solver.proof.beats import Beat, Bound, Group, Idea, Number
from ...text import tr
from ..draw import BLACK, CLEAR, WHITE, Blend, Canvas, Colour
from ..draw.outlines import Outline, Pen, Stroke
from ..geometry import FRect, Rect, Vector2
from .captions import callout_caption, group_caption
from .labels import NEEDED, Labels, PlacedLabel, connected_parts

GOLD, BLUE = Colour.parse("#ffc857"), Colour.parse("#8fd0ff")

_CLUSTER = 5  # cells; of those that a sum settles, the view must show the ones this close together


def subject_of(page: Page) -> list[Cell]:
    """Return the cells that a page is about. The last is the one that most needs to be in view."""
    cells = [cell for cell, mark in page.marks.items() if mark.fresh]
    if beat := page.beat and _as_drawn(page.beat):
        if beat.is_sum and beat.gives:  # its groups and its cells may lie far apart
            return [cell for cell in beat.gives if dist(cell, min(beat.gives)) < _CLUSTER]
        grouped = [cell for group in beat.groups for cell in group.cells]
        lit = [number.cell for number in beat.numbers]
        cells = [*(cells if beat.suppositions else ()), *grouped, *beat.gives, *lit, *beat.proves]
    called = [cell for each in page.callouts for cell in each.cells]
    return [*cells, *called, *page.lit, *filter(None, [page.ring])]


def _as_drawn(beat: Beat) -> Beat:
    """Return a beat with only the numbers and groups that stand out in its picture."""
    if beat.adds:
        return beat._replace(numbers=beat.numbers[len(beat.groups) - 1 :], groups=beat.groups[-1:])
    if beat.idea in (Idea.COVERS, Idea.CROWDS):  # the outer group is plain from its number
        return beat._replace(groups=beat.groups[:1])
    if beat.is_pair:  # all that matters of the second number is what it allows in the shared cells
        first, second = beat.groups
        shared = tuple(cell for cell in first.cells if cell in second.cells)
        return beat._replace(groups=(Group(shared, second.mines, Bound.AT_MOST),))
    if beat.is_sum and beat.groups:  # the end of a sum shows its groups as one
        cells = tuple(cell for group in beat.groups for cell in group.cells)
        bound = next((e.bound for e in beat.groups if e.bound is not Bound.EXACTLY), Bound.EXACTLY)
        whole = Group(cells, sum(group.mines for group in beat.groups), bound)
        return beat._replace(numbers=(), groups=(whole,))
    return beat._replace(numbers=()) if beat.has_many_numbers else beat


def _letter_of(beat: Beat, page: Page) -> str:
    """Return a group's letter: B for the cells that two numbers share, and else A.

    Once a pattern has limited the first number, its group is just the shared cells.
    """
    step = page.finding.reason if isinstance(page.finding, Proved) else None
    was_limited = step and step.technique.is_pattern and step.beats[-2].idea is Idea.LIMITS
    is_shared = beat.idea in (Idea.LIMITS, Idea.STARVES)
    return "B" if is_shared or (beat.idea is Idea.COVERS and was_limited) else "A"


class Sketch:
    """Draws a hint or a part of a proof over the cells in view: outlines, marks and labels."""

    def __init__(self, ui: Canvas, first: Rect, corner: Cell, tiles: Tiles) -> None:
        """Prepare to draw on `tiles`, whose top left cell is `corner` and lies at `first`."""
        self._ui, self._theme, self._size = ui, ui.theme, first.w
        self._first, self._corner, self._tiles = first, corner, tiles
        self._width = max(self._size / 15, 2)
        self._font_size = max(round(min(max(self._size * 0.28, 12), 24 * ui.unit)), ui.font_size(0))
        self._light_theme = ui.theme["board"].g > 128
        self._second_colour = ui.theme.shade(Colour.parse("#0b46b3") if self._light_theme else BLUE)
        self._needed: set[Cell] = set()  # that the page uses, so that no label may cover them
        self._marked: set[Cell] = set()
        self._dimmed: set[Cell] = set()
        self._pointed_at: set[Cell] = set()
        self._labels = Labels(self._rect, self._weigh, ui.clip)
        self.placed: list[tuple[Collection[Cell], PlacedLabel]] = []  # each label, after its cells

    def draw(self, page: Page, margin: int = 0) -> None:
        """Draw all that `page` shows. Labels may reach `margin` pixels past the cells."""
        ui, whole = self._ui, page.beat or Beat(Idea.SUPPOSE)
        beat, self._marked = _as_drawn(whole), {*page.marks, *filter(None, [page.ring])}
        pens = [self._pen(beat.idea is Idea.HOLDS_TOO), self._pen(True)][: 1 + beat.is_pair]
        is_limit = beat.idea in (Idea.LIMITS, Idea.STARVES)
        groups = [(group, pens[is_limit]) for group in beat.groups]
        counted = [cell for group in whole.groups[:-1] for cell in group.cells] if beat.adds else []
        grouped = {*counted, *(cell for group, _ in groups for cell in group.cells)}
        grouped.update(cell for each in page.callouts for cell in each.cells)
        marks = {cell: mark for cell, mark in page.marks.items() if mark.fresh or mark.supposed}
        for cell in sorted(page.marks.keys() - marks.keys()):
            self._mark(cell, page.marks[cell], False)
        self._needed.update(page.spared)
        undecided = (
            set(self._cells_showing(Tile.COVERED)) - page.marks.keys() if beat.is_sum else ()
        )
        self._dim(page.stage, [*grouped, *marks, *undecided])
        self._outline(counted, self._pen(second=True))
        for group, pen in groups:
            ring = len(group.cells) == 8 and beat.idea is Idea.HOLDS  # which needs no inner line
            cells = [*group.cells, beat.numbers[0].cell] if ring else group.cells
            self._outline(cells, pen._replace(fill=CLEAR) if ring else pen)
        for callout in page.callouts:
            if list(callout.cells) != [page.ring]:
                self._outline(callout.cells, self._pen(callout.second))
        for cell, mark in marks.items():
            self._mark(cell, mark, cell in grouped)
            # A proof's words call each safe cell ✓, so a wrong flag has one too, but not in green.
            if self._is_wrong_flag(cell, mark) and not isinstance(page.finding, Refused):
                self._badge(cell, self._theme["text"], icon="check", low=True)
        for cell in page.lit:
            self._light_up(cell, pens[0])
        numbers = list(zip(beat.numbers, pens * len(beat.numbers), strict=False))
        for number, pen in numbers:
            self._light_up(number.cell, pen, number == beat.broken)
        for number, pen in numbers:
            self._point_at_mines(number, page, pen)
        ui.clip = ui.clip.inflate(10 * margin, 2 * margin).clip(Rect((0, 0), ui.size))
        self._labels.room = ui.clip
        if page.ring:
            self._ring(page.ring, around=page.ring in page.marks)
        if page.beat or (not page.callouts and any(mark.supposed for mark in marks.values())):
            self._doubt_flags(page.beat, page.marks)
            self._annotate(beat, numbers, groups, _letter_of(beat, page))
        if counted:
            self._label(tr("counted"), self._nearest_part(counted, beat.groups[0]), self._pen(True))
        for callout in reversed(page.callouts):
            self._label(callout_caption(callout), callout.cells, self._pen(callout.second))

    def _annotate(
        self,
        beat: Beat,
        numbers: list[tuple[Number, Pen]],
        groups: list[tuple[Group, Pen]],
        name: str,
    ) -> None:
        """Label a beat: each number's need, "If" on a supposition, and each group's mines."""
        for number, pen in numbers:
            if number == beat.broken:
                self._badge(number.cell, self._ink(mine=True), "!")
            elif number.need != number.value:
                self._badge(number.cell, pen.line, str(number.need))
        for each in () if beat.refutes else beat.suppositions:
            pill = self._chip_rect(tag := tr("If"))
            if self._tile(each.cell) is not None:
                self._chip(
                    pill.move_to(
                        centerx=self._rect(each.cell).centerx,
                        y=self._rect(each.cell).y - pill.h // 3,
                    ),
                    self._theme["text"],
                    tag,
                )
        if beat.idea is Idea.LEFT:
            return
        for group, pen in groups:
            if beat.is_sum and None in map(self._tile, group.cells):
                continue  # its label would seem to be about the cells in view
            letter = name if connected_parts(group.cells)[1:] else ""
            for cell in group.cells if letter else ():
                self._letter(cell, letter, pen)
            self._label(group_caption(group, letter), group.cells, pen)

    # Cells

    def _rect(self, cell: Cell) -> Rect:
        """Return the rectangle of `cell` on the screen, in pixels."""
        row, col = self._corner
        return self._first.move((cell[1] - col) * self._size, (cell[0] - row) * self._size)

    def _tile(self, cell: Cell) -> int | None:
        """Return the tile at `cell`, or None if it is out of view."""
        row, col = cell[0] - self._corner[0], cell[1] - self._corner[1]
        rows, cols = self._tiles.shape
        return self._tiles.item(row, col) if 0 <= row < rows and 0 <= col < cols else None

    def _dim(self, stage: Collection[Cell], also: Collection[Cell]) -> None:
        """Dim every cell but the numbers in `stage`, their neighbours, and those in `also`."""
        if not stage:
            return
        rows, cols = self._tiles.shape
        near, lit = np.zeros((2, rows + 2, cols + 2), bool)  # a number may lie just out of view
        for mask, cells in ((near, stage), (lit, also)):
            for row, col in np.subtract(list(cells), self._corner) + 1 if cells else ():
                if 0 <= row < rows + 2 and 0 <= col < cols + 2:
                    mask[row, col] = True
        dimmed = ~(spread(near) | near | lit)[1:-1, 1:-1]
        self._dimmed = {(row, col) for row, col in (np.argwhere(dimmed) + self._corner).tolist()}
        for row, line in enumerate(dimmed):
            ends = np.flatnonzero(np.diff(line, prepend=False, append=False)) * self._size
            for left, right in ends.reshape(-1, 2).tolist():
                run = self._first.move(left, row * self._size).move_to(w=right - left)
                self._ui.tint(run, "board", 0.58)

    def _ink(self, mine: bool) -> Colour:
        """Return the colour for a mine or for a safe cell. In greys both get the text's colour."""
        return self._theme["text" if not self._theme.colour else "danger" if mine else "safe"]

    def _pen(self, second: bool) -> Pen:
        """Return the pen for a first or a second number, and for its group."""
        ink = self._second_colour if second else self._theme["clue"]
        fill = self._theme.shade(BLUE if second else GOLD).faded(0.4 if self._light_theme else 0.2)
        pen = self._plain_pen(ink, fill, Stroke.DOTTED if second else Stroke.SOLID)
        return pen._replace(width=pen.width * (1.3 if second else 1))

    def _plain_pen(self, ink: Colour, fill: Colour, stroke: Stroke) -> Pen:
        """Return a pen of these colours and stroke, with the usual width, halo and corners."""
        halo = (WHITE if self._light_theme else self._theme["board"]).faded(0.8)
        radius = self._size / 7 * max(self._theme.roundness, 0.4)
        return Pen(ink, fill, halo, self._width, stroke, 0, radius)

    def _outline(self, cells: Collection[Cell], pen: Pen) -> None:
        """Draw a line around `cells`, which no label may then cover."""
        self._needed |= (members := set(cells))
        for row, col in cells:
            if self._tile((row, col)) is not None:
                around = tuple(
                    tuple((row + down, col + across) in members for across in (-1, 0, 1))
                    for down in (-1, 0, 1)
                )
                self._ui.picture(
                    Outline(self._first.size, around, pen), self._rect((row, col)).topleft
                )

    def _light_up(self, cell: Cell, pen: Pen, broken: bool = False) -> None:
        """Highlight a number with a glow and an outline, in red if it is `broken`.

        The glow multiplies or adds, since paint over the number would dim it.
        """
        theme, ink = self._theme, GOLD if pen.stroke is Stroke.SOLID else BLUE
        glow = theme.shade(Colour.parse("#ff6b5e") if broken else ink)
        glow = glow.mixed(WHITE, 0.5) if self._light_theme else glow.mixed(BLACK, 0.84)
        blend = Blend.MULTIPLY if self._light_theme else Blend.ADD
        if self._tile(cell) is not None:
            self._ui.fill(self._rect(cell).inflate(-3 * self._width, -3 * self._width), glow, blend)
        line = self._ink(mine=True) if broken else pen.line
        self._outline([cell], pen._replace(line=line, fill=CLEAR, inset=1.2 * self._width))

    def _point_at_mines(self, number: Number, page: Page, pen: Pen) -> None:
        """Draw an arrow from a number to each mine beside it that is known or supposed by now."""
        hub, ui = Vector2(self._rect(number.cell).center), self._ui
        given = page.beat.gives if page.beat else {}
        for cell, mark in page.marks.items():
            if mark.mine and cell not in given and dist(cell, number.cell) < 2:
                self._needed.add(cell)
                self._pointed_at.add(cell)
                way = self._rect(cell).center - hub
                step = way * self._size / way.length()
                tail, tip = hub + step * 0.34, hub + way - step * 0.3
                back, side = tip - step * 0.13, Vector2(-step.y, step.x) * 0.12
                for ink, width in (
                    (pen.halo, 2.2 * self._width),
                    (self._theme["text"], self._width),
                ):
                    for line in ([tail, tip], [back + side, tip, back - side]):
                        ui.line([point / ui.unit for point in line], ink, width / ui.unit)

    def _is_wrong_flag(self, cell: Cell, mark: Mark) -> bool:
        """Whether `cell` has a flag although `mark` says that it is safe."""
        return self._tile(cell) == Tile.FLAG and not mark.mine

    def _mark(self, cell: Cell, mark: Mark, grouped: bool) -> None:
        """Draw that a covered cell is a mine or safe: with an icon, or a cross on a wrong flag."""
        ui, theme, tile = self._ui, self._theme, self._tile(cell)
        if tile not in (Tile.COVERED, Tile.QUESTION, Tile.FLAG):
            return
        wrong = self._is_wrong_flag(cell, mark)
        ink, icon = self._ink(mark.mine or wrong), "mine" if mark.mine else "check"
        flagged, place = tile == Tile.FLAG, ui.units(self._rect(cell))
        if flagged and mark.mine and not mark.fresh:
            return
        if mark.fresh or mark.supposed:
            background = theme["popup"].mixed(ink, 0.2 if mark.fresh else 0.08)
            fill = background.faded(0 if flagged else 0.6 if mark.supposed else 1)
            line = ink.faded(1 if mark.fresh else 0.7)
            pen = self._plain_pen(line, fill, Stroke.DASHED if mark.supposed else Stroke.SOLID)
            width = pen.width * (1 if mark.fresh and not grouped else 0.7)
            inset = self._width * (1.5 if grouped else 0.5 * mark.supposed)
            self._outline([cell], pen._replace(width=width, inset=inset))
        elif not flagged:
            ui.disc(place.center, place.w * 0.36, theme["popup"].faded(0.85))
        if not flagged:
            strength = 0.6 if mark.supposed and not mark.fresh else 1
            size = place.w * (0.6 if mark.fresh and not grouped else 0.5)
            ui.icon(icon, place.center, size, ink.faded(strength))
        elif wrong:
            self._cross_out(place.inflate(-0.44 * place.w, -0.44 * place.h), ink)

    def _cross_out(self, area: FRect, ink: Colour) -> None:
        """Draw an X over `area`, with a rim that sets it off from a flag of the same colour."""
        for colour, width in ((self._theme["popup"], area.w / 4), (ink, area.w / 8)):
            self._ui.line([area.topleft, area.bottomright], colour, width)
            self._ui.line([area.topright, area.bottomleft], colour, width)

    def _cells_showing(self, tile: Tile) -> list[Cell]:
        """Return the cells in view that show `tile`."""
        return [
            (row, col) for row, col in (np.argwhere(self._tiles == tile) + self._corner).tolist()
        ]

    def _doubt_flags(self, beat: Beat | None, marks: Collection[Cell]) -> None:
        """Put a "?" on each flag that has no mark and bears on `beat`; with no beat, on all such.

        These are flags that the proof has not shown to be right, or that a layout has no mine
        under.
        """
        cells = self._cells_showing(Tile.FLAG)
        if beat and beat.idea is not Idea.LEFT:
            cells = [cell for group in beat.groups for cell in group.cells]
            for row, col in (number.cell for number in beat.numbers):
                cells += product(range(row - 1, row + 2), range(col - 1, col + 2))
        for cell in dict.fromkeys(cells):
            if self._tile(cell) == Tile.FLAG and cell not in marks:
                self._badge(cell, self._theme["text"], "?", low=True)

    def _ring(self, cell: Cell, around: bool) -> None:
        """Draw a circle on `cell`, or a box `around` it where a circle would hide its mark."""
        ui, place = self._ui, self._ui.units(self._rect(cell))
        self._needed.add(cell)
        stroke, grown = max(place.w / 14, 3), place.inflate(8, 8) if around else place
        for ink, wider in ((self._theme["popup"], 3), (self._theme["clue"], 0)):
            area = grown.inflate(wider * 2 / 3, wider * 2 / 3)
            if around:
                ui.box(area, line=ink, radius=place.w / 5, stroke=stroke / 1.5 + wider)
            else:
                ui.pill(area, CLEAR, ink, stroke + wider)

    # Labels

    def _chip(
        self, place: Rect, ink: Colour, text: str, filled: bool = True, icon: str = ""
    ) -> None:
        """Draw a small pill with text, an icon or both, and note its place for later labels."""
        ui, area = self._ui, self._ui.units(place)
        paper = self._theme.shade(WHITE if self._light_theme else self._theme["board"])
        ui.pill(ui.units(place.inflate(2, 2)), paper)
        ui.pill(area, ink if filled else paper, ink)
        if icon:
            side = 0.62 * area.h
            centre = (area.right - 0.5 * area.h, area.centery) if text else area.center
            ui.icon(icon, centre, side, paper if filled else ink)
            area.w -= side
        if text:
            ui.line_of_text(text, area, self._font_size, paper if filled else ink, "Bold", "centre")
        self._labels.taken.append(place)

    def _badge(
        self, cell: Cell, ink: Colour, text: str = "", icon: str = "", low: bool = False
    ) -> None:
        """Draw a small round label at a corner of a cell; if `low`, inside the bottom right one."""
        if self._tile(cell) is not None:
            side, place = round(1.3 * self._font_size), self._rect(cell).inflate(-4, -4)
            (row, col), centre = cell, place.inflate(-side // 2, -side // 2).bottomright
            if not low:  # and clear of any arrow
                corners = {
                    (row - 1, col + 1): place.topright,
                    (row - 1, col - 1): place.topleft,
                    (row + 1, col + 1): place.bottomright,
                    (row + 1, col - 1): place.bottomleft,
                }
                centre = corners[min(corners, key=self._pointed_at.__contains__)]
            self._chip(
                Rect(0, 0, side, side).move_to(center=centre).clamp(self._ui.clip),
                ink,
                text,
                icon=icon,
            )

    @staticmethod
    def _nearest_part(cells: Collection[Cell], group: Group) -> list[Cell]:
        """Return the connected part of `cells` that is nearest to a group."""
        return min(connected_parts(cells), key=lambda part: dist(part[0], group.cells[0]))

    def _letter(self, cell: Cell, letter: str, pen: Pen) -> None:
        """Draw the letter of a group on one of its cells, unless a flag is there."""
        if self._tile(cell) == Tile.COVERED:
            place = Rect(0, 0, *[round(1.5 * self._font_size)] * 2)
            self._chip(
                place.move_to(center=self._rect(cell).center),
                pen.line,
                letter,
                pen.stroke is Stroke.SOLID,
            )

    def _chip_rect(self, text: str) -> Rect:
        """Return a rectangle at the origin, of the size that a chip with `text` needs."""
        height = round(1.4 * self._font_size)
        return Rect(
            0, 0, self._ui.fonts.width(text, self._font_size, "Bold") + 0.5 * height, height
        )

    def _label(self, text: str, cells: Collection[Cell], pen: Pen) -> None:
        """Draw `text` in a chip on `cells`, or beside them if they are apart or marked.

        Its line keeps off marked cells, as it would seem to be about them alone.
        """
        if not (seen := [cell for cell in cells if self._tile(cell) is not None]):
            return
        is_plain = len(connected_parts(cells)) == 1 and self._marked.isdisjoint(cells)
        blank = {cell for cell in seen if is_plain and self._tile(cell) == Tile.COVERED}
        targets = [cell for cell in seen if cell not in self._marked] or seen
        ui, label = self._ui, self._labels.place(self._chip_rect(text), targets, blank)
        self.placed.append((cells, label))
        if label.end is not None:
            width, end = 0.7 * self._width / ui.unit, label.end / ui.unit
            for ink, wider in ((pen.halo, 2), (pen.line, 1)):
                ui.line([Vector2(label.rect.center) / ui.unit, end], ink, width * wider)
        self._chip(label.rect, pen.line, text, filled=pen.stroke is Stroke.SOLID)

    def _weigh(self, cell: Cell) -> float:
        """Return how bad it is for a label to hide a cell."""
        tile = self._tile(cell) or 0
        if cell in self._needed:
            return NEEDED
        tells = 0 < tile < Tile.COVERED or tile == Tile.FLAG or cell in self._marked
        return (5 if tells else 0.5 * bool(tile)) * (1 if cell in self._dimmed else 6)
