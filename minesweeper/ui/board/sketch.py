"""Draws a page of the coach's on the cells. Each sign has its own shape, so none rests on colour.

A solid line is certain and a dashed one supposed; of two groups, the second is dotted.
"""

from collections.abc import Collection, Iterator
from itertools import combinations, product
from math import dist

import numpy as np

from ...engine import Cell, Tile, Tiles, spread
from ...play.findings import Mark, Page, Refused
from ...solver.proof.beats import Beat, Bound, Group, Idea
from ...text import tr, trn
from ..draw import BLACK, CLEAR, WHITE, Blend, Canvas, Colour
from ..draw.outlines import Outline, Pen, Stroke
from ..geometry import FRect, Rect, Vector2

GOLD, BLUE = Colour.parse("#ffc857"), Colour.parse("#8fd0ff")

_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
_SIGNS = {Bound.EXACTLY: "", Bound.AT_LEAST: "≥", Bound.AT_MOST: "≤"}


def subject_of(page: Page) -> list[Cell]:
    """Return the cells that a page is about. The last is the one that most needs to be in view."""
    cells = [cell for cell, mark in page.marks.items() if mark.fresh]
    if beat := page.beat:
        grouped = [cell for group in beat.groups for cell in group.cells]
        lit = [number.cell for number in beat.numbers]
        cells = [*(cells if beat.suppositions else ()), *grouped, *beat.gives, *lit, *beat.proves]
    return [*cells, *page.lit, *filter(None, [page.ring])]


class Sketch:
    """Draws a hint or a part of a proof over the cells in view: outlines, marks and labels."""

    def __init__(self, ui: Canvas, first: Rect, corner: Cell, tiles: Tiles) -> None:
        """Prepare to draw on `tiles`, whose top left cell is `corner` and lies at `first`."""
        self._ui, self._theme, self._size = ui, ui.theme, first.w
        self._first, self._corner, self._tiles = first, corner, tiles
        self._width = max(self._size / 15, 2)
        self._font_size = max(round(min(max(self._size * 0.38, 12), 26 * ui.unit)), ui.font_size(0))
        self._light_theme = ui.theme["board"].g > 128
        self._second_colour = ui.theme.shade(Colour.parse("#0b46b3") if self._light_theme else BLUE)
        self._importance: dict[Cell, float] = {}  # how much it matters that no label covers a cell
        self._labels: list[Rect] = []

    def draw(self, page: Page, margin: int = 0) -> None:
        """Draw all that `page` shows. Labels may reach `margin` pixels past the cells."""
        ui, beat = self._ui, page.beat or Beat(Idea.SUPPOSE)
        beat = beat._replace(numbers=()) if beat.has_many_numbers else beat
        # Where one group lies within another, the outer one is plain from its number.
        groups = beat.groups[:1] if beat.idea in (Idea.COVERS, Idea.CROWDS) else beat.groups
        pens = [self._pen(second, beat) for second in _uses_second_pen(beat)]
        grouped = {cell for group in groups for cell in group.cells}
        marks = {cell: mark for cell, mark in page.marks.items() if mark.fresh or mark.supposed}
        for cell in sorted(page.marks.keys() - marks.keys()):
            self._mark(cell, page.marks[cell], False)
        undecided = (
            set(self._cells_showing(Tile.COVERED)) - page.marks.keys() if beat.is_sum else ()
        )
        self._dim(page.stage, [*grouped, *marks, *undecided])
        for group, pen in zip(groups, pens, strict=False):
            whole = len(group.cells) == 8 and beat.idea is Idea.HOLDS  # a ring needs no inner line
            cells = [*group.cells, beat.numbers[0].cell] if whole else group.cells
            self._outline(cells, pen._replace(fill=CLEAR) if whole else pen)
        for cell, mark in marks.items():
            self._mark(cell, mark, cell in grouped)
            # A proof's words call each safe cell ✓, so a wrong flag has one too, but not in green.
            if self._is_wrong_flag(cell, mark) and not isinstance(page.finding, Refused):
                self._badge(cell, self._theme["text"], icon="check", low=True)
        for cell in page.lit:
            self._light_up(cell, self._pen(False, beat))
        for number, pen in zip(beat.numbers, pens, strict=False):
            self._light_up(number.cell, pen, number == beat.broken)
        ui.clip = ui.clip.inflate(10 * margin, 2 * margin).clip(Rect((0, 0), ui.size))
        if page.ring:
            self._ring(page.ring, around=page.ring in page.marks)
        if page.beat or any(mark.supposed for mark in marks.values()):
            self._doubt_flags(page.beat, page.marks)
            self._annotate(beat, list(zip(groups, pens, strict=False)), pens)

    def _annotate(self, beat: Beat, groups: list[tuple[Group, Pen]], pens: list[Pen]) -> None:
        """Label a beat: each group's mines, each number's need, and "If" on a supposition."""
        for (group, pen), number in zip(groups, beat.numbers, strict=False):
            if len(parts := _connected_parts(group.cells)) > 1 or beat.is_sum:
                self._connect(number.cell, parts, pen)
        for group, pen in groups if beat.is_sum else ():
            self._sum_term(group, pen)
        for number, pen in zip(beat.numbers, pens, strict=False):
            if number == beat.broken:
                self._badge(number.cell, self._ink(mine=True), "!")
            elif number.need != number.value:
                self._badge(number.cell, pen.line, str(number.need))
        for each in () if beat.refutes else beat.suppositions:
            pill = self._chip_rect(tag := tr("If"))
            corner = self._rect(each.cell).inflate(-pill.w // 2, -pill.h // 3).topright
            if self._tile(each.cell) is not None:
                self._chip(pill.move_to(center=corner), self._theme["text"], tag)
        for group, pen in () if beat.is_sum else groups:
            others = {cell for each, _ in groups if each is not group for cell in each.cells}
            text = trn("{count} mine", "{count} mines", group.mines)
            self._label(text, group.cells, pen.line, pen.stroke is Stroke.SOLID, others)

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
        for row, line in enumerate(~(spread(near) | near | lit)[1:-1, 1:-1]):
            ends = np.flatnonzero(np.diff(line, prepend=False, append=False)) * self._size
            for left, right in ends.reshape(-1, 2).tolist():
                run = self._first.move(left, row * self._size).move_to(w=right - left)
                self._ui.tint(run, "board", 0.58)

    def _ink(self, mine: bool) -> Colour:
        """Return the colour for a mine or for a safe cell. In greys both get the text's colour."""
        return self._theme["text" if not self._theme.colour else "danger" if mine else "safe"]

    def _pen(self, second: bool, beat: Beat) -> Pen:
        """Return the pen for a beat's first or second group. In a pair, the second is inset."""
        ink = self._second_colour if second else self._theme["clue"]
        fill = self._theme.shade(BLUE if second else GOLD).faded(0.4 if self._light_theme else 0.2)
        pen = self._plain_pen(ink, fill, Stroke.DOTTED if second else Stroke.SOLID)
        inset = 1.9 * self._width if second and beat.is_pair else self._width * beat.is_sum / 2
        return pen._replace(inset=inset, width=pen.width * (1.3 if second else 1))

    def _plain_pen(self, ink: Colour, fill: Colour, stroke: Stroke) -> Pen:
        """Return a pen of these colours and stroke, with the usual width, halo and corners."""
        halo = (WHITE if self._light_theme else self._theme["board"]).faded(0.8)
        radius = self._size / 7 * max(self._theme.roundness, 0.4)
        return Pen(ink, fill, halo, self._width, stroke, 0, radius)

    def _outline(self, cells: Collection[Cell], pen: Pen, importance: float = 4) -> None:
        """Draw a line around `cells`, and note how important it is that no label covers them."""
        members = set(cells)
        for row, col in cells:
            if self._tile((row, col)) is not None:
                around = tuple(
                    tuple((row + down, col + across) in members for across in (-1, 0, 1))
                    for down in (-1, 0, 1)
                )
                self._ui.picture(
                    Outline(self._first.size, around, pen), self._rect((row, col)).topleft
                )
                self._importance[row, col] = max(importance, self._importance.get((row, col), 0))

    def _light_up(self, cell: Cell, pen: Pen, broken: bool = False) -> None:
        """Highlight a number with a glow and an outline, in red if it is `broken`.

        The glow multiplies or adds, since paint over the number would dim it.
        """
        theme, ink = self._theme, GOLD if pen.stroke is Stroke.SOLID else BLUE
        glow = theme.shade(Colour.parse("#ff6b5e") if broken else ink)
        glow = glow.mixed(WHITE, 0.5) if self._light_theme else glow.mixed(BLACK, 0.84)
        blend = Blend.MULTIPLY if self._light_theme else Blend.ADD
        if self._tile(cell) is not None:
            self._ui.fill(self._rect(cell).inflate(-self._width, -self._width), glow, blend)
        line = self._ink(mine=True) if broken else pen.line
        self._outline([cell], pen._replace(line=line, fill=CLEAR, inset=0), importance=10)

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
            self._outline([cell], pen._replace(width=width, inset=inset), 8)
        elif not flagged:
            ui.disc(place.center, place.w * 0.36, theme["popup"].faded(0.85))
            self._importance[cell] = 6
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
        self._labels.append(place)

    def _badge(
        self, cell: Cell, ink: Colour, text: str = "", icon: str = "", low: bool = False
    ) -> None:
        """Draw a small round label at a cell's top right corner, or if `low` its bottom right."""
        if self._tile(cell) is not None:
            side, place = round(1.2 * self._font_size), self._rect(cell).inflate(-4, -4)
            centre = place.inflate(-side // 2, -side // 2).bottomright if low else place.topright
            self._chip(Rect(0, 0, side, side).move_to(center=centre), ink, text, icon=icon)

    def _connect(self, number: Cell, parts: list[list[Cell]], pen: Pen) -> None:
        """Draw a short line from a number into each separate part of its group."""
        ui, hub = self._ui, Vector2(self._rect(number).center)
        for part in parts:
            towards = min((self._rect(cell).center - hub for cell in part), key=Vector2.length)
            ends = [(hub + towards * share) / ui.unit for share in (0.46, 0.68)]
            ui.line(ends, pen.line, 1.3 * self._width / ui.unit)

    def _sum_term(self, group: Group, pen: Pen) -> None:
        """Label a group in a sum with its mines, between two of its cells if two adjoin."""
        text, cells = f"{_SIGNS[group.bound]}{group.mines}", group.cells
        flags = {cell for cell in cells if self._tile(cell) == Tile.FLAG}
        pairs = [(one, other) for one, other in combinations(cells, 2) if dist(one, other) == 1]
        one, other = min(pairs, key=lambda pair: len(flags & {*pair}), default=(cells[0],) * 2)
        place = self._chip_rect(text).inflate(0.4 * self._font_size, -0.1 * self._font_size)
        home = self._rect(one).union(self._rect(other))
        place.center = home.midbottom if one == other and flags else home.center
        self._chip(place, pen.line, text, icon="mine")

    def _chip_rect(self, text: str) -> Rect:
        """Return a rectangle at the origin, of the size that a chip with `text` needs."""
        height = round(1.4 * self._font_size)
        return Rect(
            0, 0, self._ui.fonts.width(text, self._font_size, "Bold") + 0.8 * height, height
        )

    def _label(
        self,
        text: str,
        cells: Collection[Cell],
        ink: Colour,
        filled: bool,
        shared: Collection[Cell],
    ) -> None:
        """Draw `text` in a chip against the edge of `cells`, where it hides least.

        The cells that are `shared` with another group are avoided.
        """
        pill = self._chip_rect(text)
        middle = sum((Vector2(self._rect(cell).center) for cell in cells), Vector2()) / len(cells)

        def candidates() -> Iterator[tuple[float, Rect]]:
            """Yield each place beside the cells where the label could go, after its cost."""
            for (row, col), (down, across), gap in product(cells, _SIDES, (0.72, 0.95)):
                if (row + down, col + across) not in cells:
                    reach = (Vector2(pill.size) + (gap * self._size,) * 2) / 2
                    offset = Vector2(reach.x * across, reach.y * down)
                    centre = self._rect((row, col)).center + offset
                    place = pill.move_to(center=centre).clamp(self._ui.clip)
                    away = middle.distance_to(place.center) / self._size
                    yield (
                        self._covering_cost(place) + 0.1 * away + 0.7 * ((row, col) in shared),
                        place,
                    )

        if any(self._tile(cell) is not None for cell in cells):
            self._chip(min(candidates(), key=lambda each: each[0])[1], ink, text, filled)

    def _covering_cost(self, place: Rect) -> float:
        """Return how bad a label at `place` would be, by what it would cover.

        Other labels count most, then the cells of the argument, flags and numbers.
        """
        size, (row, col) = self._size, self._corner
        near = place.move(-self._first.x, -self._first.y)
        parts = [(12.0, label) for label in self._labels]
        for cell in product(
            range(row + near.top // size, row + near.bottom // size + 1),
            range(col + near.left // size, col + near.right // size + 1),
        ):
            tile = self._tile(cell) or 0
            weight = 6 if tile == Tile.FLAG else 1 if 0 < tile < Tile.COVERED else 0.5 * bool(tile)
            parts.append(
                (self._importance.get(cell, weight), self._rect(cell).inflate(-size / 5, -size / 5))
            )
        overlaps = ((weight, place.clip(other)) for weight, other in parts)
        return sum(weight * overlap.w * overlap.h for weight, overlap in overlaps) / size**2


def _uses_second_pen(beat: Beat) -> list[bool]:
    """Return whether each number or group takes the second pen. In a sum, neighbours differ."""
    if not beat.is_sum:
        return [beat.is_pair and index == 1 for index in range(len(beat.numbers))]
    seconds: list[bool] = []
    for group in beat.groups:
        near = {
            (r + down, c + across)
            for r, c in group.cells
            for down, across in product((-1, 0, 1), repeat=2)
        }
        earlier = zip(beat.groups, seconds, strict=False)
        seconds.append(
            any(not second and near.intersection(each.cells) for each, second in earlier)
        )
    return seconds


def _connected_parts(cells: Collection[Cell]) -> list[list[Cell]]:
    """Split `cells` into parts whose cells are joined side to side."""
    parts: list[list[Cell]] = []
    for row, col in cells:
        near = {(row + down, col + across) for down, across in _SIDES}
        joined = [cell for part in parts if near.intersection(part) for cell in part]
        parts = [*(part for part in parts if near.isdisjoint(part)), [*joined, (row, col)]]
    return parts
