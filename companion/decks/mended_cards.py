"""A rematch copies the last game's decks, in which an older release may have misread a card.

The saved decks still hold each card as it is printed. Only what was misread is taken from them.
"""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any, TypeVar

from msgspec.structs import replace

from companion.catalogue.printing import Printing
from companion.decks import store

Card = TypeVar("Card")


def in_settings(db: Connection, settings: Any, mend: Callable[[Card, Printing], Card]) -> Any:
    """Return either game's settings, with `mend` applied to each card that a saved deck has."""
    saved = (entry.printing for deck in store.every(db) for entry in deck.contents.cards)
    printings = {(each.id, each.name): each for each in saved if each.id}

    def mended(card: Any) -> Any:
        printed = printings.get((card.id, card.name))
        return mend(card, printed) if printed else card

    players = (replace(each, deck=tuple(map(mended, each.deck))) for each in settings.players)
    return replace(settings, players=tuple(players))
