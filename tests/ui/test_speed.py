"""A speed player's evening, through the real event loop."""

from datetime import timedelta
from unittest.mock import Mock

import pygame
import pytest
from pygame import Rect, Vector2

from minesweeper import BEGINNER, EXPERT, Level
from minesweeper.desktop.window import first_place
from minesweeper.engine.level import SMALL_BEGINNER
from minesweeper.formats import ReplayFile, write
from minesweeper.model.modes import MODES
from minesweeper.model.record import local_time
from minesweeper.ui.board.clicks import WASTED
from minesweeper.ui.scenes.routes import Deal, Go
from tools.players import scripted

from ..career.test_archive import flagged
from ..career.test_import import BAD, folder_of, many, replay
from ..helpers import figure, history, played
from .test_monkey import assert_painted_as_if_from_scratch

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT


@pytest.fixture
def choosing(monkeypatch):
    """What the player picks in the system's dialog."""
    picked = []
    monkeypatch.setattr(
        "minesweeper.desktop.file_dialog.choose", lambda wanted, title: list(picked)
    )
    return picked


def rows(player):
    player.settle()
    found = (each.control for name, each in player.controls.items() if name.startswith("row."))
    return [" ".join(each.label.split()) for each in found]


def pick(player, **options):
    for chip, option in options.items():
        player.click(chip)
        player.click(option)
        player.settle()


def lose(player):
    player.click(player.covered(mines=True)[0])


# Playing fast


@pytest.mark.parametrize("mode", MODES)
def test_small_beginner_is_the_board_of_b_and_has_its_own_top_ten(player, run, mode):
    player.store.settings.mode = mode
    player.go(Go.SPEED)
    player.click("small_beginner")
    player.restart()
    player.key("f2")
    assert player.game.level == SMALL_BEGINNER
    player.start("b")
    player.win()
    player.key("t")
    assert (len(rows(player)), "table.beginner" in player.controls) == (1, False)
    assert player.store.top_ten(BEGINNER, MODES[mode]) == []
    assert "Beginner 8×8" in run("scores")[1]


def test_an_early_loss_deals_again_and_a_later_one_does_not(player):
    player.store.settings.deal_again = True
    for share, screen in ((0, "Play"), (0.1, "Loss")):
        player.start("e")
        while not share and player.board_scene.record.counts().solved > 9:
            player.start("e")
        while (counts := player.board_scene.record.counts()).solved < share * counts.bbbv:
            player.click(player.covered(mines=False)[0])
        lose(player)
        assert (player.screen, history(player.store)[0].result) == (screen, "lost")
        player.click((0, 0))  # it was on its way
        assert player.screen == "Loss" or not player.game.moves
        player.wait(300)
    player.key("r", "space")
    lose(player)
    assert player.screen == "Loss"


def test_a_restart_is_no_pause(player):
    for _ in range(2):
        player.start()
    assert [(each.result, each.paused) for each in history(player.store)][1] == ("abandoned", 0)


def test_tab_on_a_compact_win_brings_the_name_field(player):
    player.key("f9")
    player.start()
    player.win()
    player.key("tab")
    player.type("Bex")
    assert history(player.store)[0].name == "Bex"


def test_f2_keeps_the_zoom_but_another_level_does_not(player):
    player.key("e", "+", "+")
    size = player.camera.size
    player.key("f2")
    assert player.camera.size == size > player.camera.fit
    player.key("b")
    assert player.camera.size == player.camera.fit


def test_the_compact_window_fits_the_board_and_stays_calm(player):
    window = player.window
    player.resize((800, 600))
    player.key("f9")
    player.start("e")
    small, ground = window.surface.size, player.pixels(Rect(0, 0, 2, 400))
    assert (player.camera.size, player.camera.visible.size) == (24, (720, 384))
    assert small[0] == 740 and "safe cells" not in player.text
    lose(player)
    player.wait(2000)
    assert (player.screen, window.surface.size) == ("Loss", small)
    assert (player.pixels(Rect(0, 0, 2, 400)) == ground).all()
    assert_painted_as_if_from_scratch(player)
    for key in ("h", "t", "f10"):  # each needs the room, and gives it back
        player.key(key)
        assert window.surface.size == (800, 600)
        player.key("escape")
        assert window.surface.size == small
    player.click("face")
    player.key("-", "-", "-", "b")
    assert player.camera.visible.size == (189, 189)
    player.key("f11")
    assert window.surface.size == pygame.display.get_desktop_sizes()[0]
    player.key("f9")
    assert window.surface.width == 209
    player.key("f9")
    assert window.surface.size == (800, 600)


def test_a_board_too_large_for_the_screen_gets_smaller_cells_or_the_ordinary_window(player):
    player.key("f9")
    player.go(Deal(Level(50, 50, 99)))
    assert (player.camera.size, player.camera.visible.size) == (13, (650, 650))
    player.go(Deal(Level(200, 200, 99)))
    assert not player.window.fitted


def test_the_window_is_remembered_and_never_lost_off_the_screen(player):
    player.resize((700, 500))
    player.window.native.position = 40, 60
    player.key("f9", "b")
    player.store.settings.fullscreen = True
    player.restart(fullscreen=True)
    player.key("f11")
    assert (player.window.native.size, player.window.native.position) == (
        (700, 500),
        (40, 60),
    )
    screen = Rect((0, 0), pygame.display.get_desktop_sizes()[0])
    assert first_place([3, 9000, 0, 5000, 10]) == (screen, Rect(9000, 0, screen.w, 360))


def test_live_figures_follow_the_game_keep_its_secrets_and_explain_themselves(player):
    player.key("f8")
    player.start("e")
    player.wait(2000)
    assert [figure(player, key) for key in ("bbbv", "zini", "clicks")] == ["–", "–", "1"]
    player.click("figure.zini")
    assert "ZiNi: About the fewest clicks" in player.text
    lose(player)
    board = player.game.board
    assert [int(figure(player, key)) for key in ("bbbv", "zini", "clicks")] == [
        board.bbbv,
        board.zini,
        2,
    ]
    player.go(Go.SPEED)
    for name in ("figure.path", "figure.zini"):
        player.click(name)
    player.key("escape")
    assert ("Path" in player.text, "figure.zini" in player.controls) == (True, False)


def test_review_draws_the_trail_and_old_wasted_clicks_only_with_figures(player):
    player.play("*.... ..... ..... ..... ...*. ....*")
    player.click((2, 2))
    for cell in ((2, 0), (2, 4)):
        player.wait(500)
        player.click(cell)
    player.wait(2000)
    player.move((2, 0))
    player.wait(100)
    player.move((2, 4))
    player.click((0, 0))
    player.key("v")
    player.settle()
    player.key("end")
    for on in (False, True):
        colours = [{*map(tuple, player.pixels(cell).reshape(-1, 3))} for cell in ((2, 0), (2, 2))]
        theme = player.app.screen.ui.theme
        assert [WASTED[:3] in colours[0], theme["clue"][:3] in colours[1]] == [on] * 2
        player.key("f8")


@pytest.mark.parametrize(
    ("figures", "news"),
    [(False, "A record: your quickest pace"), (True, "New records without flags: Time, 3BV/s")],
)
def test_a_new_record_is_announced_on_win(player, figures, news):
    player.store.settings.show_figures = figures
    player.store.save(played(ms=900_000))
    player.start()
    player.win()
    assert news in player.text


# Games


def test_the_best_no_flag_game_of_last_week_is_found_and_watched(player):
    for ms, days, flags in ((3000, 2, True), (4000, 20, False), (7000, 1, False), (5000, 6, False)):
        record = played(ms=ms)
        record.date = local_time() - timedelta(days=days)
        player.store.save(flagged(record) if flags else record)
    player.store.save(played("lost", 100))
    player.key("t")
    player.click("tab.games")
    pick(player, result="won", no_flags="none", days="7")
    player.click("sort.time")
    assert [("5.00" in row, "7.00" in row) for row in rows(player)] == [
        (True, False),
        (False, True),
    ]
    player.click("sort.time")
    assert "7.00" in rows(player)[0]
    player.key("down", "return")
    assert "Won in 5.00 s" in player.text


def test_games_are_filtered_by_player_and_by_3bv_and_sorted_by_stnb(player):
    quick, slow = played(name="O'Neil", ms=2000), played(name="Bex", ms=9000)
    for record in (quick, slow, large := played(name="Bex", level=EXPERT)):
        player.store.save(record)
    player.resize((1920, 1080))
    player.go(Go.GAMES)
    player.settle()
    assert {"sort.stnb", "sort.path"} <= player.controls.keys()
    pick(player, whose="name.O'Neil")
    assert ["2.00" in row for row in rows(player)] == [True]
    pick(player, whose="name.Bex")
    small, great = slow.counts().bbbv, large.counts().bbbv
    for least, most, found in [(great, "", 1), (great, small, 2), ("", small - 1, 0), ("", "", 2)]:
        player.click("bbbv")
        for name, number in (("least", least), ("most", most)):
            player.click(name)
            player.key(*["backspace"] * 6)
            player.type(str(number))
        player.key("return")
        assert len(rows(player)) == found
    pick(player, whose="all")
    player.click("sort.stnb")
    assert "Expert" in rows(player)[0]  # 9 × 9 has no STNB


def swipe(player):
    start = Vector2(player.rect("games").center)
    for kind, down in (
        (pygame.FINGERDOWN, 0),
        (pygame.FINGERMOTION, -200),
        (pygame.FINGERUP, -200),
    ):
        player.finger(kind, start + Vector2(0, down))


@pytest.mark.parametrize(
    "scroll",
    [
        lambda player: player.wheel(-9),
        lambda player: player.key("end"),
        lambda player: player.key("page down", "page down"),
        lambda player: player.click(Vector2(player.rect("games").bottomright) - (3, 3)),
        swipe,
    ],
)
def test_the_table_scrolls_to_its_last_game(player, scroll):
    for number in range(20):
        player.store.save(played(name=f"N{number}"))
    player.go(Go.GAMES)
    assert "N0" not in rows(player)[-1]
    scroll(player)
    assert "N0" in rows(player)[-1]
    assert_painted_as_if_from_scratch(player)


def test_any_rows_are_exported_to_a_folder(player, choosing, tmp_path):
    for name in "abcdef":
        player.store.save(played(name=name))
    player.go(Go.GAMES)
    player.settle()
    player.key("down")
    player.key("down", mod=SHIFT)
    player.hold(CTRL)
    player.click("row.6")
    player.hold(0)
    assert "3 of 6" in player.text
    for which, names in (("chosen", "ade"), ("listed", "abcdef")):
        choosing[:] = [tmp_path / which]
        for name in ("export", f"which.{which}", "folder", "rawvf"):
            player.click(name)
            player.settle()
        assert f"{len(names)} files are in" in player.text
        assert sorted(path.name.split("-")[4] for path in choosing[0].iterdir()) == list(names)
        player.key("return")


def test_a_folder_is_imported_claimed_and_removed(player, choosing, tmp_path):
    source = folder_of(tmp_path / "in", {"cut.zip": BAD["cut.zip"][0]})
    write(ReplayFile(played(name="Bex", level=EXPERT)), source / "a.rawvf")
    choosing.append(source)
    player.store.save(played("lost"))
    player.go(Go.GAMES)
    for name in ("imports", "folder"):
        player.click(name)
        player.settle()
    assert "Imported 1 game. 1 could not be read." in player.text
    assert "cut.zip: cut short" in player.text
    player.click("name.Bex")
    player.key("return")
    assert ["Imported" in row for row in rows(player) if "Bex" in row] == [True]
    player.click("tab.records")
    assert "Expert ▼ Standard ▼" in player.text and "5.00" in rows(player)[0]
    player.go(Go.IMPORTS)
    player.settle()
    for name in ("remove.1", "yes"):
        player.click(name)
        player.settle()
    player.key("escape")
    player.wait(1000)
    assert "No records yet" in player.text


def test_one_dropped_file_is_opened_and_several_are_imported(player, choosing, tmp_path):
    first, *others = sorted(many(tmp_path / "in", 3).iterdir())
    player.drop(first)
    assert player.screen == "Review"
    player.drop(*others)
    assert "Imported 2 games." in player.text
    player.key("return")
    player.drop(first)
    assert "Imported 1 game." in player.text
    choosing.append(first)
    player.key("f2", "f10")
    player.click("open")
    player.settle()
    assert player.screen == "Review"


def test_an_import_that_read_no_game_offers_none_to_show(player, tmp_path):
    player.drop(folder_of(tmp_path / "in", {"cut.zip": BAD["cut.zip"][0]}))
    assert "Imported 0 games." in player.text and "Show the games" not in player.text
    player.key("return")
    assert player.screen == "Menu"


def test_an_unfinished_import_is_watched_and_never_continued(player, tmp_path):
    player.drop(folder_of(tmp_path / "in", {"a.txt": replay().replace("1.005 lr", "1.005 mv")}))
    player.key("return")
    player.settle()
    player.key("return")
    assert "Stopped after" in player.text
    player.restart()
    assert "continue" not in player.controls


def test_without_a_file_dialog_the_player_is_told_what_to_do(player, monkeypatch):
    monkeypatch.setattr("minesweeper.desktop.file_dialog.sys", Mock(platform="linux"))
    monkeypatch.setenv("PATH", "")
    player.key("o", mod=CTRL)
    assert "drop files on this window" in player.text


def test_progress_ends_in_training_on_the_slow_technique(player):
    def thinking(technique, reduced):
        return 9000 if reduced else 200

    for seed in range(24):
        player.store.save(scripted(Level(16, 16, 40), seed, thinking))
    player.key("t")
    player.click("tab.progress")
    player.settle()
    player.wait(1000)
    assert "The one that costs most: Reductions." in player.text
    player.key("return")
    player.settle()
    assert (player.screen, player.stack.top.exercise_run.made.skill) == ("ExerciseScene", "reduced")


def test_the_import_button_stays_put_when_the_list_arrives(player):
    player.go(Go.GAMES)
    player.settle()
    before = player.rect("imports")
    player.store.save(played())
    player.wait(2000)
    assert (len(rows(player)), player.rect("imports")) == (1, before)


def test_path_counts_every_movement_of_the_pointer(player):
    player.store.settings.cell_size = 16
    player.start("e")
    start = Vector2(player.pos((4, 4)))
    for step in range(100):  # there and back between any two frames
        player.queue(pygame.MOUSEMOTION, pos=start + Vector2(30, 40))
        player.queue(pygame.MOUSEMOTION, pos=start)
        player.wait(step % 9)
    assert player.board_scene.record.counts().path == 100 * 2 * 50
