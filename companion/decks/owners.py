"""Whose a deck is. Its cards are in its owner's box too, and a wrong owner can be put right."""

import time
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from companion.db import preferences
from companion.decks import boxes, default_names, store
from companion.decks.contents import Contents
from companion.decks.store import Deck
from companion.people import seats
from companion.people import store as people_store
from companion.people.store import NEW, Person

_PREFERENCE = "decks given"
_MOST_REMEMBERED = 10

_Seats = tuple[int | None, ...]


class _Gift(Struct, frozen=True):
    """What giving a deck changed."""

    deck_id: int
    person_id: int
    when: float
    former_deck_id: int | None
    names: tuple[str, str]  # of the deck, before and after
    seats: tuple[_Seats, _Seats]
    boxed: boxes.Copies


class _Gifts(Struct, frozen=True):
    latest_last: tuple[_Gift, ...] = ()


def of(db: Connection, deck_id: int) -> list[Person]:
    """List the people whose usual deck this is."""
    return [each for each in people_store.every(db) if each.deck_id == deck_id]


def give(db: Connection, deck_id: int, person_key: str) -> None:
    """Make a deck somebody's usual one, seat them, and top up their box. Raises UnknownPerson.

    If it was given to somebody else, who has not played since, that was a slip and is undone.
    """
    person = seats.person_called(db, person_key)
    slip = _gift_of(db, deck_id)
    if slip and slip.person_id == person.id and person in seats.with_robot(db):
        return
    if slip and slip.person_id != person.id:
        _undo(db, slip)
        slip = None
    seated, deck = _seated(db), store.get(db, deck_id)
    if person.id == NEW and person not in seats.current(db):  # the undoing has moved it
        person = people_store.save(db, person)
    person = seats.stored(db, person)
    seats.give_deck(db, person, deck_id)
    name = deck.name
    if deck.default_name == store.UNNAMED:
        name = store.unused_name(db, default_names.worded("usual", person.name))
        default_name = default_names.after(db, "usual", person.id)
        store.update(db, replace(deck, name=name, default_name=default_name))
    boxed = _top_up(db, person, Contents(), deck.contents)
    gift = _Gift(
        deck_id,
        person.id,
        time.time(),
        former_deck_id=person.deck_id,
        names=(deck.name, name),
        seats=(seated, _seated(db)),
        boxed=boxed,
    )
    _remember(db, slip or gift)


def box_usual_deck(db: Connection, person: Person) -> None:
    """Top up a person's box with the cards of their usual deck."""
    if deck := store.find(db, person.deck_id or 0):
        _top_up(db, person, Contents(), deck.contents)


def box_new_cards(db: Connection, before: Deck, after: Deck) -> None:
    """Top up the boxes of a deck's owners with the cards that have joined it."""
    for person in of(db, after.id):
        boxed = _top_up(db, person, before.contents, after.contents)
        gift = _gift_of(db, after.id) if boxed else None
        if gift and gift.person_id == person.id:
            boxed = {key: gift.boxed.get(key, 0) + count for key, count in boxed.items()}
            _remember(db, replace(gift, boxed=gift.boxed | boxed))


def note_correction(db: Connection, deck_id: int, old_key: str, new_key: str) -> None:
    """Have an undoing find a card that has been corrected since the deck was given."""
    gift = _gift_of(db, deck_id)
    if gift and old_key in gift.boxed and old_key != new_key:
        boxed = dict(gift.boxed)
        boxed[new_key] = boxed.get(new_key, 0) + boxed.pop(old_key)
        _remember(db, replace(gift, boxed=boxed))


def borrowed_by(db: Connection, person: Person, contents: Contents) -> set[str]:
    """Return the keys of a deck's cards that came out of somebody else's box."""
    lenders = people_store.by_permanent_id(db) if contents.borrowed else {}
    return {key for key, box in contents.borrowed if lenders.get(box) != person.id}


def _top_up(db: Connection, person: Person, before: Contents, after: Contents) -> boxes.Copies:
    """Only with cards that there are more of, so one that has left the box does not come back."""
    risen = boxes.copies_in(after.cards) - boxes.copies_in(before.cards)
    own = risen.keys() - borrowed_by(db, person, after)
    entries = [entry for entry in after.cards if boxes.key_of(entry.printing) in own]
    return boxes.top_up(db, boxes.box_of(db, person.id), entries)


def _gift_of(db: Connection, deck_id: int) -> _Gift | None:
    """The deck's last giving, while it may have been a slip."""
    owners = {each.id for each in of(db, deck_id)}
    for gift in preferences.recall(db, _PREFERENCE, _Gifts()).latest_last:
        if gift.deck_id == deck_id and gift.person_id in owners:
            return None if people_store.has_played_since(db, gift.person_id, gift.when) else gift
    return None


def _remember(db: Connection, gift: _Gift) -> None:
    earlier = preferences.recall(db, _PREFERENCE, _Gifts()).latest_last
    gifts = (*(each for each in earlier if each.deck_id != gift.deck_id), gift)
    preferences.remember(db, _PREFERENCE, _Gifts(gifts[-_MOST_REMEMBERED:]))


def _undo(db: Connection, gift: _Gift) -> None:
    """Take back each part that is still as the giving left it."""
    person, deck = people_store.get(db, gift.person_id), store.get(db, gift.deck_id)
    people_store.save(db, replace(person, deck_id=gift.former_deck_id))
    boxes.take_back(db, boxes.box_of(db, person.id), gift.boxed)
    former_name, given_name = gift.names
    if deck.default_name and given_name != former_name:
        name = store.unused_name(db, former_name)
        store.update(db, replace(deck, name=name, default_name=store.UNNAMED))
    former_seats, given_seats = gift.seats
    if _seated(db) == given_seats:
        people_store.unseat_all(db)
        for seat, person_id in enumerate(former_seats):
            if person_id and people_store.find(db, person_id):
                people_store.seat(db, seat, person_id)


def _seated(db: Connection) -> _Seats:
    return tuple(each.id if each else None for each in people_store.seated(db))
