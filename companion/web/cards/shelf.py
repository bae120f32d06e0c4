"""Reading and changing saved decks. Every change also pins their pictures, for play offline."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from msgspec.structs import replace

from companion.cards.deck import Contents
from companion.store import decks
from companion.store.decks import Deck
from companion.web.services import services

STALE = "The deck had already changed. This is how it stands now."


class UnknownDeck(Exception):
    pass


def url(deck: Deck) -> str:
    return f"/decks/{deck.id}"


def every() -> list[Deck]:
    with services().database.reading() as db:
        return decks.every(db)


def by_form_value() -> dict[str, Deck]:
    return {str(deck.id): deck for deck in every()}


def get(deck_id: int) -> Deck:
    with services().database.reading() as db:
        if deck := decks.find(db, deck_id):
            return deck
    raise UnknownDeck


def unused_name(name: str) -> str:
    with services().database.reading() as db:
        return decks.unused_name(db, name)


def add(name: str, contents: Contents) -> Deck:
    with _writing() as db:
        return decks.add_once(db, name, contents)


def change(deck_id: int, edit: Callable[[Contents], Contents]) -> Deck:
    """The deck is read and written in one transaction, so two phones lose no card."""
    with _writing() as db:
        deck = get(deck_id)
        deck = replace(deck, contents=edit(deck.contents))
        decks.update(db, deck)
    return deck


def rename(deck_id: int, name: str) -> bool:
    """False if another deck has the name."""
    with services().database.writing() as db:
        deck = get(deck_id)
        is_free = name.casefold() == deck.name.casefold() or decks.unused_name(db, name) == name
        if is_free:
            decks.update(db, replace(deck, name=name))
    return is_free


def delete(deck_id: int) -> None:
    with _writing() as db:
        decks.delete(db, deck_id)


@contextmanager
def _writing() -> Iterator[Connection]:
    with services().database.writing() as db:
        yield db
    cards = (entry.printing for deck in every() for entry in deck.contents.cards)
    services().pictures.keep(card.id for card in cards if card.id)
