"""What a deck holds, and each way to change it."""

import hashlib
from collections.abc import Iterable
from typing import Self

import msgspec
from msgspec.structs import replace

from companion.catalogue.errors import DeckFull
from companion.catalogue.printing import Category, Printing
from companion.decks import decklist
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.doubts import Reason
from companion.decks.decklist.results import (
    Ambiguous,
    DeckEntry,
    DeckList,
    SetAside,
    merged,
)
from companion.language import _
from companion.rules.d20.settings import MAX_DECK_SIZE


class OpenLine(msgspec.Struct, frozen=True):
    """A line of a list that waits for the parent: to be mended, or to be given a printing."""

    line: str
    reason: Reason = ""  # why it was not understood, or what is in doubt
    count: int = 0
    candidates: tuple[str, ...] = ()  # the catalogue's ids, the likeliest first
    asks_count: bool = False
    unused: str = ""  # words of the line that fit nothing on its candidates

    @classmethod
    def of(cls, line: Ambiguous) -> Self:
        """Return the open line for one that a list left ambiguous."""
        candidates = tuple(card.id or "" for card in line.candidates)
        count = 0 if line.asks_count else line.count
        return cls(line.line, line.doubt, count, candidates, line.asks_count, line.unused)

    @property
    def may_be_guessed(self) -> bool:
        """Whether nothing is open but which card it is."""
        return bool(self.candidates and self.count and not self.unused)

    @property
    def copies(self) -> int:
        """How many cards it stands for; 0 where the parent must say."""
        if self.count or self.asks_count:
            return self.count
        written = card_line(self.line[: decklist.MAX_LINE]).copies
        if written is None:
            return 1
        return written if 0 < written <= MAX_DECK_SIZE else 0


class TakenOut(msgspec.Struct, frozen=True):
    """A card whose last copy has left the deck. It may have been typed by hand, so it is kept."""

    printing: Printing
    row: int


class Contents(msgspec.Struct, frozen=True):
    """A deck's cards, as they are stored. Each change returns new contents."""

    cards: tuple[DeckEntry, ...] = ()
    set_aside: tuple[SetAside, ...] = ()  # Trainers and Energy, which only the official game uses
    open_lines: tuple[OpenLine, ...] = ()
    taken_out: tuple[TakenOut, ...] = ()
    borrowed: tuple[tuple[str, str], ...] = ()  # a card's key, and the box that it came out of
    is_dealt: bool = False  # and unchanged since, so that the next deal may replace it

    @property
    def rows(self) -> list[DeckEntry]:
        """The cards, with those that were taken out in their old places and with no copies."""
        rows = list(self.cards)
        for each in self.taken_out:
            rows.insert(each.row, DeckEntry(each.printing, 0))
        return rows

    @property
    def pokemon(self) -> list[Printing]:
        """Every copy, one by one."""
        return [entry.printing for entry in self.cards for _copy in range(entry.count)]

    @property
    def is_empty(self) -> bool:
        return not (self.cards or self.set_aside or self.open_lines)

    @property
    def size(self) -> int:
        return sum(entry.count for entry in self.cards)

    def count_set_aside(self, category: Category) -> int:
        """Count the deck's Trainers, or its Energy."""
        return sum(each.count for each in self.set_aside if each.category == category)

    def copies(self, card: Printing) -> int:
        """Count the copies of a card."""
        return sum(entry.count for entry in self.cards if entry.printing == card)

    def card(self, key: str) -> Printing | None:
        """Return the card with this fingerprint."""
        return next((e.printing for e in self.rows if fingerprint(e.printing) == key), None)

    def adding(self, card: Printing, count: int = 1) -> Self:
        """Add copies of a card, or take some out with a negative count. Raises DeckFull."""
        return self._holding([*self.rows, DeckEntry(card, count)])

    def correcting(self, wrong: Printing, right: Printing) -> Self:
        """Replace every copy of a card."""
        return self._holding(
            replace(entry, printing=right) if entry.printing == wrong else entry
            for entry in self.rows
        )

    def adding_list(self, listed: DeckList) -> Self:
        """Add what a list holds.

        Its lines that need the parent go first among the open ones. Raises DeckFull.
        """
        unknown = (OpenLine(x.line, x.reason, asks_count=x.asks_count) for x in listed.unknown)
        ambiguous = map(OpenLine.of, listed.ambiguous)
        self._check_size(self.size + sum(entry.count for entry in listed.best_guess()))
        return replace(
            self._holding([*self.rows, *listed.cards]),
            set_aside=self.set_aside + listed.set_aside,
            open_lines=(*unknown, *ambiguous, *self.open_lines),
        )

    def closing(self, line: OpenLine) -> Self:
        """Remove an open line."""
        place = self.open_lines.index(line)
        return replace(self, open_lines=self.open_lines[:place] + self.open_lines[place + 1 :])

    def borrowing(self, box: str, keys: Iterable[str]) -> Self:
        """Note that these cards came out of a box, so that they go into no other."""
        lenders = dict(self.borrowed) | dict.fromkeys(keys, box)
        return replace(self, borrowed=tuple(sorted(lenders.items())))

    def _check_size(self, size: int) -> None:
        if size > MAX_DECK_SIZE:
            raise DeckFull(
                _(
                    "That makes {size} Pokémon, and a deck holds at most {most}.",
                    size=size,
                    most=MAX_DECK_SIZE,
                )
            )

    def _holding(self, entries: Iterable[DeckEntry]) -> Self:
        rows = [replace(entry, count=max(entry.count, 0)) for entry in merged(entries)]
        self._check_size(sum(entry.count for entry in rows))
        was_out = {each.printing for each in self.taken_out}
        gone = sorted((r for r in rows if not r.count), key=lambda r: r.printing not in was_out)
        forgotten = gone[:-MAX_DECK_SIZE]
        rows = [entry for entry in rows if entry not in forgotten]
        return replace(
            self,
            cards=tuple(entry for entry in rows if entry.count),
            taken_out=tuple(TakenOut(e.printing, row) for row, e in enumerate(rows) if not e.count),
        )


class BoxAdditions(Contents, frozen=True):
    """A box's open lines, and the cards that are about to join it. The box checks for room."""

    def _check_size(self, size: int) -> None:
        pass


def fingerprint(value: Printing | Contents) -> str:
    """Return a short digest, by which a form names the card or the deck that it showed."""
    return hashlib.blake2s(msgspec.json.encode(value), digest_size=6).hexdigest()
