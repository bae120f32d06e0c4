"""What two people have agreed on to even out their games."""

from msgspec import Struct

from companion.rules.d20.house_rules import Shields
from companion.rules.d20.settings import DeckSize


class Handicap(Struct, frozen=True):
    """By seat."""

    shields: tuple[Shields, Shields] = (0, 0)
    piles: tuple[DeckSize, DeckSize] = (1, 1)  # as they were when the head start was chosen

    @property
    def swapped(self) -> "Handicap":
        return Handicap(self.shields[::-1], self.piles[::-1])

    def after(self, old: "Handicap") -> "Handicap":
        """As it is kept. Unchanged piles keep their old share, which rounding would wear away."""
        if old.sizes(max(self.piles)) == self.piles:
            return Handicap(self.shields, old.piles)
        return self if self.piles[0] != self.piles[1] else Handicap(self.shields)

    def sizes(self, cards: int) -> tuple[int, int]:
        """The piles in a game of any length. A head start keeps its share of it."""
        shares = (1 - pile / max(self.piles) for pile in self.piles)
        near, far = (cards - max(1, round(cards * each)) if each else cards for each in shares)
        return max(1, near), max(1, far)
