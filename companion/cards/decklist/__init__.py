"""Deck lists as text: reading those of other apps and of parents, and writing our own."""

from companion.cards.decklist.reader import MAX_BYTES, read
from companion.cards.decklist.results import Ambiguous, DeckList, Entry, SetAside, Unknown
from companion.cards.decklist.writer import export

__all__ = ["MAX_BYTES", "Ambiguous", "DeckList", "Entry", "SetAside", "Unknown", "export", "read"]
