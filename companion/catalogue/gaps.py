"""Gaps in the catalogue: telling a lost value from one that a card does not print, and filling it.

A gap is told from one printing alone, so that this holds for decks that were saved long ago too.
It is filled during a download, from twins: other printings of the very same card.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from companion.catalogue import spelling
from companion.catalogue.database import CardRecord
from companion.catalogue.printing import PrintedAttack, Printing

T = TypeVar("T", bound=Hashable)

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
    """Tell whether the catalogue has lost the card's Weakness.

    Today's Dragons print none. And where a Resistance was entered, a Weakness would be too.
    """
    return not (card.weaknesses or card.resistances or "Dragon" in card.types)


def lacks_damage(card: Printing, attack: PrintedAttack) -> bool:
    """Tell whether the catalogue may have lost the attack's number."""
    is_suspect = (card.id or "").startswith(_SETS_THAT_LOSE_DAMAGE) and not card.is_damage_sure
    may_hurt = (attack.english_name or attack.name) not in _NEVER_HURT
    return is_suspect and bool(attack.effect) and not attack.damage and may_hurt


def with_gaps_filled(records: list[CardRecord]) -> list[CardRecord]:
    """Return the records with each lost Weakness and damage that a card's twins agree on."""
    printings = [each.printing for each in records if each.printing and each.printing.attacks]
    groups: dict[Hashable, list[Printing]] = defaultdict(list)
    for printing in printings:
        groups[_likeness(printing)].append(printing)
    filled = {
        card.id: _with_damage(_with_weakness(card, group), group)
        for group in groups.values()
        if len(group) > 1
        for card in group
    }
    return [each._replace(printing=filled.get(each.listing.id, each.printing)) for each in records]


def _likeness(card: Printing) -> Hashable:
    attacks = tuple((spelling.key(each.name), len(each.cost)) for each in card.attacks or ())
    return spelling.key(card.name), card.hp, card.types, attacks


def _agreed(values: Iterable[T]) -> T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _with_weakness(card: Printing, group: Sequence[Printing]) -> Printing:
    if not lacks_weakness(card):
        return card
    twins = [each for each in group if not lacks_weakness(each) and _hit_alike(each, card)]
    # Some give a value and some leave it out, so only the types must agree.
    if not _agreed(tuple(m.type for m in (*x.weaknesses, *x.resistances)) for x in twins):
        return card
    twin = twins[0]
    retreat = twin.retreat if card.retreat is None else card.retreat
    return replace(card, weaknesses=twin.weaknesses, resistances=twin.resistances, retreat=retreat)


def _hit_alike(one: Printing, another: Printing) -> bool:
    pairs = zip(one.attacks or (), another.attacks or (), strict=True)
    return all(a.damage == b.damage for a, b in pairs if a.damage and b.damage)


def _with_damage(card: Printing, group: Sequence[Printing]) -> Printing:
    attacks = card.attacks or ()
    told = [a.damage or _twins_damage(card, place, group) for place, a in enumerate(attacks)]
    lost = [new for old, new in zip(attacks, told, strict=True) if lacks_damage(card, old)]
    if not lost and not any(new and not old.damage for old, new in zip(attacks, told, strict=True)):
        return card
    mended = tuple(replace(old, damage=new or "") for old, new in zip(attacks, told, strict=True))
    return replace(card, attacks=mended, is_damage_sure=bool(lost) and None not in lost)


def _twins_damage(card: Printing, place: int, group: Sequence[Printing]) -> str | None:
    """Empty where they agree that it prints none."""
    own = _attack(card, place)
    others = [(each, _attack(each, place)) for each in group if each is not card]
    sound = [attack for each, attack in others if not lacks_damage(each, attack)]
    if not lacks_damage(card, own):  # it may well print none, so the text must match too
        sound = [each for each in sound if spelling.key(each.effect) == spelling.key(own.effect)]
    return _agreed(each.damage for each in sound)


def _attack(card: Printing, place: int) -> PrintedAttack:
    return (card.attacks or ())[place]
