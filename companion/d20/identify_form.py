"""The form behind the pencil: a card that was found, photographed or typed becomes a move."""

from typing import Self

import msgspec
from msgspec.structs import replace

from companion.catalogue.conversion import to_d20
from companion.catalogue.own import is_own
from companion.decks.card_form import D20CardForm
from companion.games.replay import Game
from companion.photos import at_table
from companion.rules.d20 import moves, naming
from companion.rules.d20.bands import Kind
from companion.rules.d20.cards import Card
from companion.rules.d20.state import Fighter, State
from companion.rules.text import as_json
from companion.rules.types import TYPES
from companion.web.fields import ShownField, type_field


class Shown(msgspec.Struct):
    """What the form was drawn with. The table may have learnt more while it was open."""

    kind: Kind | None
    numbers: list[int]
    weak_to: str


class IdentifyForm(at_table.PickForm, D20CardForm):
    weak_to = type_field("Weak to", "Not given")
    shown = ShownField()

    @classmethod
    def of(cls, game: Game, known: Card) -> Self:
        weak_to = next((each for each in known.weakness or () if each in TYPES), "")
        shown = Shown(known.kind, naming.known_numbers(known), weak_to)
        data = cls.data_of(known) | {"weak_to": weak_to, "shown": as_json(shown)}
        return cls(version=game.version, data=data)

    def move(self, state: State, player: int) -> moves.Identify:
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


def _without_kind(fighter: Fighter) -> Fighter:
    return replace(fighter, told_kind=None, is_overruled=False)
