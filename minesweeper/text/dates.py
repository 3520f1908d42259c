"""Dates as people read them."""

from datetime import date, datetime

from .language import tr, translatable, trc

_WEEKDAYS = (
    *(translatable("Monday"), translatable("Tuesday"), translatable("Wednesday")),
    *(translatable("Thursday"), translatable("Friday"), translatable("Saturday")),
    translatable("Sunday"),
)


def weekday(when: date) -> str:
    return tr(_WEEKDAYS[when.weekday()])


def month_and_year(when: date) -> str:
    # Translators: twelve words, with a space between each two.
    months = trc("before a year", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return tr("{month} {year}", month=months[when.month - 1], year=when.year)


def day(when: date) -> str:
    """A day of this year, or just the month of another."""
    if when.year != datetime.now().year:
        return month_and_year(when)
    return tr("{day} {month}", day=when.day, month=_month_of_day(when))


def _month_of_day(when: date) -> str:
    # Translators: twelve words, with a space between each two.
    months = trc("after a day", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
    return months.split()[when.month - 1]


def day_and_time(when: datetime) -> str:
    """Of another year, the year takes the place of the time."""
    if when.year != datetime.now().year:
        return tr("{day} {month} {year}", day=when.day, month=_month_of_day(when), year=when.year)
    return tr("{day}, {time}", day=day(when), time=format(when, "%H:%M"))
