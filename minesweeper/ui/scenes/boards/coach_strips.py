"""The strips in which the coach speaks: its pages, and its warning that help costs a rank."""

from ....play.coach import Help
from ....play.findings import PlainFinding, topic_of
from ....text import tr
from ...draw import BODY, SMALL
from ...draw.sizes import PHONE_TARGET
from ...platform import Command, key_label
from ...widgets import Box, Button, Call, Label, Row, icon_button
from ..routes import TakeLesson
from ..scene import Scene
from .guard import Press
from .shown_board import ShownBoard
from .strip import Strip
from .wording import worded


def lesson_link(scene: Scene, topic: str) -> Button:
    """The link to the lesson on a skill or a technique, which leads back here."""
    return Button("lesson", tr("Lesson"), Call(scene.go, TakeLesson(topic)))


class CoachStrips:
    """Makes the strips that show a board's coach. Their buttons run the scene's commands."""

    def __init__(self, scene: Scene, board: ShownBoard) -> None:
        self._scene, self._board, self._coach = scene, board, board.coach
        self.links_lessons = True

    def page(self, last: Button | None = None) -> Strip | None:
        """The coach's page, if one shows. On the last one, `last` takes the place of Got it.

        The button that turns the page stays in one place, and so does the one that turns back.
        """
        coach = self._coach
        if coach.page is None:
            return None
        title, text, ink, onward = worded(coach.page, self._scene.context.device)
        main = last or Button("got_it", tr("Got it"), self._close, key_label("escape"), True)
        if coach.page.finding is PlainFinding.WHICH_CELL:
            return Strip(title, text, [main._replace(label=tr("Cancel"), primary=False)], ink)
        if coach.has_more:
            main = self._scene.button_for(Command.HINT, tr(onward), primary=True)
        close = icon_button("got_it", tr("Got it"), "close", self._close)
        beside = Row(close if coach.has_more or last else None, gap=8)
        if coach.place:
            gap = Box(width=54)
            if self._scene.context.on_phone:  # the row begins at the left, so each keeps a place
                gap = Box(width=PHONE_TARGET)
                beside = beside if beside.children else Row(gap)
            back = icon_button("turn_back", Command.TURN_BACK.label, "left", coach.turn_back)
            place = Box(
                Label("{}/{}".format(*coach.place), SMALL, "quiet", align="centre"), width=70
            )
            beside = Row(*beside.children, back if coach.has_back else gap, place, gap=8)
        icons = Box(beside, down=0.5) if beside.children else None
        return Strip(title, text, [main._replace(width=180)], ink, icons, BODY, self.link())

    def link(self) -> Button | None:
        """The link to the lesson on the technique that the coach's page names, if it names one."""
        topic = topic_of(self._coach.picture.finding) if self.links_lessons else ""
        return lesson_link(self._scene, topic) if topic else None

    def _close(self) -> None:
        """Put the pages away. Paging is pressing on one spot, where another button will now lie."""
        self._board.guard.block(Press.ENTER, Press.STRIP)
        self._scene.escape()

    def offer(self, daily: bool = False, on_road: bool = False) -> Strip | None:
        """The question whether to give up the game's rank for help, if help is on offer."""
        if not self._coach.offered:
            return None
        command, label = {
            Help.HINT: (Command.HINT, tr("Show the hint")),
            Help.ODDS: (Command.ODDS, tr("Show the odds")),
            Help.CELL: (Command.ASK, ""),
        }[self._coach.offered]
        no = Button("no", tr("No thanks"), self._scene.escape, key_label("escape"))
        text = tr("With any of the solver's help, a win stays out of the top ten.")
        if on_road:
            text = tr("With any of the solver's help, a win does not count on the road.")
        if daily:
            text = tr("With any of the solver's help, your time stays off the calendar.")
        buttons = [no, self._scene.button_for(command, label, primary=True)]
        return Strip(tr("Help makes this game unranked."), text, buttons, "clue")

    def why(self) -> list[Button]:
        """The button that turns from a verdict to its proof, if it has one."""
        onward = worded(self._coach.picture, self._scene.context.device).onward
        return [self._scene.button_for(Command.HINT, tr(onward))] * self._coach.has_more
