"""What a deck list turns out to hold. A `line` is the text as it stood in the list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from companion.catalogue.errors import BadDeckList
from companion.catalogue.printing import Printing
from companion.decks.decklist import doubts
from companion.decks.decklist.doubts import Reason
from companion.language import _

# What a table's column holds. "kind" tells Pokémon from Trainers and Energy, and "owned" and
# "missing" are ticks.
Column = Literal["name", "count", "set", "number", "hp", "id", "kind", "owned", "missing", "other"]


class UnclearColumns(BadDeckList):
    """A table that can be read once somebody says which column is which."""

    def __init__(
        self, cause: str, samples: Sequence[Sequence[str]], likely: Sequence[Column | None]
    ) -> None:
        advice = _("Give the table a header, such as Qty,Name,Set,Card Number.")
        super().__init__(f"{cause} {advice}")
        self.cause = cause
        self.samples = samples  # the first cells of each column
        self.likely = likely  # None for a column that is in doubt


class DeckEntry(Struct, frozen=True):
    """So many copies of one Pokémon."""

    printing: Printing
    count: int


class Ambiguous(Struct, frozen=True):
    """A Pokémon whose printing, or whose spelling, the parent should confirm."""

    line: str
    count: int
    candidates: tuple[Printing, ...]  # the likeliest first
    doubt: Reason = ""  # empty where the line is sound, and merely fits several printings
    unused: str = ""  # words of the line that fit nothing on the card
    asks_count: bool = False  # `count` is only the likeliest

    @property
    def may_be_any_card(self) -> bool:
        """Whether only its number fits, and that on several Pokémon. None is likelier then."""
        names = {card.rules_name for card in self.candidates}
        return self.doubt == doubts.ONLY_THE_NUMBER and len(names) > 1


class SetAside(Struct, frozen=True):
    """Trainers or Energy, which only the official game uses."""

    line: str
    name: str
    count: int
    category: Literal["Trainer", "Energy"]
    basic_energy: bool = False
    is_old_printing: bool = False  # of a name that later became an ACE SPEC
    english_name: str | UnsetType = UNSET  # where it is printed under another

    @property
    def rules_name(self) -> str:
        return self.english_name or self.name


class Unknown(Struct, frozen=True):
    """A line that was not understood."""

    line: str
    reason: Reason
    asks_count: bool = False  # not even its count is clear


class DeckList(Struct, frozen=True):
    """All that a list holds."""

    title: str | None = None
    cards: tuple[DeckEntry, ...] = ()
    ambiguous: tuple[Ambiguous, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    unknown: tuple[Unknown, ...] = ()
    notes: tuple[str, ...] = ()  # which sheets were read, and which languages were lacking
    box: "DeckList | None" = None  # an exported box, or the collection of an old exported deck

    @property
    def is_empty(self) -> bool:
        return not (self.cards or self.ambiguous or self.set_aside or self.unknown)

    def without_guessed_counts(self) -> "DeckList":
        """Return the list with each line whose count is in doubt as one that is not understood."""
        doubted = (
            Unknown(x.line, x.doubt, asks_count=True) for x in self.ambiguous if x.asks_count
        )
        others = tuple(each for each in self.ambiguous if not each.asks_count)
        return replace(self, ambiguous=others, unknown=(*self.unknown, *doubted))

    def best_guess(self) -> tuple[DeckEntry, ...]:
        """Return all Pokémon, with the likeliest printing for each ambiguous line."""
        guesses = (DeckEntry(each.candidates[0], each.count) for each in self.ambiguous)
        return merged([*self.cards, *guesses])


def merged(entries: Iterable[DeckEntry]) -> tuple[DeckEntry, ...]:
    """Return one entry for each printing, where it first appears."""
    counts: Counter[Printing] = Counter()
    for entry in entries:
        counts[entry.printing] += entry.count
    return tuple(DeckEntry(printing, count) for printing, count in counts.items())
