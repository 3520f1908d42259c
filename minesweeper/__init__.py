"""Minesweeper. The names exported here are the public interface; every other module is internal."""

from .engine.board import Board
from .engine.game import Game, Status
from .engine.level import BEGINNER, EXPERT, INTERMEDIATE, Level
from .engine.position import Position
from .engine.rules import STANDARD, Rules
from .modes import CASUAL, CLASSIC

__all__ = [
    "BEGINNER",
    "CASUAL",
    "CLASSIC",
    "EXPERT",
    "INTERMEDIATE",
    "STANDARD",
    "Board",
    "Game",
    "Level",
    "Position",
    "Rules",
    "Status",
]
