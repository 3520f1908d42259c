"""Odds, hints, guesses and no-guess boards, from what the player sees."""

from typing import TYPE_CHECKING

from .deal.no_guess import no_guess_board
from .odds.probability import probabilities

if TYPE_CHECKING:
    from .guess.guessing import best_move
    from .proof.hints import hint
else:

    def __getattr__(name: str) -> object:
        """Import these two on first use: they are slow to load, and the menu needs neither."""
        if name == "best_move":
            from .guess.guessing import best_move

            return best_move
        if name == "hint":
            from .proof.hints import hint

            return hint
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["best_move", "hint", "no_guess_board", "probabilities"]
