"""Reading cards from a photo. This file and `results` load nothing of the `photos` extra."""

from importlib.util import find_spec

MAX_BYTES = 30_000_000
MAX_PIXELS = 64_000_000
TOO_LARGE = "That photo is over 30 MB. Take it again as an ordinary photo, not RAW."
NO_CARD = (
    "No card was found in that photo. Lay the cards flat and face up, out of glare, "
    "and come close enough to read their names."
)
INSTALL = '.venv/bin/pip install -e ".[photos]"'
NOT_INSTALLED = f"Reading photos is an extra of about 400 MB. In the app’s folder, run: {INSTALL}"
_MODULES = ("rapidocr", "onnxruntime", "pillow_heif")


def is_installed() -> bool:
    return all(map(find_spec, _MODULES))
