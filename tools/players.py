"""Scripted players, whose games fill a store for the tests, the benchmarks and the pictures."""

from collections.abc import Callable
from datetime import datetime
from random import Random

import numpy as np

from minesweeper import Game, Level, Status, solver
from minesweeper.engine.mouse import PRESS, RELEASE, MouseButton, MouseEvent
from minesweeper.engine.moves import Kind, Move
from minesweeper.model.modes import MODES
from minesweeper.model.origins import Origin
from minesweeper.model.record import GameRecord, local_time
from minesweeper.solver.odds.reading import Reading
from minesweeper.solver.proof.beats import Technique
from minesweeper.solver.proof.hints import easy_technique

Thinking = Callable[[Technique | None, bool], int]  # given a move's technique, and if it is reduced


def scripted(
    level: Level,
    seed: int,
    thinking: Thinking = lambda technique, reduced: 400,
    rashness: float = 0,
    flags: bool = False,
    mode: str = "standard",
    date: datetime | None = None,
) -> GameRecord:
    """A game by logic. With a chance of `rashness` it guesses when single numbers stick."""
    chance, game = Random(seed), Game(level, MODES[mode].rules, seed)
    record = GameRecord(game, MODES[mode], Origin.DEALT, name="Player", date=date or local_time())

    def click(kind: Kind, cell: tuple[int, int]) -> None:
        button = MouseButton.LEFT if kind is Kind.OPEN else MouseButton.RIGHT
        events = (MouseEvent.on(cell, record.at, each[button]) for each in (PRESS, RELEASE))
        record.trace += (each._replace(x=each.x + 1) for each in events)  # the centre is a tap's
        record.clicks.left += kind is Kind.OPEN
        record.clicks.right += kind is Kind.FLAG
        game.play(Move(record.at, kind, *cell))

    click(Kind.OPEN, (level.rows // 2, level.cols // 2))
    while game.status is Status.PLAYING:
        reading = Reading(game.position)
        cell_at = reading.numbering.cell
        for mine in sorted({*map(cell_at, reading.mines)} - game.flags) if flags else ():
            record.at += thinking(Technique.ALL_SAFE, False)
            click(Kind.FLAG, mine)
        if reading.safe:
            cells = sorted(map(cell_at, reading.safe))
            found: tuple[Technique | None, bool] = Technique.ALL_SAFE, False
        else:
            odds = solver.probabilities(game.position)
            unsure = np.argwhere((odds > 0) & (odds < 1)).tolist()
            rash = unsure and chance.random() < rashness
            row, col = chance.choice(unsure) if rash else solver.best_move(game.position)
            cells = [(row, col)]
            found = easy_technique(reading, [reading.numbering.spot(cells[0])]) or (None, False)
        for cell in cells:
            if game.live and game.position.cells[cell] < 0:
                record.at += round(thinking(*found) * chance.uniform(0.7, 1.3))
                click(Kind.OPEN, cell)
    return record
