"""What each roll means for each kind of card."""

from typing import Literal, NamedTuple

Kind = Literal["two", "one", "mighty", "none"]
RollsAs = Kind | Literal["just_roll"]
Hit = Literal["miss", "small", "big", "lands", "killshot"]

FACES = range(1, 21)


class Band(NamedTuple):
    low: int
    high: int
    hit: Hit


KILLSHOT = Band(20, 20, "killshot")

BANDS: dict[Kind, tuple[Band, ...]] = {
    "two": (Band(1, 5, "miss"), Band(6, 15, "small"), Band(16, 19, "big"), KILLSHOT),
    "one": (Band(1, 9, "miss"), Band(10, 19, "lands"), KILLSHOT),
    "mighty": (Band(1, 14, "miss"), Band(15, 19, "lands"), KILLSHOT),
    "none": (Band(1, 19, "miss"), KILLSHOT),
}


def bands_of(kind: RollsAs) -> tuple[Band, ...]:
    """Under Just roll every card rolls as "two", but a small hit and a big one do the same."""
    if kind != "just_roll":
        return BANDS[kind]
    miss, small, big, killshot = BANDS["two"]
    return miss, Band(small.low, big.high, "lands"), killshot


def hit_for(kind: RollsAs | None, roll: int) -> Hit | None:
    """What a roll does. For an unknown kind, None unless every kind agrees."""
    if kind is None:
        hits = {hit_for(each, roll) for each in BANDS}
        return hits.pop() if len(hits) == 1 else None
    return next(band.hit for band in bands_of(kind) if roll <= band.high)
