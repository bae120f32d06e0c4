"""What a deck list turns out to hold. A `line` is the text as it stood in the list."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from companion.cards.printing import Printing


class Entry(Struct, frozen=True):
    printing: Printing
    count: int


class Ambiguous(Struct, frozen=True):
    """A Pokémon whose printing, or whose spelling, the parent should confirm."""

    line: str
    count: int
    candidates: tuple[Printing, ...]  # the likeliest first


class SetAside(Struct, frozen=True):
    line: str
    name: str
    count: int
    category: Literal["Trainer", "Energy"]
    basic_energy: bool = False


class Unknown(Struct, frozen=True):
    line: str
    reason: str


class DeckList(Struct, frozen=True):
    title: str | None = None
    cards: tuple[Entry, ...] = ()
    ambiguous: tuple[Ambiguous, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    unknown: tuple[Unknown, ...] = ()

    def best_guess(self) -> tuple[Entry, ...]:
        """All Pokémon, with the likeliest printing for each ambiguous line."""
        guesses = (Entry(each.candidates[0], each.count) for each in self.ambiguous)
        return merged([*self.cards, *guesses])


def merged(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """One entry for each printing, where it first appears."""
    counts: Counter[Printing] = Counter()
    for entry in entries:
        counts[entry.printing] += entry.count
    return tuple(Entry(printing, count) for printing, count in counts.items())
