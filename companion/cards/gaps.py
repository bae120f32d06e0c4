"""Telling what the catalogue has lost from what a card does not print.

These look at one printing alone, so that they hold for decks that were saved long ago too.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.cards.printing import PrintedAttack, Printing

# In these sets, many attacks that have a text have lost their number.
_SETS_THAT_LOSE_DAMAGE = ("base4-", "basep-", "gym1-", "gym2-", "lc-")
_OWNER = re.compile(r".+?['’]s ")
_SHADE = re.compile(r"(?:Dark|Light) ")


def lacks_weakness(card: Printing) -> bool:
    """Today's Dragons print none. And where a Resistance was entered, a Weakness would be too."""
    return not (card.weaknesses or card.resistances or "Dragon" in card.types)


def lacks_damage(card: Printing, attack: PrintedAttack) -> bool:
    is_suspect = (card.id or "").startswith(_SETS_THAT_LOSE_DAMAGE) and not card.is_damage_sure
    return is_suspect and bool(attack.effect) and not attack.damage


def parent(card: Printing) -> str | None:
    """What it evolves from, where the catalogue gives only the species."""
    given = card.evolves_from
    if card.stage == "LEVEL-UP":
        return card.name.removesuffix(" LV.X")
    if not given or card.is_basic:
        return given
    if given == "Nidoran?":
        return "Nidoran♀" if card.name.startswith("Nidorina") else "Nidoran♂"
    # A Dark or Light Stage 1 grows from the plain Basic, but an owner's line is theirs throughout.
    prefix = _OWNER.match(card.name) or (card.stage == "Stage2" and _SHADE.match(card.name))
    if prefix and not prefix.re.match(given):
        return prefix[0] + given
    # A few are said to evolve from an ex. They take the plain card, and at most the ex as well.
    return given if prefix else given.removesuffix(" ex")
