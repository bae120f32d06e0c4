"""What a deck list turns out to hold. A `line` is the text as it stood in the list."""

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
        counts = {entry.printing: entry.count for entry in self.cards}
        for each in self.ambiguous:
            counts[each.candidates[0]] = counts.get(each.candidates[0], 0) + each.count
        return tuple(Entry(printing, count) for printing, count in counts.items())
