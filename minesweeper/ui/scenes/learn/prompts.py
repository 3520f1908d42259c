"""What Learn says around an exercise."""

from ....learn.exercise import Exercise, Reply
from ....learn.lessons import Task, lesson_on
from ....learn.mistakes import MistakeKind
from ....learn.puzzle_runs import PuzzleRun, RatedRun, SkillRun
from ....learn.runs import ExerciseRun, LessonRun, MistakeRun
from ....model.skill_words import skill_title
from ....text import (
    as_sentence,
    dotted,
    in_seconds,
    number,
    sentences,
    tenths,
    tr,
    translatable,
    trn,
)

_TASKS = {
    Task.READ: translatable("Open a cell that touches no mine"),  # `prompt` words other numbers
    Task.FLAG: translatable("Flag each mine that one number shows"),
    Task.OPEN: translatable("Open a safe cell"),
    Task.CHORD: translatable("Make a chord"),
    Task.WIN: translatable("Open every safe cell"),
    Task.GUESS: translatable("Make the best guess"),
    Task.FIFTY_FIFTY: translatable("Open a cell of a 50/50"),
    Task.ENDGAME: translatable("Open the cell that gives the best chance to win"),
    Task.DECIDE: translatable("Is the ringed cell safe, or a mine?"),
}
_REPLIES = {
    Reply.ELSEWHERE: translatable("That is not the ringed cell."),
    Reply.PROVABLE: translatable("Logic can tell what the ringed cell is."),
}
_HOW_TO_DECIDE = translatable("Open it if it is safe, and flag it if it is a mine.")
_NO_LUCK = translatable("A guess is wrong, even if it is lucky.")
_HINT_MISSES = translatable("A hint counts as a miss.")
_MISTAKES: dict[str, str] = {
    MistakeKind.BLUNDER: translatable("In one of your games you opened a mine that logic showed."),
    MistakeKind.NEEDLESS_GUESS: translatable(
        "In one of your games you guessed, while a cell was safe."
    ),
    MistakeKind.WRONG_FLAG: translatable(
        "In one of your games a chord trusted an unproven flag here."
    ),
    MistakeKind.PAUSE: translatable("In one of your games this took you a long time."),
}


def heading(run: ExerciseRun) -> str:
    """Return the heading over a run's board: the lesson's title, or the kind of run."""
    if isinstance(run, LessonRun):
        return tr(run.lesson.title)
    if isinstance(run, RatedRun):
        return dotted(tr("Puzzles"), number(run.progress.rating.shown))
    if isinstance(run, SkillRun):
        return dotted(tr("Puzzles"), skill_title(run.made.skill))
    return tr("Your mistakes") if isinstance(run, MistakeRun) else tr("Rush")


def signed(points: int) -> str:
    """Return a change of rating with its sign, such as "+12" or "−7"."""
    return ("−" if points < 0 else "+" if points else "") + number(abs(points))


def untaught(run: PuzzleRun) -> str:
    """Return the skill of a run's puzzle if its lesson is still ahead of the player, or else ""."""
    return "" if run.progress.road.is_behind(lesson_on(run.made.skill)) else run.made.skill


def right_count_text(right: int, tried: int) -> str:
    """Return words such as "7 of 10 right"."""
    return trn("{count} of {of} right", "{count} of {of} right", right, of=tried)


def prompt(run: ExerciseRun, exercise: Exercise) -> tuple[str, str]:
    """Return the title and the text that tell the player what to do in an unsolved exercise."""
    part = exercise.part
    if exercise.reply in _REPLIES:
        return tr(_REPLIES[exercise.reply]), tr(_HOW_TO_DECIDE)
    if part.task is Task.READ and part.number:
        title = trn(
            "Open a cell that touches one mine",
            "Open a cell that touches {count} mines",
            part.number,
        )
    else:
        title = tr(_TASKS[part.task]) if part.task in _TASKS else ""
    turned = sentences(tr("The board is turned or mirrored."), tr(_HINT_MISSES) * exercise.clean)
    if part.task is Task.DECIDE:  # to name the mistake would give the answer away
        return title, sentences(tr(_HOW_TO_DECIDE), turned)
    if isinstance(run, MistakeRun):
        if mistake := _MISTAKES.get(run.mistake.kind):
            return title, sentences(tr(mistake), turned)
        return title, tr(
            "In one of your games you missed this very step. Here it is on a new board."
        )
    if isinstance(run, RatedRun):
        return title, _stakes(run, exercise)
    if isinstance(run, LessonRun):
        return title, tr(part.text) if part.text else ""
    rule = tr("No cell is safe.") if part.task.is_guess else tr(_NO_LUCK)
    return title, sentences(rule, tr("This one is not rated, so a hint costs nothing."))


def _stakes(run: RatedRun, exercise: Exercise) -> str:
    """Return what a hint would cost on a rated puzzle, or what a miss has cost."""
    if not exercise.clean:
        return tr(
            "That counted as a miss ({points}). Now finish it for free.", points=signed(run.gain)
        )
    new = untaught(run) and tr(
        "It takes something new: {skill}.", skill=skill_title(run.made.skill)
    )
    points = run.gain_by(False)
    cost = (
        tr("A hint counts as a miss ({points}).", points=signed(points))
        if points
        else tr(_HINT_MISSES)
    )
    return sentences(new or tr(_NO_LUCK), cost)


def praise(run: ExerciseRun, exercise: Exercise) -> tuple[str, str]:
    """Return the title and the text that show once an exercise is solved."""
    title = tr("You won!") if exercise.part.task is Task.WIN else tr("Right!")
    if isinstance(run, PuzzleRun):
        name, took = skill_title(run.made.skill), in_seconds(tenths(exercise.solved_ms))
        if not isinstance(run, RatedRun):
            return title, dotted(name, took)
        now = f"{number(run.progress.rating.shown)} ({signed(run.gain)})"
        rated = tr("rated {rating}", rating=number(run.made.rating))
        text = dotted(name, rated, took)
        if run.progress.rating.is_new:
            text = sentences(as_sentence(text), tr("Your rating moves far until it has found you."))
        return sentences(title if exercise.clean else tr("Solved."), now), text
    if isinstance(run, MistakeRun) and exercise.part.task is Task.DECIDE:
        return title, tr(mistake) if (mistake := _MISTAKES.get(run.mistake.kind)) else ""
    return title, tr(exercise.part.after) if exercise.part.after else ""
