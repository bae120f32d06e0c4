"""One Pokémon in play: its card and all that lies on it."""

from typing import Literal, get_args

from msgspec import Struct

from companion.rules.official.cards import Card
from companion.rules.official.editions import Slot
from companion.rules.official.energy import Energy

Condition = Literal["asleep", "burned", "confused", "paralyzed", "poisoned"]
Cause = Literal["attack", "recoil", "confusion", "poison", "burn", "by_hand"]

CONDITIONS: tuple[Condition, ...] = get_args(Condition)
# Shown by turning the card, which can only face one way.
TURNING: frozenset[Condition] = frozenset({"asleep", "confused", "paralyzed"})
POISON_DAMAGE = 10
BURN_DAMAGE = 20


class HeldTool(Struct, frozen=True):
    name: str = ""
    extra_hp: int = 0


class Pokemon(Struct, frozen=True):
    card: Card
    played_on: int  # the number of the turn in which it was played or evolved; 0 in the set-up
    beneath: tuple[Card, ...] = ()  # what it evolved from, the Basic first
    damage: int = 0
    energy: tuple[Energy, ...] = ()
    conditions: frozenset[Condition] = frozenset()
    poison: int = 0  # damage after each turn
    paralyzed_on: int | None = None
    failed_retreat_on: int | None = None
    felled_by: Cause | None = None  # what took its last HP
    tools: tuple[HeldTool, ...] = ()
    knockouts: int = 0  # by its attacks

    @property
    def hp(self) -> int:
        return self.card.hp + sum(tool.extra_hp for tool in self.tools)

    @property
    def hp_left(self) -> int:
        return max(self.hp - self.damage, 0)


class Spot(Struct, frozen=True):
    """Which Pokémon is meant, and where it stood at the time."""

    player: int
    slot: Slot
    card: Card


class Fallen(Struct, frozen=True):
    pokemon: Pokemon
    turn_number: int
    cause: Cause
