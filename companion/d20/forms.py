"""The form in Options: house rules, length, and the handicap between the two who are seated."""

from typing import Any, NamedTuple

from msgspec.structs import asdict
from wtforms import BooleanField, Form, FormField, HiddenField

from companion.d20.options import Choices, Options
from companion.people.forms import SIDES, LineUpForm, SeatForm
from companion.people.seats import key_of
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.house_rules import MAX_RETREAT_LIMIT, MAX_SHIELDS, HouseRules
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.web.fields import NumberField, ShownField, read_number


class Switch(NamedTuple):
    label: str
    picture: str  # in templates/d20/rule_pictures.html, or the id of a drawing in art.svg
    sentence: str  # for a child


SWITCHES = {  # by their names in HouseRules
    "damage_adds_up": Switch(
        "Damage adds up",
        "hp-bar",
        "Every hit takes HP away. A card with no HP left is knocked out.",
    ),
    "weakness": Switch(
        "Weakness",
        "weakness",
        "An attack counts double on a card that is weak to your card’s sign.",
    ),
}


class HouseRulesForm(Form):
    """A mix-in, with a field for each switch."""

    retreat_limit = NumberField("Retreats each", low=0, high=MAX_RETREAT_LIMIT, optional=True)

    def rules(self) -> HouseRules:
        return HouseRules(**{name: self[name].data for name in HouseRules.__struct_fields__})


for _name, _switch in SWITCHES.items():
    setattr(HouseRulesForm, _name, BooleanField(_switch.label))


class SideForm(SeatForm):
    shields = NumberField("Shields", low=0, high=MAX_SHIELDS, optional=True)
    left_out = NumberField("Cards left out", low=0, high=MAX_DECK_SIZE - 1, optional=True)
    # What those two showed, so that a page changes only what was changed on it.
    shown_shields = ShownField()
    shown_left_out = ShownField()

    def changed(self, name: str) -> int | None:
        value: int = self[name].data or 0
        return None if str(value) == str(self[f"shown_{name}"].data) else value


class OptionsForm(LineUpForm, HouseRulesForm):
    near = FormField(SideForm)
    far = FormField(SideForm)
    cards = NumberField("Cards each", low=1, high=MAX_DECK_SIZE)
    fills_up = BooleanField("Fill up a small deck with other cards")
    ends_extra_help = BooleanField("End that help now")
    even = HiddenField()  # posted by the button of a fair game: the cards left out, as "0:3"

    @classmethod
    def of(cls, choices: Choices, plain: Options, **how: Any) -> "OptionsForm":
        """`plain` is without a kind rematch's help, which must never be saved as a handicap."""
        sides = {}
        for seat, side in enumerate(plain.sides):
            numbers = {"shields": side.shields, "left_out": plain.left_out(seat)}
            shown = {f"shown_{name}": value for name, value in numbers.items()}
            sides[SIDES[seat]] = {"person": key_of(side.person), **numbers, **shown}
        form = cls(data=asdict(choices) | sides, **how)
        if form.even.data:
            for side, cards in zip(form.sides, form.even.data.split(":"), strict=False):
                side.left_out.data, side.left_out.raw_data = read_number(cards), [cards]
        return form

    def choices(self) -> Choices:
        return Choices(cards=self.cards.data or 0, fills_up=self.fills_up.data).under(self.rules())

    @property
    def has_new_head_start(self) -> bool:
        is_changed = any(side.changed("left_out") is not None for side in self.sides)
        return is_changed or bool(self.even.data)

    def handicap(self, agreed: Handicap, cards: int) -> Handicap | None:
        """As changed for a game of this many cards. None, with an error, if that cannot be."""
        near, far = (
            kept if (changed := side.changed("shields")) is None else changed
            for side, kept in zip(self.sides, agreed.shields, strict=True)
        )
        piles = self._piles(cards) if self.has_new_head_start else agreed.piles
        return Handicap((near, far), piles) if piles else None

    def _piles(self, cards: int) -> tuple[int, int] | None:
        near, far = self.sides
        piles = cards - (near.left_out.data or 0), cards - (far.left_out.data or 0)
        if max(piles) < cards:
            far.left_out.errors = ["Only one of you can leave cards out."]
        elif min(piles) < 1:
            refused = self.sides[piles.index(min(piles))].left_out
            refused.errors = [f"That leaves no cards. Type a number from 0 to {cards - 1}."]
        else:
            return piles
        return None


def switched_on(rules: HouseRules) -> dict[str, Switch]:
    return {name: switch for name, switch in SWITCHES.items() if getattr(rules, name)}
