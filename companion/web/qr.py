"""Drawing a link as a QR code, on either host."""

from itertools import groupby
from typing import TYPE_CHECKING, Any

from flask import Response

if TYPE_CHECKING:
    from qrcode import QRCode

_MARGIN = 4  # in squares, as the standard asks
_ANY_MASK = 2  # trying all eight takes a phone most of a second, and any of them scans


def squares_across(link: str) -> int:
    """Count the squares along one side of a link's code, margins included, without drawing it."""
    return 17 + 4 * _code(link).best_fit() + 2 * _MARGIN


def image(link: str) -> Response:
    """Answer with a link's code. The library's own SVG needs an XML parser, which a phone lacks."""
    rows = _code(link).get_matrix()
    path = "".join(_dark_runs(row, y) for y, row in enumerate(rows))
    size = len(rows)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">'
        f'<rect width="{size}" height="{size}" fill="#fff"/><path d="{path}"/></svg>'
    )
    return Response(svg, mimetype="image/svg+xml")


def _code(link: str) -> "QRCode[Any]":
    import qrcode  # not at a phone's start

    # A screen is never scratched, and less correction makes larger squares.
    code = qrcode.QRCode(
        error_correction=qrcode.ERROR_CORRECT_L, border=_MARGIN, mask_pattern=_ANY_MASK
    )
    code.add_data(link)
    return code


def _dark_runs(row: list[bool], y: int) -> str:
    path, x = "", 0
    for is_dark, run in groupby(row):
        length = len(list(run))
        if is_dark:
            path += f"M{x} {y}h{length}v1H{x}z"
        x += length
    return path
