"""What the official game adds to the form for typing a card. Only the HP is needed."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from wtforms import SelectChoice, SelectField, ValidationError

from companion.catalogue import fossils, lineage
from companion.catalogue.conversion import printed_prizes, to_official
from companion.catalogue.own import is_still
from companion.catalogue.printing import Printing
from companion.decks.card_form import CardForm, attack_data, card_data
from companion.official.forms import TypedForm
from companion.photos.at_table import PickForm
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.official.cards import MAX_COST, Card, PrintedAttack
from companion.rules.official.names import MOST_PRIZES
from companion.rules.types import TYPES, Type
from companion.web.fields import ChoiceField, NumberField, TextField, type_field

_WORTH = [(count, str(count or "None")) for count in range(MOST_PRIZES + 1)]
_PRIZES = [
    SelectChoice("", "As its name says"),
    *(SelectChoice(str(count), label) for count, label in _WORTH),
]


class OfficialCardForm(PickForm, TypedForm, CardForm):
    weakness = type_field("Weakness")
    resistance = type_field("Resistance")
    retreat = NumberField("Retreat cost", low=0, high=MAX_COST, optional=True)
    evolves_from = TextField("Evolves from", longest=MAX_CARD_NAME)
    prizes = SelectField("Prizes for its knockout", choices=_PRIZES, default="")

    # These two are for a card that is known only by a tap on its HP.
    just_hp = NumberField("HP", low=1, high=MAX_POINTS, optional=True)
    worth = ChoiceField("With no name: how many prizes?", _WORTH, int, default=1)

    @staticmethod
    def data_of(card: Card) -> dict[str, Any]:
        """Return what fills the form in with this card."""
        prizes = None if card.prizes == printed_prizes(card.name) else card.prizes
        return card_data(card.name, card.hp, card.types, card.attacks) | {
            "weakness": next(iter(card.weakness), ""),
            "resistance": next(iter(card.resistance), ""),
            "retreat": card.retreat,
            "evolves_from": card.evolves_from,
            "prizes": "" if prizes is None else str(prizes),
        }

    def validate(self, extra_validators: Any = None) -> bool:
        if fossil := fossils.BY_ID.get(self.card_id.data or ""):
            self.picked = Printing.from_fossil(fossil)
            return self.version.validate(self)
        if self.just_hp.data:
            return all(field.validate(self) for field in (self.version, self.just_hp, self.worth))
        return super().validate(extra_validators)

    def validate_prizes(self, field: SelectField) -> None:
        if not field.data and len(fossils.prizes(self.name.data or "")) > 1:
            raise ValidationError(
                "Some cards of that name give a prize, and some give none. Choose."
            )

    def card(self, corrected: Card | None = None) -> Card:
        """Return the card that was picked, tapped or typed.

        A `corrected` card keeps what the form does not show, for as long as it is that card.
        """
        if self.picked:
            return to_official(self.picked)
        if self.just_hp.data:
            return Card(
                hp=self.just_hp.data, prizes=None if self.worth.data == 1 else self.worth.data
            )
        name = self.name.data or ""
        is_same = corrected and (is_still(corrected, name) or not corrected.name)
        was = corrected if corrected and is_same else Card(hp=1)
        if not was.stage and (grown_up := lineage.grown_up(name)):
            was = replace(was, stage="baby", evolves_into=grown_up)
        weakness, resistance = self.weakness.data, self.resistance.data
        return replace(
            was,
            name=name,
            hp=self.hp.data or 1,
            types=_chosen(self.type.data, was.types),
            weakness=_chosen(weakness, was.weakness),
            resistance=_chosen(resistance, was.resistance),
            weakness_unknown=was.weakness_unknown and not (weakness or resistance),
            retreat=self.retreat.data or 0,
            evolves_from=self.evolves_from.data or None,
            prizes=int(self.prizes.data) if self.prizes.data else printed_prizes(name),
            attacks=tuple(self._attacks(was)),
        )

    def _attacks(self, was: Card) -> Iterator[PrintedAttack]:
        """Each keeps its cost and text. Only a row that was shown filled can be cleared."""
        for place, fields in enumerate(self.attacks):
            row, was_shown = fields.data, fields.title.raw_data
            old = was.attacks[place] if place < len(was.attacks) else None
            if old and row == attack_data(old):
                yield old
            elif row["title"] or row["damage"]:
                damage = row["damage"] or ""
                damage = int(damage) if damage.isdecimal() else damage
                yield replace(old or PrintedAttack(), name=row["title"] or "", damage=damage)
            elif old and not was_shown:
                yield old


def _chosen(choice: str, printed: tuple[Type, ...]) -> tuple[Type, ...]:
    """A card with two types keeps both, unless another is chosen."""
    return printed if choice in printed[:1] else tuple(each for each in TYPES if each == choice)
