"""A Pokémon card, as far as the official game cares."""

import unicodedata
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.rules.core import MAX_POINTS, CardName, HitPoints
from companion.rules.official.editions import Edition
from companion.rules.text import printed_number
from companion.rules.types import Type

MAX_ATTACKS = 4
MAX_COST = 8
MAX_EFFECT = 1000
MAX_TYPES = 3
EX_PRIZES = 2

Stage = Literal["baby", "basic", "stage1", "stage2"]
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Types = Annotated[tuple[Type, ...], Meta(max_length=MAX_TYPES)]


class PrintedAttack(Struct, frozen=True, omit_defaults=True):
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
    prizes: Annotated[int, Meta(ge=0, le=3)] | None = None  # None leaves it to the name
    id: CardName | None = None  # the catalogue's, for the picture
    stage: Stage | None = None
    evolves_from: CardName | None = None
    attacks: Annotated[tuple[PrintedAttack, ...], Meta(max_length=MAX_ATTACKS)] = ()
    weakness_plus: Points | None = None  # 20 for a printed +20; None doubles
    resistance_minus: Points | None = None  # 20 for a printed −20; None takes off 30

    @property
    def is_evolution(self) -> bool:
        # A Basic may name the Baby that it grows from, so a known stage decides.
        return self.stage in ("stage1", "stage2") if self.stage else bool(self.evolves_from)

    def prizes_given(self, edition: Edition) -> int:
        if self.prizes is not None:
            return self.prizes
        return EX_PRIZES if edition.has_ex and is_ex(self.name) else 1


def name_key(name: str) -> str:
    """A name without the differences that typing brings: case, accents, spacing, apostrophes."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("-", " "))
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’.")
    return " ".join(plain.replace("♀", " ♀").replace("♂", " ♂").split())


def is_ex(name: str) -> bool:
    return name_key(name).endswith(" ex")
