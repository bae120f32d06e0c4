"""Telling what the catalogue has lost from what a card does not print.

These look at one printing alone, so that they hold for decks that were saved long ago too.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.cards.printing import PrintedAttack, Printing

# In these sets, many attacks that have a text have lost their number.
_SETS_THAT_LOSE_DAMAGE = ("base4-", "basep-", "gym1-", "gym2-", "lc-")
# These are known to print none in any set.
_NEVER_HURT = frozenset(
    {
        "Barrier",
        "Charge",
        "Defense Curl",
        "Energy Absorption",
        "Focus Energy",
        "Growl",
        "Growth",
        "Harden",
        "Hypnotic Gaze",
        "Leer",
        "Minimize",
        "Minimized",
        "Recharge",
        "Scrunch",
        "Snivel",
        "Stiffen",
        "Stoke",
        "Taunt",
        "Withdraw",
    }
)


def lacks_weakness(card: Printing) -> bool:
    """Today's Dragons print none. And where a Resistance was entered, a Weakness would be too."""
    return not (card.weaknesses or card.resistances or "Dragon" in card.types)


def lacks_damage(card: Printing, attack: PrintedAttack) -> bool:
    is_suspect = (card.id or "").startswith(_SETS_THAT_LOSE_DAMAGE) and not card.is_damage_sure
    return (
        is_suspect and bool(attack.effect) and not attack.damage and attack.name not in _NEVER_HURT
    )
