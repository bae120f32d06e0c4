"""What a game can stop and wait for."""

from typing import Literal

from msgspec import Struct

from companion.rules.official.editions import ActiveSlot, BenchSlot
from companion.rules.official.pokemon import Spot

CoinReason = Literal[
    "first_turn", "confused_attack", "confused_retreat", "burned", "asleep", "card"
]


class Coin(Struct, frozen=True):
    """Where the rules call for it, heads is the good result for the player who flips."""

    player: int
    reason: CoinReason
    spot: Spot | None = None  # None for the first turn's coin, and for a card's
    instead: Spot | None = None  # the other Active Pokémon, where it may be checked first


class Promotion(Struct, frozen=True):
    player: int
    to: ActiveSlot
    choices: tuple[BenchSlot, ...]


class Choice(Struct, frozen=True):
    """Of who starts."""

    player: int
