"""What `minesweeper analyze --json` says about a file. It is English in every language."""

from math import isnan

from ..engine import Board, Cell, Game
from ..formats.content import (
    BoardFile,
    Content,
    PictureFile,
    PositionFile,
    ReplayFile,
    board_of,
    level_of,
)
from ..formats.text import tiles_text
from ..learn.difficulty import proof_rating
from ..model import GameRecord, clock_at
from ..solver import best_move, probabilities
from ..solver.deal.grades import grade_of
from ..solver.par.shortest import Click, shortest_way
from ..solver.proof.hints import prove_any_safe, steps_of
from ..solver.verdicts import review
from ..solver.work import TooComplexError
from ..text import tr
from .pictures import position_in

_KINDS = {PositionFile: "position", BoardFile: "board", ReplayFile: "replay"}


def facts(name: str, content: Content, shortest: bool = False) -> dict[str, object]:
    """The JSON object that `analyze --json` prints for the file called `name`."""
    if isinstance(content, PictureFile):
        return facts(name, position_in(content), shortest) | {
            "cells": tiles_text(content.reading.tiles).split(),
            "doubtful": sorted(map(list, content.reading.doubtful)),
        }
    level = level_of(content)
    found: dict[str, object] = {
        "file": name,
        "kind": _KINDS[type(content)],
        "rows": level.rows,
        "cols": level.cols,
        "mines": level.mines,
    }
    if shortest:
        found["shortest"] = [[action.name.lower(), *cell] for action, cell in par_of(content)]
    if isinstance(content, PositionFile):
        return found | _position_facts(content)
    found |= _board_facts(board_of(content))
    return found | _replay_facts(content.record) if isinstance(content, ReplayFile) else found


def par_of(content: Content) -> list[Click]:
    """The clicks of par on a file's board. Raises a `ValueError` for the player if it has none."""
    if isinstance(content, PositionFile):
        raise ValueError(tr("a position has no par, as its mines are not known"))
    layout = board_of(content)
    return shortest_way(layout.board, layout.start)


def _position_facts(content: PositionFile) -> dict[str, object]:
    """The JSON members of a position: each cell's odds, the best move, a hint and a rating."""
    odds = probabilities(position := content.position)
    move, proof = best_move(position) if (odds < 1).any() else None, prove_any_safe(position)
    return {
        "probability": [[None if isnan(risk) else risk for risk in row] for row in odds.tolist()],
        "best_move": list(move) if move else None,
        "hint": [
            {
                "clues": list(map(list, step.clues)),
                "safe": list(map(list, step.safe)),
                "mines": list(map(list, step.mines)),
                "uses_count": step.uses_count,
                "text": step.text,
                "technique": step.technique,
                "reduced": step.reduced,
            }
            for step in steps_of(proof)
        ],
        "rating": proof_rating(proof, position, content.flags) if proof else None,
    }


def _board_facts(layout: BoardFile) -> dict[str, object]:
    """The JSON members of a board: 3BV, openings, islands and, if it has a start, its grade."""
    return {
        "bbbv": layout.board.bbbv,
        "openings": layout.board.openings,
        "islands": layout.board.islands,
        **(_grade_facts(layout.board, layout.start) if layout.start else {}),
    }


def _grade_facts(board: Board, start: Cell) -> dict[str, object]:
    """The JSON members `no_guess` and `grade`. Both are None if the board is too complex."""
    try:
        grade = grade_of(board, start)
    except TooComplexError:
        return {"no_guess": None, "grade": None}
    return {"no_guess": grade is not None, "grade": grade and grade.value}


def _review_facts(game: Game) -> list[dict[str, object]] | None:
    """A JSON object with the verdict on each move that opened something; None if too complex."""
    try:
        return [
            {
                "seconds": clock_at(game, each.move) / 1000,
                "cell": list(each.move.cell),
                "verdict": each.verdict.value,
                "risk": each.risk,
                "technique": each.technique.value if each.technique else None,
            }
            for each in review(game)
        ]
    except TooComplexError:
        return None


def _replay_facts(record: GameRecord) -> dict[str, object]:
    """The JSON members of a replay: its result, time, clicks, verdicts and figures."""
    counts = record.counts()
    return {
        "result": record.result,
        "seconds": record.game.elapsed() / 1000,
        "left": record.clicks.left,
        "right": record.clicks.right,
        "chords": record.clicks.chords,
        "review": _review_facts(record.game),
        "bbbv_solved": counts.solved,
        **{name: getattr(counts, name) for name in ("effective", "path", "zini", "no_flags")},
    }
