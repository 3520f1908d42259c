"""Each system's file dialog, played by a stand-in program that answers as the real one does."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from minesweeper.desktop import file_dialog
from minesweeper.desktop.file_dialog import FileChoice, choose

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are scripts")

STAND_IN = """
import json, os, sys
name, given = os.path.basename(sys.argv[0]), sys.argv[1:]
json.dump([name, *given], open(os.environ["ASKED"], "w"))
picked, words = json.loads(os.environ["PICKED"]), " ".join(given)
if picked == "crash":
    print("Bad things happened", file=sys.stderr)
    sys.exit(1 if name == "osascript" else 134)
if not picked:
    sys.exit("15:26: execution error: Abgebrochen. (-128)" if name == "osascript" else 1)
assert len(picked) == 1 or "multiple" in words
assert picked[0].endswith("folder") == ("directory" in words or "choose folder" in words)
between = {
    "zenity": next((each[12:] for each in given if each.startswith("--separator=")), "|"),
    "kdialog": "\\n" if "--separate-output" in given else " ",
    "osascript": "\\n" if "delimiters to linefeed" in words else "",
}[name]
sys.stdout.buffer.write(os.fsencode(between.join(picked) + "\\n"))
"""
DESKTOPS = {"zenity": ("linux", "GNOME"), "kdialog": ("linux", "KDE"), "osascript": ("darwin", "")}
NAMES = ["/my games/a b.avf", '/x, y|z/"Zoë" $(id).evf ', "/two\nlines", "/not utf-8 \udcff"]


@pytest.fixture(params=DESKTOPS)
def dialog(request, tmp_path, monkeypatch):
    """All three are installed. A test says what is picked, and may read what was asked."""
    for name in DESKTOPS:
        (tmp_path / name).write_text(f"#!{sys.executable} -S{STAND_IN}")
        (tmp_path / name).chmod(0o755)
    system, desktop = DESKTOPS[request.param]
    monkeypatch.setattr(file_dialog, "sys", SimpleNamespace(platform=system))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ASKED", str(asked := tmp_path / "asked"))
    return SimpleNamespace(
        name=request.param,
        pick=lambda picked: monkeypatch.setenv("PICKED", json.dumps(picked)),
        asked=lambda: json.loads(asked.read_text()),
    )


@pytest.mark.parametrize(
    ("wanted", "picked"),
    [
        (FileChoice.FILE, NAMES[:1]),
        (FileChoice.FILES, NAMES),
        (FileChoice.FOLDER, ["/my folder"]),
        (FileChoice.PICTURE, NAMES[:1]),
        (FileChoice.FILES, []),
    ],
    ids=["file", "files", "folder", "picture", "cancel"],
)
def test_the_choice_comes_back_as_it_was_made(dialog, wanted, picked):
    dialog.pick(picked)
    assert choose(wanted, "Import") == list(map(Path, picked))
    assert dialog.asked()[0] == dialog.name
    is_filtered = any("*.png" in each or "public.image" in each for each in dialog.asked())
    assert is_filtered == (wanted is FileChoice.PICTURE)


def test_the_title_is_an_argument_and_never_part_of_a_script(dialog):
    dialog.pick([])
    choose(FileChoice.FILE, title := 'Open "it" & \\ $HOME')
    assert [each for each in dialog.asked() if "$HOME" in each] in ([title], [f"--title={title}"])


@pytest.mark.parametrize("dialog", ["zenity", "kdialog"], indirect=True)
def test_the_next_dialog_opens_where_the_last_choice_was(dialog):
    dialog.pick(NAMES[:1])
    for _ in range(2):
        choose(FileChoice.FILE, "Open")
    assert any(each.endswith("/my games/") for each in dialog.asked())


def test_a_dialog_that_fails_is_quoted(dialog):
    dialog.pick("crash")
    with pytest.raises(ValueError, match=f"{dialog.name}.*Bad things happened"):
        choose(FileChoice.FILE, "Open")


@pytest.mark.parametrize("dialog", ["zenity", "kdialog"], indirect=True)
def test_either_program_serves_on_any_desktop(dialog, tmp_path):
    dialog.pick(NAMES[:1])
    (tmp_path / dialog.name).unlink()
    assert choose(FileChoice.FILE, "Open") == [Path(NAMES[0])]
    (tmp_path / dialog.asked()[0]).unlink()
    with pytest.raises(ValueError, match="install zenity or kdialog"):
        choose(FileChoice.FILE, "Open")


def test_windows_has_its_own_dialog_for_each_kind(monkeypatch):
    library = SimpleNamespace(
        open_file=lambda title, filter=None: filter and filter[0],
        open_multiple=lambda title: NAMES,
        choose_folder=lambda title: "/my folder",
    )
    monkeypatch.setitem(sys.modules, "crossfiledialog", library)
    monkeypatch.setattr(file_dialog, "sys", SimpleNamespace(platform="win32"))
    chosen = [list(map(str, choose(wanted, "Import"))) for wanted in FileChoice]
    assert chosen == [[], NAMES, ["/my folder"], ["*.png"]]
