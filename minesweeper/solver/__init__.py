"""Odds, hints, guesses and no-guess boards, from what the player sees."""

from .guessing import best_move
from .hints import hint
from .no_guess import no_guess_board
from .probability import probabilities

__all__ = ["best_move", "hint", "no_guess_board", "probabilities"]
