"""The sum that turns an attack's damage into counters, kept step by step."""

from collections.abc import Collection
from typing import Literal, get_args

from msgspec import Struct

from companion.rules.official.cards import Card
from companion.rules.official.editions import Edition
from companion.rules.official.names import name_key
from companion.rules.official.pokemon import Pokemon

WEAKNESS_FACTOR = 2
RESISTANCE = 30
PER_SPECIAL_ENERGY = 10

Rule = Literal["darkness", "weakness", "resistance", "metal"]
RULES: tuple[Rule, ...] = get_args(Rule)


class DamageStep(Struct, frozen=True):
    rule: Rule
    sign: Literal["+", "×", "−"]
    amount: int

    def applied_to(self, points: int) -> int:
        if self.sign == "×":
            return points * self.amount
        return points + self.amount if self.sign == "+" else max(points - self.amount, 0)


class Working(Struct, frozen=True):
    base: int
    steps: tuple[DamageStep, ...] = ()

    @property
    def total(self) -> int:
        points = self.base
        for step in self.steps:
            points = step.applied_to(points)
        return points

    def without(self, rules: Collection[Rule]) -> "Working":
        return Working(self.base, tuple(step for step in self.steps if step.rule not in rules))


def to_defender(edition: Edition, base: int, attacker: Pokemon, defender: Pokemon) -> Working:
    return _working(
        base,
        _darkness(edition, attacker),
        _weakness(attacker.card, defender.card),
        _resistance(attacker.card, defender.card),
        _metal(edition, defender),
    )


def to_bystander(edition: Edition, base: int, target: Pokemon) -> Working:
    """An attack's damage to a benched Pokémon, or to the attacker itself."""
    return _working(base, _metal(edition, target))


def from_confusion(edition: Edition, pokemon: Pokemon) -> Working:
    if not edition.confusion_uses_weakness:
        return Working(edition.confusion_damage)
    card = pokemon.card
    return _working(edition.confusion_damage, _weakness(card, card), _resistance(card, card))


def feels_darkness(edition: Edition, card: Card) -> bool:
    is_dark = "Darkness" in card.types or "dark" in name_key(card.name)
    return edition.has_darkness_and_metal and is_dark


def feels_metal(edition: Edition, card: Card) -> bool:
    return edition.has_darkness_and_metal and "Metal" in card.types


def _working(base: int, *steps: DamageStep | None) -> Working:
    """An attack that does no damage has nothing to add to."""
    return Working(base, tuple(step for step in steps if base and step and step.amount))


def _darkness(edition: Edition, attacker: Pokemon) -> DamageStep | None:
    if not feels_darkness(edition, attacker.card):
        return None
    return DamageStep("darkness", "+", PER_SPECIAL_ENERGY * attacker.energy.count("Darkness"))


def _weakness(attacker: Card, defender: Card) -> DamageStep | None:
    if set(attacker.types).isdisjoint(defender.weakness):
        return None
    if defender.weakness_plus is None:
        return DamageStep("weakness", "×", WEAKNESS_FACTOR)
    return DamageStep("weakness", "+", defender.weakness_plus)


def _resistance(attacker: Card, defender: Card) -> DamageStep | None:
    if set(attacker.types).isdisjoint(defender.resistance):
        return None
    printed = defender.resistance_minus
    return DamageStep("resistance", "−", RESISTANCE if printed is None else printed)


def _metal(edition: Edition, target: Pokemon) -> DamageStep | None:
    if not feels_metal(edition, target.card):
        return None
    return DamageStep("metal", "−", PER_SPECIAL_ENERGY * target.energy.count("Metal"))
