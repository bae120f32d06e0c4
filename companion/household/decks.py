"""Saved decks, and each change to one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection
from typing import Protocol

from msgspec.structs import replace

from companion.cards.catalogue import Catalogue
from companion.cards.conversion import corrected
from companion.cards.deck import Contents, fingerprint
from companion.cards.printing import Printing
from companion.folded import Game
from companion.games import Games
from companion.rules.d20.cards import Card
from companion.rules.d20.naming import known_card
from companion.rules.d20.state import State
from companion.store import decks
from companion.store.decks import Deck

NEW_NAME = "My deck"


class PictureKeeper(Protocol):
    def fetch(self, card_id: str) -> object:
        """Begin to get a card's picture, for play offline."""

    def spare(self, in_use: Callable[[], Iterable[str]]) -> None:
        """Ask `in_use` which cards' pictures must stay, whenever some have to go."""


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
    named = [fighter for fighter in state.sides[player].fighters if fighter.card]
    if Counter(fighter.card for fighter in named) <= Counter(state.settings.players[player].deck):
        return []
    return [known_card(fighter) for fighter in named]


class Decks:
    def __init__(self, games: Games, catalogue: Catalogue, pictures: PictureKeeper | None) -> None:
        self._games, self._database = games, games.database
        self._catalogue, self._pictures = catalogue, pictures
        if pictures:
            pictures.spare(self._card_ids)

    def every(self) -> list[Deck]:
        with self._database.reading() as db:
            return decks.every(db)

    def playable(self) -> list[Deck]:
        return [deck for deck in self.every() if deck.contents.cards]

    def get(self, deck_id: int) -> Deck:
        with self._database.reading() as db:
            if deck := decks.find(db, deck_id):
                return deck
            if deck_id in decks.reserved(db):
                return Deck(deck_id, decks.unused_name(db, NEW_NAME), Contents())
        raise UnknownDeck

    def begin(self) -> int:
        """The id of a new deck. It is saved with its first change, so leaving strands nothing."""
        with self._database.writing() as db:
            return decks.reserve(db)

    def is_saved(self, deck_id: int) -> bool:
        with self._database.reading() as db:
            return deck_id not in decks.reserved(db)

    def unused_name(self, name: str) -> str:
        with self._database.reading() as db:
            return decks.unused_name(db, name)

    def add(self, name: str, contents: Contents, *, once: bool = False) -> Deck:
        """A name that is taken gets a number. With `once`, the same deck again gives the first."""
        contents = replace(contents, taken_out=())
        with self._database.writing() as db:
            if once and (first := decks.find_copy(db, name, contents)):
                return first
            name = decks.unused_name(db, name)
            deck = Deck(decks.add(db, name, contents), name, contents)
        self._fetch_pictures(contents)
        return deck

    def save_from(self, game: Game, player: int) -> Deck | None:
        """The cards that a player named in a D20 game, as a deck. None if there is no new one."""
        if not (cards := cards_to_save(game.state, player)):
            return None
        deck = self.add_cards(f"{game.players[player].name}’s cards", cards)
        with self._database.writing() as db:
            decks.note_saved_from(db, game.id, player, deck.id)
        self._games.refresh_one(game.id)
        return deck

    def seats_saved_from(self, game: Game) -> set[int]:
        with self._database.reading() as db:
            return decks.seats_saved_from(db, game.id)

    def add_cards(self, name: str, cards: Iterable[Card]) -> Deck:
        """A deck of cards from a D20 game, with all that the catalogue knows of them."""
        contents = Contents()
        for card in cards:
            original = self._catalogue.get(card.id) if card.id else None
            printing = corrected(original, card) if original else Printing.from_card(card)
            contents = contents.adding(printing)
        return self.add(name, contents, once=True)

    def add_copy(self, deck_id: int, card: Printing) -> None:
        with self.editing(deck_id) as draft:
            draft.contents = draft.contents.adding(card)

    def change_copies(self, deck_id: int, key: str, difference: int) -> None:
        """Add copies of a card that the deck lists, or take some out with a negative number."""
        with self.editing(deck_id) as draft:
            if card := draft.contents.card(key):
                draft.contents = draft.contents.adding(card, difference)

    def put_back(self, deck_id: int, key: str) -> None:
        with self.editing(deck_id) as draft:
            if (card := draft.contents.card(key)) and not draft.contents.copies(card):
                draft.contents = draft.contents.adding(card)

    def correct(self, deck_id: int, wrong: Printing, right: Printing) -> None:
        with self.editing(deck_id) as draft:
            draft.contents = draft.contents.correcting(wrong, right)

    @contextmanager
    def editing(self, deck_id: int) -> Iterator[Draft]:
        """The deck is read and written in one transaction, so two phones lose no card."""
        with self._database.writing() as db:
            deck = self.get(deck_id)
            yield (draft := Draft(deck.contents))
            _save(db, deck, replace(deck, contents=draft.contents))
        self._fetch_pictures(draft.contents)

    def rename(self, deck_id: int, name: str) -> bool:
        """False if another deck has the name."""
        with self._database.writing() as db:
            deck = self.get(deck_id)
            is_free = name.casefold() == deck.name.casefold() or decks.unused_name(db, name) == name
            if is_free:
                _save(db, deck, replace(deck, name=name))
        return is_free

    def name_after(self, deck_id: int, owner: str) -> None:
        """Unless somebody has given it a name."""
        if self.get(deck_id).name.rstrip(" 0123456789") == NEW_NAME:
            self.rename(deck_id, self.unused_name(f"{owner}’s deck"))

    def delete(self, deck_id: int) -> None:
        with self._database.writing() as db:
            is_offered_again = decks.is_saved_from_a_game(db, deck_id)
            decks.delete(db, deck_id)
        if is_offered_again:
            self._games.refresh()

    def _card_ids(self) -> list[str]:
        with self._database.reading() as db:
            return decks.card_ids(db)

    def _fetch_pictures(self, contents: Contents) -> None:
        for entry in contents.cards:
            if self._pictures and entry.printing.id:
                self._database.once_saved(partial(self._pictures.fetch, entry.printing.id))


def _save(db: Connection, before: Deck, after: Deck) -> None:
    if after == before:
        return
    if after.id in decks.reserved(db):
        decks.add_reserved(db, after)
    else:
        decks.update(db, after)
