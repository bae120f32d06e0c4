"""A card typed in by hand. Only its HP is needed."""

from typing import Any

from msgspec.structs import replace
from wtforms import BooleanField, FieldList, Form, FormField

from companion.cards.conversion import to_official
from companion.cards.own import is_still
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.official.cards import EX_PRIZES, MAX_COST, Card, PrintedAttack
from companion.rules.types import TYPES, Type
from companion.web.cards.table_photos import PickForm
from companion.web.fields import NumberField, TextField, type_field
from companion.web.official.forms import TypedForm

_TYPED_ATTACKS = 2


class TypedAttackForm(Form):
    title = TextField("Attack", longest=MAX_CARD_NAME)
    damage = NumberField("Damage", low=0, high=MAX_POINTS, optional=True)


class CardForm(PickForm, TypedForm):
    name = TextField("Name", longest=MAX_CARD_NAME)
    hp = NumberField("HP", low=1, high=MAX_POINTS)
    types = type_field("Type")
    weakness = type_field("Weakness")
    resistance = type_field("Resistance")
    retreat = NumberField("Retreat cost", low=0, high=MAX_COST, optional=True)
    evolves_from = TextField("Evolves from", longest=MAX_CARD_NAME)
    two_prizes = BooleanField("Its knockout gives 2 prizes")
    attacks = FieldList(
        FormField(TypedAttackForm), min_entries=_TYPED_ATTACKS, max_entries=_TYPED_ATTACKS
    )

    def card(self, corrected: Card | None = None) -> Card:
        """A corrected card keeps what the form does not show, for as long as it is that card."""
        if self.picked:
            return to_official(self.picked)
        name = self.name.data or ""
        was = corrected if corrected and is_still(corrected, name) else Card(hp=1)
        attacks = tuple(
            PrintedAttack(each["title"], each["damage"] or "")
            for each in self.attacks.data
            if each["title"] or each["damage"]
        )
        other_prizes = None if was.prizes == EX_PRIZES else was.prizes
        return replace(
            was,
            name=name,
            hp=self.hp.data or 1,
            types=_chosen(self.types.data, was.types),
            weakness=_chosen(self.weakness.data, was.weakness),
            resistance=_chosen(self.resistance.data, was.resistance),
            retreat=self.retreat.data or 0,
            evolves_from=self.evolves_from.data or None,
            prizes=EX_PRIZES if self.two_prizes.data else other_prizes,
            attacks=attacks or was.attacks,
        )


def as_form_data(card: Card) -> dict[str, Any]:
    return {
        "name": card.name,
        "hp": card.hp,
        "types": next(iter(card.types), ""),
        "weakness": next(iter(card.weakness), ""),
        "resistance": next(iter(card.resistance), ""),
        "retreat": card.retreat,
        "evolves_from": card.evolves_from,
        "two_prizes": card.prizes == EX_PRIZES,
    }


def _chosen(choice: str, printed: tuple[Type, ...]) -> tuple[Type, ...]:
    """A card with two types keeps both, unless another is chosen."""
    return printed if choice in printed[:1] else tuple(each for each in TYPES if each == choice)
