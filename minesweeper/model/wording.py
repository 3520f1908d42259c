"""The model in words, for both the window and the command line."""

from ..engine import BEGINNER, EXPERT, INTERMEDIATE, SMALL_BEGINNER, Level
from ..solver.deal.grades import Grade
from ..text import in_seconds, seconds, tr, translatable, trn
from .daily import Daily, Result
from .modes import EVERY_MODE

_LEVELS = {
    BEGINNER: translatable("Beginner"),
    SMALL_BEGINNER: translatable("Beginner 8×8"),
    INTERMEDIATE: translatable("Intermediate"),
    EXPERT: translatable("Expert"),
}
_GRADES = {
    Grade.EASY: translatable("Easy"),
    Grade.MEDIUM: translatable("Medium"),
    Grade.HARD: translatable("Hard"),
    Grade.EVIL: translatable("Evil"),
}
_RESULTS: dict[Result, str] = {
    "won": translatable("Won"),
    "lost": translatable("Lost"),
    "abandoned": translatable("Abandoned"),
    "unfinished": translatable("Unfinished"),
}


def level_title(level: Level) -> str:
    """A level's translated name, or its size and mines if it has none."""
    return (
        tr(_LEVELS[level]) if level in _LEVELS else f"{level.rows} × {level.cols} / {level.mines}"
    )


def mode_title(key: str) -> str:
    """The translated name of a mode, with any grade; the key itself for an unknown mode."""
    if (mode := EVERY_MODE.get(key)) and mode.grade:
        return tr("{mode}, {grade}", mode=tr(mode.title), grade=grade_title(mode.grade))
    return tr(mode.title) if mode else key


def grade_title(grade: Grade) -> str:
    return tr(_GRADES[grade])


def result_title(result: Result) -> str:
    return tr(_RESULTS[result]) if result in _RESULTS else result


def paused_mark(time: str, paused: bool | None) -> str:
    """Return a time's text, followed by a pause sign if the game was paused."""
    return f"{time}\N{NO-BREAK SPACE}⏸" if paused else time


def streak_phrase(days: int) -> str:
    """A daily streak in words, such as "3-day streak"; empty for none."""
    return trn("{count}-day streak", "{count}-day streak", days) if days else ""


def share_line(daily: Daily, ms: int | None, paused: bool | None, streak: int) -> str:
    """The line that a player copies to share a daily win: date, grade, time and streak.

    `ms` is None unless the win was a first try without help.
    """
    result = tr("Won") if ms is None else paused_mark(in_seconds(seconds(ms)), paused)
    level = level_title(daily.level) if daily.level == BEGINNER else ""
    board = f"{tr('Minesweeper')} {daily.day}", level, grade_title(daily.grade)
    return " · ".join(filter(None, (*board, result, streak_phrase(streak))))
