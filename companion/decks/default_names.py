"""The names that the app gives to decks, which are worded afresh in each new language.

A deck's `default_name` is UNNAMED, or a kind and a person's permanent id, as in "dealt:a1b2". It is
empty once somebody has typed a name.
"""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Literal

from msgspec.structs import replace

from companion.db import things
from companion.db.things import PortableDeck, PortablePerson
from companion.decks import store
from companion.language import Phrase, phrase
from companion.limits import DECK_NAME_LETTERS
from companion.people import store as people_store
from companion.rules.text import numbered_like

Kind = Literal["usual", "dealt", "played"]

_WORDINGS: dict[str, Phrase] = {
    "usual": phrase("{name}’s deck"),
    "dealt": phrase("{name}’s fair deck"),
    "played": phrase("{name}’s cards"),
}


def worded(kind: Kind, name: str) -> str:
    """Return what a deck is called after the person with this name."""
    return _WORDINGS[kind].format(name=name)


def after(db: Connection, kind: Kind, person_id: int) -> str:
    """Return the `default_name` of a deck that is called after this person."""
    return f"{kind}:{people_store.permanent_id(db, person_id)}"


def follow_language(db: Connection) -> None:
    """Put every name that the app gave into the language that is being spoken."""
    people = list(things.select(db, PortablePerson))
    for deck in sorted(store.every(db), key=lambda each: each.id):
        if name := _today(deck.default_name, people):
            store.reword(db, deck.id, name)


def translated(deck: PortableDeck, people: Iterable[PortablePerson]) -> PortableDeck:
    """Return a deck that was kept elsewhere as the spoken language calls it. A number stays."""
    name = _today(deck.default_name, people)
    return replace(deck, name=numbered_like(deck.name, name, DECK_NAME_LETTERS)) if name else deck


def _today(default_name: str, people: Iterable[PortablePerson]) -> str | None:
    """None for a typed name, and where its person has been removed."""
    if default_name == store.UNNAMED:
        return str(store.NEW_NAME)
    kind, _, person_id = default_name.partition(":")
    person = next((each for each in people if person_id in each.ids and not each.is_removed), None)
    return _WORDINGS[kind].format(name=person.name) if person and kind in _WORDINGS else None
