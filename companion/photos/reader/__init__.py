"""Reading cards from a photo. This file has the limits and results, and needs no `photos` extra.

`images`, `pixels`, `edges` and `ocr` work on pixels and run the models, and `engine` joins them to
the rest. The rest only reasons about text and shapes, and loads no image library.
"""

from importlib.util import find_spec

from msgspec import Struct

from companion.catalogue.database import Category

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

Point = tuple[float, float]  # across and down, as fractions of the photo's width and height


class DetectedCard(Struct, frozen=True, kw_only=True):
    """One card in a photo. A Pokémon with no candidates is fake, home-made, foreign or unclear."""

    # Clockwise from the card's own top left, whichever way up it lies. They may pass the edge.
    corners: tuple[Point, Point, Point, Point]
    category: Category = "Pokemon"
    candidates: tuple[str, ...] = ()  # the catalogue's ids, the likeliest first
    sure: bool = False
    name: str = ""  # the likeliest candidate's, or else as it was read
    hp: int | None = None  # as it was read, like the damage
    damage: tuple[int, ...] = ()

    @property
    def centre(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4


class Reading(Struct, frozen=True):
    """All that is left of a photo once it has been read. The pictures are JPEGs."""

    preview: bytes
    size: tuple[int, int]  # of the preview
    detected_cards: tuple[DetectedCard, ...]
    crops: tuple[bytes, ...]  # each card, cut out and upright
    middle: bytes  # in the shape of a card, for one that was not recognised as any


def is_installed() -> bool:
    """Say whether the `photos` extra is there."""
    return all(map(find_spec, _MODULES))
