"""Decks from lists and back, and settling the lines that were ambiguous or not understood."""

from companion.cards import decklist
from companion.cards.catalogue import Catalogue
from companion.cards.deck import Contents, OpenLine
from companion.cards.decklist import DeckList
from companion.cards.errors import BadDeckList
from companion.cards.printing import Printing
from companion.household.decks import Deck, Decks

_MOST_OTHER_LINES = 120  # a deck keeps these, and two decks' worth is surely a mistake
_MOST_LINES = 200  # more than the Pokémon, those other lines and a title could ever be


class DeckLists:
    """Each way to settle a line raises DeckChanged unless `stamp` is the deck's fingerprint."""

    def __init__(self, decks: Decks, catalogue: Catalogue) -> None:
        self._decks, self._catalogue = decks, catalogue

    def read(self, content: bytes | str) -> DeckList:
        return decklist.read(content, self._catalogue, _MOST_LINES)

    def add(self, name: str, listed: DeckList) -> Deck:
        if not (listed.cards or listed.ambiguous or listed.set_aside):
            raise BadDeckList("No card was found in that. Write each like this: 2 Pikachu 58/102")
        if len(listed.set_aside) + len(listed.unknown) > _MOST_OTHER_LINES:
            raise BadDeckList(f"Over {_MOST_OTHER_LINES} lines are not Pokémon. Is this one deck?")
        return self._decks.add(name, Contents().adding_list(listed))

    def export(self, deck: Deck) -> str:
        held = deck.contents
        open_lines = (each.line for each in held.open_lines)
        return decklist.export(held.cards, self._catalogue, deck.name, held.set_aside, open_lines)

    def candidates(self, line: OpenLine, most: int | None = None) -> list[Printing]:
        return list(filter(None, map(self._catalogue.get, line.candidates[:most])))

    def settle_first(self, deck_id: int, stamp: str | None, card: Printing | None) -> None:
        """Say which card the first open line means, or with None leave it out."""
        with self._decks.editing(deck_id) as draft:
            draft.check(stamp)
            for line in draft.contents.open_lines[:1]:
                held = draft.contents.closing(line)
                draft.contents = held.adding(card, line.count or 1) if card else held

    def mend_first(self, deck_id: int, stamp: str | None, typed: str) -> None:
        with self._decks.editing(deck_id) as draft:
            draft.check(stamp)
            listed = self.read(typed)
            if listed.unknown:
                raise BadDeckList(listed.unknown[0].reason)
            if listed == DeckList():
                raise BadDeckList("Type a card, or leave the line out.")
            for line in draft.contents.open_lines[:1]:
                draft.contents = draft.contents.closing(line).adding_list(listed)

    def guess_all(self, deck_id: int, stamp: str | None) -> None:
        with self._decks.editing(deck_id) as draft:
            draft.check(stamp)
            for line in draft.contents.open_lines:
                for likeliest in self.candidates(line, most=1):
                    draft.contents = draft.contents.closing(line).adding(likeliest, line.count)
