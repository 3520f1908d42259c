"""How well the reader does on screenshots whose boards are known."""

import time
from collections import defaultdict
from enum import Enum
from pathlib import Path
from statistics import median

from minesweeper.engine import Tiles
from minesweeper.screenshots.reading import Pixels
from minesweeper.screenshots.screenshot import read_screenshot

from .samples import altered_copies, samples_in


class Outcome(Enum):
    SURE = "Right, nothing marked"
    MARKED = "Right, with marks"
    CAUGHT = "Wrong, with marks"
    REFUSED = "Refused"
    SILENT = "Wrong, nothing marked"

    @property
    def is_right(self) -> bool:
        return self in (Outcome.SURE, Outcome.MARKED)


def rows_of(tiles: Tiles) -> list[str]:
    return ["".join("012345678..F***"[tile] for tile in row) for row in tiles.tolist()]


def outcome_of(pixels: Pixels, rows: list[str]) -> Outcome:
    """A reading is right if every digit and every covered cell is. A flag counts as covered."""
    try:
        reading = read_screenshot(pixels)
    except ValueError:
        return Outcome.REFUSED
    found, truth = (" ".join(each).replace("F", ".") for each in (rows_of(reading.tiles), rows))
    if found == truth:
        return Outcome.MARKED if reading.doubtful else Outcome.SURE
    return Outcome.CAUGHT if reading.doubtful else Outcome.SILENT


def print_scores(folder: Path) -> None:
    """Name each picture that is not read right, and print a table of the outcomes."""
    results: dict[tuple[bool, str], list[tuple[Outcome, float]]] = defaultdict(list)
    for sample in samples_in(folder):
        for change, pixels in ({"": sample.pixels} | altered_copies(sample)).items():
            began = time.perf_counter()
            outcome = outcome_of(pixels, sample.rows)
            look = "Classic look" if sample.is_classic else "Other looks"
            results[bool(change), look].append((outcome, time.perf_counter() - began))
            if not outcome.is_right:
                print(f"{sample.name} {change}".strip(), outcome.value.lower(), sep=": ")
    titles = ["Pictures", "Count", *(outcome.value for outcome in Outcome), "Median"]
    print(f"\n| {' | '.join(titles)} |\n{'|---' * len(titles)}|")
    for (is_copy, look), group in sorted(results.items()):
        outcomes, seconds = zip(*group, strict=True)
        counts = " | ".join(str(outcomes.count(outcome)) for outcome in Outcome)
        title = f"{look}, altered" if is_copy else look
        print(f"| {title} | {len(group)} | {counts} | {median(seconds):.2f} s |")
