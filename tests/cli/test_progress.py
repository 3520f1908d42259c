"""The command `progress`."""

import json
from contextlib import closing

import pytest

from minesweeper import INTERMEDIATE
from minesweeper.cli import main
from minesweeper.formats import ReplayFile, write
from minesweeper.model.parts import Part
from minesweeper.storage import Store
from tools.players import scripted

from ..helpers import played


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(["progress", *map(str, arguments)]), *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def games():
    return [scripted(INTERMEDIATE, seed) for seed in range(14)] + [played("lost", 9000)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, games):
    folder = tmp_path_factory.mktemp("replays")
    for number, record in enumerate([*games, games[0]]):
        write(ReplayFile(record), folder / f"{number:02}.rawvf")
    (folder / "notes.md").write_text("no replay")
    return folder


def test_files_are_reported_on_as_stored_games_are_and_are_not_stored(run, folder, games, data_dir):
    status, out, err = run(folder, "--json")
    found, wins = json.loads(out), [each.ms for each in games if each.result == "won"]
    assert (status, err, data_dir.exists()) == (0, "", False)
    assert list(found) == ["wins", "losses", "seconds", "peers", "advice"]
    assert (found["wins"], found["losses"]) == (len(wins), 14 - len(wins))
    assert list(found["seconds"]) == list(found["peers"]) == list(Part)
    assert sum(found["seconds"].values()) == pytest.approx(sum(wins) / len(wins) / 1000, abs=0.004)
    assert found["advice"] in list(Part)
    with closing(Store(data_dir)) as store:
        for record in games:
            store.save(record)
    assert json.loads(run("--json")[1]) == found


def test_a_level_can_be_chosen_and_people_get_sentences(run, folder):
    assert json.loads(run(folder, "--level", "beginner", "--json")[1]) == {
        **{"wins": 0, "losses": 1},
        **dict.fromkeys(["seconds", "peers", "advice"]),
    }
    out = run(folder)[1]
    assert out.startswith("Intermediate: ") and "both halves" in out and "Hesitation" in out


def test_a_loser_is_told_the_cause(run, store):
    assert "Advice begins with your third game." in run()[1]
    for _ in range(3):
        store.save(played("lost", 9000))
    store.flush()
    assert json.loads(run("--json")[1])["advice"] == "needless_guess"
    assert "A needless guess ended 3 of your last 3 games." in run()[1]


@pytest.mark.parametrize("name", ["missing.evf", "cut.evf", "cut.zip", "board.txt", "empty"])
def test_bad_input_gets_one_line(run, tmp_path, name):
    for each in ("cut.evf", "cut.zip"):
        (tmp_path / each).write_bytes(b"\3\0\0")
    (tmp_path / "board.txt").write_text("*..\n...\n")
    (tmp_path / "empty").mkdir()
    status, out, err = run(tmp_path / name)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert name in err or name == "empty"


def test_an_empty_name_and_a_level_without_games_are_refused(run, folder):
    for words, arguments in {"is empty": [""], "only on": [folder, "--level", "20x20/9"]}.items():
        status, out, err = run(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1) and words in err


def test_one_bad_file_does_not_stop_the_report(run, folder, tmp_path):
    status, out, err = run(tmp_path / "missing.evf", folder / "14.rawvf", "--json")
    assert (status, json.loads(out)["losses"], err.count("\n")) == (2, 1, 1)
