"""A family's own cards: fake, home-made or foreign. Each has its own photo for a picture."""

import hashlib
from typing import Protocol

PREFIX = "own-"
_DIGEST_BYTES = 12
ID_PATTERN = f"{PREFIX}[0-9a-f]{{{2 * _DIGEST_BYTES}}}"


class _Card(Protocol):
    @property
    def id(self) -> str | None: ...
    @property
    def name(self) -> str: ...


def id_for(picture: bytes) -> str:
    """It stands where a catalogue's id would. It cannot be guessed, and is the same everywhere."""
    return PREFIX + hashlib.blake2s(picture, digest_size=_DIGEST_BYTES).hexdigest()


def is_own(card_id: str | None) -> bool:
    return (card_id or "").startswith(PREFIX)


def is_still(card: _Card, new_name: str | None) -> bool:
    """Under another name a real card is another card, and loses its picture. An own one stays."""
    return card.name == new_name or is_own(card.id)
