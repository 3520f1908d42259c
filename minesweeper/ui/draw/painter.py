"""Finds what to paint: only where a frame's stamps differ from those of the frame before."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..geometry import Rect
from .stamps import Cells, Stamp

_FEW_PATCHES = 24  # any more are painted as one

_Frame = dict[Hashable, Stamp]


class Patch(NamedTuple):
    """An area to paint again, and the stamps to draw there in order, each within its clip."""

    area: Rect
    stamps: list[tuple[Stamp, Rect]]


class Painter:
    """Turns frames of stamps into patches, and remembers the last so as to paint only changes."""

    def __init__(self) -> None:
        self._shown: _Frame = {}

    def forget(self) -> None:
        """Forget the last frame, so that the next is painted whole."""
        self._shown = {}

    def patches(self, stamps: list[Stamp]) -> list[Patch]:
        """Return the patches that make the last frame into this one.

        The first stamp must cover the window.
        """
        frame = _keyed(stamps)
        areas, self._shown = _merged(self._changed_areas(frame)), frame
        bounds = [stamp.bounds for stamp in stamps] if areas else []
        return [
            Patch(area, list(_clipped(area, [stamps[i] for i in area.collidelistall(bounds)])))
            for area in areas
        ]

    def _changed_areas(self, frame: _Frame) -> list[Rect]:
        """Return rectangles that cover every difference between `frame` and the last one."""
        shown = self._shown
        kept = [key for key in frame if key in shown]
        if kept != [key for key in shown if key in frame]:  # their order has changed
            return [Rect(stamp.bounds) for stamp in frame.values()]
        areas = [Rect((frame.get(key) or shown[key]).bounds) for key in frame.keys() ^ shown]
        for key in kept:
            if isinstance(stamp := frame[key], Cells) and isinstance(before := shown[key], Cells):
                areas += (cell.clip(Rect(stamp.bounds)) for cell in stamp.changes(before))
        return areas


def _keyed(stamps: list[Stamp]) -> _Frame:
    """Return the stamps by unique keys: each itself, or for a repeat, itself and a number."""
    frame: _Frame = {stamp: stamp for stamp in stamps}
    if len(frame) < len(stamps):
        frame, seen = {}, Counter[Stamp]()
        for stamp in stamps:
            frame[(stamp, seen[stamp]) if seen[stamp] else stamp] = stamp
            seen[stamp] += 1
    return frame


def _merged(areas: list[Rect]) -> list[Rect]:
    """Return a few rectangles that cover `areas` and do not overlap."""
    patches: list[Rect] = []
    for patch in filter(None, areas):
        while (index := patch.collidelist(patches)) >= 0:
            patch = patch.union(patches.pop(index))
        patches.append(patch)
        if len(patches) > _FEW_PATCHES:
            return [patch.unionall(areas)]
    return patches


def _clipped(patch: Rect, stamps: list[Stamp]) -> Iterator[tuple[Stamp, Rect]]:
    """Yield the stamps with their parts of `patch`, less what the front block of cells hides."""
    front = max((i for i, stamp in enumerate(stamps) if isinstance(stamp, Cells)), default=0)
    hidden = patch.clip(Rect(stamps[front].bounds))
    around = (
        Rect(patch.left, patch.top, patch.w, hidden.top - patch.top),
        Rect(patch.left, hidden.top, hidden.left - patch.left, hidden.h),
        Rect(hidden.right, hidden.top, patch.right - hidden.right, hidden.h),
        Rect(patch.left, hidden.bottom, patch.w, patch.bottom - hidden.bottom),
    )
    for part, layers in (*((side, stamps[:front]) for side in around), (patch, stamps[front:])):
        for stamp in layers if part else ():
            if clip := part.clip(Rect(stamp.bounds)):
                yield stamp, clip
