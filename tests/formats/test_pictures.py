"""Picture files of every kind become the pixels that a viewer shows."""

import struct
import zlib
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image

from minesweeper.formats import FormatError, PictureFile
from minesweeper.formats.files import is_picture, read_pixels
from minesweeper.formats.pictures import pixels_of
from minesweeper.screenshots.reading import Reading

KINDS = ["PNG", "JPEG", "WEBP", "GIF", "BMP"]
COLOURS = np.array(
    [[(255, 0, 0), (0, 0, 255), (0, 0, 0)], [(0, 128, 0), (192, 192, 192), (255, 255, 0)]], np.uint8
)
IMAGE = Image.fromarray(COLOURS.repeat(16, 0).repeat(16, 1))


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def colours(data):
    pixels = pixels_of(data)
    assert pixels.dtype == np.uint8
    return pixels[8::16, 8::16].astype(int)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [*((kind, "RGB") for kind in KINDS), ("PNG", "P"), ("BMP", "P"), ("JPEG", "CMYK")],
)
def test_each_kind_gives_its_colours_under_any_name(tmp_path, kind, mode):
    data = saved(IMAGE.quantize() if mode == "P" else IMAGE.convert(mode), kind)
    assert colours(data) == pytest.approx(COLOURS, abs=6)
    for name in ("a.JPG", "a.txt", "a.evf", "a"):
        (path := tmp_path / name).write_bytes(data)
        assert is_picture(path)
        assert read_pixels(path).shape == (32, 48, 3)


def test_other_files_are_not_pictures_unless_they_are_named_so(tmp_path):
    (tmp_path / "a.txt").write_text("BMW's board\n*..\n")
    names = "a.txt", "missing.txt", ".", "missing.png"
    assert [is_picture(tmp_path / name) for name in names] == [False, False, False, True]


def test_sixteen_bits_are_scaled():
    grey = Image.fromarray(np.full((16, 16), 0x8040, np.uint16))
    assert colours(saved(grey)).tolist() == [[[128, 128, 128]]]


def test_what_is_transparent_shows_white():
    palette = IMAGE.quantize()
    for kind in ("PNG", "GIF"):
        data = saved(palette, kind, transparency=palette.getpixel((0, 0)))
        assert colours(data)[0, :2].tolist() == [[255, 255, 255], [0, 0, 255]]
    half = Image.new("RGBA", (16, 16), (0, 0, 255, 128))
    assert colours(saved(half)).tolist() == [[[127, 127, 255]]]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_as_its_camera_says(kind):
    (exif := Image.Exif())[0x0112] = 6
    data = saved(IMAGE.rotate(90, expand=True), kind, exif=exif)
    assert colours(data) == pytest.approx(COLOURS, abs=6)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    data = saved(IMAGE, kind, save_all=True, append_images=[IMAGE.rotate(180)])
    assert colours(data) == pytest.approx(COLOURS, abs=6)


@pytest.mark.parametrize("size", [(10_000, 5001), (10_000, 10_000), (60_000, 60_000)])
def test_a_huge_picture_is_refused_by_its_header(size, recwarn):
    data = bytearray(saved(IMAGE))
    data[16:24] = struct.pack(">II", *size)
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    with pytest.raises(FormatError, match="more than 50 megapixels"):
        pixels_of(bytes(data))
    assert not recwarn


@pytest.mark.parametrize("kind", KINDS)
def test_a_cut_picture_gets_one_line_and_a_damaged_one_no_other_error(kind):
    data, chance = saved(IMAGE, kind), Random(1)
    for length in range(0, len(data) - 16, len(data) // 40):
        with pytest.raises(FormatError, match=r"^cut short, damaged, or not a PNG"):
            pixels_of(data[:length])
    for _ in range(60):
        damaged = bytearray(data)
        damaged[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        try:
            pixels = pixels_of(bytes(damaged))
        except FormatError:
            continue
        assert pixels.shape[2] == 3
        assert kind != "PNG" or np.array_equal(pixels, IMAGE)  # which alone has checksums


@pytest.mark.parametrize(
    ("shape", "is_cut", "given", "total"),
    [
        ((9, 9), False, None, 10),
        ((8, 8), False, None, 10),
        ((30, 16), False, None, 99),
        ((16, 16), False, 0, 0),
        ((16, 16), True, None, None),
        ((16, 16), True, 30, 30),
        ((10, 10), False, None, None),
    ],
)
def test_the_total_is_given_or_that_of_a_whole_standard_board(shape, is_cut, given, total):
    reading = Reading(None, None, np.zeros(shape, np.int8), frozenset(), is_cut)
    assert PictureFile(reading, given).total == total
