"""A card, as far as the D20 game cares."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from companion.rules.core import CardName, HitPoints
from companion.rules.d20.bands import Hit, Kind
from companion.rules.text import printed_number

MAX_ATTACKS = 4
MAX_WEAKNESSES = 4
MAX_TYPES = 2
UNKNOWN_DAMAGE = "?"  # on a card with `damage_unknown`. On any other, it is printed and worth 0

Printed = Literal["hp", "small", "big"]  # the only attack of a card counts as its big one


class Attack(Struct, frozen=True):
    name: CardName = ""
    damage: CardName | int | None = ""  # as printed: "30+", "20×" or nothing

    @property
    def points(self) -> int:
        return printed_number(str(self.damage))


class Card(Struct, frozen=True, omit_defaults=True):
    name: CardName
    hp: HitPoints
    # None where nobody knows the attacks, so the app must ask; empty where the card has none.
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=MAX_ATTACKS)] | None = None
    mighty: bool = False
    id: CardName | None = None  # the catalogue's, for the picture
    type: CardName | None = None
    # The types that it is weak to. None where nobody knows, so the app must ask.
    weakness: Annotated[tuple[CardName, ...], Meta(max_length=MAX_WEAKNESSES)] | None = ()
    damage_unknown: bool = False  # some attack's number is missing, so the app must ask
    # Both types of a card that has two. Its `type` is then the first, which gives it its colour.
    types: Annotated[tuple[CardName, ...], Meta(max_length=MAX_TYPES)] = ()

    def __post_init__(self) -> None:
        # One spelling for one card, however a record wrote it.
        if types := tuple(dict.fromkeys(self.types)):
            force_setattr(self, "type", types[0])
            force_setattr(self, "types", types if len(types) > 1 else ())

    @property
    def all_types(self) -> tuple[str, ...]:
        return self.types or ((self.type,) if self.type else ())

    @property
    def kind(self) -> Kind | None:
        if self.attacks is None:
            return None
        if len(self.attacks) == 1:
            return "mighty" if self.mighty else "one"
        return "two" if self.attacks else "none"

    @property
    def small(self) -> Attack | None:
        return min(self.attacks or (), key=lambda attack: attack.points, default=None)

    @property
    def big(self) -> Attack | None:
        return max(self.attacks or (), key=lambda attack: attack.points, default=None)

    def attack_for(self, hit: Hit) -> Attack | None:
        return self.small if hit == "small" else self.big
