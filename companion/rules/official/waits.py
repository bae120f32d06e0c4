"""What a game can stop and wait for."""

from typing import Literal

from msgspec import Struct

from companion.rules.official.pokemon import Spot
from companion.rules.official.slots import ActiveSlot, BenchSlot

CoinReason = Literal["first_turn", "confused_attack", "confused_retreat", "burned", "asleep"]


class Coin(Struct, frozen=True):
    """Heads is always the good result for the player who flips."""

    player: int
    reason: CoinReason
    spot: Spot | None = None  # None for the first turn's coin
    instead: Spot | None = None  # the other Active Pokémon, where it may be checked first


class Promotion(Struct, frozen=True):
    player: int
    to: ActiveSlot
    choices: tuple[BenchSlot, ...]
