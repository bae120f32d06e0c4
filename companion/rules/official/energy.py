"""Energy cards, and what they can pay for."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from companion.language import phrase
from companion.rules.core import IllegalMove
from companion.rules.official.editions import Edition
from companion.rules.types import Type

# Plain "Darkness" and "Metal" are the Special cards in 2003, and the basic ones today.
Energy = Literal[Type, "Basic Darkness", "Basic Metal", "Double Colorless", "Rainbow"]

SPECIAL: tuple[Energy, ...] = ("Darkness", "Metal", "Double Colorless", "Rainbow")

_PROVIDES: dict[Energy, tuple[Energy, ...]] = {
    "Basic Darkness": ("Darkness",),
    "Basic Metal": ("Metal",),
    "Double Colorless": ("Colorless", "Colorless"),
}


def units(cards: Iterable[Energy]) -> list[Energy]:
    """One entry for each Energy that the cards provide."""
    return [unit for card in cards for unit in _PROVIDES.get(card, (card,))]


def missing(cost: tuple[Type, ...], attached: tuple[Energy, ...]) -> tuple[Type, ...]:
    """The symbols of a cost that the attached cards leave unpaid."""
    spare = units(attached)
    unpaid: list[Type] = []
    # Anything pays for Colorless, so it takes what the other symbols leave over.
    for symbol in sorted(cost, key=lambda symbol: symbol == "Colorless"):
        payers: list[Energy] = spare if symbol == "Colorless" else [symbol, "Rainbow"]
        if payer := next((each for each in payers if each in spare), None):
            spare.remove(payer)
        else:
            unpaid.append(symbol)
    return tuple(unpaid)


def special(edition: Edition) -> tuple[Energy, ...]:
    # Stored games of 1999 paid their retreats with Darkness and Metal last.
    return SPECIAL[2:] if edition.has_rule_boxes else SPECIAL


def payment(
    cost: int, attached: tuple[Energy, ...], last: tuple[Energy, ...] = SPECIAL
) -> tuple[Energy, ...]:
    """The cards to give up for a retreat: basic before Special, newest first, none to spare."""
    paid: list[Energy] = []
    newest_first = reversed(attached)
    for card in sorted(newest_first, key=lambda card: card in last):
        if len(units(paid)) < cost:
            paid.append(card)
    for card in tuple(paid):
        if len(units(paid)) - len(units([card])) >= cost:
            paid.remove(card)
    return tuple(paid)


def without(attached: tuple[Energy, ...], cards: tuple[Energy, ...]) -> tuple[Energy, ...]:
    if Counter(cards) - Counter(attached):
        raise IllegalMove(phrase("That Energy is not on this Pokémon."))
    left = list(reversed(attached))
    for card in cards:
        left.remove(card)
    return tuple(reversed(left))
