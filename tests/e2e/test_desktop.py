"""The installed game beside a desktop's other programs: a window manager and an input method."""

import signal
import subprocess
import time
from threading import Timer

import pygame
import pytest

from ..helpers import safe_cells
from .conftest import until

ASK_DESKTOP = "xdotool", "get_desktop"  # only a window manager answers


def test_the_window_comes_back_where_it_was(desktop):
    desktop.start("openbox")
    until(lambda: subprocess.run(ASK_DESKTOP, env=desktop.env, capture_output=True).stdout)
    places = []
    for keys in ((), (), ("F11", "F11"), ()):
        desktop.launch("--windowed")
        for key in keys:
            time.sleep(0.5)
            desktop.key(key)
        time.sleep(0.5)
        places.append(desktop.xdotool("getactivewindow", "getwindowgeometry").splitlines()[1:])
        desktop.exit()
    assert places == places[:1] * 4


@pytest.mark.parametrize("address", ["", "disabled:", "tcp:port=0", "unix:path=/dev/null"])
def test_with_no_bus_to_reach_ibus_on_keys_type_as_they_are(monkeypatch, address):
    pytest.importorskip("jeepney")
    from minesweeper.desktop.ibus import IBus

    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
    keys = [pygame.Event(pygame.KEYDOWN, key=pygame.K_a, unicode="a", mod=0)]
    assert list(IBus().compose(keys)) == keys


@pytest.mark.parametrize(
    ("engine", "keys", "name"),
    [
        ("libpinyin", "n i h x BackSpace a o x BackSpace space", "你好"),
        ("hangul", "a shift+space g k s r m f space BackSpace", "a한글"),
        (None, "n i h a o", "nihao"),
    ],
    ids=["pinyin", "hangul", "where it does not run"],
)
def test_a_name_is_typed_through_ibus(desktop, engine, keys, name):
    def ibus(*arguments):
        return subprocess.run(["ibus", *arguments], env=desktop.env, capture_output=True).stdout

    desktop.start_bus()
    desktop.env["XMODIFIERS"] = "@im=ibus"
    if engine:
        daemon = desktop.start("ibus-daemon", "--panel=disable", "--emoji-extension=disable")
        until(lambda: ibus("engine", engine) + ibus("engine") == f"{engine}\n".encode())
    desktop.launch()
    desktop.key("b")  # outside a field, a letter is a shortcut
    desktop.twin.key("b")
    until(lambda: desktop.shows((0, 0)))
    desktop.click((0, 0))
    game = desktop.stored().game
    while left := safe_cells(game):
        game.open(left[0])
        desktop.click(left[0])
    desktop.stored(len(game.moves))
    desktop.enter_name_field()
    if engine:  # it is slow to answer the first key, as when it loads its dictionary
        daemon.send_signal(signal.SIGSTOP)
        Timer(0.6, daemon.send_signal, [signal.SIGCONT]).start()
    desktop.key(*keys.split())
    desktop.process.send_signal(signal.SIGSTOP)  # so that both keys come in one frame
    desktop.key("Return", "x")
    desktop.process.send_signal(signal.SIGCONT)
    assert desktop.process.wait(30) == 0
    assert desktop.stored().name == name
