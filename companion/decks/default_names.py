"""The names that the app gives to decks, which are worded afresh in each new language.

A note says which name a deck was given. It stops counting once somebody types another.
"""

from sqlite3 import Connection
from typing import Literal, NamedTuple

from msgspec import Struct

from companion.db import preferences
from companion.decks import store
from companion.decks.store import Deck
from companion.language import Phrase, phrase
from companion.people import store as people_store
from companion.people.store import Person

Kind = Literal["usual", "dealt", "played"]

_PREFERENCE = "decks named after people"
_WORDINGS: dict[Kind, Phrase] = {
    "usual": phrase("{name}’s deck"),
    "dealt": phrase("{name}’s fair deck"),
    "played": phrase("{name}’s cards"),
}


class _Note(NamedTuple):
    name: str
    kind: Kind
    person_id: int


class _Notes(Struct, frozen=True):
    by_deck: dict[int, _Note] = {}


def worded(kind: Kind, name: str) -> str:
    """Return what a deck is called after the person with this name."""
    return _WORDINGS[kind].format(name=name)


def note(db: Connection, deck: Deck, kind: Kind, person_id: int) -> None:
    """Note that the app named a deck after this person."""
    notes = _notes(db) | {deck.id: _Note(deck.name, kind, person_id)}
    preferences.remember(db, _PREFERENCE, _Notes(notes))


def is_named_after(db: Connection, deck: Deck, person: Person) -> bool:
    """Say whether a deck still has the name that the app made of this person's."""
    found = _note_of(db, deck)
    return found is not None and found.person_id == person.id


def follow_language(db: Connection) -> None:
    """Put every name that the app gave into the language that is being spoken."""
    for deck in sorted(store.every(db), key=lambda each: each.id):
        found = _note_of(db, deck)
        if store.is_unnamed(db, deck):
            store.note_unnamed(db, store.reword(db, deck, str(store.NEW_NAME)))
        elif found and (person := people_store.find(db, found.person_id)):
            note(db, store.reword(db, deck, worded(found.kind, person.name)), found.kind, person.id)


def _note_of(db: Connection, deck: Deck) -> _Note | None:
    found = _notes(db).get(deck.id)
    return found if found and found.name == deck.name else None


def _notes(db: Connection) -> dict[int, _Note]:
    return preferences.recall(db, _PREFERENCE, _Notes()).by_deck
