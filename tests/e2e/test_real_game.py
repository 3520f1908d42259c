import json
import subprocess
import time
import wave

import numpy as np
from pygame import Rect

from minesweeper import EXPERT
from minesweeper.assets import SOUNDS
from minesweeper.ui.scenes.routes import Deal

from ..helpers import mines, safe_cells
from .conftest import COMMAND, SIZE, until


def heard(desktop):
    """The sounds whose first 40 ms are in the recording, sample for sample."""
    recording = np.frombuffer(desktop.audio.read_bytes(), "<i2")[::2].astype(int)
    found = set()
    for path in SOUNDS.glob("*.wav"):
        with wave.open(str(path)) as file:
            sound = np.frombuffer(file.readframes(1764), "<i2").astype(float)
        if not sound.any():  # a fanfare, which begins late
            continue
        size = len(recording) + len(sound)
        spectrum = np.fft.rfft(recording, size) * np.fft.rfft(sound, size).conj()
        energy = np.convolve(recording.astype(float) ** 2, np.ones(len(sound)))[len(sound) - 1 :]
        match = np.fft.irfft(spectrum, size)[: len(energy)] / np.sqrt(
            (energy + 1) * (sound @ sound)
        )
        if match.max() > 0.9:
            found.add(path.stem)
    return found


def start_beginner(desktop):
    """From the menu, by a click and a key. The mines are then read from the saved game."""
    desktop.click("difficulty")
    desktop.key("Return")
    desktop.twin.key("b")
    until(lambda: desktop.shows((0, 0)))
    desktop.click((0, 0))
    return desktop.stored().game


def test_win_type_a_name_restart_and_find_the_score(desktop):
    desktop.launch()
    game = start_beginner(desktop)
    time.sleep(1.4)  # for a tick
    while left := safe_cells(game):
        game.open(left[0])
        desktop.click(left[0])
    assert desktop.stored(len(game.moves)).result == "won"
    desktop.enter_name_field()
    desktop.xdotool("type", "Bex Nite")
    desktop.key("Return")
    desktop.exit()
    assert heard(desktop) == {"tick", "win"}

    desktop.launch()
    desktop.key("t")
    desktop.twin.store.save(desktop.stored())
    desktop.twin.key("t")
    assert "Bex Nite" in desktop.twin.text
    until(lambda: desktop.shows("row.1"))
    (score,) = json.loads(subprocess.check_output([COMMAND, "scores", "--json"]))
    assert (score["name"], score["ranked"]) == ("Bex Nite", True)


def test_lose(desktop):
    desktop.launch()
    desktop.click(mines(start_beginner(desktop))[0])
    assert desktop.stored(2).result == "lost"
    time.sleep(0.5)
    desktop.exit()
    assert heard(desktop) - {"tick"} == {"boom"}


def test_following_hints_wins_a_no_guess_game(desktop):
    """The cell to open is found on the screen, by the colour of the hint's ✓."""
    twin = desktop.twin
    twin.key("b")
    green = tuple(twin.app.screen.ui.theme["safe"])[:3]

    def ticked():
        screen = (desktop.screenshot() == green).all(axis=2)
        areas = {cell: twin.rect(cell) for cell in np.ndindex(9, 9)}
        return [c for c, area in areas.items() if screen[area.centerx, area.top + 1]]

    desktop.launch("--mode", "no-guess", "--level", "beginner", "--seed", "3")
    desktop.click((4, 4))
    while (record := desktop.stored()).result == "unfinished":
        cell = until(lambda: ticked() or desktop.key("h"))[0]
        desktop.click(cell)
        until(lambda cell=cell: desktop.stored().game.position.cells[cell] >= 0)
    assert (record.result, record.game.helped) == ("won", True)


def test_a_killed_game_continues_and_needs_no_audio_device(desktop):
    desktop.env["SDL_AUDIODRIVER"] = "no such device"
    desktop.launch()
    first, second, *_ = mines(start_beginner(desktop))
    desktop.click(first, 3)
    desktop.stored(2)
    desktop.kill()
    desktop.launch()
    desktop.key("Return", "p")
    desktop.click(second, 3)
    assert [move.cell for move in desktop.stored(3).game.moves] == [(0, 0), first, second]


def test_every_patch_reaches_the_screen(desktop):
    twin, whole = desktop.twin, Rect((0, 0), SIZE)
    twin.go(Deal(EXPERT, 3))
    desktop.launch("--level", "expert", "--seed", "3")
    for where, button in (((0, 0), 3), ((15, 29), 3), ("help", 1), ((9, 20), 1)):
        desktop.click(where, button)
        twin.click(where, button)
        twin.move(where)
        twin.wait(500)
        until(lambda: desktop.shows(whole))
