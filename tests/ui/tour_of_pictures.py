"""What is said of pasted pictures, and of proofs and games that are saved as pictures."""

from unittest import mock

from minesweeper import Level
from minesweeper.formats import BoardFile, ReplayFile
from minesweeper.ui.scenes.routes import SaveFilm, SaveProof

from ..helpers import board, played


def pictures(player):
    def save(route):
        player.go(route)
        player.settle()
        yield type(route).__name__.lower()
        player.key("escape")

    player.window.copy("")
    for outcome in (None, NotImplementedError):
        with mock.patch("PIL.ImageGrab.grabclipboard", side_effect=[outcome]):
            player.window.paste()
            player.settle()
        yield "not-pasted"
        player.key("escape")
    lost, plain = ReplayFile(played("lost")), BoardFile(board("*. .."))
    yield from save(SaveProof(lost, is_doubtful=True))
    with mock.patch("minesweeper.ui.pictures.proof.MOST_BEATS", 0):
        yield from save(SaveProof(lost))
    yield from save(SaveProof(plain))
    yield from save(SaveProof(ReplayFile(played())))
    yield from save(SaveFilm(plain))
    yield from save(SaveFilm(ReplayFile(played("lost", level=Level(9, 200, 300)))))
