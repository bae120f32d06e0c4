"""Deck lists as text: reading those of other apps and of parents, and writing our own."""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.cards.decklist.results import (
    Ambiguous,
    Column,
    DeckList,
    Entry,
    SetAside,
    UnclearColumns,
    Unknown,
)

if TYPE_CHECKING:
    from companion.cards.decklist.counts import card_line, with_count
    from companion.cards.decklist.reader import as_text, read
    from companion.cards.decklist.writer import export, open_line

__all__ = [
    "MAX_BYTES",
    "Ambiguous",
    "Column",
    "DeckList",
    "Entry",
    "SetAside",
    "UnclearColumns",
    "Unknown",
    "as_text",
    "card_line",
    "export",
    "open_line",
    "read",
    "with_count",
]

MAX_BYTES = 100 * 1024
MAX_TABLE_BYTES = 2_000_000  # collection apps write some twenty columns
MAX_LINES = 5_000
MAX_LINE = 500
TOO_LARGE = "That is over 100 KB, which is far too long for a deck list."
TABLE_TOO_LARGE = "That is over 2 MB, which is far too long even for a collection."
TOO_MANY_LINES = "That list has over {most:,} lines. Send a part of it."
COLLECTION_HEADING = "=== Collection ==="
# Their patterns would slow every start.
_LOADED_WHEN_USED = {
    "as_text": "reader",
    "card_line": "counts",
    "export": "writer",
    "open_line": "writer",
    "read": "reader",
    "with_count": "counts",
}


def __getattr__(name: str) -> object:
    if name not in _LOADED_WHEN_USED:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_LOADED_WHEN_USED[name]}"), name)
