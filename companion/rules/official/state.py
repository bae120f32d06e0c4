"""The table at one moment."""

from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.language import phrase
from companion.rules.core import IllegalMove, with_one
from companion.rules.official.cards import Card, Reaction
from companion.rules.official.editions import (
    ACTIVE_SLOTS,
    BENCH_SLOTS,
    EDITIONS,
    SLOTS,
    ActiveSlot,
    BenchSlot,
    Edition,
    Slot,
)
from companion.rules.official.events import Event, Outcome
from companion.rules.official.moves import Attack, CallCoin, OnceAGame, Retreat, TrainerKind
from companion.rules.official.pokemon import Condition, Fallen, Pokemon, Spot
from companion.rules.official.settings import Settings
from companion.rules.types import Type

Phase = Literal["setup", "toss", "choice", "turn", "between"]


class Side(Struct, frozen=True):
    deck: int
    prizes_left: int
    places: tuple[Pokemon | None, ...] = (None,) * len(SLOTS)
    discard: tuple[Fallen, ...] = ()
    mulligans: int = 0
    vacated: tuple[ActiveSlot, ...] = ()  # Active places that the Bench has yet to fill
    extra_draws: int = 0  # for the opponent's mulligans
    spent: frozenset[OnceAGame] = frozenset()

    def at(self, slot: Slot) -> Pokemon | None:
        return self.places[SLOTS.index(slot)]

    @property
    def in_play(self) -> dict[Slot, Pokemon]:
        return {slot: each for slot, each in zip(SLOTS, self.places, strict=True) if each}

    @property
    def everyone(self) -> tuple[Pokemon, ...]:
        """In play, or knocked out."""
        return (*self.in_play.values(), *(fallen.pokemon for fallen in self.discard))

    @property
    def actives(self) -> tuple[ActiveSlot, ...]:
        return tuple(slot for slot in ACTIVE_SLOTS if self.at(slot))

    @property
    def benched(self) -> tuple[BenchSlot, ...]:
        return tuple(slot for slot in BENCH_SLOTS if self.at(slot))


class Used(Struct, frozen=True):
    """What the player has done this turn, of the things that are limited."""

    energy: bool = False
    retreats: int = 0
    trainers: frozenset[TrainerKind] = frozenset()


class Check(Struct, frozen=True):
    """One step of the walk between turns."""

    condition: Condition
    player: int
    slot: ActiveSlot
    is_damage: bool = False  # and needs no coin


class Told(Struct, frozen=True):
    """The players' word on a card's Weakness. It holds for every copy of the card."""

    card: Card
    to: Type
    reaction: Reaction


class State(Struct, frozen=True):
    settings: Settings
    sides: tuple[Side, Side]
    turn: int  # between turns, still the player whose turn has ended
    phase: Phase = "setup"
    turn_number: int = 0
    used: Used = Used()
    stadium: str | None = None  # empty for one whose name was not given
    held: Attack | Retreat | CallCoin | None = None  # a move that is waiting for its coin
    checks: tuple[Check, ...] = ()  # the rest of the walk; the first is waiting for its coin
    outcome: Outcome | None = None
    told: tuple[Told, ...] = ()
    news: tuple[Event, ...] = ()  # gathers while a move is played, and is empty between moves

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.settings.edition]

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    @property
    def turns_played(self) -> int:
        return self.turn_number - (self.phase == "turn")

    @property
    def prizes_to_lose(self) -> tuple[int, int]:
        """For each player, the prizes that the opponent has still to take."""
        return self.sides[1].prizes_left, self.sides[0].prizes_left

    def pokemon(self, player: int, slot: Slot) -> Pokemon:
        if (found := self.sides[player].at(slot)) is None:
            raise IllegalMove(phrase("There is no Pokémon in that place."))
        return found

    def spot(self, player: int, slot: Slot) -> Spot:
        return Spot(player, slot, self.pokemon(player, slot).card)

    def active(self, player: int, chosen: ActiveSlot | None = None) -> ActiveSlot:
        """The Active place that a move means: the one it names, or else the first in use."""
        return chosen or next(iter(self.sides[player].actives), "active1")

    def with_side(self, player: int, **changes: Any) -> Self:
        side = replace(self.sides[player], **changes)
        return replace(self, sides=with_one(self.sides, player, side))

    def with_place(self, player: int, slot: Slot, pokemon: Pokemon | None) -> Self:
        places = list(self.sides[player].places)
        places[SLOTS.index(slot)] = pokemon
        return self.with_side(player, places=tuple(places))

    def with_pokemon(self, player: int, slot: Slot, **changes: Any) -> Self:
        return self.with_place(player, slot, replace(self.pokemon(player, slot), **changes))

    def with_used(self, **changes: Any) -> Self:
        return replace(self, used=replace(self.used, **changes))

    def tell(self, event: Event) -> Self:
        return replace(self, news=(*self.news, event))
