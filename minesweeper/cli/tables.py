"""Prints lists of games: as tables for people, as JSON and as CSV."""

import csv
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from string import Formatter
from unicodedata import east_asian_width

from ..model import (
    BBBV,
    CLICKS,
    EFFICIENCY,
    SPEED,
    ZINI,
    Counts,
    GameSummary,
    level_title,
    mode_title,
)
from ..model.figure_words import figure_text, figure_title
from ..text import one_line, seconds, tr, translatable

FIELDS = (
    *("id", "date", "name", "rows", "cols", "mines", "mode"),
    *("result", "seconds", "bbbv", "points", "ranked", "paused", "grade"),
)
GAME_FIELDS = (
    *FIELDS,
    *("bbbv_solved", "left", "right", "chords", "effective", "path", "zini", "no_flags"),
    *("origin", "file"),
)
_FIGURES = BBBV, SPEED, CLICKS, EFFICIENCY, ZINI  # that the table of games shows
_LOST = "-"  # in place of a value that damage took
# Levels, modes and results by their keys, as they read in a table. Any other mode shows its title.
_WORDS = {
    "beginner": translatable("beginner"),
    "intermediate": translatable("intermediate"),
    "expert": translatable("expert"),
    "standard": translatable("standard"),
    "no-guess": translatable("no-guess"),
    "casual": translatable("casual"),
    "classic": translatable("classic"),
    "easy": translatable("easy"),
    "medium": translatable("medium"),
    "hard": translatable("hard"),
    "evil": translatable("evil"),
    "won": translatable("won"),
    "lost": translatable("lost"),
    "abandoned": translatable("abandoned"),
    "unfinished": translatable("unfinished"),
}


def write_json(scores: Iterable[GameSummary], names: Sequence[str] = FIELDS) -> None:
    """Print games as a JSON list, one at a time, laid out as `json.dumps` would indent it."""
    lead = "["
    for score in scores:
        members = json.dumps(_fields(score, names), separators=(",\n    ", ": "))[1:-1]
        sys.stdout.write(f"{lead}\n  {{\n    {members}\n  }}")
        lead = ","
    sys.stdout.write("[]\n" if lead == "[" else "\n]\n")


def write_csv(scores: Iterable[GameSummary], names: Sequence[str] = FIELDS) -> None:
    """Print games as CSV, under a header of these field names."""
    writer = csv.DictWriter(sys.stdout, names, lineterminator="\r\n")
    writer.writeheader()
    writer.writerows(
        {name: _escape_formula(value) for name, value in _fields(score, names).items()}
        for score in scores
    )


WRITERS = {"json": write_json, "csv": write_csv}  # by the flag that asks for each


def _escape_formula(value: str | float | None) -> str | float | None:
    """Put an apostrophe before a text that a spreadsheet would otherwise run as a formula."""
    runs = isinstance(value, str) and (
        value.lstrip().startswith(tuple("=+-@")) or value.startswith(("\t", "\r"))
    )
    return f"'{value}" if runs else value


def write_top_tens(scores: Iterable[GameSummary]) -> None:
    """Print a numbered table for each level and mode. The games must come grouped so."""
    row = row_formatter("{:>4}{:>8} {:>4} {:>7}  {:11} {:>5}  {}")
    scores = list(scores)
    for number, ((level, mode), top) in enumerate(groupby(scores, attrgetter("level", "mode"))):
        print("\n" * (number > 0) + f"{level_title(level)}, {_translate_key(mode)}")
        print(row("", tr("Time"), tr("3BV"), tr("Points"), tr("Date"), tr("Id"), tr("Name")))
        for place, score in enumerate(top, 1):
            figures = (
                _time_text(score),
                *_table_values(score, "bbbv", "points"),
                score.date[:10] or _LOST,
            )
            print(row(f"{place}.", *figures, score.id, one_line(score.name)))
    if not scores:
        print(tr("No high scores yet. Win on Beginner, Intermediate or Expert."))
    if any(score.paused for score in scores):
        print(tr("* with a pause"))


def write_history(scores: Iterable[GameSummary]) -> None:
    """Print a table of games, with the points of each."""
    _write_list(scores, [tr("Points")], lambda score: [_table_values(score, "points")[0] or ""])


def write_games(scores: Iterable[GameSummary]) -> None:
    """Print a table of games, with the main figures of each and the name of any file."""
    _write_list(
        scores,
        [figure_title(each) for each in _FIGURES],
        lambda score: _figure_texts(score.counts),
        files=True,
    )


def _figure_texts(counts: Counts) -> list[str]:
    """The main figures of one game, as texts for its row."""
    return [figure_text(each, each.of(counts)) for each in _FIGURES]


def _write_list(
    scores: Iterable[GameSummary],
    titles: list[str],
    values: Callable[[GameSummary], Sequence[str | float | None]],
    files: bool = False,
) -> None:
    """Print a table of games: the usual columns, then `titles` filled by `values`, then the name.

    With `files`, the name of an imported game's file follows its player's.
    """
    more = "".join(f"{{:>{max(_width(title) + 1, 8)}}}" for title in titles)
    row = row_formatter("{:>5}  {:17} {:17} {:15} {:10} {:>8}" + more + "  {}")
    head = row(
        tr("Id"), tr("Date"), tr("Level"), tr("Mode"), tr("Result"), tr("Time"), *titles, tr("Name")
    )
    count = paused = 0
    for count, score in enumerate(scores, 1):
        if count == 1:
            print(head)
        level = "" if "rows" in score.lost else str(score.level)
        words = (_translate_key(key) or _LOST for key in (level, score.mode, score.result))
        date = score.date[:16].replace("T", " ") or _LOST
        name = f"{score.name} ({score.file})" if files and score.file else score.name
        print(
            row(score.id, date, *words, _time_text(score), *values(score), one_line(name)).rstrip()
        )
        paused |= score.paused
    if not count:
        print(tr("No games yet."))
    if paused:
        print(tr("* with a pause"))


def row_formatter(pattern: str) -> Callable[..., str]:
    """Make a function like `pattern.format`, in which a Chinese character takes two columns."""
    fields = list(Formatter().parse(pattern))

    def padded(text: str, spec: str) -> str:
        """Pad a text with spaces to the width in a format spec, such as "8" or ">8"."""
        room = " " * (int(spec.lstrip(">") or 0) - _width(text))
        return room + text if spec.startswith(">") else text + room

    return lambda *values: "".join(
        before + padded(str(value), spec or "")
        for (before, _, spec, _), value in zip(fields, values, strict=True)
    )


def _width(text: str) -> int:
    """How many columns a text takes in a terminal."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


def _time_text(score: GameSummary) -> str:
    """A game's time in seconds, after a `*` if the game was paused."""
    return _LOST if "ms" in score.lost else "*" * bool(score.paused) + seconds(score.ms)


def _table_values(score: GameSummary, *names: str) -> list[str | float | None]:
    """These fields of a game, with a dash for any that is not known."""
    fields = _fields(score)
    return [_LOST if fields[name] is None else fields[name] for name in names]


def _translate_key(key: str) -> str:
    """The word in a table for the key of a level, a mode or a result."""
    parts = key.split("/")  # a mode and its grade; or a custom level, which has no word
    return " ".join(tr(_WORDS[p]) for p in parts) if _WORDS.keys() >= {*parts} else mode_title(key)


def _fields(score: GameSummary, names: Sequence[str] = FIELDS) -> dict[str, str | float | None]:
    """A game's values for JSON and CSV, by these names.

    A value that damage took is None, and so is all that would give a running game away.
    """
    mode, _, grade = score.mode.partition("/")
    known = {
        **score._asdict(),
        "mode": mode,
        "grade": grade or None,
        "ranked": bool(score.ranked),
        "paused": bool(score.paused),
        **dict.fromkeys(score.lost),
    }
    known |= {
        "bbbv": None if score.running else known["bbbv"],
        "seconds": None if "ms" in score.lost else score.ms / 1000,
        "points": None if score.lost & {"ms", "bbbv", "result"} else score.points,
        "bbbv_solved": score.solved,
        "left": known["lefts"],
        "right": known["rights"],
        "no_flags": None if score.no_flags is None else bool(score.no_flags),
        "file": score.file or None,
    }
    return {name: known[name] for name in names}
