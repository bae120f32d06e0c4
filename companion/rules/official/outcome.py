"""How a game ended."""

from typing import Literal

from msgspec import Struct

Way = Literal["last_prize", "no_pokemon", "no_draw", "prize_lead"]


class Outcome(Struct, frozen=True):
    winner: int | None
    ways: tuple[tuple[Way, ...], tuple[Way, ...]] = ((), ())  # in which each player has won

    @property
    def finished_early(self) -> bool:
        return not any(self.ways)

    @property
    def sudden_death(self) -> bool:
        return self.winner is None and not self.finished_early
