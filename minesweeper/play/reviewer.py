"""Watching a recorded game: playing, stepping, and touring its guesses, pauses and savings."""

from functools import partial

from ..engine import OPENABLE, Action, Cell, Status
from ..solver.odds.reading import Reading
from ..solver.proof.beats import Technique
from ..solver.verdicts import count_mistakes, survival
from .advice import hesitation_pages, move_pages, verdict_pages
from .coach import Coach, Help
from .findings import Mark, Page, ShorterWay
from .playback import Playback

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)


class Reviewer:
    """The controls of a review: plays, pauses and steps a `Playback`, and has the coach explain."""

    def __init__(self, playback: Playback, now: int) -> None:
        self.playback, self.coach, self._now = playback, Coach(), now
        self.playing, self.speed = False, 1.0
        self.survival = survival(playback.judgements) if playback.judged else None
        self.mistakes = count_mistakes(playback.guesses)
        self.cell: Cell | None = None  # where the action is
        self.guess: int | None = None  # the number of the guess that is being shown
        self.hesitation: int | None = None  # or the rank of the pause
        self.saving: int | None = None  # or the number of the saving
        self.jump: tuple[Cell, Cell] | None = None  # from the last move to the next, to be drawn
        self._guesses = [guess.index for guess in playback.guesses]
        self._techniques = {each.index: each.technique for each in playback.judgements}

    @property
    def technique(self) -> Technique | None:
        """The technique that proves the next move; None if there is none, or while playing."""
        return None if self.playing else self._techniques.get(self.playback.index)

    @property
    def practice_from(self) -> int:
        """The index of the move that playing on from here would replace."""
        game = self.playback.game
        return self.playback.index if game.live else game.last_open or 0

    def update(self, now: int) -> None:
        """Move the playback on by the time that has passed, if it is playing."""
        playback, passed, self._now = self.playback, now - self._now, now
        if self.playing:
            made = playback.index
            playback.seek(playback.at + passed * self.speed)
            self.playing = playback.at < playback.end
            if playback.index != made:
                self._after_seek(playback.index - 1)

    def pause(self) -> None:
        self.playing = False

    def play_or_pause(self) -> None:
        """Switch between playing and paused. With no time left to play, it starts over."""
        self.playing = not self.playing
        if self.playing and self.playback.at >= self.playback.end:
            self.playback.seek_move(0)
        self._after_seek()

    def set_speed(self, speed: float) -> None:
        """Play at this speed, if it is one of `SPEEDS`."""
        self.speed = speed if speed in SPEEDS else self.speed

    def scrub(self, at: float) -> None:
        """Pause, and jump to the time `at`."""
        self.pause()
        self.playback.seek(at)
        self._after_seek()

    def step(self, by: int) -> None:
        """Go `by` moves forward or back and pause. Before a guess, show its verdict."""
        self.stop_and_judge(self.playback.index + by)

    def stop_and_judge(self, index: int) -> None:
        """Pause just before the move with this index, and show its verdict if it is a guess."""
        (self.show_guess if index in self._guesses else self.stop_before)(index)

    def stop_before(self, index: int) -> None:
        """Pause just before the move with this index."""
        self.pause()
        self.playback.seek_move(index)
        self._after_seek(self.playback.index)

    def next_guess(self) -> None:
        """Jump to the next guess and show its verdict. After the last comes the first."""
        here = self.playback.index + (self.guess is not None)
        if self._guesses:
            self.show_guess(next((i for i in self._guesses if i >= here), self._guesses[0]))

    def show_guess(self, index: int) -> None:
        """Pause before the guess that is move number `index`, and show its verdict."""
        self.stop_before(index)
        self.guess, playback = self._guesses.index(index), self.playback
        self.coach.show_from_job(
            partial(verdict_pages, playback.game.copy(), playback.moves[index])
        )

    def next_hesitation(self) -> None:
        """Jump to the next longest hesitation, and show what could be proved there."""
        playback = self.playback
        if order := playback.hesitations:
            rank = 0 if self.hesitation is None else (self.hesitation + 1) % len(order)
            self.stop_before(index := order[rank])
            self.hesitation = rank
            self.coach.show_from_job(
                partial(
                    hesitation_pages,
                    playback.game.copy(),
                    playback.moves[index],
                    playback.wait_before(index),
                    rank,
                )
            )

    def next_saving(self) -> None:
        """Jump to the next place where clicks could have been saved. After the last, the first."""
        if savings := self.playback.savings:
            self.show_saving(0 if self.saving is None else (self.saving + 1) % len(savings))

    def show_saving(self, number: int) -> None:
        """Pause at one of the game's savings, and show the shorter way."""
        before, clicks, needless = self.playback.savings[number]
        self.stop_before(before)
        game, (action, cell) = self.playback.game, clicks[-1]
        marks = {each.cell: Mark(each.action is Action.FLAG) for each in clicks}
        if chords := action is Action.CHORD:
            del marks[cell]
            covered = (
                near for near in game.level.around(cell) if game.field.tile(near) in OPENABLE
            )
            marks = dict.fromkeys(covered, Mark(False)) | marks
        finding = ShorterWay(len(clicks) - 1 if chords else None, len(clicks), len(needless))
        stage = [cell, *(self.playback.moves[index].cell for index in needless)]
        self.coach.show([Page(finding, marks, [cell] * chords, stage=stage)])
        self.saving = number

    def show_jump(self, index: int, reach: float) -> None:
        """Pause before a move, and tick the safe cells within `reach` of the move before it."""
        self.stop_before(index)
        game = self.playback.game
        self.cell = left = next(move.cell for move in reversed(game.moves) if move.has_cell)
        self.coach.tick(Reading(game.position).safe_near(left, reach))
        self.jump = left, self.playback.moves[index].cell

    def hint(self) -> None:
        """Pause, and explain the next move if it is proven; else give a hint, or more of one."""
        self.pause()
        game = self.playback.game
        if self.technique and not self.coach.page:
            self.coach.show_from_job(
                partial(move_pages, game.copy(), self.playback.moves[self.playback.index])
            )
        elif self.coach.page or game.status is Status.PLAYING:
            self.coach.give(Help.HINT, game.position, game.flags, game.last_cell)

    def invite(self) -> None:
        """Pause, and invite the player to ask about any covered cell."""
        game = self.playback.game
        if game.status is Status.PLAYING and self.playback.judged:
            self.pause()
            self.guess = self.hesitation = self.saving = None
            self.coach.give(Help.CELL, game.position, game.flags)

    def switch_odds(self) -> None:
        """Turn the odds on or off."""
        self.coach.odds.switch(self.playback.game.position if self.playback.game.live else None)

    def _after_seek(self, index: int = -1) -> None:
        """Clear the advice and update the odds, as the playback is at another moment.

        `index` is that of the move whose cell is to be watched, if any.
        """
        self.cell = self.playback.cell_of(index)
        self.guess = self.hesitation = self.saving = self.jump = None
        self.coach.forget()
        self.coach.odds.follow(self.playback.game)
