"""QR codes, for pages and for the terminal."""

import qrcode

_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def svg(text: str) -> bytes:
    from qrcode.image.svg import SvgPathFillImage  # loads an XML parser

    # A screen is never scratched, and less correction makes larger squares on the winner screen.
    code = qrcode.make(
        text, image_factory=SvgPathFillImage, error_correction=qrcode.ERROR_CORRECT_L
    )
    return bytes(code.to_string())


def terminal(text: str) -> str:
    """Two rows of the code to a line, in fixed colours so that it scans in any theme."""
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=3)
    code.add_data(text)
    rows = code.get_matrix()
    rows.append([False] * len(rows))
    return "\n".join(
        _BLACK_ON_WHITE + "".join(_HALVES[pair] for pair in zip(top, bottom, strict=True)) + _PLAIN
        for top, bottom in zip(rows[::2], rows[1::2], strict=True)
    )
