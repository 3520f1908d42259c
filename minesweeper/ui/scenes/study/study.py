"""A position whose mines are unknown, so that it is studied and not played."""

from functools import partial

from ....formats.content import Content
from ....model import level_title
from ....play.coach import Coach, Help
from ....play.draft import Draft
from ....solver.work import fits_solver
from ....text import dotted, sentences, tr
from ...board.view import BoardView
from ...platform import Command, Commands
from ...widgets import Button, Call
from ..boards.board_scene import BoardScene
from ..boards.header import Header
from ..boards.strip import Strip
from ..boards.wording import odds_text
from ..routes import Edit
from ..scene import Context
from .boards import DraftBoard
from .dialogs import Share, caveat


class Study(BoardScene):
    """The screen on which the player asks the solver about a position.

    `helped` has the keys of the unfinished games that it is from. Any help costs them their rank.
    With `proves`, it opens on a proof.
    """

    def __init__(self, context: Context, draft: Draft, helped: list[str], proves: bool) -> None:
        self._edit, draft = Edit(draft), Draft(draft.now)  # which the editor's changes leave alone
        self._draft, self._file, self._helped = draft, draft.file, helped
        view, invite = BoardView(draft.level), partial(self._ask, Help.CELL)
        super().__init__(DraftBoard(context, view, Coach(), draft, invite))
        self.layout.framing.may_turn, self.layout.phone.usual_card = False, 240
        self.coach.skips_teasers = proves
        if proves:
            self._ask(Help.HINT)

    def own_commands(self) -> Commands:
        """Add the keys for a hint and for the odds."""
        return {
            **super().own_commands(),
            Command.HINT: partial(self._ask, Help.HINT),
            Command.ODDS: partial(self._ask, Help.ODDS),
        }

    def _ask(self, wanted: Help) -> None:
        """Ask the coach for help, which marks the games that this position is from as exposed."""
        if self.coach.confirm(wanted, costs_rank=bool(self._helped)):
            while self._helped:
                self.context.store.expose(self._helped.pop())
            self.coach.give(wanted, self._file.position, self._file.flags)

    def content(self) -> Content:
        """The position, for Ctrl+C."""
        return self._file

    def header(self) -> Header:
        level = self._file.position.level
        caption = dotted(level_title(level), tr("Position"))
        return Header(level.mines - len(self._file.flags), "calm", "-", caption)

    def more_buttons(self) -> list[Button]:
        """Edit, and Share unless that would give help in a running game."""
        if not fits_solver(self._draft.level):
            return []
        edit = Button("edit", tr("Edit"), Call(self.go, self._edit))
        return [edit, *[Button("share", tr("Share"), self._share)] * (not self._helped)]

    def _share(self) -> None:
        self.go(Share(self.context, self._draft))

    def strip(self) -> Strip:
        if offer := self.coach_strips.offer():
            return offer
        shares = [] if self.coach.asking else self.more_buttons()[1:]  # a picture is of the hint
        strip = self.coach_strips.page(*shares) or self._plain_strip()
        return strip._replace(text=sentences(strip.text, caveat(self._draft.now)))

    def _plain_strip(self) -> Strip:
        """The strip while the coach shows no page."""
        buttons = [
            *self.more_buttons(),
            self.button_for(Command.ASK, tr("Ask")),
            *map(self.button_for, (Command.ODDS, Command.HINT)),
        ]
        text = odds_text(self.coach.odds) or tr("Ask for a hint, or about any covered cell.")
        leave = self.leave_button() if self.context.on_phone else None
        return Strip(tr("A position to study"), text, buttons, beside=leave)
