"""Minesweeper. The names exported here are the public interface; every other module is internal."""

import gc

# Loading NumPy makes many objects and no garbage, so collecting meanwhile only slows a launch.
_was_collecting = gc.isenabled()
gc.disable()
try:
    from . import solver
    from .engine.board import Board
    from .engine.game import Game, Status
    from .engine.level import BEGINNER, EXPERT, INTERMEDIATE, Level
    from .engine.position import Position
    from .engine.rules import STANDARD, Rules
    from .model.modes import CASUAL, CLASSIC, NO_GUESS
finally:
    if not gc.get_freeze_count():  # make them old, or the next collection would check them all
        gc.freeze()
        gc.unfreeze()
    if _was_collecting:
        gc.enable()

__all__ = [
    "BEGINNER",
    "CASUAL",
    "CLASSIC",
    "EXPERT",
    "INTERMEDIATE",
    "NO_GUESS",
    "STANDARD",
    "Board",
    "Game",
    "Level",
    "Position",
    "Rules",
    "Status",
    "solver",
]
