"""The moves of a D20 game, as they stand in a record."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from companion.rules.core import MAX_POINTS, Move, Seat
from companion.rules.d20.bands import Kind
from companion.rules.d20.cards import Card, Printed
from companion.rules.d20.house_rules import Retreats

# What the table was told about a card, and may keep when that card is named.
Kept = Literal["kind", "numbers", "weak"]


class Roll(Move, frozen=True, tag="roll"):
    value: int
    real: bool = False  # thrown on the table rather than by the app


class Answer(Move, frozen=True, tag="answer"):
    kind: Kind | None = None
    enough: bool | None = None
    weak: bool | None = None
    by_type: bool = False  # `weak` holds for every attacker of this one's type


class Retreat(Move, frozen=True, tag="retreat"):
    stays_unnamed: bool = False  # it is not taken for a saved deck's last card when it comes back


class Swap(Move, frozen=True, tag="swap"):
    stays_unnamed: bool = False


class Identify(Move, frozen=True, tag="identify"):
    player: Seat
    card: Card
    keep: tuple[Kept, ...] = ()


class Pick(Move, frozen=True, tag="pick"):
    """Say which card of a saved deck was turned over. No index skips the question."""

    player: Seat
    index: int | None = None
    keep: tuple[Kept, ...] = ()


class Finish(Move, frozen=True, tag="finish"):
    is_ending: ClassVar[bool] = True


class SetTapped(Move, frozen=True, tag="set_tapped"):
    player: Seat
    tapped: bool


class SetKind(Move, frozen=True, tag="set_kind"):
    player: Seat
    kind: Kind


class SetNumber(Move, frozen=True, tag="set_number"):
    """Say one number that is printed on the card in play, without naming the card."""

    since_format: ClassVar[int] = 2

    player: Seat
    of: Printed
    value: Annotated[int, Meta(ge=0, le=MAX_POINTS)]


class LimitRetreats(Move, frozen=True, tag="limit_retreats"):
    """Each player has at most this many for the rest of the game."""

    since_format: ClassVar[int] = 2

    each: Retreats


class KnockOut(Move, frozen=True, tag="knock_out"):
    player: Seat


class Pass(Move, frozen=True, tag="pass"):
    pass


Correction = SetTapped | SetKind | KnockOut | Pass
Fact = Identify | Pick | SetNumber | SetTapped | SetKind  # about the card in play
AnyMove = Roll | Answer | Retreat | Swap | Fact | LimitRetreats | Finish | Correction
