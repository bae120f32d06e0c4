"""Deck lists as text: reading those of other apps and of parents, and writing our own."""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.decks.decklist.limits import (
    MAX_BYTES,
    MAX_LINE,
    MAX_LINES,
    MAX_TABLE_BYTES,
    TABLE_TOO_LARGE,
)
from companion.decks.decklist.results import (
    Ambiguous,
    Column,
    DeckList,
    Entry,
    SetAside,
    UnclearColumns,
    Unknown,
)

if TYPE_CHECKING:
    from companion.decks.decklist.counts import card_line, with_count
    from companion.decks.decklist.reader import as_text, read
    from companion.decks.decklist.writer import export, open_line

__all__ = [
    "MAX_BYTES",
    "MAX_LINE",
    "MAX_LINES",
    "MAX_TABLE_BYTES",
    "TABLE_TOO_LARGE",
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
