"""A family's own cards: any that the catalogue lacks. Each has its own photo for a picture."""

import hashlib

from companion.rules.d20 import cards as d20
from companion.rules.official import cards as official

PREFIX = "own-"
_DIGEST_BYTES = 12


def id_for(unique: bytes) -> str:
    """Return the id of an own card, which stands where a catalogue's id would."""
    return PREFIX + hashlib.blake2s(unique, digest_size=_DIGEST_BYTES).hexdigest()


def is_own(card_id: str | None) -> bool:
    """Say whether an id is that of a family's own card."""
    return (card_id or "").startswith(PREFIX)


def is_still(card: d20.Card | official.Card, new_name: str | None) -> bool:
    """Say whether a card is still the same card under a corrected name.

    A real card becomes another one, and loses its picture. An own card stays.
    """
    name = card.shown_name if isinstance(card, official.Card) else card.name
    return name == new_name or is_own(card.id)
