"""Checking and opening a photo's file on a laptop."""

import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO

import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from companion.catalogue.errors import BadPhoto
from companion.language import Phrase, phrase
from companion.photos.jpeg import DAMAGED

EMPTY = phrase("That file is empty. Take the photo again.")
NOT_A_PICTURE = phrase("That file is not a picture. Choose a JPEG, PNG, WebP or HEIC photo.")
TOO_LARGE = phrase("That file is over 100 MB. Take the photo again as an ordinary one, not RAW.")
MOST_BYTES = 100_000_000
MOST_PIXELS = 65_000_000
MOST_JPEG_PIXELS = 210_000_000  # a camera's JPEG can be shrunk while it is decoded
_FORMATS = ("JPEG", "MPO", "PNG", "WEBP", "HEIF")  # an MPO is a JPEG with a depth or HDR map
_SIGNATURES = ((0, b"\xff\xd8\xff"), (0, b"\x89PNG"), (8, b"WEBP"), (4, b"ftyphei"))
_MOST_KEPT_PIXELS = 17_000_000
_LONGEST_KEPT_SIDE = 8192
_BAND_PIXELS = 2_000_000
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)

Image.MAX_IMAGE_PIXELS = MOST_JPEG_PIXELS
pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def check(content: bytes) -> None:
    """Raise BadPhoto for whatever the header gives away."""
    with _opened(content):
        pass


def open_photo(content: bytes) -> Image.Image:
    """Return an upright RGB picture of the size that reading needs. Raises BadPhoto."""
    with _opened(content) as picture:
        factor = _reduction(picture)
        picture.draft(None, (max(picture.width // factor, 1), max(picture.height // factor, 1)))
        is_large_webp = picture.format == "WEBP" and factor > 1
        reduced = _reduced(_lean_webp(content) if is_large_webp else picture)
        # pillow-heif has turned a HEIC already, and reports it as upright.
        turn = _UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return reduced if turn is None else reduced.transpose(turn)


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    if not content:
        raise BadPhoto(EMPTY)
    if len(content) > MOST_BYTES:
        raise BadPhoto(TOO_LARGE)
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"), closing(Image.open(BytesIO(content))) as it:
            if it.format not in _FORMATS:
                raise BadPhoto(_other_format(it.format))
            is_from_a_camera = it.format in ("JPEG", "MPO") and not it.info.get("progressive")
            most = MOST_JPEG_PIXELS if is_from_a_camera else MOST_PIXELS
            if it.width * it.height > most:
                raise BadPhoto(_too_many_pixels(most))
            yield it
    except Image.DecompressionBombError as error:
        raise BadPhoto(_too_many_pixels(MOST_JPEG_PIXELS)) from error
    except UnidentifiedImageError as error:
        began_well = any(content.startswith(mark, place) for place, mark in _SIGNATURES)
        raise BadPhoto(DAMAGED if began_well else NOT_A_PICTURE) from error
    except _DECODING_ERRORS as error:
        raise BadPhoto(DAMAGED) from error


def _other_format(name: str | None) -> Phrase:
    return phrase(
        "That picture is in {format} format. Choose a JPEG, PNG, WebP or HEIC photo.", format=name
    )


def _too_many_pixels(most: int) -> Phrase:
    return phrase(
        "That photo has over {most} megapixels. Take it again at a smaller size.",
        most=most // 1_000_000,
    )


def _lean_webp(content: bytes) -> Image.Image:
    """Pillow holds four copies of a WebP while decoding it, which can be 1 GB. This holds two."""
    import cv2  # not in the server, which only checks headers
    import numpy as np

    pixels = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise BadPhoto(DAMAGED)
    height, width, channels = pixels.shape
    return Image.frombytes(
        "RGBA"[:channels], (width, height), pixels.data, "raw", "BGRA"[:channels]
    )


def _reduction(picture: Image.Image) -> int:
    by_area = math.sqrt(picture.width * picture.height / _MOST_KEPT_PIXELS)
    return math.ceil(max(by_area, max(picture.size) / _LONGEST_KEPT_SIDE))


def _reduced(picture: Image.Image) -> Image.Image:
    """Works a band at a time, because a second copy of a large photo would take 200 MB."""
    factor, (width, height) = _reduction(picture), picture.size
    if factor == 1:
        return _in_rgb(picture)
    reduced = Image.new("RGB", (math.ceil(width / factor), math.ceil(height / factor)))
    rows = factor * math.ceil(_BAND_PIXELS / width / factor)
    for top in range(0, height, rows):
        band = picture.crop((0, top, width, min(top + rows, height)))
        reduced.paste(_in_rgb(band).reduce(factor), (0, top // factor))
    return reduced


def _in_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        return picture.convert("I").point(lambda level: level / 256).convert("RGB")
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    return picture.convert("RGB")
