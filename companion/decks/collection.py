"""Choosing a deck's cards from the collection that it was made with.

A card whose printing is open goes into the deck as an open line, to be asked about later.
"""

import math
import random
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from companion.catalogue import spelling
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import CardError, NoCatalogue
from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.decks import editing
from companion.decks.contents import Contents, OpenLine
from companion.decks.decklist.counts import with_count
from companion.decks.decklist.results import Owned
from companion.rules.d20.settings import CLASSIC

PAGE_SIZE = 30


class Choice(NamedTuple):
    """A card of the collection, with how many of it the deck has."""

    place: int  # in the collection, which never changes
    owned: Owned
    card: Printing
    chosen: int


class Page(NamedTuple):
    """One page of a collection."""

    choices: list[Choice]
    number: int
    last: int


def page(catalogue: Catalogue, held: Contents, typed: str, number: int) -> Page:
    """Return a page of the cards whose names hold what was typed."""
    wanted, key = spelling.key(typed), cache(spelling.key)
    places = [place for place, each in enumerate(_owned(held)) if wanted in key(each.name)]
    last = max(1, math.ceil(len(places) / PAGE_SIZE))
    number = min(max(number, 1), last)
    choices = []
    for place in places[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]:
        owned = _owned(held)[place]
        if card := _card(catalogue, owned):
            choices.append(Choice(place, owned, card, _chosen(held, owned)))
    return Page(choices, number, last)


def choose(database: Database, catalogue: Catalogue, deck_id: int, place: int, change: int) -> None:
    """Put one copy more or fewer in the deck, whatever another phone has done. Raises CardError."""
    with editing.draft_of(database, deck_id) as draft:
        for owned in _owned(draft.contents)[place : place + 1]:
            wanted = _chosen(draft.contents, owned) + change
            if change > 0 and wanted > owned.count:
                raise CardError(f"You have no more of this {owned.name}.")
            if wanted >= 0:
                draft.contents = _changed(catalogue, draft.contents, owned, change)


def fill(database: Database, catalogue: Catalogue, deck_id: int) -> None:
    """Make up a full deck by chance, from the cards that need no question if they suffice."""
    with editing.draft_of(database, deck_id) as draft:
        held = draft.contents
        spare = [each for each in _owned(held) for _ in range(each.count - _chosen(held, each))]
        random.shuffle(spare)
        spare.sort(key=lambda owned: bool(owned.line))
        for owned in spare[: max(CLASSIC.deck_size - held.size_when_settled, 0)]:
            draft.contents = _changed(catalogue, draft.contents, owned, 1)


def _changed(catalogue: Catalogue, held: Contents, owned: Owned, change: int) -> Contents:
    if not owned.line:
        in_deck = (entry.printing for entry in held.cards if _is_it(entry.printing, owned))
        if card := next(in_deck, None) or _card(catalogue, owned):
            return held.adding(card, change)
        raise NoCatalogue
    count = _chosen(held, owned) + change
    if earlier := _open_line(held, owned):
        held = held.closing(earlier)
    if not count:
        return held
    line = replace(earlier or _asking_about(catalogue, owned), count=count)
    return held.opening(replace(line, line=with_count(owned.line, count)))


def _asking_about(catalogue: Catalogue, owned: Owned) -> OpenLine:
    from companion.decks.decklist import reader  # slow to load

    ambiguous = reader.read(owned.line, catalogue).ambiguous
    return OpenLine.of(ambiguous[0]) if ambiguous else OpenLine("", "", 0, (str(owned.card),))


def _card(catalogue: Catalogue, owned: Owned) -> Printing | None:
    return catalogue.get(owned.card) if isinstance(owned.card, str) else owned.card


def _owned(held: Contents) -> tuple[Owned, ...]:
    return held.collection.cards if held.collection else ()


def _chosen(held: Contents, owned: Owned) -> int:
    if owned.line:
        return line.count if (line := _open_line(held, owned)) else 0
    return sum(entry.count for entry in held.cards if _is_it(entry.printing, owned))


def _is_it(card: Printing, owned: Owned) -> bool:
    """By its id where it has one, so that a corrected card is still the same."""
    return owned.card == (card.id or card)


def _open_line(held: Contents, owned: Owned) -> OpenLine | None:
    akin = (each for each in held.open_lines if owned.card in each.candidates[:1])
    return next((x for x in akin if x.line == with_count(owned.line, x.count)), None)
