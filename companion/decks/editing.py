"""Making and changing saved decks."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection

from msgspec.structs import replace

from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.decks import pictures, store
from companion.decks.contents import Contents, fingerprint
from companion.decks.store import NEW_NAME, Deck


class DeckChanged(Exception):
    """The page that was tapped showed the deck as it no longer is."""


@dataclass
class Draft:
    """A deck's contents while they are being changed."""

    contents: Contents

    def check(self, seen: str | None) -> None:
        """Raise DeckChanged unless `seen` is the fingerprint of these contents."""
        if seen != fingerprint(self.contents):
            raise DeckChanged


def add(database: Database, name: str, contents: Contents) -> Deck:
    """Save a new deck. A name that is taken gets a number."""
    contents = replace(contents, taken_out=())
    with database.writing() as db:
        name = store.unused_name(db, name)
        deck = Deck(store.add(db, name, contents), name, contents)
    pictures.fetch_once_saved(database, contents)
    return deck


@contextmanager
def draft_of(database: Database, deck_id: int) -> Iterator[Draft]:
    """Lend a deck's contents, and save them after. It is one transaction, so no card is lost."""
    with database.writing() as db:
        deck = store.get(db, deck_id)
        draft = Draft(deck.contents)
        yield draft
        _save(db, deck, replace(deck, contents=draft.contents))
    pictures.fetch_once_saved(database, draft.contents)


def add_copy(database: Database, deck_id: int, card: Printing) -> None:
    """Add one copy of a card. Raises DeckFull."""
    with draft_of(database, deck_id) as draft:
        draft.contents = draft.contents.adding(card)


def change_copies(database: Database, deck_id: int, key: str, difference: int) -> None:
    """Add copies of a card that the deck lists, or take some out with a negative number."""
    with draft_of(database, deck_id) as draft:
        if card := draft.contents.card(key):
            draft.contents = draft.contents.adding(card, difference)


def put_back(database: Database, deck_id: int, key: str) -> None:
    """Bring back a card whose last copy was taken out."""
    with draft_of(database, deck_id) as draft:
        card = draft.contents.card(key)
        if card and not draft.contents.copies(card):
            draft.contents = draft.contents.adding(card)


def rename(db: Connection, deck_id: int, name: str) -> bool:
    """Rename a deck. Return False, and change nothing, if another has the name."""
    deck = store.get(db, deck_id)
    is_free = name.casefold() == deck.name.casefold() or store.unused_name(db, name) == name
    if is_free:
        _save(db, deck, replace(deck, name=name))
    return is_free


def name_after(db: Connection, deck_id: int, owner: str) -> None:
    """Name a deck after its owner, unless somebody has given it a name."""
    if store.get(db, deck_id).name.rstrip(" 0123456789") == NEW_NAME:
        rename(db, deck_id, store.unused_name(db, f"{owner}’s deck"))


def _save(db: Connection, before: Deck, after: Deck) -> None:
    if after == before:
        return
    if after.id in store.reserved(db):
        store.add_reserved(db, after)
    else:
        store.update(db, after)
