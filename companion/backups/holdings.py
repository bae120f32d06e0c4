"""All that a database or a backup holds, as values that can be compared and changed in memory.

No two people share a name, and no two decks. Whichever must give way gets a number.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from companion import limits
from companion.db import ids
from companion.db.snapshots import (
    Binned,
    Cup,
    Deck,
    Deletion,
    Game,
    Person,
    T,
    Thing,
    binned,
    select,
)
from companion.decks.contents import Contents
from companion.rules.core import MAX_PLAYER_NAME
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.text import name_key, numbered

Named = TypeVar("Named", Person, Deck)


@dataclass
class Holdings:
    """Each by its id."""

    people: dict[str, Person] = field(default_factory=dict)
    decks: dict[str, Deck] = field(default_factory=dict)
    cups: dict[str, Cup] = field(default_factory=dict)
    games: dict[str, Game] = field(default_factory=dict)
    binned: dict[str, Binned] = field(default_factory=dict)
    deletions: dict[str, Deletion] = field(default_factory=dict)

    @property
    def shelves(self) -> dict[type[Thing], dict[str, Any]]:
        return {
            Deck: self.decks,
            Person: self.people,
            Cup: self.cups,
            Game: self.games,
            Binned: self.binned,
            Deletion: self.deletions,
        }

    def copy(self) -> "Holdings":
        return Holdings(**{name: dict(shelf) for name, shelf in vars(self).items()})

    def put(self, thing: Thing) -> None:
        self.shelves[type(thing)][thing.id] = thing

    def twin_of(self, thing: T) -> T | None:
        return known_as(self.shelves[type(thing)], thing.id)


def contents_of(deck: Deck) -> Contents:
    """Return a deck's cards."""
    return msgspec.json.decode(deck.cards, type=Contents)


def is_sound(thing: Thing | None) -> bool:
    """Say whether the companion could have written it. Only a deck's cards are still in doubt."""
    deck = thing.thing if isinstance(thing, Binned) else thing
    if not isinstance(deck, Deck):
        return True
    try:
        contents = contents_of(deck)
    except (msgspec.DecodeError, RecursionError):
        return False
    return contents.size <= MAX_DECK_SIZE and all(each.count >= 1 for each in contents.cards)


def known_as(shelf: dict[str, T], wanted: str | None) -> T | None:
    """Whatever has this id, or has taken it over."""
    if wanted is None or wanted in shelf:
        return shelf.get(wanted or "")
    return next((each for each in shelf.values() if wanted in each.other_ids), None)


def read(db: sqlite3.Connection, games_where: str = "1", values: Sequence[object] = ()) -> Holdings:
    """Rows that the companion would never write are left out."""
    people = _by_id(select(db, Person))
    games = select(db, Game, games_where, values)
    return Holdings(
        people=people,
        decks=_by_id(filter(is_sound, select(db, Deck))),
        cups=_by_id(select(db, Cup)),
        games=_by_id(game for game in games if len(people.keys() & set(game.seats)) == 2),
        binned=_by_id(filter(is_sound, binned(db))),
        deletions=_by_id(select(db, Deletion)),
    )


def give_distinct_names(holdings: Holdings, before: Holdings) -> None:
    """A person keeps the name that they had `before`.

    Of two decks the one that was named first keeps it, so that every device decides alike.
    """
    held = {
        (each.id, name_key(each.name)) for each in before.people.values() if not each.is_removed
    }
    people = sorted(
        (each for each in holdings.people.values() if not each.is_removed),
        key=lambda each: ((each.id, name_key(each.name)) not in held, _seniority(each)),
    )
    for person in _renamed(people, name_key, MAX_PLAYER_NAME):
        holdings.put(person)
    by_age = sorted(holdings.decks.values(), key=_seniority)
    for deck in _renamed(by_age, str.casefold, limits.DECK_NAME_LETTERS):
        holdings.put(deck)


def _by_id(things: Iterator[T]) -> dict[str, T]:
    return {thing.id: thing for thing in things}


def _seniority(thing: Person | Deck) -> tuple[float, str]:
    return thing.changed.get("name", 0), min(thing.ids)


def _renamed(things: list[Named], key: Callable[[str], str], longest: int) -> Iterable[Named]:
    holders = {key(each.name): each.id for each in reversed(things)}
    for thing in things:
        if holders[key(thing.name)] != thing.id:
            name = next(each for each in numbered(thing.name, longest) if key(each) not in holders)
            holders[key(name)] = thing.id
            # Not now, which would overrule a name that somebody has chosen for it elsewhere.
            when = ids.just_after(thing.changed.get("name", 0))
            yield replace(thing, name=name, changed=thing.changed | {"name": when})
