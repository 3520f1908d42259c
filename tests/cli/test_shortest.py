"""What `analyze --shortest` adds."""

import pytest

from minesweeper import Game, Status, formats
from minesweeper.cli.facts import facts
from minesweeper.cli.report import report

from ..helpers import played

RING = formats.parse("...\n.*.\n...")


@pytest.mark.parametrize("content", [RING, formats.ReplayFile(played("lost"))])
def test_the_list_wins_a_board_or_a_replay(content):
    game = Game.on(content.board if content is RING else content.record.game.board)
    for action, *cell in facts("", content, shortest=True)["shortest"]:
        getattr(game, action)(tuple(cell))
    assert game.status is Status.WON
    assert "shortest" not in facts("", content)


def test_the_text_counts_and_lists_the_clicks():
    lines = report("", RING, shortest=True).splitlines()
    assert lines[-7] == "Par: 5 clicks"
    assert [line.split()[-1] for line in lines[-5:-2]] == ["open", "flag", "chord"]


@pytest.mark.parametrize("say", [facts, report])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mines: 1\n1.\n..", "a position has no par"),
        ("*" + "." * 500 + "\n" + "." * 501, "1,000 cells"),
    ],
)
def test_what_has_no_par_is_told_why(say, text, cause):
    with pytest.raises(ValueError, match=cause):
        say("", formats.parse(text), shortest=True)
