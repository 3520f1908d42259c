"""Review on a moment that Progress has chosen, with what to see there and a way on to the next."""

from collections.abc import Sequence

from ....career.split import FAR, Part, Span
from ....engine import Kind
from ....model.habits import LossCause
from ....play.playback import Playback
from ....text import tenths, tr, translatable
from ...platform import Command, key_label
from ...widgets import Button, Call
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
        translatable("The line is the jump to the ringed move. It left each ✓ behind."),
    ),
    Part.HESITATION: (
        translatable("{seconds} s went to hesitation."),
        translatable("The ringed move was close by, and took no pattern."),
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
        elif reason is Part.TRAVEL:
            self.reviewer.show_jump(index, FAR)
        elif reason in _WORDS:
            self.reviewer.stop_before(index)
        else:  # a pattern or a guess is in the chord, even if the time went before its flags
            judged = (each.index for each in playback.judgements if each.index >= index)
            self.reviewer.stop_and_judge(next(judged, index))
        self._place = playback.index
        self._has_words = not self.coach.page and not isinstance(reason, LossCause)

    @property
    def _touring(self) -> bool:
        """Whether Review's tour shows. It never does on a phone, where a card needs its room."""
        return super()._touring and not self.context.on_phone

    def strip(self) -> Strip:
        """What to see here, or wherever the player has gone since, and the way on."""
        coach, page = self.coach, self.coach_strips.page()
        is_there = self.playback.index == self._place and not self.reviewer.playing
        if coach.number or coach.asking or (page and (self._has_words or not is_there)):
            return super().strip()
        if page:
            strip, why = (
                Strip(page.title, page.text, ink=page.ink, link=page.link),
                self.coach_strips.why(),
            )
        elif is_there and self._has_words:
            strip, why = Strip(*self._words(), ink="clue"), self.why()
        else:
            return super().strip()._replace(buttons=[*self.why(), self._onward()])
        place, of = self._route.number + 1, len(self._route.moments)
        title = tr("{number} of {of}: {sentence}", number=place, of=of, sentence=strip.title)
        practise = [self.button_for(Command.TRY)] * (not (why and self.context.on_phone))
        return strip._replace(title=title, buttons=[*why, *practise, self._onward()])

    def _onward(self) -> Button:
        """The button that goes to the next moment, or after the last one goes back."""
        moments, number = self._route
        done = Button("go_on", tr("Done"), self.back, key_label("return"), primary=True)
        to_next = Call(self.go, ShowMoments(moments, number + 1))
        more = number + 1 < len(moments)
        return done._replace(label=tr("Next moment"), action=to_next) if more else done

    def _words(self) -> tuple[str, str]:
        """The title and the text for a moment at which the coach has no page."""
        _, index, reason, ms = self._moment
        title, text = _WORDS.get(reason, _PATTERN) if isinstance(reason, Part) else _PATTERN
        if reason is Part.EXTRA_CLICKS and self.playback.moves[index].kind is not Kind.OPEN:
            text = _UNUSED_FLAG
        return tr(title, seconds=tenths(ms)), tr(text)
