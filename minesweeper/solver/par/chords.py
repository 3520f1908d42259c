"""The search for the best set of numbers to chord, with the mines known.

The clicks that a set takes are, by qqwref's formula from DOMS:

    its chords + the mines around them + its groups + the 3BV that none of them opens

Two numbers are in one group if they are neighbours or border the same opening: a chord on either
opens the other, so a whole group takes one left click to start.

    a b c      The 3BV is 8. Chording b and d takes 2 chords + 1 mine + 1 group, and leaves only h
    d * e      unopened: 5 clicks. Chording b and g takes 2 + 1 + 2, as they are no neighbours,
    f g h      and leaves nothing: also 5.

The search anneals: it switches one number or swaps it for a neighbour, and takes a step for the
worse with a chance that falls as it goes. It counts steps and not time, and uses only `random()`
and plain arithmetic, so a board gets the same answer on every system.
"""

from collections.abc import Iterable
from random import Random

from ...background import report_progress
from ...engine import Board, Cell, cells_in
from ..numbering import bits

STEPS_PER_NUMBER = 500
_LEAST_STEPS = 8000  # so that a tiny board gets its true best
_STAGES = 200  # each has its own chance, and reports progress
_FIRST_CHANCE, _LAST_CHANCE = 0.075, 0.002  # of taking a step that costs one click more


class ChordSearch:
    """Finds a set of numbers whose chords clear a board in few clicks.

    Numbers go by their place in `numbers`, and a set of them is an integer with those bits. The
    mines and the units of 3BV that a chord touches are the bits of another integer.
    """

    def __init__(self, board: Board) -> None:
        around = board.level.around
        self.numbers = cells_in(~(board.mines | board.zeros))
        places = {cell: place for place, cell in enumerate(self.numbers)}
        mines = {cell: 1 << place for place, cell in enumerate(cells_in(board.mines))}
        units, rims = dict[Cell, int](), list[set[Cell]]()
        for zeros in openings_of(board):
            units |= dict.fromkeys(zeros, 1 << len(mines) + len(rims))
            rims.append({near for zero in zeros for near in around(zero)} - zeros)
        lone = sorted(places.keys() - set().union(*rims))
        units |= {cell: 1 << place for place, cell in enumerate(lone, len(mines) + len(rims))}

        self._bbbv = board.bbbv
        self._mines = [_union(mines.get(near, 0) for near in around(each)) for each in places]
        self._units = [_union(units.get(near, 0) for near in around(each)) for each in places]
        self._near = [
            [places[near] for near in around(each) if near in places and near != each]
            for each in places
        ]
        self._links = [_union(1 << near for near in each) for each in self._near]
        for rim in rims:
            together = _union(1 << places[cell] for cell in rim)
            for place in bits(together):
                self._links[place] |= together ^ 1 << place

    def best(self, to_beat: Iterable[Cell]) -> list[Cell]:
        """The best set that the search meets. It is never worse than `to_beat`."""
        given = set(to_beat)
        rival = _union(1 << place for place, cell in enumerate(self.numbers) if cell in given)
        chosen = min(self._anneal(), rival, key=self._clicks) if self.numbers else 0
        return [self.numbers[place] for place in bits(chosen)]

    def _clicks(self, chosen: int) -> int:
        """The clicks that a set takes, by the formula."""
        mines = _union(self._mines[place] for place in bits(chosen)).bit_count()
        opened = _union(self._units[place] for place in bits(chosen)).bit_count()
        return chosen.bit_count() + mines + self._groups(chosen, chosen) + self._bbbv - opened

    def _groups(self, some: int, chosen: int) -> int:
        """How many groups of the set `chosen` have a number in `some`, which is a part of it."""
        links, count = self._links, 0
        while some:
            count += 1
            edge = some & -some
            some ^= edge
            chosen ^= edge
            while edge and some:  # the rest of the last group does not matter
                place = edge.bit_length() - 1
                reached = links[place] & chosen
                chosen ^= reached
                some &= chosen
                edge ^= reached | 1 << place
        return count

    def _anneal(self) -> int:
        """Anneal from the empty set, and return the best set on the way.

        This loop is nearly all of the work, so it is written out. Groups are slow to count, and
        are counted only for a step that could still be taken.
        """
        mines, units, links, near = self._mines, self._units, self._links, self._near
        touched = [list(bits(mine | unit)) for mine, unit in zip(mines, units, strict=True)]
        groups, random, count = self._groups, Random(0).random, len(mines)
        touches = [0] * (max(map(max, touched)) + 1)  # the chords at each mine and unit
        untouched, once = (1 << len(touches)) - 1, 0
        chosen = best = clicks = least = 0  # clicks are counted from the 3BV
        steps = max(STEPS_PER_NUMBER * count, _LEAST_STEPS) // _STAGES
        for stage in range(_STAGES):
            report_progress(stage / _STAGES)
            left = 1 - stage / _STAGES
            chance = _LAST_CHANCE + (_FIRST_CHANCE - _LAST_CHANCE) * left * left
            for _ in range(steps):
                added, dropped = int(random() * count), -1
                if chosen >> added & 1:
                    added, dropped = -1, added
                elif random() < 0.5 and near[added]:
                    other = near[added][int(random() * len(near[added]))]
                    dropped = other if chosen >> other & 1 else -1
                luck = random()
                allowed = (luck < chance) + (luck < chance * chance)

                change, rest, free, parted, joined = 0, chosen, untouched, 0, 0
                if dropped >= 0:
                    rest ^= 1 << dropped
                    flags, lost = mines[dropped] & once, units[dropped] & once
                    change = lost.bit_count() - flags.bit_count() - 2  # its chord and its group
                    free, parted = free | flags | lost, links[dropped] & rest
                if added >= 0:
                    flags, won = mines[added] & free, units[added] & free
                    change += flags.bit_count() - won.bit_count() + 2
                    joined = links[added] & rest
                if change + (parted > 0) - joined.bit_count() > allowed:
                    continue
                if parted:
                    change += groups(parted, rest)
                    if change - joined.bit_count() > allowed:
                        continue
                change -= groups(joined, rest)
                if change > allowed:
                    continue

                for place, by in ((dropped, -1), (added, 1)):
                    if place >= 0:
                        chosen ^= 1 << place
                        for each in touched[place]:
                            fewer = touches[each] + min(by, 0)
                            touches[each] += by
                            if fewer < 2:
                                once ^= 1 << each
                                untouched ^= (fewer == 0) << each
                clicks += change
                if clicks < least:
                    best, least = chosen, clicks
        return best


def openings_of(board: Board) -> list[set[Cell]]:
    """The zeros of each of a board's openings."""
    openings, left = [], set(zeros := cells_in(board.zeros))
    for zero in zeros:
        if zero in left:
            left.remove(zero)
            queue = [zero]
            for cell in queue:
                queue += (found := left.intersection(board.level.around(cell)))
                left -= found
            openings.append(set(queue))
    return openings


def _union(sets: Iterable[int]) -> int:
    """The bits that any of these integers has."""
    union = 0
    for each in sets:
        union |= each
    return union
