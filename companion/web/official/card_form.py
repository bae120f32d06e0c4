"""A card typed in by hand. Only its HP is needed."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from wtforms import BooleanField, FieldList, FormField, HiddenField

from companion.cards.conversion import to_official
from companion.cards.own import is_still
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.official.cards import MAX_ATTACKS, MAX_COST, Card, PrintedAttack
from companion.rules.official.editions import RULES_2003, Edition
from companion.rules.official.names import EX_PRIZES, MOST_PRIZES
from companion.rules.types import TYPES, Type
from companion.web.cards import attack_fields
from companion.web.cards.attack_fields import AttackForm as TypedAttackForm
from companion.web.cards.table_photos import PickForm
from companion.web.fields import NumberField, TextField, read_number, type_field
from companion.web.official.forms import TypedForm


class CardForm(PickForm, TypedForm):
    name = TextField("Name", longest=MAX_CARD_NAME)
    hp = NumberField("HP", low=1, high=MAX_POINTS)
    types = type_field("Type")
    weakness = type_field("Weakness")
    resistance = type_field("Resistance")
    retreat = NumberField("Retreat cost", low=0, high=MAX_COST, optional=True)
    evolves_from = TextField("Evolves from", longest=MAX_CARD_NAME)
    two_prizes = BooleanField("Its knockout gives 2 prizes")
    three_prizes = BooleanField("Its knockout gives 3 prizes")
    shown_prizes = HiddenField()  # a form that has it was drawn with the card's own values
    attacks = FieldList(
        FormField(TypedAttackForm), min_entries=MAX_ATTACKS, max_entries=MAX_ATTACKS
    )

    def card(self, corrected: Card | None = None) -> Card:
        """A corrected card keeps what the form does not show, for as long as it is that card."""
        if self.picked:
            return to_official(self.picked)
        name = self.name.data or ""
        is_same = corrected and (is_still(corrected, name) or not corrected.name)
        was = corrected if corrected and is_same else Card(hp=1)
        weakness, resistance = self.weakness.data, self.resistance.data
        return replace(
            was,
            name=name,
            hp=self.hp.data or 1,
            types=_chosen(self.types.data, was.types),
            weakness=_chosen(weakness, was.weakness),
            resistance=_chosen(resistance, was.resistance),
            weakness_unknown=was.weakness_unknown and not (weakness or resistance),
            retreat=self.retreat.data or 0,
            evolves_from=self.evolves_from.data or None,
            prizes=self._prizes(was),
            attacks=tuple(self._attacks(was)),
        )

    def _prizes(self, was: Card) -> int | None:
        """Boxes that were left as drawn leave it to the name, which may have been changed."""
        ticked = MOST_PRIZES if self.three_prizes.data else EX_PRIZES if self.two_prizes.data else 1
        shown = read_number(self.shown_prizes.data or "") if self.shown_prizes.raw_data else None
        if shown is None:
            return ticked if ticked > 1 else None if was.prizes == EX_PRIZES else was.prizes
        if self.two_prizes.data and self.three_prizes.data:  # the one that is new is meant
            ticked = EX_PRIZES if shown == MOST_PRIZES else MOST_PRIZES
        return was.prizes if ticked == max(shown, 1) else ticked

    def _attacks(self, was: Card) -> Iterator[PrintedAttack]:
        """Each keeps its cost and text. Only a row that was shown filled can be cleared."""
        for place, fields in enumerate(self.attacks):
            row, was_shown = fields.data, self.shown_prizes.raw_data and fields.title.raw_data
            old = was.attacks[place] if place < len(was.attacks) else None
            if old and row == attack_fields.as_form_data(old.name, old.damage):
                yield old
            elif row["title"] or row["damage"]:
                damage = row["damage"] or ""
                damage = int(damage) if damage.isdecimal() else damage
                yield replace(old or PrintedAttack(), name=row["title"] or "", damage=damage)
            elif old and not was_shown:
                yield old


def as_form_data(card: Card, edition: Edition = RULES_2003) -> dict[str, Any]:
    prizes = card.prizes_given(edition)
    return {
        "name": card.name,
        "hp": card.hp,
        "types": next(iter(card.types), ""),
        "weakness": next(iter(card.weakness), ""),
        "resistance": next(iter(card.resistance), ""),
        "retreat": card.retreat,
        "evolves_from": card.evolves_from,
        "two_prizes": prizes == EX_PRIZES,
        "three_prizes": prizes == MOST_PRIZES,
        "shown_prizes": str(prizes),
        "attacks": [attack_fields.as_form_data(each.name, each.damage) for each in card.attacks],
    }


def _chosen(choice: str, printed: tuple[Type, ...]) -> tuple[Type, ...]:
    """A card with two types keeps both, unless another is chosen."""
    return printed if choice in printed[:1] else tuple(each for each in TYPES if each == choice)
