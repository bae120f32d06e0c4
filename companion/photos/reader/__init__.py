"""Reading cards from a photo, on either host. This file has the results, and needs no NumPy.

A host gives `engine` a picture that it can scale and turn, and a way to run the models.
"""

from collections.abc import Callable

from msgspec import Struct

from companion.catalogue.printing import Category, Printing
from companion.language import phrase

NO_CARD = phrase(
    "No card was found in that photo. Lay the cards flat and face up, out of glare, "
    "and come close enough to read their names."
)
CROP_SIZE = 216, 300
JPEG_QUALITY = 70
_WHOLE = 0.88  # of a card's width and height, since a close photo trims its border

Point = tuple[float, float]  # across and down, as fractions of the photo's width and height


class DetectedCard(Struct, frozen=True, kw_only=True):
    """One card in a photo. A Pokémon with no candidates is unclear, or not in the catalogue.

    Drafts store these as JSON, so a new field needs a default.
    """

    # Clockwise from the card's own top left, whichever way up it lies. They may pass the edge.
    corners: tuple[Point, Point, Point, Point]
    category: Category = "Pokemon"
    candidates: tuple[str, ...] = ()  # the catalogue's ids, the likeliest first
    reprints: tuple[str, ...] = ()  # of the likeliest, which the print did not tell from it
    sure: bool = False
    name: str = ""  # the likeliest candidate's, or else as it was read
    hp: int | None = None  # as it was read, like the damage
    damage: tuple[int, ...] = ()
    is_foreign: bool = False  # its wording is in a language that the catalogue lacks
    english_name: str = ""  # of a Trainer or Energy that is printed under another

    @property
    def centre(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4

    @property
    def is_cut_off(self) -> bool:
        """Whether much of it lies beyond the photo."""
        spans = ((min(each), max(each)) for each in zip(*self.corners, strict=True))
        return any(min(end, 1) - max(start, 0) < _WHOLE * (end - start) for start, end in spans)


class Crop(Struct, frozen=True):
    """A card that has been cut out, and turned upright."""

    jpeg: bytes
    look: bytes = b""  # its artwork's colours in a coarse grid, to tell it from another's


class Progress(Struct, frozen=True, tag=True):
    """How far a photo has been read."""

    share: float = 0
    crops: tuple[bytes, ...] | None = None  # of the cards so far, unless they are as before


class Reading(Struct, frozen=True, tag=True):
    """All that is left of a photo once it has been read. The pictures are JPEGs."""

    preview: bytes
    size: tuple[int, int]  # of the preview
    detected_cards: tuple[DetectedCard, ...]
    crops: tuple[Crop, ...]  # of each card
    middle: bytes  # in the shape of a card, for one that was not recognised as any
    printings: dict[str, Printing]  # of their candidates and reprints, by id


Report = Callable[[Progress], None]
