"""A catalogue card as either game's card, cut to the bounds that a record is read back with."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.catalogue import fossils, gaps, lineage, own
from companion.catalogue.printing import Modifier, PrintedAttack, Printing
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.d20 import cards as d20
from companion.rules.official import cards as official
from companion.rules.official.names import EX_PRIZES
from companion.rules.text import printed_number
from companion.rules.types import TYPES, Type


def to_d20(printed: Printing, *, with_weakness: bool = False) -> d20.Card:
    """Return the D20 game's card. Its Weakness and second type are left out unless asked for."""
    given = _types((each.type for each in printed.weaknesses), d20.MAX_WEAKNESSES)
    weakness = None if gaps.lacks_weakness(printed) else given
    types = tuple(each[:MAX_CARD_NAME] for each in printed.types)
    lacks_damage = any(gaps.lacks_damage(printed, each) for each in printed.attacks or ())
    return d20.Card(
        name=printed.name[:MAX_CARD_NAME],
        hp=_hit_points(printed),
        attacks=None if printed.attacks is None else _d20_attacks(printed.attacks),
        mighty=printed.mighty,
        id=_id(printed),
        types=types[: d20.MAX_TYPES if with_weakness else 1],
        weakness=weakness if with_weakness else (),
        damage_unknown=printed.damage_unknown or lacks_damage,
    )


def to_official(printed: Printing) -> official.Card:
    """Return the official game's card."""
    attacks = (printed.attacks or ())[: official.MAX_ATTACKS]
    parent = lineage.parent(printed) or official.UNKNOWN_PARENT
    name = printed.rules_name
    grown_up = lineage.grown_up(name, None if own.is_own(printed.id) else printed.id)
    # Of a card typed with no type, the players work out every Weakness themselves.
    is_asked = bool(printed.id or printed.types) and not fossils.prizes(name)
    return official.Card(
        name=name[:MAX_CARD_NAME],
        hp=_hit_points(printed),
        types=_types(printed.types, official.MAX_TYPES),
        weakness=_types((each.type for each in printed.weaknesses), official.MAX_TYPES),
        resistance=_types((each.type for each in printed.resistances), official.MAX_TYPES),
        retreat=min(max(printed.retreat or 0, 0), official.MAX_COST),
        prizes=printed_prizes(name, printed.id),
        id=_id(printed),
        stage="baby" if grown_up else _stage(printed),
        evolves_from=parent[:MAX_CARD_NAME] if lineage.is_evolution(printed) else None,
        evolves_into=grown_up,
        attacks=tuple(_official_attack(printed, attack) for attack in attacks),
        weakness_plus=_amount(printed.weaknesses),
        resistance_minus=_amount(printed.resistances),
        weakness_unknown=gaps.lacks_weakness(printed) and is_asked,
        printed=printed.name[:MAX_CARD_NAME] if printed.english_name else "",
        printed_kin=tuple(each[:MAX_CARD_NAME] for each in printed.printed_kin),
    )


def as_portrait(card: official.Card) -> d20.Card:
    """Return an official game's card as the podium and the shelf draw one."""
    attacks = tuple(d20.Attack(each.name, each.damage) for each in card.attacks)
    kind = card.types[0] if card.types else None
    return d20.Card(card.shown_name, card.hp, attacks or None, id=card.id, type=kind)


def corrected(printed: Printing, card: d20.Card) -> Printing:
    """Return the printing as a D20 card corrects it. What that card does not tell is kept."""
    was, with_weakness = to_d20(printed), to_d20(printed, with_weakness=True)
    if card in (was, with_weakness):
        return printed
    told = Printing.from_card(card)
    if card.id != printed.id:
        return told
    kept = {(attack.name, attack.damage): attack for attack in printed.attacks or ()}
    attacks = told.attacks and tuple(kept.get((a.name, a.damage), a) for a in told.attacks)
    types = printed.types if told.types == printed.types[:1] else told.types
    is_weakness_kept = card.weakness in ((), None, with_weakness.weakness)
    return replace(
        printed,
        name=told.name,
        hp=told.hp,
        types=types,
        attacks=attacks,
        weaknesses=printed.weaknesses if is_weakness_kept else told.weaknesses,
        mighty=told.mighty,
        is_damage_sure=printed.is_damage_sure or (was.damage_unknown and not card.damage_unknown),
        damage_unknown=card.damage_unknown and (printed.damage_unknown or not was.damage_unknown),
    )


def with_both_types(card: d20.Card, printed: Printing) -> d20.Card:
    """Add the second type to a card that was converted when only the first counted."""
    today = to_d20(printed, with_weakness=True)
    return replace(card, types=today.types) if today.type == card.type and not card.types else card


def with_lineage(card: official.Card, printed: Printing) -> official.Card:
    """Update what a card evolves from and into, since less was known when it was converted."""
    if card.printed_kin and not printed.printed_kin and own.is_own(card.id):
        return card  # its kin were typed in another language, and put into English since
    today = to_official(printed)
    return replace(
        card, stage=today.stage, evolves_from=today.evolves_from, evolves_into=today.evolves_into
    )


def printed_prizes(name: str, card_id: str | None = None) -> int | None:
    """Return a card's prizes where the rules would misjudge its name, and else None.

    That is so for a fossil, for a VSTAR under its Spanish name, and in 2003 for an ex behind a δ.
    """
    if len(possible := fossils.prizes(name, card_id)) == 1:
        return possible.pop()
    return EX_PRIZES if name.endswith((" ex δ", " V-ASTRO", " V ASTRO")) else None


def _stage(printed: Printing) -> official.Stage | None:
    """None leaves it to what the card evolves from."""
    stage = lineage.stage(printed)
    if not lineage.is_evolution(printed):
        # A card that was typed in has no set, and says nothing by naming no parent.
        return "basic" if stage or printed.set_name else None
    if stage is None:
        return None
    # Later stages, such as VMAX and LV.X, go on top of another card as a Stage 1 does.
    return "stage2" if stage == "Stage2" else "stage1"


def _hit_points(printed: Printing) -> int:
    return min(max(printed.hp, 1), MAX_POINTS)


def _id(printed: Printing) -> str | None:
    return printed.id if printed.id and len(printed.id) <= MAX_CARD_NAME else None


def _d20_attacks(printed: tuple[PrintedAttack, ...]) -> tuple[d20.Attack, ...]:
    attacks = [d20.Attack(a.name[:MAX_CARD_NAME], a.damage[:MAX_CARD_NAME]) for a in printed]
    if len(attacks) > d20.MAX_ATTACKS:
        # Only the smallest and the biggest are ever played, so the middle ones can go.
        attacks.sort(key=lambda attack: attack.points)
        del attacks[1 : 1 - d20.MAX_ATTACKS]
    return tuple(attacks)


def _types(names: Iterable[str], most: int) -> tuple[Type, ...]:
    return tuple(known for name in names for known in TYPES if known == name)[:most]


def _official_attack(printed: Printing, attack: PrintedAttack) -> official.CardAttack:
    return official.CardAttack(
        name=attack.name[:MAX_CARD_NAME],
        damage="?" if gaps.lacks_damage(printed, attack) else attack.damage[:MAX_CARD_NAME],
        cost=_types(attack.cost, official.MAX_COST),
        effect=attack.effect[: official.MAX_EFFECT],
    )


def _amount(modifiers: tuple[Modifier, ...]) -> int | None:
    """20 for a printed +20 or −20. None leaves ×2, or a missing value, to the rules."""
    value = modifiers[0].value if modifiers else ""
    return None if "×" in value else min(printed_number(value), MAX_POINTS) or None
