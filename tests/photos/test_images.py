"""From the bytes that a phone sends to an upright picture, or to a clear refusal."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageOps

from companion.catalogue.errors import BadPhoto

images = pytest.importorskip("companion.server.photo_files", reason="needs the photos extra")

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]


def saved(picture, kind, orientation=1):
    exif, file = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Orientation] = orientation
    picture.save(file, kind, exif=exif.tobytes())
    return file.getvalue()


def with_a_red_corner(size=(320, 160)):
    picture = Image.new("RGB", size, "blue")
    picture.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    return picture


def red_quarters(picture):
    places = [(x * picture.width // 4, y * picture.height // 4) for y in (1, 3) for x in (1, 3)]
    return [picture.getpixel(place)[0] > 200 for place in places]


def png_that_claims(width, height):
    whole = saved(Image.new("RGB", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + whole[24:29]
    return whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]


def jpeg_that_claims(width, height, **options):
    Image.new("RGB", (257, 258)).save(file := BytesIO(), "JPEG", **options)
    return file.getvalue().replace(
        struct.pack(">HH", 258, 257), struct.pack(">HH", height, width), 1
    )


@pytest.mark.parametrize("size", [(9248, 6936), (12_000, 9000), (16_320, 12_240)], ids=str)
def test_a_cameras_64_108_and_200_megapixels_are_opened_small(size):
    width, height = images.open_photo(jpeg_that_claims(*size)).size
    assert 6e6 < width * height <= 17e6


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", FORMATS)
def test_a_photo_is_turned_once_as_its_exif_says(kind, orientation):
    as_png = Image.open(BytesIO(saved(with_a_red_corner(), "PNG", orientation)))
    upright = ImageOps.exif_transpose(as_png)
    opened = images.open_photo(saved(with_a_red_corner(), kind, orientation))
    assert (opened.mode, opened.size) == ("RGB", upright.size)
    assert red_quarters(opened) == red_quarters(upright)


@pytest.mark.parametrize(
    ("picture", "kind", "shade"),
    [
        (Image.new("L", (64, 64), 100), "JPEG", 100),
        (Image.new("CMYK", (64, 64), (155, 155, 155, 0)), "JPEG", 100),
        (Image.new("I;16", (64, 64), 100 * 256), "PNG", 100),
        (Image.new("L", (64, 64), 100).convert("P"), "PNG", 100),
        (Image.new("RGBA", (64, 64), (0, 0, 0, 0)), "PNG", 255),
    ],
    ids=["grey", "for print", "16 bits", "palette", "transparent"],
)
def test_every_kind_of_colour_looks_as_it_would_on_a_screen(picture, kind, shade):
    opened = images.open_photo(saved(picture, kind))
    assert opened.getpixel((9, 9)) == pytest.approx((shade,) * 3, abs=2)


def test_a_jpeg_with_a_second_picture_inside_opens_as_its_first():
    file, depth_map = BytesIO(), Image.new("RGB", (80, 40))
    with_a_red_corner().save(file, "MPO", save_all=True, append_images=[depth_map])
    assert red_quarters(images.open_photo(file.getvalue())) == [True, False, False, False]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_48_megapixels_are_halved_and_turned(kind):
    opened = images.open_photo(saved(with_a_red_corner((8064, 6048)), kind, orientation=6))
    assert (opened.size, red_quarters(opened)) == ((3024, 4032), [False, True, False, False])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"2 Pikachu", "not a picture"),
        (lambda: b"%PDF-1.7\n", "not a picture"),
        (lambda: saved(with_a_red_corner(), "GIF"), "in GIF format"),
        (lambda: saved(with_a_red_corner(), "JPEG")[:20], "cut short"),
        (lambda: saved(with_a_red_corner(), "JPEG") + bytes(images.MOST_BYTES), "over 100 MB"),
        (lambda: png_that_claims(8200, 8000), "over 65 megapixels"),
        (lambda: png_that_claims(60_000, 60_000), "over 210 megapixels"),
        (lambda: jpeg_that_claims(17_000, 13_000), "over 210 megapixels"),
        (lambda: jpeg_that_claims(12_000, 9000, progressive=True), "over 65 megapixels"),
    ],
)
def test_the_header_alone_is_enough_to_refuse(content, message):
    with pytest.raises(BadPhoto, match=message):
        images.check(content())


@pytest.mark.parametrize("kind", FORMATS)
def test_half_a_photo_is_called_damaged(kind):
    whole = saved(Image.effect_noise((320, 160), 40).convert("RGB"), kind)
    with pytest.raises(BadPhoto, match="cut short"):
        images.open_photo(whole[: len(whole) // 2])
