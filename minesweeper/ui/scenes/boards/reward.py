"""What the road adds to the Win screen: a medal for a milestone, and the way to the next stop."""

from math import inf
from typing import TYPE_CHECKING

from ....background import NO_JOB, start
from ....model import GameRecord, level_title
from ....play.events import Cue
from ....text import named, tr
from ...draw import BODY, GAP, HEADING, PANEL_CORNER, Canvas, Viewport
from ...geometry import FRect
from ...platform import key_label
from ...widgets import Box, Button, Column, Paragraph, Piece, medal
from ..routes import Go, Notify
from ..scene import Scene

if TYPE_CHECKING:  # it loads in the job, and holds up no frame
    from ....learn.milestones import Milestone

MEDAL_MS = 4500


class Reward:
    """Finds out what a win means on the road, and shows that without asking for a click."""

    def __init__(self, scene: Scene, record: GameRecord) -> None:
        self._scene, self._context, self._record = scene, scene.context, record
        self._milestone: Milestone | None = None
        self._medal_until, self._read_at, self.job = 0, -1, NO_JOB

    def look(self) -> None:
        """Read the player's place in a job, and again whenever the store has changed."""
        version = self._context.store.version
        if version != self._read_at and not self.job.running:
            self._read_at, self.job = version, start(self._find, self._announce)

    def _find(self) -> "Milestone":
        """Work for a job: find what the win means on the road."""
        from ....learn.milestones import milestone_of

        return milestone_of(self._record, self._context.store)

    def _announce(self, milestone: "Milestone") -> None:
        self._milestone, window = milestone, self._context.window
        if self.title and not self._medal_until:
            window.sounds.play_for(Cue.ROAD_DONE if milestone.ends_road else Cue.MILESTONE)
            self._medal_until = self._context.now + MEDAL_MS * (1 + milestone.ends_road)
            if window.fitted:  # which has no room for a medal
                self._scene.go(Notify(self.title))

    @property
    def title(self) -> str:
        """The headline of a milestone; empty if the win is none."""
        milestone = self._milestone
        if milestone and milestone.ends_road:
            return tr("The end of the road!")
        if milestone and milestone.is_first:
            return tr("First win on {level}!", level=level_title(self._record.game.level))
        if milestone and milestone.reached:
            return tr("{goal}: done!", goal=tr(milestone.reached.title))
        return ""

    @property
    def note(self) -> str:
        """Why the win has not reached the next stop, if it was of the right kind for that."""
        missed = self._milestone and self._milestone.missed and self._scene.settings.show_road
        return (
            tr("On the road, only a new board that is won without help counts.") if missed else ""
        )

    @property
    def next_change_at(self) -> float:
        return self._medal_until if self._context.now < self._medal_until else inf

    def describe(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The medal in the middle of `area`, for as long as it shows."""
        if not self._milestone or self._context.now >= self._medal_until:
            return []
        is_end = self._milestone.ends_road
        text = tr("From your first number to Expert, won without help.") * is_end
        content = Column(
            Box(medal("flag", (120 if ui.phone else 200) * (1.3 if is_end else 1)), across=0.5),
            Paragraph(self.title, BODY if ui.phone else HEADING, "clue", "Bold", "centre"),
            Paragraph(text, BODY, align="centre") if text else None,
            gap=GAP,
        )
        room = area.inflate(min((400 if ui.phone else 560) - area.w, -2 * GAP), 0)
        return [Piece(room, Box(Box(content, pad=(24, 24), background=_draw_plaque), down=0.5))]

    def with_next_stop(self, buttons: list[Button]) -> list[Button]:
        """A strip's buttons with one for the next stop, which leads if the road dealt the game."""
        if not (self._milestone and self._milestone.stop and self._scene.settings.show_road):
            return buttons
        onward = self._scene.link_to(
            Go.NEXT_STOP, named(tr("Next"), tr(self._milestone.stop.title))
        )
        if not (self._milestone.reached and self._context.dealer.has_lent_mode(self._record)):
            return [onward, *buttons]
        others = (each._replace(primary=False) for each in buttons)
        return [*others, onward._replace(key=key_label("return"), primary=True)]


def _draw_plaque(ui: Canvas, area: FRect) -> None:
    ui.panel(area, "popup")
    ui.box(area, line="accent", radius=PANEL_CORNER, stroke=3)
