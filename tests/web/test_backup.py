"""Backups go both ways between the browser and the desktop."""

import sqlite3
from contextlib import closing
from pathlib import Path

from minesweeper.storage.backup import add_backup, write_backup
from minesweeper.storage.backups.file import pack
from minesweeper.storage.store import Store

from ..helpers import history
from .helpers import begin, choose, download

FIXTURE = Path(__file__).parents[1] / "storage" / "backup-1-format-4.msbackup"


def contents(store, but=0):
    """Each game `but` the latest few, with its moves; and all of Learn."""
    kept = history(store)[but:]
    games = [(g.key, g.name, g.ms, g.ranked, list(store.load(g.id).game.moves)) for g in kept]
    with closing(sqlite3.connect(store.path)) as db:
        tables = "lessons", "attempts", "mistakes"
        return sorted(games), [sorted(db.execute(f"SELECT * FROM {each}")) for each in tables]


def test_a_desktops_backup_goes_through_the_browser_and_comes_back_whole(tab, store, tmp_path):
    added = add_backup(store, FIXTURE)
    assert all(contents(store)[1]) and contents(store)[0]
    tab.press("settings", "backup")
    choose(tab, "add", write_backup(store, tmp_path))
    tab.shows(f"Added {added.games} games.")
    tab.settle(1000)
    tab.reload()
    cells = begin(tab)
    tab.key("Escape")
    tab.press("settings", "backup")
    with closing(Store(tmp_path / "another desktop")) as other:
        add_backup(other, download(tab, "back_up", tmp_path / "downloads"))
        assert contents(other, but=1) == contents(store)
        begun = other.load(history(other)[0].id)
        opened = sum(name != "covered" for name in cells.values())
        assert ((begun.game.position.cells >= 0).sum(), begun.can_rank) == (opened, False)


def test_a_damaged_or_newer_backup_is_refused_and_loses_nothing(tab, store, tmp_path):
    whole = FIXTURE.read_bytes()
    (cut := tmp_path / "cut.msbackup").write_bytes(whole[: len(whole) // 2])
    add_backup(store, FIXTURE)
    with closing(sqlite3.connect(copy := tmp_path / "newer.sqlite3")) as db:
        with closing(sqlite3.connect(store.path)) as source:
            source.backup(db)
        db.execute("PRAGMA user_version = 99")
    pack(copy, newer := tmp_path / "newer.msbackup")
    begin(tab)
    tab.key("Escape")
    tab.press("settings")
    for path, words in ((cut, "damaged or cut short"), (newer, "from a newer version")):
        tab.press("backup")
        choose(tab, "add", path)
        tab.shows(words)
        tab.press("ok")
    tab.reload()
    assert tab.has("continue")
