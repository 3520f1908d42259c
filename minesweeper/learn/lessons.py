"""The lessons, read from the TOML files in syllabus/. The files' names give their order."""

import tomllib
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..engine import Cell
from .puzzles import Puzzle


class Task(Enum):
    """What an exercise asks the player to do."""

    WATCH = "watch"  # turn the pages
    READ = "read"  # open a cell that will show a given number
    FLAG = "flag"  # flag every sure mine
    OPEN = "open"  # open any safe cell
    CHORD = "chord"
    WIN = "win"  # open every safe cell, without a guess
    GUESS = "guess"  # open a cell of the lowest risk, or a better one
    FIFTY_FIFTY = "50/50"  # open a cell of one
    ENDGAME = "endgame"  # open the cell that wins most often
    DECIDE = "decide"  # whether the ringed cell is safe, a mine, or not to be known

    @property
    def is_guess(self) -> bool:
        """Whether no cell is safe, so that an answer is right whatever lies under it."""
        return self in (Task.GUESS, Task.FIFTY_FIFTY, Task.ENDGAME)


class Remark(NamedTuple):
    """One beat of a lesson. What it draws is worked out from the position."""

    text: str = ""  # not yet translated, like all the words here
    group: Cell | None = None  # outline this number's undecided cells
    settle: Cell | None = None  # mark what this number settles
    prove: Cell | None = None  # play the proof of this cell, in place of the text
    ring: Cell | None = None
    odds: bool = False
    why: bool = False  # draw the reason for the best guess, in place of the text
    lit: tuple[Cell, ...] = ()  # numbers to box


class Section(NamedTuple):
    """One exercise: a position, the task to do on it, and the words that go with it."""

    puzzle: Puzzle
    task: Task = Task.OPEN
    text: str = ""
    after: str = ""  # what is said once it is solved
    remarks: tuple[Remark, ...] = ()
    number: int = 0  # that a READ task asks for


class Lesson(NamedTuple):
    """A lesson: its title and picture, the skills that it teaches, and its exercises."""

    name: str  # in the store, so it never changes
    title: str
    summary: str
    picture: Puzzle
    skills: tuple[str, ...]
    parts: tuple[Section, ...]


@cache
def lessons() -> list[Lesson]:
    """All the lessons, in order."""
    return [
        _read_lesson(path) for path in sorted(Path(__file__).with_name("syllabus").glob("*.toml"))
    ]


def lesson_on(topic: str) -> Lesson:
    """The lesson that has this name, or teaches this skill or technique."""
    return next(each for each in lessons() if topic in (each.name, *each.skills))


def _read_lesson(path: Path) -> Lesson:
    facts = tomllib.loads(path.read_text("utf-8"))
    return Lesson(
        name=path.stem.partition("-")[2],
        title=facts["title"],
        summary=facts["summary"],
        picture=Puzzle.of(facts["picture"]),
        skills=tuple(facts.get("skills", ())),
        parts=tuple(_read_section(**part) for part in facts["part"]),
    )


def _read_section(
    board: str, task: str, beats: tuple[dict[str, Any], ...] = (), **rest: Any
) -> Section:
    """Make a `Section` from the keys of one `[[part]]` table in a lesson's file."""

    def remark(beat: dict[str, Any]) -> Remark:
        """Make a `Remark` from a TOML table, in which each cell is a list."""
        return Remark(**{key: frozen(value) for key, value in beat.items()})

    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return Section(Puzzle.of(board), Task(task), remarks=tuple(map(remark, beats)), **rest)
