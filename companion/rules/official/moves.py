"""The moves of an official game, as they stand in a record. See docs/records-official.md."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from companion.rules import core
from companion.rules.core import CardName, HitPoints, Seat
from companion.rules.official.cards import Card, Points, Reaction
from companion.rules.official.damage import Rule
from companion.rules.official.editions import (
    ACTIVE_SLOTS,
    BENCH_SLOTS,
    DECK_SIZE,
    MAX_PRIZES,
    SLOTS,
    ActiveSlot,
    BenchSlot,
    Slot,
)
from companion.rules.official.energy import Energy
from companion.rules.official.pokemon import CONDITIONS, POISON_DAMAGE, Condition
from companion.rules.types import Type

OnceAGame = Literal["gx", "vstar"]
TrainerKind = Literal["item", "supporter", "stadium"]
Count = Annotated[int, Meta(ge=0, le=DECK_SIZE)]
Conditions = Annotated[tuple[Condition, ...], Meta(max_length=len(CONDITIONS))]
EnergyCards = Annotated[tuple[Energy, ...], Meta(max_length=DECK_SIZE)]


# What records hold as the name of a VSTAR Power that the players did not name.
UNNAMED_VSTAR_POWER = "its VSTAR Power"


class Move(core.Move, frozen=True, kw_only=True):
    overrule: bool = False  # a card's text allows what the rules do not


class NewMove(Move, frozen=True):
    since_format: ClassVar[int] = 2


class ChooseFirst(NewMove, frozen=True, tag="choose_first"):
    """The winner of the opening coin says who starts."""

    first: Seat


class Mulligan(Move, frozen=True, tag="mulligan"):
    player: Seat
    draws: Count | None = None  # the opponent's extra cards; None takes all that are allowed


class Place(Move, frozen=True, tag="place"):
    player: Seat
    slot: Slot
    card: Card


class Start(Move, frozen=True, tag="start"):
    pass


class Attach(Move, frozen=True, tag="attach"):
    slot: Slot
    energy: Energy


class Evolve(Move, frozen=True, tag="evolve"):
    slot: Slot
    card: Card
    rare_candy: bool = False  # a Stage 2 goes straight onto its Basic


class Trainer(Move, frozen=True, tag="trainer"):
    kind: TrainerKind
    name: CardName = ""


class Tool(NewMove, frozen=True, tag="tool"):
    slot: Slot
    name: CardName = ""
    extra_hp: Points = 0


class Power(Move, frozen=True, tag="power"):
    slot: Slot
    name: CardName = ""
    once: OnceAGame | None = None


class Draw(Move, frozen=True, tag="draw"):
    """Cards drawn because a card says so. The draw that opens a turn needs no move."""

    count: Annotated[int, Meta(ge=1, le=DECK_SIZE)] = 1
    player: Seat | None = None


class CallCoin(Move, frozen=True, tag="call_coin"):
    """A card says to flip a coin. What the result means is for the players to enter."""


class Retreat(Move, frozen=True, tag="retreat"):
    to: BenchSlot
    active: ActiveSlot | None = None
    discard: EnergyCards | None = None  # None lets the app choose


class BenchDamage(Struct, frozen=True):
    player: Seat
    slot: BenchSlot
    damage: Points


class TargetDamage(Struct, frozen=True):
    slot: ActiveSlot
    damage: Points


class Attack(Move, frozen=True, tag="attack"):
    damage: Points
    attacker: ActiveSlot | None = None
    targets: Annotated[tuple[Slot, ...], Meta(max_length=len(SLOTS))] | None = None
    name: CardName = ""
    inflicts: Conditions = ()
    self_inflicts: Conditions = ()
    poison: HitPoints = POISON_DAMAGE
    recoil: Points = 0
    bench: Annotated[tuple[BenchDamage, ...], Meta(max_length=2 * len(BENCH_SLOTS))] = ()
    heal: Points = 0
    discard: EnergyCards = ()
    ignore_weakness: bool = False
    ignore_resistance: bool = False
    ignore_darkness: bool = False
    ignore_metal: bool = False
    once: OnceAGame | None = None  # None leaves it to the attack's name and text
    # In place of `damage`, for defenders whose Weakness the players have worked out themselves.
    worked_out: Annotated[tuple[TargetDamage, ...], Meta(max_length=len(ACTIVE_SLOTS))] = ()

    @property
    def left_out(self) -> frozenset[Rule]:
        """The steps of the sum that the attack's text sets aside."""
        is_left_out: dict[Rule, bool] = {
            "darkness": self.ignore_darkness,
            "weakness": self.ignore_weakness,
            "resistance": self.ignore_resistance,
            "metal": self.ignore_metal,
        }
        return frozenset(rule for rule in is_left_out if is_left_out[rule])


class EndTurn(Move, frozen=True, tag="end_turn"):
    pass


class Flip(Move, frozen=True, tag="flip"):
    heads: bool
    real: bool = False  # thrown on the table rather than by the app


class CheckFirst(Move, frozen=True, tag="check_first"):
    """Flip for this Active Pokémon before the other, where both are due the same coin."""

    slot: ActiveSlot


class Promote(Move, frozen=True, tag="promote"):
    player: Seat
    slot: BenchSlot


class Finish(Move, frozen=True, tag="finish"):
    pass


class Damage(Move, frozen=True, tag="damage"):
    player: Seat
    slot: Slot
    amount: HitPoints


class Heal(Move, frozen=True, tag="heal"):
    player: Seat
    slot: Slot
    amount: HitPoints


class AddEnergy(Move, frozen=True, tag="add_energy"):
    player: Seat
    slot: Slot
    energy: Energy


class RemoveEnergy(Move, frozen=True, tag="remove_energy"):
    player: Seat
    slot: Slot
    energy: Energy


class SetCondition(Move, frozen=True, tag="set_condition"):
    player: Seat
    slot: Slot
    condition: Condition
    on: bool = True
    poison: HitPoints = POISON_DAMAGE


class Switch(Move, frozen=True, tag="switch"):
    player: Seat
    to: BenchSlot
    active: ActiveSlot | None = None


class TakeBack(Move, frozen=True, tag="take_back"):
    """A Pokémon leaves play, with all that lies on it, and gives no prize."""

    player: Seat
    slot: Slot


class Replace(Move, frozen=True, tag="replace"):
    """Another card stands here than the one that was entered."""

    player: Seat
    slot: Slot
    card: Card
    keep_answers: bool = False  # about its Weakness, since it is still the same card


class Devolve(Move, frozen=True, tag="devolve"):
    player: Seat
    slot: Slot


class RemoveTool(NewMove, frozen=True, tag="remove_tool"):
    player: Seat
    slot: Slot


class TellReaction(NewMove, frozen=True, tag="tell_reaction"):
    """What a card prints about one type, where the app does not know its Weakness."""

    player: Seat
    slot: Slot
    to: Type
    reaction: Reaction


class RemoveStadium(NewMove, frozen=True, tag="remove_stadium"):
    pass


class SetDeck(Move, frozen=True, tag="set_deck"):
    player: Seat
    count: Count


class SetPrizes(Move, frozen=True, tag="set_prizes"):
    player: Seat
    count: Annotated[int, Meta(ge=0, le=MAX_PRIZES)]


TurnMove = Attach | Evolve | Trainer | Tool | Power | Draw | CallCoin | Retreat | Attack | EndTurn
CardChange = TakeBack | Replace | Devolve | TellReaction
CardAdjustment = Damage | Heal | AddEnergy | RemoveEnergy | RemoveTool | SetCondition | CardChange
Adjustment = CardAdjustment | Switch | SetDeck | SetPrizes | RemoveStadium
Answer = Flip | ChooseFirst | CheckFirst | Promote
AnyMove = Mulligan | Place | Start | TurnMove | Answer | Finish | Adjustment
