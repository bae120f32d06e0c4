"""A card typed in by hand."""

from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, ValidationError

from companion.cards.own import is_still
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.d20.cards import MAX_ATTACKS, UNKNOWN_DAMAGE, Attack, Card
from companion.rules.types import TYPES
from companion.web.cards import attack_fields
from companion.web.cards.attack_fields import AttackForm
from companion.web.fields import NumberField, TextField, type_field

MIGHTY = "Mighty: Stage 2, Legendary, EX, Mega or the like"


class CardForm(Form):
    """A mix-in for a FlaskForm."""

    name = TextField("Name", longest=MAX_CARD_NAME, missing="Type the card’s name.")
    hp = NumberField("HP", low=1, high=MAX_POINTS)
    attacks = FieldList(FormField(AttackForm), min_entries=MAX_ATTACKS, max_entries=MAX_ATTACKS)
    mighty = BooleanField(MIGHTY)
    no_attack = BooleanField("This card has no attack")
    type = type_field("Type", "Not given")
    second_type = type_field("Second type")

    def validate_no_attack(self, field: BooleanField) -> None:
        if field.data and any(each != Attack(damage=UNKNOWN_DAMAGE) for each in self._attacks()):
            raise ValidationError("Clear the attacks, or untick this.")

    def card(self, corrected: Card | None = None) -> Card:
        kept = corrected if corrected and is_still(corrected, self.name.data) else None
        attacks = () if self.no_attack.data else self._attacks() or None
        damage = _damage(attacks)
        is_gap_left = UNKNOWN_DAMAGE in damage or (kept and _damage(kept.attacks) == damage)
        return Card(
            name=self.name.data or "",
            hp=self.hp.data or 1,
            attacks=attacks,
            mighty=self.mighty.data,
            id=kept.id if kept else None,
            types=tuple(filter(None, (self.type.data, self.second_type.data))),
            damage_unknown=bool(corrected and corrected.damage_unknown and is_gap_left),
        )

    def _attacks(self) -> tuple[Attack, ...]:
        typed = (Attack(each["title"], each["damage"]) for each in self.attacks.data)
        return tuple(attack for attack in typed if attack.name or attack.damage)


def as_form_data(card: Card | None) -> dict[str, Any]:
    if card is None:
        return {}
    attacks = [attack_fields.as_form_data(each.name, each.damage) for each in card.attacks or ()]
    first, second, *_ = (*(each for each in card.all_types if each in TYPES), "", "")
    return {
        "name": card.name,
        "hp": card.hp or None,
        "attacks": attacks,
        "mighty": card.mighty,
        "no_attack": card.attacks == (),
        "type": first,
        "second_type": second,
    }


def _damage(attacks: tuple[Attack, ...] | None) -> list[str]:
    return [str(attack.damage or "") for attack in attacks or ()]
