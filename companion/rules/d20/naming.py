"""Naming the card in play, without losing what the table has been told about it.

A plain `identify` or `pick` replaces everything, and stored games depend on that. So what is known
goes into the named card where a card can hold it, and the move says to `keep` the rest.
"""

from collections import Counter

from msgspec.structs import replace

from companion.rules.d20.bands import Kind
from companion.rules.d20.cards import UNKNOWN_DAMAGE, Attack, Card
from companion.rules.d20.moves import Kept
from companion.rules.d20.state import Fighter


def known_card(fighter: Fighter) -> Card:
    """All that the table knows, as one card. Its name may be empty, and its HP 0, for unknown."""
    card = fighter.card or Card("", fighter.hp or 0, weakness=None)
    card = _with_numbers(_with_kind(card, fighter.kind), _told_numbers(fighter))
    answers = dict(fighter.weak_to).items()
    weak_to = tuple(about for about, is_weak in answers if is_weak and isinstance(about, str))
    return replace(card, weakness=weak_to) if weak_to and card.weakness is None else card


def known_numbers(card: Card) -> list[int]:
    return [attack.points for attack in card.attacks or () if not _is_gap(attack)]


def with_told_kind(card: Card, fighter: Fighter) -> Card:
    """The card with the kind that will stand once it is named, as far as a card can say it."""
    return _with_numbers(_with_kind(card, _kind_after(card, fighter)), _told_numbers(fighter))


def completed(card: Card, fighter: Fighter) -> Card:
    """A card from the catalogue or a photo, with its gaps filled from what the table knows."""
    known = known_card(fighter)
    if known.id and known.id != card.id and known.name != card.name:
        return with_told_kind(card, fighter)  # what is printed on a wrong card says nothing
    if card.attacks is None:
        card = replace(card, attacks=known.attacks, damage_unknown=known.damage_unknown)
    if not card.type:
        card = replace(card, type=known.type, types=known.types)
    if card.weakness is None and known.weakness:
        card = replace(card, weakness=known.weakness)
    return with_told_kind(_with_numbers(card, known_numbers(known)), fighter)


def to_keep(card: Card, fighter: Fighter) -> tuple[Kept, ...]:
    """What naming this card would otherwise lose."""
    kind = _kind_after(card, fighter)
    lacks_numbers = card.attacks is None or card.damage_unknown
    kept: dict[Kept, bool] = {
        "kind": kind != card.kind,
        "numbers": lacks_numbers and bool(_told_numbers(fighter)),
        "weak": card.weakness != () and bool(fighter.weak_to),
    }
    return tuple(what for what, is_kept in kept.items() if is_kept)


def _kind_after(card: Card, fighter: Fighter) -> Kind | None:
    """Printed attacks put a wrong count right. They never undo “mighty”, or an overrule."""
    is_called_mighty = fighter.told_kind == "mighty" and card.kind == "one"
    if card.kind is None or fighter.is_overruled or is_called_mighty:
        return fighter.told_kind or card.kind
    return card.kind


def _with_kind(card: Card, kind: Kind | None) -> Card:
    """Attacks that are known stay as they are, so such a card can only gain or lose its might."""
    if kind and card.attacks is None:
        count = {"two": 2, "one": 1, "mighty": 1, "none": 0}[kind]
        attacks = (Attack(damage=UNKNOWN_DAMAGE),) * count
        card = replace(card, attacks=attacks, damage_unknown=bool(attacks))
    if kind in ("one", "mighty") and card.kind in ("one", "mighty"):
        return replace(card, mighty=kind == "mighty")
    return card


def _told_numbers(fighter: Fighter) -> list[int]:
    told = (fighter.small, fighter.big) if fighter.kind == "two" else (fighter.big,)
    return [number for number in told if number is not None]


def _with_numbers(card: Card, numbers: list[int]) -> Card:
    """Fill the attacks that lack a number, unless it is unclear which name has which."""
    if not (card.damage_unknown and card.attacks):
        return card
    gaps = [each for each in card.attacks if _is_gap(each)]
    printed = Counter(known_numbers(card))
    new = list((Counter(numbers) - printed).elements())
    is_unclear = len(gaps) > 1 and any(each.name for each in gaps)
    if not new or len(new) > len(gaps) or is_unclear:
        return card
    attacks = tuple(
        replace(each, damage=str(new.pop(0))) if new and _is_gap(each) else each
        for each in card.attacks
    )
    return replace(card, attacks=attacks, damage_unknown=any(map(_is_gap, attacks)))


def _is_gap(attack: Attack) -> bool:
    return attack.damage in ("", None, UNKNOWN_DAMAGE)
