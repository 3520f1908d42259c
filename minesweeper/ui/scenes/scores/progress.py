"""Progress: a figure's trend, why games are lost, each technique's time, and what to train."""

from collections.abc import Sequence
from datetime import datetime
from heapq import nlargest
from math import ceil

from ....career.habits import LossCause
from ....career.insight import FEWEST, FEWEST_GAMES, Insight, LossAdvice, SpeedAdvice, insight
from ....model import (
    CORRECTNESS,
    EFFICIENCY,
    LIVE_FIGURES,
    MISTAKES,
    PLAIN_SKILL,
    REDUCED,
    SPEED,
    THROUGHPUT,
    Figure,
)
from ....model.figure_words import figure_text, figure_title
from ....model.selection import Selection
from ....model.skill_words import skill_title
from ....model.trend import Trend
from ....text import (
    day,
    day_and_time,
    in_seconds,
    number,
    percent,
    sentences,
    tr,
    translatable,
    trn,
)
from ...draw import GAP, GUTTER, NOTE, Ink, Viewport
from ...geometry import FRect
from ...platform import key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Children,
    Column,
    Flow,
    FoldingLabel,
    Label,
    OnPhone,
    Option,
    Placer,
    Row,
    TableRow,
    Widget,
    Wrap,
    bar,
    button,
    chips,
    panel,
)
from ...widgets.plot import AxisLabels, plot
from ..routes import Train
from .career_tab import CareerTab
from .filters import date_options, filter_chip
from .tab import centred_note

_CAUSES: dict[LossCause, tuple[str, Ink]] = {
    LossCause.PROVABLE_MINE: (translatable("A provable mine"), "danger"),
    LossCause.NEEDLESS_GUESS: (translatable("A needless guess"), "danger"),
    LossCause.WRONG_FLAG: (translatable("A wrong flag"), "danger"),
    LossCause.POOR_GUESS: (translatable("A poor guess"), "clue"),
    LossCause.BAD_LUCK: (translatable("Bad luck"), "plot"),
}
_WHY = {
    LossCause.PROVABLE_MINE: translatable("The numbers showed the mine."),
    LossCause.NEEDLESS_GUESS: translatable("Another cell was safe."),
    LossCause.WRONG_FLAG: translatable("You chorded on a wrong flag."),
    LossCause.POOR_GUESS: translatable("You had to guess, but another cell was safer."),
}
_SLOW = {
    REDUCED: translatable("Reductions cost you {seconds} s a game."),
    "hole": translatable("Holes cost you {seconds} s a game."),
    "pair": translatable("Other pairs cost you {seconds} s a game."),
    "chain": translatable("Chains cost you {seconds} s a game."),
    "count": translatable("Counting mines costs you {seconds} s a game."),
}
_SLOW_PATTERN = translatable("The {pattern} costs you {seconds} s a game.")

_Bar = tuple[str, float, Ink, str]  # its title, length, ink and value


class ProgressTab(CareerTab[Insight]):
    """The tab that shows a figure's trend, why games are lost, what is slow, and what to train."""

    days: int | None = None
    figure = SPEED

    def ask(self) -> None:
        """Start reading the player's trend, losses and advice for the chosen filters."""
        selection = Selection(self.table.level, self.table.mode, days=self.days)
        self.query.ask(Call(insight, self.store, selection, self.figure))

    def has_too_few(self, found: Insight) -> bool:
        return found.games < FEWEST_GAMES

    def bar(self, ui: Viewport) -> Widget:
        """The row of filters over the panels."""
        days = filter_chip(
            self.page, "days", tr("Date"), date_options(), self.days, Call(setattr, self, "days")
        )
        left = self.context.backlog.left
        status = Label(trn("Judging {count} game…", "Judging {count} games…", left), 21, "quiet")
        judging = panel(status, (14, 0), radius=14) if left else None
        if ui.phone:
            return chips([*self.level_and_mode_chips(), days, *filter(None, [judging])])
        return Row(Box(chips([*self.level_and_mode_chips(), days]), grow=1), judging, gap=GAP)

    def body_for(self, ui: Viewport, found: Insight) -> Widget:
        if not found.games:
            text = tr(
                "No games to judge yet.\nPlay on {level} in {mode} mode, without help. "
                "Imported games count once you have said that they are yours.",
                **self.table.titles,
            )
            return panel(centred_note(text), (20, 20))
        if ui.phone:  # the advice comes first, as the rest may be out of view
            cards = (
                self._advice_card(found, True),
                Box(self._trend_card(found), height=340 * bool(found.trend.dots)),
                _losses_card(found),
                _times_card(found, False),
            )
            column = Column(*(panel(card, (18, 12)) for card in cards), gap=GAP)
            return self.page.scrolled(column, "progress")
        parts = (
            self._trend_card(found),
            _losses_card(found),
            _times_card(found, ui.cramped),
            self._advice_card(found, ui.narrow),
        )
        pad, gap = ((16, 8), GAP) if ui.narrow else ((28, 14), GUTTER)
        panels = [Box(panel(part, pad), grow=1) for part in parts]
        lines = panels if ui.tall else [Row(*panels[:2], gap=gap), Row(*panels[2:], gap=gap)]
        return Placer(Call(_place_evenly, lines, gap - 4))

    def _trend_card(self, found: Insight) -> Widget:
        """Return the card that plots the chosen figure over time, with a dot for each win."""
        figure, trend = found.figure, found.trend
        title = filter_chip(
            self.page,
            "figure",
            tr("Figure"),
            [Option(each.key, figure_title(each), each) for each in (*LIVE_FIGURES, MISTAKES)],
            self.figure,
            Call(setattr, self, "figure"),
            True,
        )
        if not trend.dots:
            return _card(
                title, None, centred_note(tr("No win without a pause has this figure yet."), NOTE)
            )
        return _card(
            title,
            _change_label(figure, trend),
            plot(trend.dots, trend.line, Call(_axis_value, figure), _date_labels(trend)),
        )

    def _advice_card(self, found: Insight, narrow: bool) -> Widget:
        """Return the card that says what to work on, with a button to train it."""
        title, advice = _card_title(tr("What to work on")), found.advice
        if found.judged < FEWEST_GAMES:
            text = trn(
                "Too few games to say: it takes {fewest}, and {count} is judged.",
                "Too few games to say: it takes {fewest}, and {count} are judged.",
                found.judged,
                fewest=FEWEST_GAMES,
            )
            return _card(title, None, centred_note(text, NOTE))
        if advice is None:
            return _card(
                title, None, centred_note(tr("Nothing stands out in your latest games."), NOTE)
            )
        headline, reason = (
            _slowness_advice(advice)
            if isinstance(advice, SpeedAdvice)
            else _losing_advice(advice, found.judged)
        )
        label = (
            tr("Train: {skill}", skill=_skill_name(advice.skill))
            if advice.skill
            else tr("Learn to guess")
        )
        train = Button(
            "train", label, Call(self.page.go, Train(advice.skill)), key_label("return"), True
        )
        return _card(
            title,
            None,
            Column(
                Box(FoldingLabel(headline, 27 if narrow else 32, "clue", "Bold"), grow=1),
                Box(FoldingLabel(reason, 20 if narrow else 24, "quiet"), grow=1.3),
                Box(button(train, 25, 48 if narrow else 56), across=0, pad=(0, 8)),
            ),
        )


def _place_evenly(lines: Sequence[Widget], gap: float, ui: Viewport, area: FRect) -> Children:
    """Stack the widgets in `area` at equal heights, with `gap` between them."""
    pitch = (area.h + gap) / len(lines)
    for place, line in enumerate(lines):
        yield line, area.move_to(y=area.y + place * pitch, h=pitch - gap)


def _card_title(text: str) -> Widget:
    """Return the bold label that heads a card."""
    return Label(text, 27, weight="Bold")


def _card(title: Widget, note: Widget | None, content: Widget) -> Widget:
    """Return a card: its content, under a title that may have a note at its right."""
    parts = tuple(filter(None, (Box(title, across=0, grow=1), note)))
    heading = OnPhone(Flow(parts, 4), Row(*parts, gap=GAP))
    return Column(Box(heading, height=46), Box(content, grow=1))


def _skill_name(skill: str) -> str:
    """Return a skill's translated title, which for the simplest skill is "One number"."""
    return tr("One number") if skill == PLAIN_SKILL else skill_title(skill)


def _axis_value(figure: Figure, value: float) -> str:
    """Return a figure's value as a label for the plot's vertical axis."""
    text = figure_text(figure, value)
    return text if figure in (EFFICIENCY, CORRECTNESS, THROUGHPUT) else number(value, ",g")


def _date_labels(trend: Trend) -> AxisLabels:
    """Return the dates for the start, middle and end of the time axis, without repeats."""
    span = trend.end - trend.start
    word = day_and_time if span < 4 * 86_400 else day
    alongs = (0, 0.5, 1) if span else (0.5,)
    marks = {word(datetime.fromtimestamp(trend.start + each * span)): each for each in alongs}
    return tuple((along, text) for text, along in marks.items())


def _change_label(figure: Figure, trend: Trend) -> Widget:
    """Return a label with the figure's present value, and how far it has gone up or down."""
    if not trend.line:
        return Label(tr("Too few wins for a trend"), NOTE, "quiet")
    now, by = trend.now, trend.change
    values = {"value": figure_text(figure, now), "change": figure_text(figure, abs(by))}
    if values["change"] == figure_text(figure, 0):
        return Label(tr("{value}, no clear change", **values), 24, weight="Semibold")
    text = (
        tr("{value}, up {change}", **values) if by > 0 else tr("{value}, down {change}", **values)
    )
    return Label(text, 24, "safe" if by * figure.better > 0 else "text", "Semibold")


def _losses_card(found: Insight) -> Widget:
    """Return the card with a bar for each cause's share of the player's losses."""
    title, count = _card_title(tr("Why you lost")), sum(found.losses.values())
    note = Label(trn("{count} loss", "{count} losses", count), NOTE, "quiet")
    if count < FEWEST:
        return _card(title, note, centred_note(tr("Too few losses to say."), NOTE))
    shares = {cause: found.losses[cause] / count for cause in LossCause}
    bars = [(tr(name), shares[c], ink, percent(shares[c])) for c, (name, ink) in _CAUSES.items()]
    return _card(title, note, _bar_chart(bars))


def _times_card(found: Insight, cramped: bool) -> Widget:
    """Return the card with a bar for each skill's median time. If `cramped`, only the main ones."""
    title, note = _card_title(tr("Time to see it")), Label(tr("median, per move"), NOTE, "quiet")
    if not found.times:
        return _card(title, None, centred_note(tr("Too few moves to say."), NOTE))
    longest = 1.08 * max(*found.times.values(), 1)
    weak = found.advice.skill if isinstance(found.advice, SpeedAdvice) else None
    slowest = nlargest(4, found.times, found.times.__getitem__)
    bars: list[_Bar] = [
        (
            _skill_name(skill),
            ms / longest,
            "clue" if skill == weak else "plot",
            in_seconds(number(ms / 1000, ".2f")),
        )
        for skill, ms in found.times.items()
        if not cramped or skill in (PLAIN_SKILL, weak, *slowest)
    ]
    return _card(title, note, _bar_chart(bars))


def _bar_chart(bars: Sequence[_Bar]) -> Widget:
    """Return a chart of labelled horizontal bars, in two columns if there are more than six."""
    two = len(bars) > 6
    size, shares = (20, (1.9, 0.8, 0.9)) if two else (23, (1.4, 1.8, 0.65))
    lines = [
        TableRow(
            [
                Label(title, size),
                Box(bar(length, ink, 16), down=0.5),
                Label(value, size, weight="Bold", align="right"),
            ],
            shares,
        )
        for title, length, ink, value in bars
    ]
    deep = max(ceil(len(lines) / (1 + two)), 5)
    padded: list[Widget] = [*lines, *[Box()] * (deep * (1 + two) - len(lines))]
    return OnPhone(
        Column(*(Box(line, height=52) for line in lines)),
        Wrap(tuple(padded), (1.5 * GUTTER, 0), 1 + two, downwards=True),
    )


def _slowness_advice(advice: SpeedAdvice) -> tuple[str, str]:
    """Return the headline and the reason of the advice about a skill that is slow."""
    headline = tr(
        _SLOW.get(advice.skill, _SLOW_PATTERN),
        seconds=number(advice.seconds, ".0f" if advice.seconds >= 10 else ".1f"),
        pattern=_skill_name(advice.skill),
    )
    reason = tr(
        "It comes up {count} times in a whole game, "
        "and takes you {ratio} times as long as a single number.",
        count=number(advice.meetings, ".0f" if advice.meetings >= 3 else ".1f"),
        ratio=number(advice.ratio, ".1f"),
    )
    return headline, reason


def _losing_advice(advice: LossAdvice, judged: int) -> tuple[str, str]:
    """Return the headline and the reason of the advice about a cause of lost games."""
    headline = trn(
        "{cause} ended {lost} of your last {count} game.",
        "{cause} ended {lost} of your last {count} games.",
        judged,
        cause=tr(_CAUSES[advice.cause][0]),
        lost=advice.games,
    )
    missed = advice.skill and tr(
        "The proof you missed most: {skill}.", skill=_skill_name(advice.skill)
    )
    return headline, sentences(tr(_WHY[advice.cause]), missed)
