"""Which creature each finished game hatches. Nothing is stored: the games decide.

Each game ranks all the creatures by its id, and hatches its favourite of those still missing. So
adding games, from a backup or a merged person, never takes a creature away, and deleting a game
takes exactly one. Once the album is full a new round begins, which gives each creature a star.
"""

import hashlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from companion.album import store
from companion.album.creatures import CREATURES, Creature
from companion.language import _

SIZE = len(CREATURES)


class Hatchling(NamedTuple):
    """A creature in someone's album."""

    creature: Creature
    stars: int  # how often it has hatched again


class Album(NamedTuple):
    """A person's creatures."""

    stars: dict[Creature, int]  # of those that have hatched, in the order in which they are shown
    newest: Hatchling | None

    @property
    def missing(self) -> list[Creature]:
        """Those still to hatch. They are mixed, so that neighbours are of different families."""
        return sorted(set(CREATURES) - self.stars.keys(), key=lambda each: (each.hat, each.family))

    @property
    def progress(self) -> str:
        return _("{done} of {all}", done=len(self.stars), all=SIZE)


def album_of(db: Connection, person_id: int, up_to: str | None = None) -> Album:
    """Return a person's album: as it is, or as it was when the game `up_to` had ended."""
    finished = store.count_finished(db, person_id, up_to)
    if not finished:
        return Album({}, None)
    full_rounds = (finished - 1) // SIZE
    earlier = full_rounds * SIZE
    this_round = _hatched_by(store.eggs(db, person_id, skip=earlier, most=finished - earlier))
    stars = dict.fromkeys(CREATURES, full_rounds - 1) if full_rounds else {}
    stars |= dict.fromkeys(this_round, full_rounds)
    return Album(stars, Hatchling(this_round[-1], full_rounds))


def _hatched_by(eggs: Iterable[str]) -> list[Creature]:
    missing, hatched = list(range(SIZE)), []
    for egg in eggs:
        liking = hashlib.sha512(egg.encode()).digest()  # a byte for each creature
        favourite = max(missing, key=liking.__getitem__)
        missing.remove(favourite)
        hatched.append(CREATURES[favourite])
    return hatched
