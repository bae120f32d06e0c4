"""The form for a D20 game's rules, its length, and the handicap between the two who are seated."""

from typing import Any

from msgspec.structs import asdict
from wtforms import BooleanField, FormField, HiddenField

from companion.household.d20_options import Choices, Options
from companion.household.lineup import key_of
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.house_rules import MAX_SHIELDS
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.web.d20.house_rules_form import HouseRulesForm
from companion.web.fields import NumberField, read_number
from companion.web.lineup_form import SIDES, LineUpForm, SeatForm


class SideForm(SeatForm):
    shields = NumberField("Shields", low=0, high=MAX_SHIELDS, optional=True)
    left_out = NumberField("Cards left out", low=0, high=MAX_DECK_SIZE - 1, optional=True)


class OptionsForm(LineUpForm, HouseRulesForm):
    near = FormField(SideForm)
    far = FormField(SideForm)
    cards = NumberField("Cards each", low=1, high=MAX_DECK_SIZE)
    fills_up = BooleanField("Fill up a small deck with other cards")
    ends_gift = BooleanField("End that help now")
    even = HiddenField()  # posted by the button of a fair game: the cards left out, as "0:3"

    @classmethod
    def of(cls, choices: Choices, plain: Options, **how: Any) -> "OptionsForm":
        """`plain` is without a kind rematch's help, which must never be saved as a handicap."""
        sides = {
            name: {"person": key_of(side.person), "shields": side.shields}
            | {"left_out": plain.left_out(seat)}
            for seat, (name, side) in enumerate(zip(SIDES, plain.sides, strict=True))
        }
        form = cls(data=asdict(choices) | sides, **how)
        if form.even.data:
            for side, cards in zip(form.sides, form.even.data.split(":"), strict=False):
                side.left_out.data, side.left_out.raw_data = read_number(cards), [cards]
        return form

    def choices(self) -> Choices:
        return Choices(cards=self.cards.data or 0, fills_up=self.fills_up.data).under(self.rules())

    def handicap(self, cards: int) -> Handicap | None:
        """In a game of this many cards. None, with an error on the form, if that cannot be."""
        near, far = self.sides
        piles = cards - (near.left_out.data or 0), cards - (far.left_out.data or 0)
        if max(piles) < cards:
            far.left_out.errors = ["Only one of you can leave cards out."]
        elif min(piles) < 1:
            refused = self.sides[piles.index(min(piles))].left_out
            refused.errors = [f"That leaves no cards. Type a number from 0 to {cards - 1}."]
        else:
            return Handicap((near.shields.data or 0, far.shields.data or 0), piles)
        return None
