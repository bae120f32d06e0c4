"""The reader's own filters, against OpenCV's, and the pictures that it makes."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

pytest.importorskip("companion.server.photo_pixels", reason="needs the photos extra")

import cv2
import numpy as np

from companion.photos import jpeg
from companion.photos.reader import CROP_SIZE, cores, crops, pixels
from companion.photos.reader.shapes import Outline
from companion.server.photo_pixels import LaptopPicture

LEVELS = np.random.default_rng(1).random((40, 50), np.float32)


def test_the_filters_are_opencvs():
    across, down = pixels.slopes(LEVELS)
    assert across == pytest.approx(cv2.Sobel(LEVELS, -1, 1, 0), abs=1e-5)
    assert down == pytest.approx(cv2.Sobel(LEVELS, -1, 0, 1), abs=1e-5)
    for side in (1, 4, 25):
        assert pixels.blurred(LEVELS, side) == pytest.approx(
            cv2.blur(LEVELS, (side, side)), abs=1e-4
        )
    assert (pixels.greatest_around(LEVELS, 4, 2) == cv2.dilate(LEVELS, np.ones((9, 5)))).all()


@pytest.mark.parametrize("degrees", [0, 3, 30, 90, 135])
def test_each_patch_of_print_gets_its_smallest_rectangle(degrees):
    chances = np.zeros((200, 300), np.float32)
    for x, chance in ((60, 0.9), (150, 0.3), (240, 0.9)):
        corners = cv2.boxPoints(((x, 100), (70, 10), degrees))
        cv2.fillConvexPoly(chances, corners.round().astype(np.int32), chance)
    chances[5, 5:60] = 0.9  # too thin
    found = sorted(cores.cores_in(chances), key=lambda box: box.centre.real)
    assert [box.centre for box in found] == pytest.approx([60 + 100j, 240 + 100j], abs=1.5)
    for box in found:
        assert sorted(box[2:]) == pytest.approx([11, 71], abs=2)


def test_a_map_with_no_print_or_nothing_else_is_no_trouble():
    assert [len(list(cores.cores_in(np.full((32, 32), x, np.float32)))) for x in (0, 1)] == [0, 1]


def test_a_crop_is_upright_and_no_picture_says_where_it_was_taken():
    table = Image.new("RGB", (400, 200), "blue")
    table.paste("red", (200, 0, 400, 200))
    exif = Image.Exif()
    exif[270] = "12 Home Street"
    table.save(file := BytesIO(), "JPEG", exif=exif, comment="12 Home Street")
    photo = pixels.Pixels(LaptopPicture.open(file.getvalue()))
    top_to_the_right = Outline(400, 400 + 200j, 20 + 180j, 20 + 20j)
    crop = asyncio.run(crops.card(photo, top_to_the_right)).jpeg
    reds = [Image.open(BytesIO(crop)).getpixel((100, y))[0] > 200 for y in (20, 280)]
    assert (jpeg.bare(crop), reds) == ((crop, CROP_SIZE), [True, False])
    others = asyncio.run(crops.preview(photo))[0], asyncio.run(crops.middle(photo))
    assert [jpeg.bare(each)[0] == each for each in others] == [True, True]
