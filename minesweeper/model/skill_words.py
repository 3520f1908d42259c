"""The skills, by the names that players use."""

from ..solver.proof.beats import Technique
from ..solver.proof.sentences import technique_title
from ..text import tr, translatable
from .skills import GUESS, REDUCED

_TITLES = {REDUCED: translatable("Reductions"), GUESS: translatable("Endgames")}


def skill_title(skill: str) -> str:
    """A skill's translated name. Proofs, lessons and Progress all call it that."""
    return tr(_TITLES[skill]) if skill in _TITLES else technique_title(Technique(skill))
