"""The form on which a D20 game's options are chosen."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict
from wtforms import Form, FormField, HiddenField

from companion.household.d20_setup import Options, Side, size_for
from companion.household.decks import Deck
from companion.household.people import Person
from companion.rules.d20.house_rules import MAX_SHIELDS
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.web.d20.house_rules_form import HouseRulesForm
from companion.web.fields import ChoiceField, NumberField, read_number
from companion.web.lineup_form import SIDES, LineUpForm, SeatForm
from companion.web.person_form import as_form_data


class PileForm(Form):
    deck_size = NumberField("Cards in the deck", low=1, high=MAX_DECK_SIZE)
    shields = NumberField("Shields", low=0, high=MAX_SHIELDS, optional=True)


class LengthForm(HouseRulesForm):
    """The part of the options that the length of a game depends on."""

    near = FormField(PileForm)
    far = FormField(PileForm)


class SideForm(SeatForm, PileForm):
    sized_for = HiddenField()  # the deck that was chosen when the size was last filled in

    def fit_size(self, retreat_limit: int | None, plain_size: int) -> None:
        """The size follows a change of deck, unless it was typed."""
        deck, size = self.decks.get(self.deck.data), self.deck_size.data
        if self.deck.data != self.sized_for.data and size == self.deck_size.object_data:
            if deck:
                self.resize(size_for(deck, size, retreat_limit))
            elif self.has_changed_hands:
                self.resize(plain_size)
        self.sized_for.data = self.deck.data

    def fit_shields(self, by_person: Mapping[int, int]) -> None:
        """Shields belong to a person, and not to the seat."""
        if self.has_changed_hands and self.shields.data == self.shields.object_data:
            self.shields.data, self.shields.raw_data = by_person.get(self.who.id, 0), None

    def resize(self, size: int | None) -> None:
        self.deck_size.data, self.deck_size.raw_data = size, None


class OptionsForm(LineUpForm, HouseRulesForm):
    near = FormField(SideForm)
    far = FormField(SideForm)
    first = ChoiceField("Who is youngest? They start.", coerce=int)
    even_sizes = HiddenField()  # posted by the button of a fair game, as "20:17"

    @classmethod
    def of(
        cls,
        usual: Options,
        everyone: Sequence[Person],
        decks: Sequence[Deck],
        asked: Mapping[str, str],
        shields: Mapping[int, int] | None = None,
    ) -> "OptionsForm":
        """`asked` is the address's query, which holds a handicap or a deck to play with."""
        near, far = (
            {key: asked.get(f"{prefix}-{key}", value) for key, value in _side_data(side).items()}
            | {"shown": as_form_data(side.person)["shown"]}
            for prefix, side in zip(SIDES, usual.sides, strict=True)
        )
        first = asked.get("first", usual.first)
        rules = asdict(usual.rules)
        if "retreat_limit" in asked:
            rules["retreat_limit"] = read_number(asked["retreat_limit"])
        form = cls(near=near, far=far, first=first, **rules)
        form.offer_people(everyone)
        form.first.offer([(seat, side.name.data) for seat, side in enumerate(form.sides)])
        for side in form.sides:
            side.offer(decks)
            side.fit_size(form.retreat_limit.data, usual.plain_size)
            side.fit_shields(shields or {})
        if form.even_sizes.data:
            for side, size in zip(form.sides, form.even_sizes.data.split(":"), strict=False):
                side.resize(read_number(size))
        return form

    def options(self) -> Options:
        sides = tuple(
            Side(
                person, side.deck_size.data, side.decks.get(side.deck.data), side.shields.data or 0
            )
            for person, side in zip(self.people(), self.sides, strict=True)
        )
        return Options(sides, self.first.data, self.retreat_limit.data, switches=self.rules())


def _side_data(side: Side) -> dict[str, Any]:
    data = as_form_data(side.person)
    return data | {"deck_size": side.size, "sized_for": data["deck"], "shields": side.shields}
