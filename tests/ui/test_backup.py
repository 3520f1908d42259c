"""Backups, through the window."""

from minesweeper.ui.scenes.routes import Go
from tools.driver import driving

from ..helpers import history


def back_up(player):
    player.go(Go.SETTINGS)
    player.click("backup")
    player.click("back_up")
    player.settle()
    (path,) = player.folder.glob("exports/*")
    assert path.name in player.text
    return path


def test_a_backup_moves_games_and_the_unfinished_one_comes_back_unranked(tmp_path, monkeypatch):
    with driving(tmp_path / "old", (1280, 720)) as old:
        old.store.settings.theme = "harbour"
        old.start(), old.win(), old.start("e")
        position, path = old.game.position.cells, back_up(old).rename(tmp_path / "renamed.bin")
    monkeypatch.setattr("minesweeper.desktop.file_dialog.choose", lambda wanted, title: [path])
    with driving(tmp_path / "new", (1280, 720)) as new:
        new.go(Go.BACKUP)
        new.click("add")
        assert "Added 2 games. An unfinished game comes back unranked." in new.text
        new.drop(path)
        assert "Added 0 games. 2 were here already." in new.text
        new.go(Go.MENU)
        new.click("continue")
        assert "Unranked" in new.text and (new.game.position.cells == position).all()
        assert [each.ranked for each in history(new.store)] == [False, True]
        assert new.store.settings.theme == "night-sea"


def test_a_cut_backup_says_so_and_changes_nothing(player):
    player.start(), player.win()
    (path := back_up(player)).write_bytes(path.read_bytes()[:-9])
    player.drop(path)
    assert "The backup is damaged or cut short." in player.text and len(history(player.store)) == 1
