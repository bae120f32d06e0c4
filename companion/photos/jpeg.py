"""Checking a JPEG that a browser made, and taking out all that is not the picture."""

import struct

from companion.catalogue.errors import BadPhoto
from companion.language import phrase

_START, _SCAN, _BASELINE = b"\xff\xd8", 0xDA, 0xC0
_NOTES = {*range(0xE1, 0xF0), 0xFE}  # EXIF, colour profiles, comments and the like
DAMAGED = phrase("That photo is damaged or was cut short. Take it again.")


def bare(jpeg: bytes) -> tuple[bytes, tuple[int, int]]:
    """Return a JPEG without its metadata, and its width and height. Raises BadPhoto."""
    kept, at, size = [_START], len(_START), None
    try:
        while jpeg.startswith(_START) and jpeg[at] == 0xFF:
            kind, length = struct.unpack_from(">xBH", jpeg, at)
            if kind == _SCAN and size:
                return b"".join([*kept, jpeg[at:]]), size
            if kind == _BASELINE:
                height, width = struct.unpack_from(">5xHH", jpeg, at)
                size = width, height
            if kind not in _NOTES:
                kept.append(jpeg[at : at + 2 + length])
            at += 2 + length
    except (IndexError, struct.error):
        pass
    raise BadPhoto(DAMAGED)
