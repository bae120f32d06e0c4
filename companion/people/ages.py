"""The household in order of age, as far as it follows from what a parent has said."""

from collections.abc import Mapping
from itertools import pairwise
from sqlite3 import Connection

from companion.people import store
from companion.people.store import Person, Said


class DoesNotFit(Exception):
    """An age goes against what was said before."""

    def __init__(self, chain: list[Person]) -> None:
        super().__init__()
        self.chain = chain  # each is younger than the next


def younger_seat(db: Connection, near: int, far: int) -> int | None:
    """Return the seat of the younger of two people, or None if nobody has said."""
    said = _read(db)
    if far in _older_than(said, near):
        return 0
    return 1 if near in _older_than(said, far) else None


def beside_others(db: Connection, person_id: int) -> dict[int, bool]:
    """Return whether this person is the younger, by the id of each other of whom that is known."""
    said = _read(db)
    younger = _older_than({pair[::-1] for pair in said}, person_id)
    return dict.fromkeys(_older_than(said, person_id), True) | dict.fromkeys(younger, False)


def say(db: Connection, person_id: int, is_younger: Mapping[int, bool]) -> None:
    """Place a person beside some others. Raises DoesNotFit, since either word may be wrong."""
    new = [(person_id, each) if is_younger[each] else (each, person_id) for each in is_younger]
    said = _read(db) - {pair[::-1] for pair in new}
    here = {each.id: each for each in store.every(db)}
    for younger, older in new:
        while chain := _chain(said, older, younger):
            # What was said of someone who is removed cannot be corrected, so it gives way.
            gone = {link for link in pairwise(chain) if not here.keys() >= set(link)}
            if not gone:
                raise DoesNotFit([here[each] for each in chain])
            said -= gone
        said.add((younger, older))
    if new:
        store.set_ages_said(db, said)


def hand_over(db: Connection, double_id: int, person_id: int) -> None:
    """Pass what was said of a double's age to the person, where it fits. Call it before a merge."""
    before = _read(db)
    said = {pair for pair in before if double_id not in pair}
    for pair in sorted(before - said):
        younger, older = (person_id if each == double_id else each for each in pair)
        if younger != older and not _chain(said, older, younger):
            said.add((younger, older))
    store.set_ages_said(db, said)


def _read(db: Connection) -> Said:
    """Two devices may have been told opposite things. Neither of those counts."""
    said = store.ages_said(db)
    elders = {each: _older_than(said, each) for each in {older for _, older in said}}
    return {(younger, older) for younger, older in said if younger not in elders[older]}


def _older_than(said: Said, person_id: int) -> dict[int, int]:
    """Everyone who is older, each with the person through whom that follows."""
    through: dict[int, int] = {}
    reached = {person_id}
    while reached:
        step = {old: young for young, old in said if young in reached and old not in through}
        through |= step
        reached = set(step)
    return through


def _chain(said: Said, younger: int, older: int) -> list[int]:
    """The people by whom the one is younger than the other. Empty if that does not follow."""
    through = _older_than(said, younger)
    chain = [older] if older in through else []
    while chain and chain[0] != younger:
        chain.insert(0, through[chain[0]])
    return chain
