"""The form for typing a card in: for a deck, or at either game's table."""

from collections.abc import Iterable, Sequence
from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, ValidationError

from companion.catalogue.own import is_still
from companion.language import _, phrase, pphrase
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.d20.cards import MAX_ATTACKS, UNKNOWN_DAMAGE, Attack, Card
from companion.rules.official.cards import CardAttack
from companion.rules.text import printed_number
from companion.rules.types import TYPES
from companion.web.fields import NumberField, TextField, read_number, type_field

MIGHTY = phrase("Mighty: Stage 2, Legendary, EX, Mega or the like")


class AttackRow(Form):
    """One attack's row."""

    title = TextField(pphrase("on a card", "Attack"), longest=MAX_CARD_NAME)
    damage = TextField(phrase("Damage"), longest=MAX_CARD_NAME, render_kw={"inputmode": "numeric"})

    def validate_damage(self, field: TextField) -> None:
        if field.data and field.data != UNKNOWN_DAMAGE:
            number = read_number(field.data)
            if number is None or number > MAX_POINTS:
                raise ValidationError(_("Type the number on the card, such as 30 or 30+."))


class CardForm(Form):
    """The fields that every typed card has. Mix it into a FlaskForm."""

    name = TextField(phrase("Name"), longest=MAX_CARD_NAME)
    hp = NumberField(phrase("HP"), low=1, high=MAX_POINTS)
    type = type_field(phrase("Type"))
    attacks = FieldList(FormField(AttackRow), min_entries=MAX_ATTACKS, max_entries=MAX_ATTACKS)


def card_data(
    name: str, hp: int, types: Sequence[str], attacks: Iterable[Attack | CardAttack]
) -> dict[str, Any]:
    """Return what fills a CardForm in."""
    return {
        "name": name,
        "hp": hp or None,
        "type": types[0] if types else "",
        "attacks": [attack_data(each) for each in attacks],
    }


def attack_data(attack: Attack | CardAttack) -> dict[str, str]:
    """Return what fills an attack's row in.

    A printed damage that the form would refuse is shown as the number that it counts as.
    """
    printed = str(attack.damage or "")
    points = printed_number(printed)
    is_readable = printed == UNKNOWN_DAMAGE or read_number(printed) == points
    has_only_a_name = attack.name and not printed
    damage = printed if is_readable or has_only_a_name else str(points)
    return {"title": attack.name, "damage": damage}


class D20CardForm(CardForm):
    """A card with what the D20 game asks of it. A deck's cards are typed this way too."""

    name = TextField(phrase("Name"), longest=MAX_CARD_NAME, missing=phrase("Type the card’s name."))
    type = type_field(phrase("Type"), phrase("Not given"))
    second_type = type_field(phrase("Second type"))
    mighty = BooleanField(MIGHTY)
    no_attack = BooleanField(phrase("This card has no attack"))

    @staticmethod
    def data_of(card: Card) -> dict[str, Any]:
        """Return what fills the form in with this card."""
        types = [each for each in card.all_types if each in TYPES]
        return card_data(card.name, card.hp, types, card.attacks or ()) | {
            "second_type": types[1] if types[1:] else "",
            "mighty": card.mighty,
            "no_attack": card.attacks == (),
        }

    def validate_no_attack(self, field: BooleanField) -> None:
        if field.data and any(each != Attack(damage=UNKNOWN_DAMAGE) for each in self._attacks()):
            raise ValidationError(_("Clear the attacks, or untick this."))

    def card(self, corrected: Card | None = None) -> Card:
        """Return the typed card. A `corrected` one keeps its id while it is the same card."""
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


def _damage(attacks: tuple[Attack, ...] | None) -> list[str]:
    return [str(attack.damage or "") for attack in attacks or ()]
