"""No-guess boards against Simon Tatham's generator, hints against one frame, and par."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from time import perf_counter

import numpy as np

from minesweeper import EXPERT, Level, Position
from minesweeper.engine import lay_around_cell
from minesweeper.model.wording import level_title
from minesweeper.solver.deal.grades import Grade
from minesweeper.solver.deal.no_guess import no_guess_board
from minesweeper.solver.par.shortest import shortest_way
from minesweeper.solver.proof.hints import hint

BOARDS = {EXPERT: 200, Level(16, 30, 170): 30, Level(100, 100, 2000): 10}
FIRST_SEED = 1_000_000
PAR_BOARDS = 40
FRAME = 1 / 60


def measure() -> Iterator[tuple[str, float, float] | tuple[str, float, float, str]]:
    """What was timed, our seconds, and the peer's; or another figure, with its unit."""
    yield from _par()
    if peer := shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games"):
        start_up = min(_peer_seconds(peer, Level(9, 9, 1), 1) for _ in range(3))
        for level, count in BOARDS.items():
            theirs = (_peer_seconds(peer, level, count) - start_up) / count
            yield (
                f"No-guess board, {level_title(level)}",
                _our_seconds(level, count) / count,
                theirs,
            )
        theirs = (_peer_seconds(peer, EXPERT, BOARDS[EXPERT]) - start_up) / BOARDS[EXPERT]
        for grade in Grade:
            times = [_graded_seconds(grade, FIRST_SEED + number) for number in range(41)]
            yield f"A board of grade {grade} on Expert, median", float(np.median(times)), theirs
    else:
        print("No-guess boards skipped: install sgt-puzzles for sgt-mines", file=sys.stderr)

    if folder := os.environ.get("MINESWEEPER_SAMPLES"):
        times = [_hint_seconds(position) for position in _expert_positions(Path(folder))]
        yield "Hint, 95th percentile on Expert", float(np.percentile(times, 95)), FRAME
    else:
        print("Hints skipped: set MINESWEEPER_SAMPLES to the reference data", file=sys.stderr)


def _par() -> Iterator[tuple[str, float, float] | tuple[str, float, float, str]]:
    """Par's clicks against ms-toollib's ZiNi on random Expert boards, and its time against 1 s."""
    import ms_toollib

    ours, theirs, times = [], [], []
    for seed in range(FIRST_SEED, FIRST_SEED + PAR_BOARDS):
        board, start = lay_around_cell(EXPERT, (0, 0), seed), perf_counter()
        ours.append(len(shortest_way(board)))
        times.append(perf_counter() - start)
        numbers = np.where(board.mines, -1, board.counts).tolist()
        theirs.append(ms_toollib.cal_zini(numbers))  # type: ignore[call-arg]  # its stub is wrong
    yield (
        f"Par and ZiNi, mean of {PAR_BOARDS} on Expert",
        fmean(ours),
        fmean(theirs),
        "clicks",
    )
    yield "Par on Expert, the slowest board", max(times), 1


def _peer_seconds(peer: str, level: Level, count: int) -> float:
    game = f"{level.cols}x{level.rows}n{level.mines}#{FIRST_SEED}"
    start = perf_counter()
    subprocess.run([peer, "--generate", str(count), game], check=True, capture_output=True)
    return perf_counter() - start


def _our_seconds(level: Level, count: int) -> float:
    random = Random(FIRST_SEED)
    start = perf_counter()
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        # The peer, too, starts anywhere.
        no_guess_board(level, (random.randrange(level.rows), random.randrange(level.cols)), seed)
    return perf_counter() - start


def _graded_seconds(grade: Grade, seed: int) -> float:
    random, start = Random(seed), perf_counter()
    no_guess_board(EXPERT, (random.randrange(16), random.randrange(30)), seed, grade)
    return perf_counter() - start


def _expert_positions(folder: Path) -> Iterator[Position]:
    for line in (folder / "positions.jsonl").read_text().splitlines():
        sample = json.loads(line)
        cells = [[-1 if char == "." else int(char) for char in row] for row in sample["rows"]]
        if (position := Position(cells, sample["mines"])).level == EXPERT:
            yield position


def _hint_seconds(position: Position) -> float:
    start = perf_counter()
    hint(position)
    return perf_counter() - start
