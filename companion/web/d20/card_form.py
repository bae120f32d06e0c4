"""A card typed in by hand."""

from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, ValidationError

from companion.cards.own import is_still
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.d20.cards import MAX_ATTACKS, Attack, Card
from companion.rules.types import TYPES
from companion.web.fields import NumberField, TextField, read_number, type_field


class AttackForm(Form):
    title = TextField("Attack", longest=MAX_CARD_NAME)
    damage = TextField("Damage", longest=MAX_CARD_NAME, render_kw={"inputmode": "numeric"})

    def validate_damage(self, field: TextField) -> None:
        if field.data and field.data != "?":
            number = read_number(field.data)
            if number is None or number > MAX_POINTS:
                raise ValidationError("Type the number on the card, such as 30 or 30+.")


class CardForm(Form):
    """A mix-in for a FlaskForm."""

    name = TextField("Name", longest=MAX_CARD_NAME, missing="Type the card’s name.")
    hp = NumberField("HP", low=1, high=MAX_POINTS)
    attacks = FieldList(FormField(AttackForm), min_entries=MAX_ATTACKS, max_entries=MAX_ATTACKS)
    mighty = BooleanField("Mighty: Stage 2, Legendary, EX, Mega or the like")
    no_attack = BooleanField("This card has no attack")
    type = type_field("Type", "Not given")

    def validate_no_attack(self, field: BooleanField) -> None:
        if field.data and self._attacks():
            raise ValidationError("Clear the attacks, or untick this.")

    def card(self, corrected: Card | None = None) -> Card:
        kept = corrected if corrected and is_still(corrected, self.name.data) else None
        return Card(
            name=self.name.data or "",
            hp=self.hp.data or 1,
            attacks=() if self.no_attack.data else self._attacks() or None,
            mighty=self.mighty.data,
            id=kept.id if kept else None,
            type=self.type.data or None,
        )

    def _attacks(self) -> tuple[Attack, ...]:
        typed = (Attack(each["title"], each["damage"]) for each in self.attacks.data)
        return tuple(attack for attack in typed if attack.name or attack.damage)


def as_form_data(card: Card | None) -> dict[str, Any]:
    if card is None:
        return {}
    attacks = [{"title": attack.name, "damage": _typeable(attack)} for attack in card.attacks or ()]
    return {
        "name": card.name,
        "hp": card.hp,
        "attacks": attacks,
        "mighty": card.mighty,
        "no_attack": card.attacks == (),
        "type": card.type if card.type in TYPES else "",
    }


def _typeable(attack: Attack) -> str:
    """The printed damage where the form would accept it, and otherwise what it counts as."""
    printed = str(attack.damage or "")
    is_accepted = printed == "?" or read_number(printed) == attack.points
    return printed if is_accepted or (attack.name and not printed) else str(attack.points)
