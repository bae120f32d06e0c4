"""Deck lists as text: reading those of other apps and of parents, and writing our own."""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.cards.decklist.results import Ambiguous, DeckList, Entry, SetAside, Unknown

if TYPE_CHECKING:
    from companion.cards.decklist.reader import read
    from companion.cards.decklist.writer import export

__all__ = ["MAX_BYTES", "Ambiguous", "DeckList", "Entry", "SetAside", "Unknown", "export", "read"]

MAX_BYTES = 100 * 1024
MAX_LINE = 500
TOO_LARGE = "That is over 100 KB, which is far too long for a deck list."
_LOADED_WHEN_USED = {"read": "reader", "export": "writer"}  # their patterns would slow every start


def __getattr__(name: str) -> object:
    if name not in _LOADED_WHEN_USED:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_LOADED_WHEN_USED[name]}"), name)
