"""A name from release 1.0. New code uses companion.cards.conversion."""

from companion.cards.conversion import to_official as to_card

__all__ = ["to_card"]
