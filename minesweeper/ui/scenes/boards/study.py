"""A position from a file or the clipboard. Its mines are unknown, so it is studied, not played."""

from functools import partial

import numpy as np

from ....engine import Tile
from ....formats.content import Content, PositionFile
from ....model import level_title
from ....play.coach import Coach, Help
from ....text import dotted, tr
from ...board.view import BoardView
from ...platform import Command, Commands
from ..scene import Context
from .board_scene import BoardScene
from .header import Header
from .shown_board import ShownBoard
from .strip import Strip
from .wording import odds_text


class Study(BoardScene):
    """The screen on which the player asks the solver about a position.

    `helped` has the keys of the unfinished games that it is from. Any help costs them their rank.
    """

    def __init__(self, context: Context, file: PositionFile, helped: list[str]) -> None:
        self._file, self._helped, cells = file, helped, file.position.cells
        tiles = np.where(cells < 0, Tile.COVERED.value, cells)
        for cell in file.flags:
            tiles[cell] = Tile.FLAG
        view, invite = BoardView(file.position.level), partial(self._ask, Help.CELL)
        super().__init__(
            ShownBoard(context, view, Coach(), lambda span: tiles[span].copy(), invite)
        )
        self.layout.framing.may_turn, self.layout.phone.usual_card = False, 240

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

    def strip(self) -> Strip:
        unknown = tr("Where its mines are is not known, so it cannot be played.")
        buttons = [
            self.button_for(Command.ASK, tr("Ask")),
            *map(self.button_for, (Command.HINT, Command.ODDS)),
        ]
        text = odds_text(self.coach.odds) or unknown
        leave = self.leave_button() if self.context.on_phone else None
        plain = Strip(tr("A position to study"), text, buttons, beside=leave)
        return self.coach_strips.offer() or self.coach_strips.page() or plain
