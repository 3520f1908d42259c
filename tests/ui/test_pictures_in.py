"""Pictures that are pasted into the window, and parts of them on screen."""

import gc
import weakref
from io import BytesIO
from unittest import mock

import numpy as np
import pygame
import pytest
from PIL import Image

from minesweeper.ui.draw import Bitmap
from minesweeper.ui.geometry import FRect, Rect
from minesweeper.ui.scenes.dialogs.message import Message
from minesweeper.ui.scenes.routes import Go, OpenFiles, OpenPicture, OpenText
from minesweeper.ui.widgets import Art, Call, Piece

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
PLACE = Rect(100, 100, 200, 120)


def quarters(*colours):
    return np.array(colours, np.uint8).reshape(2, 2, 3).repeat(20, 0).repeat(30, 1)


def show(player, source, crop):
    """Draw a photo on the screen, and return the colours near its corners."""

    def draw(source, crop, ui, area):
        ui.photo(ui.units(PLACE), source, crop)

    scene = Message(player.context, "", "")
    scene.describe = lambda ui: [Piece(FRect(ui.area), Art(Call(draw, source, crop)))]
    player.go(scene)
    seen = player.pixels(PLACE)
    return [tuple(seen[x, y]) for y in (20, -20) for x in (20, -20)]


def test_a_photo_shows_its_crop_of_its_own_picture(player):
    source = Bitmap(quarters(RED, GREEN, BLUE, WHITE))
    assert show(player, source, (0, 0, 60, 40)) == [RED, GREEN, BLUE, WHITE]
    assert show(player, source, (30.5, 0.25, 29.5, 39.75)) == [GREEN, GREEN, WHITE, WHITE]
    other = Bitmap(quarters(BLUE, RED, RED, GREEN))
    assert show(player, other, (0, 0, 60, 40)) == [BLUE, RED, RED, GREEN]


def test_a_picture_that_has_left_the_screen_is_freed(player):
    source = Bitmap(quarters(RED, GREEN, BLUE, WHITE))
    show(player, source, (0, 0, 60, 40))
    pixels = weakref.ref(source.pixels)
    del source
    player.key("escape", "f1")
    gc.collect()
    assert pixels() is None


@pytest.fixture(params=["keys", "button"])
def paste(request, player):
    """Paste a clipboard with this text and picture, and return where the menu asks to go."""

    def paste(text="", picture=None):
        pygame.scrap.put_text(text)
        with (
            mock.patch("PIL.ImageGrab.grabclipboard", picture or (lambda: None)),
            mock.patch.object(player.stack.top, "go") as go,
        ):
            keys = request.param == "keys"
            player.key("v", mod=pygame.KMOD_CTRL) if keys else player.window.paste()
            player.settle()
        ((route,),) = (call.args for call in go.call_args_list)
        return route

    return paste


def png(image, length=None):
    image.save(file := BytesIO(), "PNG")
    return lambda: Image.open(BytesIO(file.getvalue()[:length]))


def test_a_pasted_picture_is_opened_over_white(paste):
    image = Image.new("RGBA", (2, 1), (*RED, 255))
    image.putpixel((1, 0), (0, 0, 0, 0))
    route = paste(picture=png(image))
    assert type(route) is OpenPicture and route.pixels.tolist() == [[[*RED], [*WHITE]]]


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (None, "no picture and no text"),
        (mock.Mock(side_effect=NotImplementedError), "install xclip"),
        (png(Image.new("1", (10_000, 5001)), 100), "More than 50 megapixels"),
        (png(Image.linear_gradient("L"), 100), "Cut short"),
    ],
)
def test_a_paste_that_fails_gets_one_line(paste, picture, cause):
    assert cause in paste(picture=picture).text


@pytest.mark.parametrize("text", ["/a b/é.png\n/c.avf", "file:///a%20b/%C3%A9.png\r\n/c.avf\r\n"])
def test_copied_files_open_as_if_dropped(paste, text):
    route = paste(text)
    assert type(route) is OpenFiles
    assert [path.as_posix() for path in route.paths] == ["/a b/é.png", "/c.avf"]
    assert paste(picture=lambda: ["/a b/é.png", "/c.avf"]) == route  # as Windows has them


def test_other_text_stays_text(paste):
    assert paste(text := "/r/Minesweeper\n*..\n...") == OpenText(text)


def test_a_field_takes_a_path_as_text(player):
    player.go(Go.SETTINGS)
    player.click("site")
    pygame.scrap.put_text("/ada")
    player.key("v", mod=pygame.KMOD_CTRL)
    player.key("return")
    assert player.store.settings.site.endswith("/ada")
