"""A card typed in by hand."""

from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, ValidationError

from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.d20.cards import MAX_ATTACKS, Attack, Card
from companion.web.fields import NumberField, TextField, read_number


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

    def card(self, corrected: Card | None = None) -> Card:
        """A corrected card keeps its picture for as long as it keeps its name."""
        typed = (Attack(each["title"], each["damage"]) for each in self.attacks.data)
        kept = corrected if corrected and corrected.name == self.name.data else None
        return Card(
            name=self.name.data or "",
            hp=self.hp.data or 1,
            attacks=tuple(attack for attack in typed if attack.name or attack.damage) or None,
            mighty=self.mighty.data,
            id=kept.id if kept else None,
            type=kept.type if kept else None,
        )


def as_form_data(card: Card | None) -> dict[str, Any]:
    if card is None:
        return {}
    attacks = [{"title": attack.name, "damage": _typeable(attack)} for attack in card.attacks or ()]
    return {"name": card.name, "hp": card.hp, "attacks": attacks, "mighty": card.mighty}


def _typeable(attack: Attack) -> str:
    """The printed damage where the form would accept it, and otherwise what it counts as."""
    printed = str(attack.damage)
    return printed if read_number(printed) == attack.points else str(attack.points)
