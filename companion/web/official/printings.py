"""Catalogue cards and deck lists, in the terms of the official rules."""

from collections.abc import Iterable

from companion.cards import decklist, printing
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.official import deck_check
from companion.rules.official.cards import (
    MAX_ATTACKS,
    MAX_COST,
    MAX_EFFECT,
    MAX_TYPES,
    Card,
    PrintedAttack,
    Stage,
)
from companion.rules.text import printed_number
from companion.rules.types import TYPES, Type

_STAGES: dict[str, Stage] = {"Baby": "baby", "Basic": "basic", "Stage2": "stage2"}


def to_card(printed: printing.Printing) -> Card:
    """Cut to the bounds that a game record is read back with. Its name decides its prizes."""
    return Card(
        name=printed.name[:MAX_CARD_NAME],
        hp=min(max(printed.hp, 1), MAX_POINTS),
        types=_types(printed.types, MAX_TYPES),
        weakness=_types((each.type for each in printed.weaknesses), MAX_TYPES),
        resistance=_types((each.type for each in printed.resistances), MAX_TYPES),
        retreat=min(max(printed.retreat or 0, 0), MAX_COST),
        id=printed.id if printed.id and len(printed.id) <= MAX_CARD_NAME else None,
        # Later stages, such as VMAX and LV.X, go on top of another card as a Stage 1 does.
        stage=_STAGES.get(printed.stage, "stage1") if printed.stage else None,
        evolves_from=printed.evolves_from[:MAX_CARD_NAME] if printed.evolves_from else None,
        attacks=tuple(map(_attack, (printed.attacks or ())[:MAX_ATTACKS])),
        weakness_plus=_amount(printed.weaknesses),
        resistance_minus=_amount(printed.resistances),
    )


def to_entries(
    pokemon: Iterable[decklist.Entry], others: Iterable[decklist.SetAside]
) -> list[deck_check.Entry]:
    entries = [
        deck_check.Entry(
            each.printing.name, each.count, "basic" if each.printing.is_basic else "other"
        )
        for each in pokemon
    ]
    return entries + [deck_check.Entry(each.name, each.count, _kind(each)) for each in others]


def _kind(card: decklist.SetAside) -> deck_check.Kind:
    if card.category != "Energy":
        return "other"
    return "basic_energy" if card.basic_energy else "special_energy"


def _types(names: Iterable[str], most: int) -> tuple[Type, ...]:
    return tuple(known for name in names for known in TYPES if known == name)[:most]


def _attack(attack: printing.PrintedAttack) -> PrintedAttack:
    return PrintedAttack(
        name=attack.name[:MAX_CARD_NAME],
        damage=attack.damage[:MAX_CARD_NAME],
        cost=_types(attack.cost, MAX_COST),
        effect=attack.effect[:MAX_EFFECT],
    )


def _amount(modifiers: tuple[printing.Modifier, ...]) -> int | None:
    """20 for a printed +20 or −20. None leaves ×2, or a missing value, to the rules."""
    value = modifiers[0].value if modifiers else ""
    return None if "×" in value else min(printed_number(value), MAX_POINTS) or None
