"""Leafing through a box, and choosing a deck's cards from it."""

import math
import random
from collections import Counter
from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from companion.catalogue import spelling
from companion.catalogue.errors import CardError
from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.decks import box_store, boxes, editing
from companion.decks.box_store import Order, Search
from companion.decks.boxes import Boxed
from companion.decks.contents import Contents
from companion.language import _
from companion.rules.d20.settings import CLASSIC
from companion.rules.types import TYPES

PAGE_SIZE = 24


class View(NamedTuple):
    """Which of a box's cards are asked for. The fields are named as in an address."""

    q: str = ""  # a part of the name
    order: Order = "new"
    type: str = ""
    page: int = 1


class Page(NamedTuple):
    """One page of a box."""

    cards: list[Boxed]
    number: int
    last: int
    types: list[str]  # which the box has, if it is ordered by them


def page(db: Connection, box: str, view: View, in_place: Collection[str] = ()) -> Page:
    """Return a page of a box. The cards `in_place` stay on it though they have no copies left."""
    names = None
    if wanted := spelling.key(view.q):
        names = [name for name in box_store.names(db, box) if wanted in spelling.key(name)]
    search = Search(box, names, view.type, list(in_place))
    last = max(1, math.ceil(box_store.count_found(db, search) / PAGE_SIZE))
    number = min(max(view.page, 1), last)
    keys = box_store.keys_found(db, search, view.order, (number - 1) * PAGE_SIZE, PAGE_SIZE)
    held = box_store.types(db, box) if view.order == "type" else set()
    return Page(boxes.find(db, box, keys), number, last, [each for each in TYPES if each in held])


def choose(database: Database, deck_id: int, box: str, key: str, change: int) -> None:
    """Put one copy more or fewer in a deck, whatever another phone has done. Raises CardError."""
    with editing.draft_of(database, deck_id) as draft, database.reading() as db:
        for _key, card, owned in boxes.find(db, box, [key]):
            wanted = boxes.copies_in(draft.contents.cards)[key] + change
            if change > 0 and wanted > owned:
                raise CardError(_("The box has no more of this {name}.", name=card.name))
            if change > 0 and not card.hp:
                raise CardError(_("The numbers of this {name} are not known yet.", name=card.name))
            if wanted >= 0:
                draft.contents = _changed(draft.contents, box, card, change)


def fill(database: Database, deck_id: int, box: str) -> None:
    """Make up a full deck by chance, as far as the box has cards."""
    with editing.draft_of(database, deck_id) as draft, database.reading() as db:
        chosen, spare = boxes.copies_in(draft.contents.cards), Counter[Printing]()
        for key, card, owned in boxes.every(db, box):
            spare[card] = min(owned, boxes.MOST_COPIES) - chosen[key] if card.hp else 0
        cards = list(spare.elements())
        room = max(CLASSIC.deck_size - draft.contents.size, 0)
        for card in random.sample(cards, min(room, len(cards))):
            draft.contents = _changed(draft.contents, box, card, 1)


def _changed(held: Contents, box: str, card: Printing, change: int) -> Contents:
    """The deck's own version of the card is the one that counts, since it may be corrected."""
    key = boxes.key_of(card)
    in_deck = (entry.printing for entry in held.cards if boxes.key_of(entry.printing) == key)
    changed = held.adding(next(in_deck, card), change)
    return changed.borrowing(box, [key]) if change > 0 else changed
