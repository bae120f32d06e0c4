"""The D20 game's forms: Options, naming a card, and typing a number."""

from typing import Any, Self

import msgspec
from msgspec.structs import asdict, replace
from wtforms import BooleanField, Form, FormField, HiddenField

from companion.catalogue.conversion import to_d20
from companion.catalogue.own import is_own
from companion.d20.setup import Choices, Options
from companion.d20.wording import SWITCHES
from companion.decks.card_form import D20CardForm
from companion.games.replay import Game
from companion.games.table import SheetForm
from companion.language import _, phrase
from companion.people.forms import SIDES, LineUpForm, SeatForm
from companion.people.seats import key_of
from companion.photos import at_table
from companion.rules.core import MAX_POINTS
from companion.rules.d20 import moves, naming
from companion.rules.d20.bands import Kind
from companion.rules.d20.cards import Card
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.house_rules import MAX_RETREAT_LIMIT, MAX_SHIELDS, HouseRules
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.d20.state import Fighter, State
from companion.rules.text import as_json
from companion.rules.types import TYPES
from companion.web.fields import NumberField, ShownField, read_number, type_field


class HouseRulesForm(Form):
    """A mix-in, with a field for each switch."""

    retreat_limit = NumberField(
        phrase("Retreats each"), low=0, high=MAX_RETREAT_LIMIT, optional=True
    )

    def rules(self) -> HouseRules:
        """Return the house rules as they were set on the page."""
        return HouseRules(**{name: self[name].data for name in ("retreat_limit", *SWITCHES)})


for _name, _switch in SWITCHES.items():
    setattr(HouseRulesForm, _name, BooleanField(_switch.label))


class SideForm(SeatForm):
    """One player's half of the handicap."""

    shields = NumberField(phrase("Shields"), low=0, high=MAX_SHIELDS, optional=True)
    left_out = NumberField(phrase("Cards left out"), low=0, high=MAX_DECK_SIZE - 1, optional=True)
    # What those two showed, so that a page changes only what was changed on it.
    shown_shields = ShownField()
    shown_left_out = ShownField()

    def changed(self, name: str) -> int | None:
        """Return a field's number if it was changed on the page, and else None."""
        value: int = self[name].data or 0
        return None if str(value) == str(self[f"shown_{name}"].data) else value


class OptionsForm(LineUpForm, HouseRulesForm):
    """Options: the house rules, the length, and the handicap between the two who are seated."""

    near = FormField(SideForm)
    far = FormField(SideForm)
    cards = NumberField(phrase("Cards each"), low=1, high=MAX_DECK_SIZE)
    fills_up = BooleanField(phrase("Fill up a small deck with other cards"))
    ends_extra_help = BooleanField(phrase("End that help now"))
    even = HiddenField()  # posted by the button of a fair game: the cards left out, as "0:3"

    @classmethod
    def of(cls, choices: Choices, plain: Options, **how: Any) -> "OptionsForm":
        """Fill the form. `plain` has no extra help, which must never be saved as a handicap."""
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
        """Return what was chosen for the whole household."""
        return Choices(cards=self.cards.data or 0, fills_up=self.fills_up.data).under(self.rules())

    @property
    def has_new_head_start(self) -> bool:
        is_changed = any(side.changed("left_out") is not None for side in self.sides)
        return is_changed or bool(self.even.data)

    def handicap(self, agreed: Handicap, cards: int) -> Handicap | None:
        """Return the handicap as changed for this many cards, or None with an error on a field."""
        changes = [side.changed("shields") for side in self.sides]
        near, far = (
            kept if changed is None else changed
            for changed, kept in zip(changes, agreed.shields, strict=True)
        )
        piles = self._piles(cards) if self.has_new_head_start else agreed.piles
        return Handicap((near, far), piles) if piles else None

    def _piles(self, cards: int) -> tuple[int, int] | None:
        near, far = self.sides
        piles = cards - (near.left_out.data or 0), cards - (far.left_out.data or 0)
        if max(piles) < cards:
            far.left_out.errors = [_("Only one of you can leave cards out.")]
        elif min(piles) < 1:
            refused = self.sides[piles.index(min(piles))].left_out
            refused.errors = [
                _("That leaves no cards. Type a number from 0 to {most}.", most=cards - 1)
            ]
        else:
            return piles
        return None


class Shown(msgspec.Struct):
    """What the form was drawn with. The table may have learnt more while it was open."""

    kind: Kind | None
    numbers: list[int]
    weak_to: str


class IdentifyForm(at_table.CameraPickForm, D20CardForm):
    """The form behind the pencil: a card that was found, photographed or typed becomes a move."""

    weak_to = type_field(phrase("Weak to"), phrase("Not given"))
    shown = ShownField()

    @classmethod
    def of(cls, game: Game, known: Card) -> Self:
        """Fill the form with what the table knows of a card."""
        weak_to = next((each for each in known.weakness or () if each in TYPES), "")
        shown = Shown(known.kind, naming.known_numbers(known), weak_to)
        data = cls.data_of(known) | {"weak_to": weak_to, "shown": as_json(shown)}
        return cls(version=game.version, data=data)

    def move(self, state: State, player: int) -> moves.Identify:
        """Return the move that names the player's card, and keeps what the table was told."""
        fighter, with_weakness = state.sides[player].active, state.settings.weakness
        if self.picked:
            card = to_d20(self.picked, with_weakness=with_weakness)
            if is_own(card.id) and fighter.told_kind == "mighty" and not card.mighty:
                fighter = _without_kind(fighter)  # its form came with that box ticked
            card = naming.completed(card, fighter)
        else:
            card = self._typed(naming.known_card(fighter), with_weakness=with_weakness)
            fighter = self._without_what_was_changed(fighter, card)
            card = naming.with_told_kind(card, fighter)
        return moves.Identify(player, card, naming.to_keep(card, fighter))

    def _typed(self, known: Card, *, with_weakness: bool) -> Card:
        card = self.card(known)
        if not with_weakness:
            return card
        if self.weak_to.data == self.shown.read(Shown).weak_to:
            return replace(card, weakness=known.weakness)
        return replace(card, weakness=(self.weak_to.data,) if self.weak_to.data else None)

    def _without_what_was_changed(self, fighter: Fighter, typed: Card) -> Fighter:
        """A parent who changes a field takes back what the table was told about it."""
        shown = self.shown.read(Shown)
        if typed.kind and shown.kind and typed.kind != shown.kind:
            fighter = _without_kind(fighter)
        if not set(shown.numbers) <= set(naming.known_numbers(typed)):
            fighter = replace(fighter, small=None, big=None)
        if self.weak_to.data != shown.weak_to:
            fighter = replace(fighter, weak_to=())
        return fighter


class NumberForm(SheetForm):
    """A printed number that has no chip."""

    value = NumberField(phrase("Another number"), low=0, high=MAX_POINTS)


def _without_kind(fighter: Fighter) -> Fighter:
    return replace(fighter, told_kind=None, is_overruled=False)
