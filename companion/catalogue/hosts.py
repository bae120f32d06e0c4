"""Where cards and pictures come from."""

import os

DEFAULT_SOURCE = "https://api.tcgdex.net/v2"
DEFAULT_PICTURE_HOST = "https://assets.tcgdex.net"


def card_source() -> str:
    """Return the address of the TCGdex API."""
    return os.environ.get("COMPANION_CARD_SOURCE") or DEFAULT_SOURCE


def picture_host() -> str:
    """Return the address of the server of card pictures."""
    return os.environ.get("COMPANION_PICTURE_HOST") or DEFAULT_PICTURE_HOST
