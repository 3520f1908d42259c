"""Pictures that the browser decodes, parts of them on its canvas, and a proof that it draws."""

import base64
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from minesweeper import formats
from minesweeper.desktop.pictures import fonts_without_window, to_png
from minesweeper.ui.draw import Canvas, Collage, theme_of
from minesweeper.ui.pictures.proof import proof_picture
from tools.web.tab import PLAIN_HOST, Tab, serving

from ..helpers import played
from .helpers import download, paste
from .test_network import wait_until_installed

KINDS = "PNG", "JPEG", "WEBP", "GIF", "BMP"
BEGINNER = formats.parse("01.......\n12.......\n" + ".........\n" * 7)
QUARTERS = np.uint8([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]])
PICTURE = Image.fromarray(QUARTERS.repeat(600, 0).repeat(900, 1))  # more than one strip

# The menu shows each picture that it is given, turned into a photo over the page's top left corner.
SHOW_PICTURES = """
import json
from js import loop
from minesweeper.ui.draw import Bitmap
from minesweeper.ui.geometry import FRect, Rect
from minesweeper.ui.platform import FileChoice
from minesweeper.ui.scenes.routes import OpenPicture
from minesweeper.ui.widgets import Art, Call, Piece
menu, shapes = loop.app.stack.top, []
def draw(source, ui, area):
    ui.photo(ui.units(Rect(0, 0, 200, 200)), source, (0, 0, *source.pixels.shape[1::-1]))
def go(to):
    if not isinstance(to, OpenPicture):
        return loop.app.go(to)
    shapes.append(to.pixels.shape)
    photo = Art(Call(draw, Bitmap(to.pixels)))
    menu.describe = lambda ui: [*type(menu).describe(menu, ui), Piece(FRect(ui.area), photo)]
menu.go = go
"0"
"""


def watching(tab):
    tab.python(SHOW_PICTURES)
    return tab


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def give(tab, data, how="drop"):
    """Drop or paste a file, and wait for what comes of it."""
    before = tab.python("json.dumps(len(shapes))")
    drop(tab, data, how)
    await_answer(tab, before)


def drop(tab, data, how="drop"):
    tab.page.evaluate(
        """([text, how]) => {
            const data = new DataTransfer();
            data.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], "shot"));
            dispatchEvent(how === "drop"
                ? new DragEvent(how, { dataTransfer: data })
                : new ClipboardEvent(how, { clipboardData: data }));
        }""",
        [base64.b64encode(data).decode(), how],
    )


def await_answer(tab, before=0):
    for _ in range(500):
        if tab.python("json.dumps(len(shapes))") > before or tab.has("ok"):
            return tab.settle(100)
        tab.settle()
    raise AssertionError("nothing came of it")


def shows(tab, quarters):
    seen = Image.open(BytesIO(tab.page.screenshot())).convert("RGB")
    return np.abs(np.array(seen, int)[50:200:100, 50:200:100] - quarters).max() < 8


def test_each_kind_is_decoded_and_drawn_and_a_cut_one_gets_a_line(tab):
    watching(tab)
    for turns, kind in enumerate(KINDS):
        data = saved(Image.fromarray(np.rot90(PICTURE, turns)), kind)
        give(tab, data, "paste" if turns % 2 else "drop")
        assert shows(tab, np.rot90(QUARTERS, turns)), kind
        give(tab, data[: -len(data) // 50])
        tab.shows("cut short, damaged")
        tab.key("Escape")
    assert tab.python("json.dumps(shapes[:2])") == [[1200, 1800, 3], [1800, 1200, 3]]


def test_a_chosen_picture_is_upright_and_over_white(tab, tmp_path):
    (exif := Image.Exif())[0x0112] = 3  # upside down
    clear = np.array(PICTURE.convert("RGBA"))
    clear[600:, 900:] = 0
    for name, data, seen in (
        ("a.jpg", saved(PICTURE, "JPEG", exif=exif), np.rot90(QUARTERS, 2)),
        ("a.png", saved(Image.fromarray(clear)), QUARTERS),
    ):
        (tmp_path / name).write_bytes(data)
        with watching(tab).page.expect_file_chooser() as chooser:
            tab.page.mouse.click(1, 1)
            tab.python("loop.window.choose_files(FileChoice.PICTURE, '', print, print); '0'")
        assert chooser.value.element.get_attribute("accept") == "image/*"
        chooser.value.set_files(tmp_path / name)
        await_answer(tab)
        assert shows(tab, seen)


def test_a_huge_picture_is_refused_undecoded(tab):
    tab.page.evaluate("createImageBitmap = () => reportError(new Error('decoded')); 0")
    give(watching(tab), saved(Image.new("1", (10_000, 5001))))
    tab.shows("More than 50 megapixels")


def test_pixels_go_to_the_page_once_and_are_freed_with_their_picture(profile, url):
    (made := profile()).add_init_script(
        """const [make, bitmaps] = [createImageBitmap, (self.bitmaps = [])];
        createImageBitmap = async (from) => {
            const bitmap = await make(from);
            return from instanceof ImageData && bitmaps.push(bitmap), bitmap;
        };"""
    )
    tab = watching(Tab(made, url))
    for width in range(1000, 1005):
        give(tab, saved(PICTURE))
        tab.page.set_viewport_size({"width": width, "height": 700})
        tab.settle(100)
    assert shows(tab, QUARTERS)
    assert tab.page.evaluate("bitmaps.map((each) => each.width)") == [0, 0, 0, 0, 1800]


def press_paste(tab):
    tab.page.mouse.click(1, 1)
    tab.python("loop.window.paste(); '0'")


def test_paste_takes_the_clipboards_picture_or_text(profile, url):
    tab = watching(Tab(profile(permissions=["clipboard-read", "clipboard-write"]), url))
    tab.page.evaluate("navigator.clipboard.writeText('')")
    press_paste(tab)
    tab.shows("The clipboard has no picture and no text.")
    tab.key("Escape")
    tab.page.evaluate(
        """bytes => {
            const blob = new Blob([Uint8Array.from(bytes)], { type: "image/png" });
            return navigator.clipboard.write([new ClipboardItem({ [blob.type]: blob })]);
        }""",
        list(saved(PICTURE)),
    )
    press_paste(tab)
    await_answer(tab)
    assert shows(tab, QUARTERS)
    tab.page.evaluate("navigator.clipboard.writeText('S..*\\n....')")
    press_paste(tab)
    tab.control("cell 1 3").wait_for()


@pytest.mark.parametrize("host", ["127.0.0.1", PLAIN_HOST])
def test_a_closed_clipboard_gets_a_line(profile, url, host):
    tab = watching(Tab(profile(permissions=[]), url.replace("127.0.0.1", host)))
    press_paste(tab)
    tab.shows("does not let the game read the clipboard")


def test_the_reader_is_not_fetched_for_the_menu_and_works_offline(profile):
    with serving() as server:
        asked, made = [], profile(service_workers="block")
        made.on("request", lambda request: asked.append(request.url))
        tab = Tab(made, server.url)
        loaded = "import json, sys; json.dumps([n for n in sys.modules if 'sweeper.screens' in n])"
        assert not tab.python(loaded) and not any("screenshots" in each for each in asked)
        wait_until_installed(tab := Tab(profile(), server.url))
    tab.page.context.set_offline(True)
    tab.reload()
    rows = tab.python(
        f"""
import json, numpy as np
from minesweeper.screenshots.screenshot import read_screenshot
pixels = np.frombuffer({drawn(BEGINNER).tobytes()!r}, np.uint8).reshape(300, 300, 3)
json.dumps(read_screenshot(pixels).tiles.tolist())"""
    )
    assert rows == BEGINNER.tiles().tolist()


def drawn(file):
    ui = Canvas((300, 300), fonts_without_window(), theme_of("classic", True))
    ui.fill(ui.clip, "text")
    ui.cells(file.tiles(), (40, 40), 24)
    return Image.open(BytesIO(to_png(Collage(ui.size, tuple(ui.stamps)))))


def test_a_proof_is_downloaded_as_the_desktop_draws_it_and_no_gif_is_offered(tab, tmp_path):
    formats.write(lost := formats.ReplayFile(played("lost")), path := tmp_path / "a.rawvf")
    paste(tab, path.read_text())
    tab.control("cell 0 0").wait_for()
    tab.key("w")
    assert tab.has("rawvf") and not tab.has("gif")
    with Image.open(download(tab, "png", tmp_path)) as image:
        own = np.array(image.convert("RGB"), int)
    tab.shows("Downloads › proof-1.png")
    picture = proof_picture(lost, fonts_without_window(), theme_of("night-sea", True))
    desktops = np.array(Image.open(BytesIO(to_png(picture))))
    assert own.shape == desktops.shape and np.abs(own - desktops).mean() < 3


def test_a_reader_that_cannot_be_fetched_is_told_and_tried_again(profile, url):
    (made := profile(service_workers="block")).route("**/screenshots.zip", lambda r: r.abort())
    tab = Tab(made, url)
    tab.press("study")
    data = saved(drawn(BEGINNER))
    drop(tab, data)
    tab.shows("A download failed.")
    tab.key("Escape")
    made.unroute("**/screenshots.zip")
    drop(tab, data)
    tab.control("tile.1").wait_for()
