"""Progress: the one piece of advice, where the seconds go, a figure's trend, and the losses."""

import re
from collections import Counter
from datetime import datetime

from ....career import coaching_words as words
from ....career.advice import Advice, LossAdvice, PartAdvice, SkillAdvice
from ....career.comparison import FEWEST_WINS, Comparison, Seconds
from ....career.insight import Insight, insight
from ....engine import Level
from ....model import (
    CORRECTNESS,
    EFFICIENCY,
    GRADED,
    LIVE_FIGURES,
    MISTAKES,
    PLAIN_SKILL,
    THROUGHPUT,
    TIME,
    Figure,
)
from ....model.figure_words import figure_text, figure_title
from ....model.habits import LossCause
from ....model.part_words import part_title
from ....model.parts import Part
from ....model.selection import Selection
from ....model.skill_words import skill_title
from ....model.trend import Trend
from ....solver.deal.grades import Grade
from ....text import day, day_and_time, in_seconds, named, number, percent, tr, trn
from ...draw import GAP, GUTTER, NOTE, PANEL_CORNER, SMALL, Canvas, Ink, Viewport, Weight, cut
from ...geometry import FRect
from ...platform import Command, key_label
from ...widgets import (
    Art,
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
    Paragraph,
    Placer,
    Row,
    Widget,
    bar,
    button,
    button_row,
    chips,
    panel,
)
from ...widgets.bars import draw_mark
from ...widgets.plot import AxisLabels, plot
from ...widgets.rows import TableRow
from ..routes import (
    DealIn,
    Go,
    PlayForPar,
    PractiseAt,
    RaceRival,
    Route,
    ShowMoments,
    SolvePuzzles,
    TakeLesson,
)
from .career_tab import CareerTab
from .filters import date_options, filter_chip, style_options
from .tab import centred_note

_CAUSE_INKS: dict[LossCause, Ink] = {LossCause.POOR_GUESS: "clue", LossCause.BAD_LUCK: "plot"}
_HEADING = 46  # the height of a card's title


class ProgressTab(CareerTab[Insight]):
    """The tab that shows the advice, where the seconds go, a trend, and why games are lost."""

    days: int | None = None
    no_flags: bool | None = None
    figure = TIME

    def ask(self) -> None:
        """Start reading the player's advice, parts, trend and losses for the chosen filters."""
        selection = Selection(mode=self.table.mode, no_flags=self.no_flags, days=self.days)
        self.query.ask(Call(insight, self.store, self.table.level, selection, self.figure))

    def has_too_few(self, found: Insight) -> bool:
        return found.games < FEWEST_WINS and not self._is_filtered

    @property
    def _is_filtered(self) -> bool:
        return (self.days, self.no_flags) != (None, None)

    def watch(self) -> None:
        """Open Review on the clearest moments of the advice, if it has any."""
        if (found := self.query.value) and (advice := found.coaching.advice) and advice.moments:
            self.page.go(ShowMoments(advice.moments))

    def bar(self, ui: Viewport) -> Widget:
        """The row of filters over the panels."""
        filters = self.level_and_mode_chips() + [
            filter_chip(
                self.page, name, label, options, getattr(self, name), Call(setattr, self, name)
            )
            for name, label, options in (
                ("no_flags", tr("Style"), style_options()),
                ("days", tr("Date"), date_options()),
            )
            if name == "days" or self.no_flags is not None or not ui.phone  # it has little room
        ]
        left = self.context.backlog.left
        status = Label(trn("Judging {count} game…", "Judging {count} games…", left), 21, "quiet")
        judging = panel(status, (14, 0), radius=14) if left else None
        if ui.phone:
            return chips([*filters, *filter(None, [judging])])
        return Row(Box(chips(filters), grow=1), judging, gap=GAP)

    def body_for(self, ui: Viewport, found: Insight) -> Widget:
        if self.context.backlog.left and not (found.coaching.games or found.coaching.wins):
            return panel(centred_note(""), (20, 20))  # the bar says that they are being judged
        if not (found.games or found.false_starts or found.coaching.games):
            text = tr(
                "No games to judge yet.\nAdvice begins with your third game, won or lost. "
                "Imported games count once you have said that they are yours."
            )
            text = tr("No game fits these filters.") if self._is_filtered else text
            return panel(centred_note(text), (20, 20))
        one_column = ui.phone or ui.tall or ui.cramped
        pad = (18, 12) if ui.narrow else (30, 16)
        advice = self._advice_card(ui, found, pad)
        parts, trend = panel(_parts_card(ui, found), pad), panel(self._trend_card(found), pad)
        has_lost = any(found.losses.values()) or found.false_starts
        losses = panel(_losses_card(found), pad) if has_lost else None
        if one_column:
            trend = Box(trend, height=340 * bool(found.trend.dots))
            cards = (parts, trend, losses) if found.coaching.seconds else (losses, parts, trend)
            return self.page.scrolled(Column(advice, *cards, gap=GAP), "progress")
        return Placer(Call(_place_cards, advice, parts, trend, losses))

    def _advice_card(self, ui: Viewport, found: Insight, pad: tuple[int, int]) -> Widget:
        """Return the card with the advice and its evidence, something to play, and Show me."""
        coaching, small = found.coaching, ui.narrow
        advice, change = coaching.advice, coaching.change
        headline, reason = map(_with_units_kept, words.advice_text(coaching))
        shrunk = change and change.clear and change.now < change.before
        size = NOTE if small else 23
        text = Column(
            Paragraph(headline, 28 if small else 34, "clue" if advice else "text", "Bold"),
            Paragraph(reason, size, "quiet"),
            change and Paragraph(words.change_text(change), size, "safe" if shrunk else "quiet"),
            gap=4,
        )
        if not advice:
            return panel(text, (pad[0], pad[1] + 6))
        label, route = _thing_to_play(advice, found.level)
        specs = [Button("train", label, Call(self.page.go, route), key_label("return"), True)]
        if isinstance(route, SolvePuzzles):
            specs.append(
                Button("lesson", tr("Lesson"), Call(self.page.go, TakeLesson(route.skill)))
            )
        if advice.moments:
            specs.append(self.page.button_for(Command.REVIEW, tr("Show me")))
        if ui.phone:
            content: Widget = Column(text, button_row(specs[::-1], SMALL), gap=GAP)
        else:
            buttons = Column(*(button(each, SMALL, 54) for each in specs), gap=10)
            content = Row(
                Box(text, grow=1, down=0.5), Box(buttons, width=220, down=0.5), gap=GUTTER
            )
        return Box(content, pad=(pad[0], pad[1] + 6), background=_draw_framed_panel)

    def _trend_card(self, found: Insight) -> Widget:
        """Return the card that plots the chosen figure over time, with a dot for each win."""
        figure, trend = found.figure or self.figure, found.trend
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
            text = tr("No win without help or a pause has this figure yet.")
            return _card(title, None, centred_note(text, NOTE))
        return _card(
            title,
            _change_label(figure, trend),
            plot(trend.dots, trend.line, Call(_axis_value, figure), _date_labels(trend)),
        )


def _with_units_kept(text: str) -> str:
    """Return `text` with no place for a line to break between a number and a one-letter unit."""
    return re.sub(r"(?<=\d) (?=\w\b)", "\N{NO-BREAK SPACE}", text)


def _thing_to_play(advice: Advice, level: Level) -> tuple[str, Route]:
    """Return the label and the route of the practice that suits a piece of advice."""
    match advice:
        case PartAdvice(part=Part.WASTED_CLICKS | Part.EXTRA_CLICKS):
            return tr("Play for par"), PlayForPar(level)
        case PartAdvice(part=Part.TRAVEL, moments=(jump, *_)):
            return tr("Try a jump again"), PractiseAt(jump.game_id, jump.index)
        case PartAdvice(part=Part.TEMPO):
            return tr("Race a rival"), RaceRival(level)
        case PartAdvice(part=Part.HESITATION):
            return tr("Rush"), Go.RUSH
        case PartAdvice(part=Part.TRAVEL) | LossAdvice(cause=LossCause.BAD_LUCK):
            return tr("Play an easy board"), DealIn(level, GRADED[Grade.EASY])
        case PartAdvice(part=Part.GUESSES) | LossAdvice(cause=LossCause.POOR_GUESS):
            return tr("Learn to guess"), TakeLesson("guessing")
        case PartAdvice(part=Part.PATTERNS) | LossAdvice() | SkillAdvice() if advice.skill:
            skill = advice.skill
        case _:
            skill = PLAIN_SKILL
    return named(tr("Puzzles"), skill_title(skill)), SolvePuzzles(skill)


def _place_cards(
    advice: Widget, parts: Widget, trend: Widget, losses: Widget | None, ui: Viewport, area: FRect
) -> Children:
    """Place the advice across the top, the parts at the left, and the other two at the right."""
    room, gap = area.copy(), GAP if ui.low else 20
    yield advice, cut(room, "top", advice.measure(ui, room.w)[1])
    cut(room, "top", gap)
    yield parts, cut(room, "left", 0.58 * room.w)
    cut(room, "left", gap)
    if losses:
        yield losses, cut(room, "bottom", min(losses.measure(ui, room.w)[1], 0.56 * room.h))
        cut(room, "bottom", gap)
    yield trend, room


def _draw_framed_panel(ui: Canvas, area: FRect) -> None:
    """Draw a panel with a bright outline, which makes it the first thing to read."""
    ui.panel(area)
    ui.box(area, line="clue", radius=PANEL_CORNER, stroke=2.5)


def _card_title(text: str) -> Widget:
    """Return the bold label that heads a card."""
    return Label(text, 27, weight="Bold")


def _card(title: Widget, note: Widget | None, content: Widget) -> Widget:
    """Return a card: its content, under a title that may have a note at its right."""
    parts = tuple(filter(None, (Box(title, across=0, grow=1), note)))
    return Column(Box(Flow(parts, GAP), height=_HEADING, down=0.5), Box(content, grow=1))


def _parts_card(ui: Viewport, found: Insight) -> Widget:
    """Return the card with a bar for each part of a win, and a mark for the faster players."""
    seconds, comparison = found.coaching.seconds, found.coaching.comparison
    if not seconds:
        text = tr("Win on this level without help or a pause, to see where the time goes.")
        return _card(_card_title(tr("Where your seconds go")), None, centred_note(text, NOTE))
    title = _card_title(words.split_title(seconds))
    if not isinstance(comparison, Comparison):
        wins = Label(trn("{count} win", "{count} wins", found.coaching.wins), NOTE, "quiet")
        why = Box(Paragraph(words.no_peers_text(comparison), NOTE, "quiet"), pad=(0, 4))
        return _card(title, wins, Column(*_part_rows(ui, seconds, {}, None), why))
    legend = Row(
        Box(bar(1, "plot", 14), width=20, down=0.5),
        Label(tr("You"), NOTE, "quiet"),
        Box(Art(draw_mark, 22, 12), down=0.5),
        Label(words.peers_title(comparison), NOTE, "quiet"),
        gap=8,
    )
    return _card(title, legend, Column(*_part_rows(ui, seconds, comparison.peers, comparison.part)))


def _part_rows(ui: Viewport, own: Seconds, peers: Seconds, advised: Part | None) -> list[Widget]:
    """Return a row for each part, the largest first. On a phone its bar lies under its words."""
    longest, rows = 1.06 * max(*own.values(), *peers.values(), 0.1), list[Widget]()
    for part in sorted(own, key=own.__getitem__, reverse=True):
        weight: Weight = "Bold" if part is advised else "Regular"
        ink: Ink = "clue" if part is advised else "text"
        mark = max(peers[part], 0) / longest if peers else None
        fill = bar(max(own[part], 0) / longest, "clue" if part is advised else "plot", 18, mark)
        cells: list[Widget] = [
            Label(part_title(part), SMALL, ink, weight),
            Label(in_seconds(words.seconds_text(own[part])), SMALL, "text", "Bold", "right"),
        ]
        if peers:
            gap = own[part] - peers[part]
            ink = "clue" if part is advised else "safe" if gap <= -0.05 else "quiet"
            cells.append(Label(words.seconds_text(gap, "+"), SMALL, ink, "Semibold", "right"))
        if ui.phone and ui.tall:
            line = Box(TableRow(cells, (2.6, 1.1, 1)[: len(cells)]), height=36)
            rows.append(Box(Column(line, fill), pad=(0, 6)))
        else:
            cells.insert(1, Box(fill, down=0.5))
            rows.append(
                Box(TableRow(cells, (2.5, 4.6, 1.3, 1.15)[: len(cells)]), height=44, grow=1)
            )
    return rows


def _losses_card(found: Insight) -> Widget:
    """Return the card with a bar for each cause that has lost a game, the commonest first."""
    title, total = _card_title(tr("Why you lost")), sum(found.losses.values())
    rows = [
        TableRow(
            [
                Label(words.cause_title(cause), NOTE),
                Box(bar(count / total, _CAUSE_INKS.get(cause, "danger"), 15), down=0.5),
                Label(percent(count / total), NOTE, weight="Bold", align="right"),
            ],
            (2, 1.5, 0.7),
        )
        for cause, count in (+Counter(found.losses)).most_common()
    ]
    lines = (OnPhone(Box(row, height=58), Box(row, height=36)) for row in rows)
    counts = words.losses_text(found)
    if found.coaching.anywhere:  # that takes too long to say beside the title
        return _card(title, None, Column(Paragraph(counts, NOTE, "quiet"), *lines))
    return _card(title, FoldingLabel(counts, NOTE, "quiet"), Column(*lines))


def _axis_value(figure: Figure, value: float) -> str:
    """Return a figure's value as a label for the plot's vertical axis."""
    text = figure_text(figure, value)
    return text if figure in (EFFICIENCY, CORRECTNESS, THROUGHPUT) else number(value, ",g")


def _date_labels(trend: Trend) -> AxisLabels:
    """Return the dates for the start, middle and end of the time axis, without repeats."""
    span = trend.end - trend.start
    alongs = (0, 0.5, 1) if span else (0.5,)
    dates = {datetime.fromtimestamp(trend.start + each * span): each for each in alongs}
    word = day_and_time if span < 4 * 86_400 or len({*map(day, dates)}) < len(dates) else day
    marks = {word(when): along for when, along in dates.items()}
    return tuple((along, text) for text, along in marks.items())


def _change_label(figure: Figure, trend: Trend) -> Widget:
    """Return a label with the figure's present value, and how far it has gone up or down."""
    if not trend.line:
        return Label(tr("Too few wins for a trend"), NOTE, "quiet")
    now, by = trend.now, trend.change
    values = {"value": figure_text(figure, now), "change": figure_text(figure, abs(by))}
    if figure is TIME:
        values["value"] = in_seconds(values["value"])
    if values["change"] == figure_text(figure, 0):
        return Label(tr("{value}, no clear change", **values), 24, weight="Semibold")
    text = (
        tr("{value}, up {change}", **values) if by > 0 else tr("{value}, down {change}", **values)
    )
    return Label(text, 24, "safe" if by * figure.better > 0 else "text", "Semibold")
