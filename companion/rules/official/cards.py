"""A Pokémon card, as far as the official game cares."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.rules.core import MAX_POINTS, CardName, HitPoints
from companion.rules.official.editions import Edition
from companion.rules.official.names import MOST_PRIZES, is_parent, prizes_for
from companion.rules.text import printed_number
from companion.rules.types import Type

MAX_ATTACKS = 4
MAX_COST = 8
MAX_EFFECT = 1000
MAX_GROWN_UP = 3
MAX_TYPES = 3
UNKNOWN_PARENT = "?"  # for `evolves_from`, where the players must look at the card

Reaction = Literal["weak", "resists", "neither"]  # of a card to a type
Stage = Literal["baby", "basic", "stage1", "stage2"]
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Types = Annotated[tuple[Type, ...], Meta(max_length=MAX_TYPES)]


class CardAttack(Struct, frozen=True, omit_defaults=True):
    name: CardName = ""
    damage: CardName | Points = ""  # as printed: "30+", "20×" or nothing
    cost: Annotated[tuple[Type, ...], Meta(max_length=MAX_COST)] = ()
    effect: Annotated[str, Meta(max_length=MAX_EFFECT)] = ""

    @property
    def points(self) -> int:
        return min(printed_number(str(self.damage)), MAX_POINTS)


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: CardName = ""
    hp: HitPoints
    types: Types = ()
    weakness: Types = ()
    resistance: Types = ()
    retreat: Annotated[int, Meta(ge=0, le=MAX_COST)] = 0
    prizes: Annotated[int, Meta(ge=0, le=MOST_PRIZES)] | None = None  # None leaves it to the name
    id: CardName | None = None  # the catalogue's, for the picture
    stage: Stage | None = None
    evolves_from: CardName | None = None
    evolves_into: Annotated[tuple[CardName, ...], Meta(max_length=MAX_GROWN_UP)] = ()  # for a Baby
    attacks: Annotated[tuple[CardAttack, ...], Meta(max_length=MAX_ATTACKS)] = ()
    weakness_plus: Points | None = None  # 20 for a printed +20; None doubles
    resistance_minus: Points | None = None  # 20 for a printed −20; None takes off 30
    weakness_unknown: bool = False  # and its Resistance, so the players must be asked
    # The names above are English, and no rule reads these. They are what a card in another
    # language prints for its `name`, and for what it evolves from or into.
    printed: CardName = ""
    printed_kin: Annotated[tuple[CardName, ...], Meta(max_length=MAX_GROWN_UP)] = ()

    @property
    def shown_name(self) -> str:
        return self.printed or self.name

    @property
    def shown_parent(self) -> str | None:
        return self.printed_kin[0] if self.printed_kin and self.evolves_from else self.evolves_from

    @property
    def is_evolution(self) -> bool:
        # A Basic may name the Baby that it grows from, so a known stage decides.
        return self.stage in ("stage1", "stage2") if self.stage else bool(self.evolves_from)

    def grows_into(self, card: "Card", edition: Edition) -> bool:
        """Whether this is a Baby that names that card."""
        return any(is_parent(name, card.name, edition) for name in self.evolves_into)

    def prizes_given(self, edition: Edition) -> int:
        return prizes_for(self.name, self.hp, edition) if self.prizes is None else self.prizes

    def is_mighty(self, edition: Edition) -> bool:
        return self.stage == "stage2" or self.prizes_given(edition) > 1
