"""What a screen reader is told of a replay."""

from ....engine import Tiles
from ....play.reviewer import Reviewer
from ....text import as_sentence, named, sentences, tr, trc
from ..scene import Scene
from .header import Header
from .shown_board import ShownBoard
from .strip import Strip
from .voice import BoardVoice
from .wording import speed_text


class ReplayVoice(BoardVoice):
    """Also tells where a replay stands, whether it is playing, and how fast."""

    def __init__(self, scene: Scene, board: ShownBoard, reviewer: Reviewer) -> None:
        super().__init__(scene, board)
        self._reviewer, self._playback = reviewer, reviewer.playback
        self._index_told = self._playback.index
        self._pace_told = reviewer.playing, reviewer.speed

    def news(self, header: Header, strip: Strip) -> str:
        """What has changed since the reader last heard, with any start, stop or new speed."""
        playing, speed = self._reviewer.playing, self._reviewer.speed
        (was_playing, old_speed), self._pace_told = self._pace_told, (playing, speed)
        news, focus = [], self._scene.controls.focus  # a focused control tells its own change
        if playing != was_playing and focus != "play":
            news.append(trc("a replay", "Playing") if playing else trc("a replay", "Stopped"))
        if speed != old_speed and focus != "speed":
            news.append(named(tr("Speed"), speed_text(speed)))
        if was_playing and not playing and self._playback.index == self._index_told:
            news.append(self._place())  # or else `_moves_text` tells it
        rest = super().news(header, strip)
        # As it starts, the strip is back at the result, which would sound like the end.
        return sentences(*map(as_sentence, news), "" if playing and not was_playing else rest)

    @property
    def _tells_moves(self) -> bool:
        return super()._tells_moves and not self._reviewer.playing

    def _moves_text(self, before: Tiles, after: Tiles) -> str:
        """Where the replay has stopped, and what is new if it has gone on."""
        index = self._playback.index
        told, self._index_told = self._index_told, index
        if index == told:
            return ""
        cell = self._playback.cell_of(index - 1)
        news = self._change_text(before, after, cell) if index > told else ""
        return sentences(self._place(), news)

    def _place(self) -> str:
        """Which move the replay has come to, as a sentence."""
        playback = self._playback
        cell = playback.cell_of(playback.index - 1)
        place = tr("Move {number} of {of}", number=playback.index, of=len(playback.moves))
        return as_sentence(named(place, self._cell_name(cell) if cell else ""))
