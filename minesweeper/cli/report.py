"""What `minesweeper analyze` says about a file, for people."""

from collections import Counter
from collections.abc import Iterator
from math import isnan
from textwrap import fill, indent

from ..engine import Action, Game
from ..formats.content import (
    BoardFile,
    Content,
    PictureFile,
    PositionFile,
    ReplayFile,
    board_of,
    level_of,
)
from ..formats.text import tiles_text
from ..learn.difficulty import proof_rating
from ..model import BBBV, LIVE_FIGURES, TIME, Counts, GameRecord, Result, clock_at, grade_title
from ..model.figure_words import figure_text, figure_title
from ..solver import probabilities
from ..solver.deal.grades import grade_of
from ..solver.guess.reasons import Guess, explain_guess
from ..solver.guess.sentences import reason_words
from ..solver.par.shortest import Click
from ..solver.proof.beats import Technique
from ..solver.proof.hints import prove_any_safe
from ..solver.proof.legend import legend, places
from ..solver.proof.sentences import technique_title, title, with_sum
from ..solver.verdicts import Judgement, Verdict, review, survival
from ..solver.work import TooComplexError
from ..text import (
    in_seconds,
    listed,
    one_line,
    percent,
    seconds,
    sentences,
    tr,
    translatable,
    trc,
    trn,
)
from .facts import par_of
from .pictures import doubts, position_in

_ENDINGS: dict[Result, str] = {
    "won": translatable("Won after {seconds} s"),
    "lost": translatable("Lost after {seconds} s"),
    "unfinished": translatable("Unfinished after {seconds} s"),
}
_ENDINGS_BY_NAME: dict[Result, str] = {
    "won": translatable("Won after {seconds} s, played by {name}"),
    "lost": translatable("Lost after {seconds} s, played by {name}"),
    "unfinished": translatable("Unfinished after {seconds} s, played by {name}"),
}
_ACTIONS = {
    Action.OPEN: translatable("open"),
    Action.FLAG: translatable("flag"),
    Action.CHORD: translatable("chord"),
}
_VERDICTS = {
    Verdict.FIRST: translatable("first"),
    Verdict.OPENING: translatable("opening"),
    Verdict.PROVEN: translatable("proven"),
    Verdict.BEST_GUESS: translatable("best guess"),
    Verdict.POOR_GUESS: translatable("poor guess"),
    Verdict.NEEDLESS_GUESS: translatable("needless guess"),
    Verdict.BLUNDER: translatable("blunder"),
    Verdict.UNKNOWN: translatable("unknown"),
}


def report(name: str, content: Content, shortest: bool = False) -> str:
    """The text that `analyze` prints about the file called `name`, with par if asked for."""
    reading: list[str] = []
    if isinstance(content, PictureFile):
        reading, content = list(_reading_lines(content)), position_in(content)
    par = list(_par_lines(par_of(content))) if shortest else []
    lines = [f"{one_line(name)}: {_heading(content)}", *reading]
    lines += (
        _position_lines(content)
        if isinstance(content, PositionFile)
        else _board_lines(board_of(content))
    )
    if isinstance(content, ReplayFile):
        lines += _replay_lines(content.record)
    return "\n".join(lines + par)


def _par_lines(clicks: list[Click]) -> Iterator[str]:
    """Yield how many clicks par takes, and then each of them."""
    yield trn("Par: {count} click", "Par: {count} clicks", len(clicks))
    yield tr("With the mines known, these win. Cells are (row, column), from 0.")
    for number, (action, cell) in enumerate(clicks, 1):
        yield f"{number:>5}  {cell!s:<9} {tr(_ACTIONS[action])}"


def _heading(content: BoardFile | PositionFile | ReplayFile) -> str:
    """What kind of file it is, with its size and mine count, for a report's first line."""
    level = level_of(content)
    mines, size = level.mines, f"{level.rows}x{level.cols}"
    return {
        PositionFile: trn(
            "a position, {size} with {count} mine",
            "a position, {size} with {count} mines",
            mines,
            size=size,
        ),
        BoardFile: trn(
            "a board, {size} with {count} mine",
            "a board, {size} with {count} mines",
            mines,
            size=size,
        ),
        ReplayFile: trn(
            "a replay, {size} with {count} mine",
            "a replay, {size} with {count} mines",
            mines,
            size=size,
        ),
    }[type(content)]


def _reading_lines(picture: PictureFile) -> Iterator[str]:
    """Yield the cells that were read in a picture, and any reason not to trust them."""
    doubtful = picture.reading.doubtful
    yield (
        tr("The picture was read as follows. A cell in brackets is doubtful.")
        if doubtful
        else tr("The picture was read as follows.")
    )
    yield ""
    for row, line in enumerate(tiles_text(picture.reading.tiles).split()):
        cells = (f"[{c}]" if (row, col) in doubtful else f" {c} " for col, c in enumerate(line))
        yield f"{row:>3} {''.join(cells)}".rstrip()
    yield ""
    yield from (fill(doubt, 100) for doubt in doubts(picture))
    if picture.mines is None:
        yield tr("The total of mines is the usual one for this size; --mines N gives another.")


def _position_lines(content: PositionFile) -> Iterator[str]:
    """Yield the report on a position: a grid of odds, any proof, and the best move."""
    position = content.position
    odds = probabilities(position)
    yield tr("Cells are (row, column), from 0. A covered cell shows its chance of a mine.")
    yield ""
    yield "   " + "".join(f"{col:>6}" for col in range(position.level.cols))
    for row, (numbers, risks) in enumerate(zip(position.cells.tolist(), odds, strict=True)):
        yield f"{row:>3}" + "".join(f" {text:>5}" for text in map(_cell_text, numbers, risks))
    yield ""
    if wrong := sorted(cell for cell in content.flags if odds[cell] == 0):
        yield tr("Flagged, but safe: {cells}", cells=places(wrong))
    for number, reason in enumerate(proof := prove_any_safe(position), 1):
        yield tr("Step {number}. {title}", number=number, title=title(reason))
        for beat in reason.beats:
            yield f"  {with_sum(beat)}"
            yield from (indent(fill(line, 94), " " * 6) for line in legend(beat))
    if proof:
        yield tr(
            "Rating as a puzzle: {rating}", rating=proof_rating(proof, position, content.flags)
        )
    proven = (cell for reason in proof[-1:] for cell, mine in reason.proves.items() if not mine)
    if move := next(proven, None):
        yield tr("Best move: {cell}, which is safe.", cell=move)
    elif not (odds < 1).any():
        yield tr("No move is left: every safe cell is open.")
    else:
        guess = explain_guess(position)
        yield tr(
            "No cell is safe. Best guess: {cell}, with a risk of {risk}.",
            cell=guess.cell,
            risk=percent(odds[guess.cell]),
        )
        yield from _reason_lines(guess)


def _reason_lines(guess: Guess) -> Iterator[str]:
    """Yield the main reason for a best guess, and the cells that its words point at."""
    if reason := guess.fifty_fifty or guess.contest:
        yield indent(fill(sentences(*reason_words(reason)), 96), "  ")
    if guess.fifty_fifty:
        yield "      " + tr("Outlined: {cells}", cells=places(guess.fifty_fifty.cells))
    elif guess.contest:
        yield "      " + tr(
            "Ringed: {best}. Dotted: {other}.", best=guess.cell, other=guess.contest.other.cell
        )


def _board_lines(layout: BoardFile) -> Iterator[str]:
    """Yield the report on a board: 3BV, openings, islands, and whether logic wins it."""
    board, start = layout.board, layout.start
    yield listed(
        (
            tr("3BV {bbbv}", bbbv=board.bbbv),
            trn("{count} opening", "{count} openings", board.openings),
            trn("{count} island", "{count} islands", board.islands),
        )
    )
    if start is None:
        yield tr("There is no start cell, so whether logic wins is not judged.")
        return
    try:
        grade = grade_of(board, start)
    except TooComplexError as error:
        yield tr("Whether logic wins is not known: {cause}.", cause=error)
        return
    if grade:
        yield tr(
            "From row {row}, column {col} (counted from 0), logic wins without a guess.",
            row=start[0],
            col=start[1],
        )
        yield tr("Grade: {grade}", grade=grade_title(grade))
    else:
        yield tr(
            "From row {row}, column {col} (counted from 0), logic alone does not win.",
            row=start[0],
            col=start[1],
        )


def _replay_lines(record: GameRecord) -> Iterator[str]:
    """Yield the report on a replay: its result, its figures and a review of its moves."""
    yield tr(
        (_ENDINGS_BY_NAME if record.name else _ENDINGS)[record.result],
        seconds=seconds(record.ms),
        name=one_line(record.name),
    )
    yield from _figure_lines(record.counts())
    try:
        yield from _review_lines(record.game, review(record.game))
    except TooComplexError as error:
        yield tr("The moves are not reviewed: {cause}.", cause=error)


def _figure_lines(counts: Counts) -> list[str]:
    """A game's known figures with their titles, six to a line."""
    values = {each: each.of(counts) for each in LIVE_FIGURES if each not in (TIME, BBBV)}
    known = [f"{figure_title(f)} {figure_text(f, v)}" for f, v in values.items() if v is not None]
    known += [tr("No flags")] * bool(counts.no_flags)
    return [" · ".join(known[first : first + 6]) for first in range(0, len(known), 6)]


def _review_lines(game: Game, judgements: list[Judgement]) -> Iterator[str]:
    """Yield a review: totals of verdicts and techniques, then each move that was not proven."""
    counts = Counter(each.verdict for each in judgements)
    totals = listed([f"{tr(_VERDICTS[each])} {counts[each]}" for each in Verdict if counts[each]])
    yield (
        tr("Moves that opened something: {verdicts}", verdicts=totals)
        if judgements
        else tr("Moves that opened something: none")
    )
    used = Counter(each.technique for each in judgements)
    if each_one := [f"{technique_title(each)} × {used[each]}" for each in Technique if used[each]]:
        yield tr("Proven moves, by their easiest proof: {techniques}", techniques=listed(each_one))
    chance = survival(judgements)
    yield (
        tr("Chance of surviving them all: not known, as a move was too complex")
        if chance is None
        else tr("Chance of surviving them all: {chance}", chance=percent(chance))
    )
    yield from (
        _move_line(game, each)
        for each in judgements
        if each.verdict not in (Verdict.FIRST, Verdict.PROVEN)
    )


def _move_line(game: Game, judged: Judgement) -> str:
    """One move's line in a review: its time, its cell, its verdict and its risk."""
    told = tr(_VERDICTS[judged.verdict])
    if judged.risk is not None:
        told = tr("{verdict}, risk {risk}", verdict=told, risk=percent(judged.risk))
    return f"{in_seconds(seconds(clock_at(game, judged.move))):>11}  {judged.move.cell!s:<9} {told}"


def _cell_text(number: int, risk: float) -> str:
    """A cell in the printed grid: its number if it is open, else "safe", "mine" or its risk."""
    if risk in (0, 1):
        return trc("a cell in a report", "mine") if risk else trc("a cell in a report", "safe")
    return str(number) if isnan(risk) else percent(risk)
