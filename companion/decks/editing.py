"""Making and changing saved decks."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection

from msgspec.structs import replace

from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.decks import boxes, default_names, owners, pictures, store
from companion.decks.contents import Contents, fingerprint
from companion.decks.store import Deck
from companion.language import Words
from companion.people import store as people_store
from companion.people.store import Person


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


def add(database: Database, name: Words, contents: Contents, default_name: str = "") -> Deck:
    """Save a new deck, under NEW_NAME if nobody chose one. A name that is taken gets a number."""
    contents = replace(contents, taken_out=(), is_dealt=False)
    default_name = store.UNNAMED if name is store.NEW_NAME else default_name
    with database.writing() as db:
        free = store.unused_name(db, str(name))
        deck = Deck(store.add(db, free, contents, default_name), free, contents, default_name)
    pictures.fetch_once_saved(database, contents)
    return deck


@contextmanager
def draft_of(database: Database, deck_id: int) -> Iterator[Draft]:
    """Lend a deck's contents, and save them after. New cards top up its owner's box.

    It is one transaction, so no card is lost.
    """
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


def correct(database: Database, deck_id: int, wrong: Printing, right: Printing) -> None:
    """Replace every copy of a card, and those same cards in its owner's box. Raises DeckFull."""
    old_key, new_key = boxes.key_of(wrong), boxes.key_of(right)
    with draft_of(database, deck_id) as draft, database.writing() as db:
        held = draft.contents
        draft.contents = held.correcting(wrong, right)
        if lender := dict(held.borrowed).get(old_key):
            draft.contents = draft.contents.borrowing(lender, [new_key])
        for person in owners.of(db, deck_id):
            if old_key not in owners.borrowed_by(db, person, held):
                boxes.correct(db, boxes.box_of(db, person.id), wrong, right, held.copies(wrong))
        owners.note_correction(db, deck_id, old_key, new_key)


def rename(db: Connection, deck_id: int, name: str) -> bool:
    """Rename a deck. Return False, and change nothing, if another has the name."""
    deck = store.get(db, deck_id)
    is_free = name.casefold() == deck.name.casefold() or store.unused_name(db, name) == name
    if is_free and name != deck.name:
        _save(db, deck, replace(deck, name=name, default_name=""))
    return is_free


def keep_dealt(database: Database, person: Person, contents: Contents) -> None:
    """Make a dealt deck a person's usual one, in place of an unchanged earlier deal."""
    with database.writing() as db:
        others = {each.deck_id for each in people_store.every(db) if each.id != person.id}
        spare = [it for it in store.every(db) if it.contents.is_dealt and it.id not in others]
        earlier = min(spare, key=lambda deck: deck.id != person.deck_id, default=None)
        name = default_names.worded("dealt", person.name)
        name = store.unused_name(db, name, earlier.id if earlier else None)
        contents = replace(contents, is_dealt=True)
        default_name = default_names.after(db, "dealt", person.id)
        if earlier:
            store.update(db, Deck(earlier.id, name, contents, default_name))
        deck_id = earlier.id if earlier else store.add(db, name, contents, default_name)
        people_store.save(db, replace(person, deck_id=deck_id))
    pictures.fetch_once_saved(database, contents)


def _save(db: Connection, before: Deck, after: Deck) -> None:
    if after == before:
        return
    after = replace(after, contents=replace(after.contents, is_dealt=False))
    if after.id in store.reserved(db):
        store.add_reserved(db, after)
    else:
        store.update(db, after)
        owners.box_new_cards(db, before, after)
