"""More Pokémon than a deck holds, kept with a deck so that the family can choose from them."""

from collections import Counter
from typing import Self

from msgspec import Struct

from companion.cards.decklist.results import DeckList, Unknown
from companion.cards.printing import Printing
from companion.cards.spelling import key


class Owned(Struct, frozen=True, array_like=True):
    """There may be thousands, so a card of the catalogue is only its id."""

    name: str
    count: int
    card: str | Printing  # the likeliest one, if there is a `line`
    line: str = ""  # where it is still open which printing this is


class Collection(Struct, frozen=True):
    cards: tuple[Owned, ...]  # by name
    unknown: tuple[Unknown, ...] = ()

    @classmethod
    def of(cls, listed: DeckList) -> Self:
        listed = listed.without_guessed_counts()
        counts: Counter[tuple[Printing, str]] = Counter()
        for entry in listed.cards:
            counts[entry.printing, ""] += entry.count
        for each in listed.ambiguous:
            counts[each.candidates[0], each.line] += each.count
        cards = (Owned(c.name, count, c.id or c, line) for (c, line), count in counts.items())
        return cls(tuple(sorted(cards, key=lambda owned: key(owned.name))), listed.unknown)

    @property
    def size(self) -> int:
        return sum(each.count for each in self.cards)
