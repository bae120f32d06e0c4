"""What a move brought about, beyond what the move itself says."""

from typing import Literal

from msgspec import Struct

from companion.rules.d20.bands import Hit, RollsAs
from companion.rules.d20.cards import Attack, Card

Effect = Literal["nothing", "tapped", "shielded", "knocked_out"]


class Struck(Struct, frozen=True):
    """A roll has been judged, and the turn is over."""

    player: int
    roll: int
    kind: RollsAs | None
    hit: Hit
    effect: Effect
    attack: Attack | None
    target: Card | None
    target_was_tapped: bool
    target_hp: int | None = None  # what it had left
    points: int | None = None  # before any doubling, where the app did the sum
    is_doubled: bool = False
