"""Saved decks, and each change to one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Protocol

from msgspec.structs import replace

from companion.cards.catalogue import Catalogue
from companion.cards.deck import Contents, fingerprint
from companion.cards.printing import Printing
from companion.rules.d20.cards import Card
from companion.rules.d20.state import State
from companion.store import decks
from companion.store.database import Database
from companion.store.decks import MAX_NAME as MAX_NAME
from companion.store.decks import Deck as Deck

NEW_NAME = "My deck"


class PictureKeeper(Protocol):
    def keep(self, card_ids: Iterable[str]) -> object:
        """Have these cards' pictures at hand, for play offline."""


class UnknownDeck(Exception):
    pass


class DeckChanged(Exception):
    """The page that was tapped showed the deck as it no longer is."""


@dataclass
class Draft:
    contents: Contents

    def check(self, stamp: str | None) -> None:
        if stamp != fingerprint(self.contents):
            raise DeckChanged


def cards_to_save(state: State, player: int) -> list[Card]:
    """The cards that a player named in a D20 game; none where their saved deck holds them all."""
    cards = [fighter.card for fighter in state.sides[player].fighters if fighter.card]
    return [] if set(cards) <= set(state.settings.players[player].deck) else cards


class Decks:
    def __init__(
        self, database: Database, catalogue: Catalogue, pictures: PictureKeeper | None
    ) -> None:
        self._database, self._catalogue, self._pictures = database, catalogue, pictures

    def every(self) -> list[Deck]:
        with self._database.reading() as db:
            return decks.every(db)

    def playable(self) -> list[Deck]:
        return [deck for deck in self.every() if deck.contents.cards]

    def get(self, deck_id: int) -> Deck:
        with self._database.reading() as db:
            if deck := decks.find(db, deck_id):
                return deck
        raise UnknownDeck

    def unused_name(self, name: str) -> str:
        with self._database.reading() as db:
            return decks.unused_name(db, name)

    def add(self, name: str, contents: Contents) -> Deck:
        with self._writing() as db:
            return decks.add_once(db, name, contents)

    def add_cards(self, name: str, cards: Iterable[Card]) -> Deck:
        """A deck of cards from a D20 game, with all that the catalogue knows of them."""
        contents = Contents()
        for card in cards:
            original = self._catalogue.get(card.id) if card.id else None
            printing = original.corrected(card) if original else Printing.from_card(card)
            contents = contents.adding(printing)
        return self.add(name, contents)

    def add_copy(self, deck_id: int, card: Printing, stamp: str | None) -> None:
        """A further copy needs the deck's current fingerprint, so that a second tap adds none."""
        with self.editing(deck_id) as draft:
            if draft.contents.copies(card):
                draft.check(stamp)
            draft.contents = draft.contents.adding(card)

    def set_copies(self, deck_id: int, key: str, wanted: int | None) -> None:
        with self.editing(deck_id) as draft:
            if (card := draft.contents.card(key)) and wanted is not None:
                draft.contents = draft.contents.adding(card, wanted - draft.contents.copies(card))

    def correct(self, deck_id: int, wrong: Printing, right: Printing) -> None:
        with self.editing(deck_id) as draft:
            draft.contents = draft.contents.correcting(wrong, right)

    @contextmanager
    def editing(self, deck_id: int) -> Iterator[Draft]:
        """The deck is read and written in one transaction, so two phones lose no card."""
        with self._writing() as db:
            deck = self.get(deck_id)
            yield (draft := Draft(deck.contents))
            decks.update(db, replace(deck, contents=draft.contents))

    def rename(self, deck_id: int, name: str) -> bool:
        """False if another deck has the name."""
        with self._database.writing() as db:
            deck = self.get(deck_id)
            is_free = name.casefold() == deck.name.casefold() or decks.unused_name(db, name) == name
            if is_free:
                decks.update(db, replace(deck, name=name))
        return is_free

    def delete(self, deck_id: int) -> None:
        with self._writing() as db:
            decks.delete(db, deck_id)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._database.writing() as db:
            yield db
        if self._pictures:
            cards = (entry.printing for deck in self.every() for entry in deck.contents.cards)
            self._pictures.keep(card.id for card in cards if card.id)
