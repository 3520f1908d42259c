"""The tries at the daily boards. A row that makes no sense is passed over, and costs no other."""

from datetime import date, datetime

from ..model import Daily, Result, Try

# A try that ends after another is exposed, so that order holds even if the clock was set back.
TRIES = """SELECT day, rows, result, ms, fair AND NOT exposed, paused, date, began FROM games
    WHERE day != '' ORDER BY day, result = 'unfinished', exposed, julianday(date), id"""


def parse_try(
    day: str, rows: int, result: Result, ms: int, fair: int, paused: int, ended: str, began: str
) -> Try:
    """The try at a daily board that a stored row describes."""
    return Try(
        Daily.of(date.fromisoformat(day), rows),
        result,
        int(ms),
        bool(fair),
        bool(paused),
        datetime.fromisoformat(ended),
        date.fromisoformat(began) if began else None,
    )
