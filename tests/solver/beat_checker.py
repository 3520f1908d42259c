"""Reads a proof as a sceptic would: each beat from what it draws. It imports no solver."""

from .checker import around, covered, demand, possible


def check_beats(grid, total, proof):
    """Return all that the proof shows, with 1 for a mine and 0 for a safe cell."""
    known = {}
    for reason in proof:
        before, reader = dict(known), Reader(grid, total, known)
        for beat in reason.beats:
            reader.read(beat)
        assert not (reader.branches or reader.refuted), "a supposition is left open"
        assert dict(reason.proves) == {c: m for c, m in known.items() if c not in before} != {}
        clues = [number.cell for number in reason.numbers]
        assert {n.cell for beat in reason.beats for n in beat.numbers} <= set(clues)
        assert reason.reduced == any(before.get(c) for clue in clues for c in around(grid, clue))
        assert reason.technique.value in names(grid, clues, before, reason.beats), "a wrong name"
    return known


class Reader:
    def __init__(self, grid, total, known):
        self.grid, self.total, self.known = grid, total, known
        self.before = dict(known)
        self.branches = []  # each supposition in force, with the marks that it has led to
        self.owed = None  # the supposition that must come next
        self.refuted = None  # one that has failed, while no beat has said so

    @property
    def supposed(self):
        return {cell: mine for _, marks in self.branches for cell, mine in marks.items()}

    def read(self, beat):
        if self.refuted:
            self.conclude(beat)
            return
        assert beat.opens or not self.owed, "a case is left out"
        if beat.opens:
            self.open(beat.suppositions[-1])
        assert list(beat.suppositions) == [each for each, _ in self.branches]
        assert dict(beat.supposed) == self.supposed, "a supposed mark has no reason"
        self.state = self.known | self.supposed
        self.needs = [demand(self.grid, number.cell, self.state) for number in beat.numbers]
        for (cell, value, need), (_, mines) in zip(beat.numbers, self.needs, strict=True):
            assert (self.grid[cell[0]][cell[1]], mines) == (value, need), "a wrong need"
        gives = getattr(self, beat.idea.name.lower())(beat)
        assert dict(beat.gives) == (gives or {}), "a wrong cell"
        if gives is None:
            self.fail()
        else:
            (self.branches[-1][1] if self.branches else self.known).update(gives)

    def open(self, latest):
        assert latest.cell in covered(self.grid) - self.known.keys() - self.supposed.keys()
        first = (*self.branches[-1][0].case, 1) if self.branches else ()
        assert tuple(latest) == (self.owed or (latest.cell, latest.mine, first))
        self.branches.append((latest, {latest.cell: latest.mine}))
        self.owed = None

    def fail(self):
        while (last := self.branches.pop()[0]).case[-1:] == (2,):
            pass
        if last.case:
            self.owed = last.cell, not last.mine, (*last.case[:-1], 2)
        else:
            self.refuted = last

    def conclude(self, beat):
        assert self.refuted and dict(beat.proves) == {self.refuted.cell: not self.refuted.mine}
        self.known.update(beat.proves)
        self.refuted = None

    # Each idea returns the marks that follow from it, or None if it breaks a supposition.

    def suppose(self, beat):
        return {}

    def full(self, beat):
        assert all(mines == len(cells) > 0 for cells, mines in self.needs)
        return {cell: 1 for cells, _ in self.needs for cell in cells}

    def done(self, beat):
        assert all(mines == 0 for _, mines in self.needs)
        return {cell: 0 for cells, _ in self.needs for cell in cells}

    def holds(self, beat):
        drawn = [(set(group.cells), group.mines) for group in beat.groups]
        assert drawn == self.needs, "a wrong count"
        assert all(group.bound.name == "EXACTLY" for group in beat.groups)
        return {}

    holds_too = holds

    def two(self, beat):
        self.holds(beat)
        (these, many), (those, few) = self.needs
        assert these & those and few > 0
        return these - those, those - these, many - few

    def limits(self, beat):
        own, _, more = self.two(beat)
        assert more == len(own) > 0
        return dict.fromkeys(own, 1)

    def covers(self, beat):
        own, others, more = self.two(beat)
        assert others and not own and not more
        return dict.fromkeys(others, 0)

    def crowds(self, beat):
        own, _, more = self.two(beat)
        assert not own and more > 0, "not too many"

    def starves(self, beat):
        own, _, more = self.two(beat)
        assert more > len(own) > 0, "not too few"

    def too_many(self, beat):
        ((_, mines),) = self.needs
        assert mines < 0, "not too many"

    def too_few(self, beat):
        ((cells, mines),) = self.needs
        assert mines > len(cells), "not too few"
        if cells:
            self.holds(beat)

    def checked(self, beat):
        assert not possible(self.grid, [n.cell for n in beat.numbers], self.state, self.total)

    def left(self, beat):
        found = sum(self.before.values())
        assert (beat.found, beat.left) == (found, self.total - found), "a wrong count"
        if beat.idea.name == "LEFT":
            ((cells, mines, _),) = beat.groups
            assert (set(cells), mines) == (covered(self.grid) - self.state.keys(), beat.left)
        return {}

    def add(self, beat, wrong_way):
        """The groups' sum with the supposed mines, and the undecided cells outside them."""
        self.left(beat)
        outside = covered(self.grid) - self.state.keys()
        for index, (cells, mines, bound) in enumerate(beat.groups):
            assert outside >= set(cells) != set(), "groups overlap"
            outside -= set(cells)
            fewest, most = 0, len(cells)
            if index < len(self.needs):
                around_it, need = self.needs[index]
                assert around_it >= set(cells), "a wrong cell"
                fewest, most = need - len(around_it - set(cells)), min(need, len(cells))
            assert bound.name != wrong_way
            assert bound.name == "AT_MOST" or mines == fewest, "a wrong count"
            assert bound.name == "AT_LEAST" or mines == most, "a wrong count"
        return sum(group.mines for group in beat.groups) + sum(self.supposed.values()), outside

    def at_least(self, beat):
        self.add(beat, "AT_MOST")
        return {}

    def at_most(self, beat):
        self.add(beat, "AT_LEAST")
        return {}

    def spent(self, beat):
        mines, outside = self.add(beat, "AT_MOST")
        assert mines == beat.left
        return dict.fromkeys(outside, 0)

    def rest(self, beat):
        mines, outside = self.add(beat, "AT_LEAST")
        assert mines + len(outside) == beat.left
        return dict.fromkeys(outside, 1)

    def over(self, beat):
        assert self.add(beat, "AT_MOST")[0] > beat.left, "not too many"

    def under(self, beat):
        mines, outside = self.add(beat, "AT_LEAST")
        assert mines < beat.left and not outside, "not too few"

    def alike(self, beat):
        ((cell, mine),) = self.known.items() - self.before.items()
        hidden = covered(self.grid)
        inland = {each for each in hidden if hidden.issuperset(around(self.grid, each))}
        assert cell in inland
        return dict.fromkeys(inland - self.known.keys(), mine)


def names(grid, clues, known, beats):
    """What a step may be called, going by its numbers' needs and places."""
    ideas = {beat.idea.name for beat in beats}
    if "CHECKED" in ideas:
        return {"chain", "count"}
    if ideas & {"SPENT", "REST", "OVER", "UNDER"}:
        return {"count"}
    if beats[-1].refutes:
        return {"chain"} if len(clues) > 2 else set()
    if ideas in ({"FULL"}, {"DONE"}):
        return {"all-mines" if "FULL" in ideas else "all-safe"}
    return pattern_names(grid, clues, known)


def pattern_names(grid, clues, known):
    if clues[2:]:
        return {row_name(grid, sorted(clues), known)}
    for (row, col), (other_row, other_col) in (clues, clues[::-1]):
        down, across = other_row - row, other_col - col
        line = [(row + n * down, col + n * across) for n in range(4)]
        if row_name(grid, line[:3], known) or row_name(grid, line, known):
            return set()
        beyond = {(row - down + n * across, col - across + n * down) for n in (-1, 0, 1)}
        needs = [demand(grid, clue, known)[1] for clue in line[:2]]
        hole = abs(down) + abs(across) == 1 and beyond <= covered(grid) - known.keys()
        if needs == [1, 1] and hole:
            return {"hole"}
    return {{(1, 1): "1-1", (1, 2): "1-2"}.get(tuple(sorted(needs)), "pair")}


def row_name(grid, line, known):
    rows, cols = ({cell[axis] for cell in line} for axis in (0, 1))
    span = max(rows) - min(rows), max(cols) - min(cols)
    inside = min(rows | cols) >= 0 and max(rows) < len(grid) and max(cols) < len(grid[0])
    if sorted(span) != [0, len(line) - 1] or not inside or min(grid[r][c] for r, c in line) < 0:
        return None
    demands = [demand(grid, clue, known) for clue in line]
    axis = span.index(0)
    wall = {cell[axis] for cells, _ in demands for cell in cells}
    name = "-".join(str(mines) for _, mines in demands)
    beside = len(wall) == 1 and wall != {line[0][axis]}
    return name if beside and name in ("1-2-1", "1-2-2-1") else None
