"""What a screen reader is given. tests/e2e has the real one's side of it."""

import re

import numpy as np
import pytest
from pygame import Vector2

from minesweeper import Position, solver
from minesweeper.desktop import window
from minesweeper.formats import PositionFile
from minesweeper.learn.lessons import lessons
from minesweeper.learn.progress import Progress
from minesweeper.ui.platform.keys import Command
from minesweeper.ui.platform.nodes import NodeRole
from minesweeper.ui.platform.reader import Reader, Request
from minesweeper.ui.scenes.routes import Go

from ..solver.positions import position
from .tour import tour

CELL = NodeRole.CELL


class Listener(Reader):
    listening, needs_update, is_new = True, False, False

    def __init__(self):
        super().__init__()
        self._said = []

    def say(self, text):
        self._said.append(text)

    def cancel_speech(self):
        self._said = []

    def show(self, root, focus):
        self.nodes = {node.id: node for node in root.walk()}
        self.focus = self.nodes.get(focus)

    def heard(self):
        said, self._said = " ".join(filter(None, self._said)), []
        return said


@pytest.fixture
def reader(player, monkeypatch):
    reader = Listener()
    monkeypatch.setattr(window, "DesktopReader", lambda native: reader)
    player.restart()
    return reader


def test_with_no_reader_no_tree_is_built(player):
    player.start()
    assert "_narrator" not in vars(player.app)


@pytest.mark.slow
def test_every_control_on_every_screen_has_a_role_and_a_name(player, reader):
    for sight in tour(player):
        stops = {name for name, target in player.controls.items() if target.control.focusable}
        assert stops <= reader.nodes.keys(), sight
        assert all(node.name for node in reader.nodes.values() if node.acts), sight


def test_a_switch_tells_its_state_and_obeys_the_reader(player, reader):
    player.go(Go.SETTINGS)
    assert (reader.nodes["sound"].role, reader.nodes["sound"].state) == (NodeRole.SWITCH, True)
    reader.requests.append(Request("sound", press=True))
    player.resize((1280, 720))
    assert reader.nodes["sound"].state is player.store.settings.sound is False


def test_the_cursor_its_neighbours_and_each_move_are_told(player, reader):
    player.play("*.... ..... ....* ..... *.*..")
    player.click((1, 1))
    assert "Row 2 column 2: 1." in reader.heard()
    player.click((0, 0), 3)
    assert "Row 1 column 1: flag." in reader.heard()
    player.key("up", *["up", "left"] * 4, "down", "right")
    assert reader.focus.name == "row 2 column 2: 1"
    player.key("z")
    assert "Covered around it: 7. Flags: 1. Up left: flag, up: covered" in reader.heard()


def test_each_beat_of_a_proof_names_its_cells(player, reader):
    player.app.router.show(PositionFile(position("..... 11211", 2), frozenset()))
    player.settle()
    player.key("h")
    player.settle()
    beats = []
    while player.board_scene.coach.has_more:
        reader.heard()
        player.key("h")
        beats.append(reader.heard())
    assert beats and all(re.search(r"ow \d column \d", beat) for beat in beats), beats


@pytest.mark.parametrize(
    ("last", "heard"), [((0, 1), "Row 1 column 2: 1. You won!"), ((0, 0), "1: exploded mine.")]
)
def test_the_move_that_ends_a_game_is_told(player, reader, last, heard):
    player.play("*. .. ..")
    player.click((2, 0))
    reader.heard()
    player.click(last)
    player.settle()
    said = reader.heard()
    assert heard in said and "Rows:" not in said and said.count("New game: F2") == 1


def test_a_hit_that_can_be_taken_back_is_told_and_the_status_key_answers_nothing(player, reader):
    player.play("*. .. ..", "casual")
    player.click((2, 0))
    player.click((0, 0))
    assert "Row 1 column 1: exploded mine." in reader.heard()
    player.wait(1000)
    player.key(Command.STATUS.default)
    assert "Mines left: 1." in reader.heard() and player.game.can_take_back


def test_an_opening_of_many_numbers_counts_those_that_it_does_not_name(player, reader):
    player.play(" ".join(["*" * 300, "." * 300, "." * 300, "." * 300, "*" * 300, "." * 300]))
    reader.heard()
    player.board_scene.session.dig((2, 0))
    player.resize((1280, 720))
    assert "Opened 900 cells." in (said := reader.heard()) and "and 588 more" in said


def test_an_opening_names_the_cells_nearest_the_cursor_first(player, reader):
    player.play("*...* ..... ..... ..... *...* *****")
    reader.requests.append(Request("cell 2 3", press=True))
    reader.heard()
    player.resize((1280, 720))
    assert "cells. Row 2 column 4: 1" in reader.heard()


def test_a_reader_that_comes_late_is_told_the_screen_and_its_keys(player, reader):
    player.play("*. .. ..")
    reader.heard()
    reader.is_new = True
    player.resize((1280, 720))
    assert re.search("Mines left: 1.*Press Space to open.*Z reads the neighbours", reader.heard())


def test_the_status_key_reads_all_of_a_long_page(player, reader):
    player.key("f1")
    first = reader.heard()
    player.key("q")
    again = reader.heard()
    assert first and again.startswith(first) and len(again) > len(first)


def lose(player, reader):
    player.play("*..* .... .... ..*.")
    player.click((2, 0))
    player.wait(1000)
    reader.requests.append(Request("cell 3 2", press=True))
    player.resize((1280, 720))
    player.wait(2000)
    player.settle()
    assert player.screen == "Loss" and "Row 4 column 3: exploded mine" in reader.heard()


def test_the_arrows_read_the_board_of_a_lost_game(player, reader):
    lose(player, reader)
    player.key("z", "up", "up", "up", "right")
    assert reader.focus.name.startswith("row 1 column 4: mine")


def test_the_hit_is_not_told_again_after_looking_back(player, reader):
    lose(player, reader)
    player.key("a")
    player.settle()
    assert player.board_scene.coach.asking
    player.key("escape")
    assert (said := reader.heard()) and "exploded" not in said


def test_in_a_review_the_arrows_are_the_boards_from_z_to_escape(player, reader):
    lose(player, reader)
    player.key("v")
    player.settle()
    player.key("home", "right")
    playback = player.board_scene.playback
    assert playback.index == 1 and "Move 1 of 2: row 3 column 1. Opened" in reader.heard()
    player.key("z", *["up", "left"] * 4, "right")
    assert reader.focus.name.startswith("row 1 column 2") and playback.index == 1
    player.key("escape")
    reader.heard()
    player.key("left")
    assert playback.index == 0 and "column" not in (said := reader.heard())
    assert said.startswith("Move 0 of 2.")


@pytest.fixture
def review(player, reader):
    lose(player, reader)
    player.key("v")
    player.settle()
    player.key("home")
    reader.heard()
    return player.board_scene.reviewer


def test_a_review_tells_its_speed_and_whether_it_plays(player, reader, review):
    for key, news in ("up", "Speed: 2×."), ("down", "Speed: 1×."), ("space", "Playing."):
        player.key(key)
        assert reader.heard() == news
    player.key("space")
    assert (said := reader.heard()).startswith("Stopped. Move 1 of 2") and said.count("Move") == 1


def test_playing_on_from_a_proven_move_does_not_repeat_the_result(player, reader):
    player.play("*.... ..... ....* ..... *.*..")
    player.click((0, 4))
    for cell in player.covered(mines=False):
        player.wait(1000)
        player.click(cell)
    player.wait(2000)
    player.key("v")
    player.settle()
    player.key("home", "right")
    assert "The next move is proven" in reader.heard()
    player.key("space")
    assert reader.heard() == "Playing."


def test_a_replay_that_runs_out_where_it_began_tells_its_place_once(player, reader, review):
    player.key("end")
    reader.heard()
    player.key("space")
    assert reader.heard() == "Playing."
    player.wait(5000)
    assert (said := reader.heard()).startswith("Stopped. Move 2 of 2") and said.count("Move") == 1


@pytest.mark.parametrize(
    ("control", "key", "name"), [("speed", "right", "Speed: 2×"), ("play", "space", "Pause")]
)
def test_a_reviews_control_takes_its_keys_and_alone_tells_its_change(
    player, reader, review, control, key, name
):
    while reader.focus.id != control:
        player.key("tab")
    reader.heard()
    player.key(key)
    assert (reader.focus.name, reader.heard()) == (name, "")


def test_after_a_click_on_the_speed_the_arrows_still_step(player, review):
    speed = player.rect("speed")
    player.click(Vector2(speed.right - 8, speed.centery))
    player.key("right")
    assert (review.speed, review.playback.index) == (2, 1)


def test_a_step_back_from_a_hit_does_not_name_the_mines_that_it_covers(player, reader):
    lose(player, reader)
    player.key("v")
    player.settle()
    player.key("end")
    reader.heard()
    player.key("left")
    assert "Move 1 of 2" in (said := reader.heard()) and "covered" not in said


def test_escape_closes_a_proof_in_a_review_while_the_arrows_are_the_boards(player, reader):
    lose(player, reader)
    player.key("v")
    player.settle()
    player.key("home", "right", "z", "h")
    player.settle()
    assert player.board_scene.coach.page
    player.key("escape")
    assert player.screen == "Review" and not player.board_scene.coach.page


@pytest.mark.parametrize("keys", [(), ("z",)])
def test_only_z_shows_that_the_player_listens_and_changes_what_keys_do(player, reader, keys):
    player.play("*..* .... .... ..*.", "casual")
    player.click((2, 0))
    player.key("up", *keys, "a")
    player.key("a")
    player.settle()
    assert player.board_scene.coach.asking
    player.key("escape")
    assert (reader.focus.role is CELL) is bool(keys)


def test_news_that_waits_is_dropped_with_its_page_or_its_language(player, reader):
    player.key("f1", "escape")
    assert "Open every cell" not in reader.heard()
    player.go(Go.SETTINGS)
    while not reader.focus.name.startswith("Language"):
        player.key("tab")
    player.key("right", "right", "right", "left", "left", "left")
    assert not re.search("[а-я]|Ajustes", reader.heard())


def test_a_win_with_a_place_says_how_to_sign_it(player, reader):
    player.start()
    player.win()
    assert "Your name: Tab." in reader.heard()


def test_a_menu_opens_with_the_focus_on_its_first_item(player, reader):
    player.start()
    player.key(Command.MENU.default)
    menu = next(each for each in reader.nodes.values() if each.role is NodeRole.MENU)
    assert menu.name == "Game" and reader.focus == menu.children[0]


def test_a_field_has_its_text_and_buttons_alike_say_what_they_are_for(player, reader):
    player.key("c")
    field = reader.focus
    assert field.role is NodeRole.TEXT_INPUT
    player.type("12")
    assert (reader.focus.children[0].name, reader.focus.place) == ("12", (2, 2))
    assert reader.nodes[f"{field.id}.more"].name == f"{field.name}: More"


def test_a_page_is_one_node_and_opens_with_the_focus_on_its_chosen_tab(player, reader):
    player.go(Go.SCORES)
    player.settle()
    assert len(reader.nodes["window"].children) == 1
    assert (reader.focus.name, reader.focus.state) == ("Top ten", True)


def test_a_row_of_scores_names_its_columns(player, reader):
    player.start()
    player.win(12_340)
    player.go(Go.SCORES)
    player.settle()
    assert re.match(r"1, Name: Player, Time: 12\.34", reader.nodes["row.1"].name)


def position_read(reader):
    names = {n.place: n.name.split(": ")[1] for n in reader.nodes.values() if n.role is CELL}
    cells = np.full(reader.nodes["board"].place, -1)
    for place, name in names.items():
        cells[place] = 0 if name == "blank" else int(name) if name.isdigit() else -1
    flags = list(names.values()).count("flag")
    return Position(cells, int(reader.nodes["mines_left"].name.split()[-1]) + flags)


def test_a_lesson_is_taken_by_keys_and_what_is_read(player, reader):
    player.go(Go.LEARN)
    player.settle()
    while not (reader.focus and reader.focus.name.startswith("Safe cells")):
        player.key("tab")
    player.key("return")
    said = reader.heard()
    assert said.count("Safe cells.") == 1
    while "Lesson done" not in said:
        player.wait(1000)
        if "Next: Enter" in said:
            player.key("return")
        else:
            way = np.subtract(solver.best_move(position_read(reader)), reader.focus.place)
            down, right = way.tolist()
            player.key(*["down"] * down, *["up"] * -down, *["right"] * right, *["left"] * -right)
            player.key("space")
        player.settle()
        said = reader.heard()
        assert said
    assert Progress(player.store).is_done(lessons()[2])
