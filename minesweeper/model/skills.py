"""The skills that puzzles train: a technique, or reduction.

Their names are stored, so they stay.
"""

from ..solver.proof.beats import Proof, ProofStep, Technique, hardest

PLAIN_SKILL = "all-safe"
REDUCED = "reduced"  # any step of two numbers that has a known mine beside it
SKILLS = (
    *(PLAIN_SKILL, "1-1", "1-2", "1-2-1", "1-2-2-1", REDUCED),
    *("hole", "pair", "chain", "count"),
)
GUESS = "guess"  # choosing well in an endgame; it has puzzles, but is in no proof
PUZZLE_CELLS = 1000  # at most, on a board whose mistakes come back
INTERVALS = (1, 3, 7, 21)  # days until a puzzle comes back, after each time that it is solved


def skill_of(proof: Proof) -> str:
    """The skill that a proof takes, going by its hardest step."""
    step = hardest(proof)
    return PLAIN_SKILL if step.technique < Technique.ALL_SAFE else skill_of_step(step)


def skill_of_step(step: ProofStep) -> str:
    return skill_for(step.technique, step.reduced)


def skill_for(technique: Technique, reduced: bool) -> str:
    """The name of a technique's skill: its own, or reduction if it is a reduced pattern."""
    return REDUCED if reduced and technique.is_pattern else str(technique.value)
