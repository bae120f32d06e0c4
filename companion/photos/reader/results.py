"""What a photo turns out to hold."""

from msgspec import Struct

from companion.catalogue.database import Category

Point = tuple[float, float]  # across and down, as fractions of the photo's width and height


class Sighting(Struct, frozen=True, kw_only=True):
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
    sightings: tuple[Sighting, ...]
    cuttings: tuple[bytes, ...]  # each sighting, cut out and upright
    middle: bytes  # in the shape of a card, for one that was not recognised as any
