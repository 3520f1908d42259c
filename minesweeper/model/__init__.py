"""What is known about a game and its player, as plain values."""

from .counting import (
    EffectiveMoves,
    PathLength,
    clock_at,
    clock_start,
    is_barely_begun,
    seems_solved_in,
    solved_in,
)
from .daily import DAILY_LEVELS, Calendar, Daily, Result, Try
from .figures import (
    BBBV,
    CLICKS,
    CORRECTNESS,
    EFFICIENCY,
    LIVE_FIGURES,
    MISTAKES,
    SPEED,
    STNB,
    STNB_WEIGHTS,
    THROUGHPUT,
    TIME,
    ZINI,
    Counts,
    Figure,
    Numbers,
    points,
)
from .modes import DEFAULT_MODE, EVERY_MODE, GRADED, MODES, Mode
from .old_mouse import RELEASE_1_0, from_export, from_store
from .origins import ORIGINS, Origin, Slot
from .record import (
    DEFAULT_NAME,
    MAX_NAME,
    RACE_CELLS,
    GameRecord,
    GameSummary,
    RivalResult,
    Tally,
    local_time,
    new_key,
)
from .settings import CELL_SIZES, COMPACT_CELLS, MAX_ADDRESS, Settings
from .skills import (
    GUESS,
    INTERVALS,
    PLAIN_SKILL,
    PUZZLE_CELLS,
    REDUCED,
    SKILLS,
    skill_for,
    skill_of,
    skill_of_step,
)
from .wording import (
    grade_title,
    level_title,
    mode_title,
    paused_mark,
    result_title,
    share_line,
    streak_phrase,
)
