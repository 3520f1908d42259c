"""Review on a moment that Progress has chosen, with what to see there and a way on to the next."""

from collections.abc import Sequence

from ....career.split import Part, Span
from ....engine import Kind
from ....play.playback import Playback
from ....text import tenths, tr, translatable
from ...draw import Viewport
from ...platform import Command, key_label
from ...widgets import Button, Call, Piece
from ..routes import ShowMoments
from ..scene import Context
from .review import Review
from .strip import Strip

_PATTERN = (
    translatable("{seconds} s went to a pattern."),
    translatable("One number alone did not prove the ringed move."),
)
_WORDS = {
    Part.TEMPO: (
        translatable("An easy stretch."),
        translatable("Play it from here, and watch how soon one click follows another."),
    ),
    Part.WASTED_CLICKS: (
        translatable("{seconds} s went to wasted clicks."),
        translatable("The crossed clicks changed nothing. The ringed move came next."),
    ),
    Part.EXTRA_CLICKS: (
        translatable("A click that was not needed."),
        translatable("An opening would have opened the ringed cell anyway."),
    ),
    Part.TRAVEL: (
        translatable("{seconds} s went to travel."),
        translatable("The line shows the jump from the last move to the ringed one."),
    ),
    Part.HESITATION: (
        translatable("{seconds} s went to hesitation."),
        translatable("The ringed move was close by, and took no pattern."),
    ),
    Part.GUESSES: (
        translatable("{seconds} s went to a guess."),
        translatable("The ringed move led to it."),
    ),
}
_UNUSED_FLAG = translatable("No chord used the mark on the ringed cell.")


class MomentReview(Review):
    """Review, stopped at one of several moments. A guess or a saving there speaks for itself."""

    def __init__(
        self, context: Context, playback: Playback, spans: Sequence[Span], route: ShowMoments
    ) -> None:
        super().__init__(context, playback, spans)
        self._route, self._moment = route, route.moments[route.number]
        index, reason = self._moment.index, self._moment.reason
        savings = [n for n, each in enumerate(playback.savings) if index in each.needless]
        if reason is Part.EXTRA_CLICKS and savings:
            self.reviewer.show_saving(savings[0])
        elif reason is Part.GUESSES or not isinstance(reason, Part):
            self.reviewer.stop_and_judge(index)
        else:
            self.reviewer.stop_before(index)
        self._place = playback.index

    @property
    def _is_there(self) -> bool:
        """Whether the replay stands at the moment."""
        return self.playback.index == self._place and not self.reviewer.playing

    def describe(self, ui: Viewport) -> list[Piece]:
        """The screen. At a moment of travel, it has a line for the jump."""
        self.overlay.shows_jump = self._is_there and self._moment.reason is Part.TRAVEL
        return super().describe(ui)

    def strip(self) -> Strip:
        """What to see here, or wherever the player has gone since, and the way on."""
        if self.coach.number or self.coach.asking:
            return super().strip()
        moments, number = self._route
        onward = Button("go_on", tr("Done"), self.back, key_label("return"), primary=True)
        if number + 1 < len(moments):
            to_next = Call(self.go, ShowMoments(moments, number + 1))
            onward = onward._replace(label=tr("Next moment"), action=to_next)
        strip = self.coach_strips.page()
        why = self.coach_strips.why() if strip else self.why()
        if not self._is_there:
            if strip:
                return super().strip()
            return super().strip()._replace(buttons=[*why, onward])
        title, text = (strip.title, strip.text) if strip else self._words()
        title = tr(
            "{number} of {of}: {sentence}", number=number + 1, of=len(moments), sentence=title
        )
        practise = [self.button_for(Command.TRY)] * (not (why and self.context.on_phone))
        return Strip(title, text, [*why, *practise, onward], strip.ink if strip else "clue")

    def _words(self) -> tuple[str, str]:
        """The title and the text for a moment at which the coach has no page."""
        _, index, reason, ms = self._moment
        title, text = _WORDS.get(reason, _PATTERN) if isinstance(reason, Part) else _PATTERN
        if reason is Part.EXTRA_CLICKS and self.playback.moves[index].kind is not Kind.OPEN:
            text = _UNUSED_FLAG
        return tr(title, seconds=tenths(ms)), tr(text)
