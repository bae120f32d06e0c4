"""No two people share a name, and no two decks. Whichever must give way gets a number."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from companion.rules.core import MAX_PLAYER_NAME
from companion.rules.text import name_key, numbered
from companion.store import decks, ids
from companion.store.snapshots import Deck, Holdings, Person

Named = TypeVar("Named", Person, Deck)


def give(holdings: Holdings, before: Holdings) -> None:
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
    for deck in _renamed(by_age, str.casefold, decks.MAX_NAME):
        holdings.put(deck)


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
