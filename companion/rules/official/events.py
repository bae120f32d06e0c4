"""What happened, in order and complete enough to tell the game without its moves."""

from typing import Literal

from msgspec import Struct

from companion.language import Phrase, Words
from companion.rules.official.cards import Card, Reaction
from companion.rules.official.damage import Working
from companion.rules.official.energy import Energy
from companion.rules.official.moves import OnceAGame, TrainerKind
from companion.rules.official.pokemon import Cause, Condition, Spot
from companion.rules.official.waits import Coin
from companion.rules.types import Type

Cure = Literal["woke", "wore_off", "replaced", "evolved", "benched", "by_hand"]
Way = Literal["last_prize", "no_pokemon", "no_draw", "prize_lead"]


class Outcome(Struct, frozen=True):
    """How a game ended."""

    winner: int | None
    ways: tuple[tuple[Way, ...], tuple[Way, ...]] = ((), ())  # in which each player has won

    @property
    def finished_early(self) -> bool:
        return not any(self.ways)

    @property
    def sudden_death(self) -> bool:
        return self.winner is None and not self.finished_early


class Event(Struct, frozen=True):
    pass


class Overruled(Event, frozen=True):
    """Comes before the events of the move that passed these limits."""

    limits: tuple[Phrase, ...]


class Mulliganed(Event, frozen=True):
    player: int
    draws: int  # by the opponent
    cancelled: int = 0  # of the player's own extra cards


class FirstChosen(Event, frozen=True):
    player: int
    first: int


class Placed(Event, frozen=True):
    spot: Spot


class TurnBegan(Event, frozen=True):
    player: int
    number: int
    drew: bool


class Drew(Event, frozen=True):
    player: int
    count: int


class Attached(Event, frozen=True):
    spot: Spot
    energy: Energy
    by_hand: bool


class EnergyDiscarded(Event, frozen=True):
    spot: Spot
    energy: tuple[Energy, ...]
    reason: Literal["retreat", "attack", "by_hand"]


class CardChanged(Event, frozen=True):
    spot: Spot  # holds the new card
    was: Card
    how: Literal["evolved", "devolved", "replaced"]


class TrainerPlayed(Event, frozen=True):
    player: int
    kind: TrainerKind
    name: Words


class PowerUsed(Event, frozen=True):
    spot: Spot
    name: str
    once: OnceAGame | None = None


class Spent(Event, frozen=True):
    player: int
    once: OnceAGame


class ToolChanged(Event, frozen=True):
    spot: Spot
    name: str
    is_on: bool
    extra_hp: int = 0


class StadiumRemoved(Event, frozen=True):
    name: str


class ReactionTold(Event, frozen=True):
    spot: Spot
    to: Type
    reaction: Reaction


class Switched(Event, frozen=True):
    benched: Spot  # both where they stand afterwards
    active: Spot
    retreat: bool


class Attacked(Event, frozen=True):
    spot: Spot
    name: str


class Damaged(Event, frozen=True):
    spot: Spot
    working: Working
    cause: Cause
    hp_left: int


class Healed(Event, frozen=True):
    spot: Spot
    amount: int


class ConditionBegan(Event, frozen=True):
    spot: Spot
    condition: Condition
    poison: int = 0


class ConditionEnded(Event, frozen=True):
    spot: Spot
    condition: Condition
    cure: Cure


class TurnEnded(Event, frozen=True):
    """What follows, up to the next `TurnBegan`, happens between turns."""

    player: int
    passed: bool


class Flipped(Event, frozen=True):
    coin: Coin
    heads: bool
    real: bool


class KnockedOut(Event, frozen=True):
    spot: Spot
    cause: Cause


class PrizesTaken(Event, frozen=True):
    player: int
    count: int
    left: int


class Promoted(Event, frozen=True):
    spot: Spot


class TakenBack(Event, frozen=True):
    spot: Spot


class CountSet(Event, frozen=True):
    player: int
    pile: Literal["deck", "prizes"]
    was: int
    count: int


class GameEnded(Event, frozen=True):
    outcome: Outcome
