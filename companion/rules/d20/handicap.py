"""What two people have agreed on to even out their games."""

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.d20.house_rules import Shields
from companion.rules.d20.settings import DeckSize, Settings


class Handicap(Struct, frozen=True):
    """By seat."""

    shields: tuple[Shields, Shields] = (0, 0)
    piles: tuple[DeckSize, DeckSize] = (1, 1)  # as they were when the head start was chosen

    @property
    def swapped(self) -> "Handicap":
        return Handicap(self.shields[::-1], self.piles[::-1])

    def sizes(self, cards: int) -> tuple[int, int]:
        """The piles in a game of any length. A head start keeps its share of it."""
        shares = (1 - pile / max(self.piles) for pile in self.piles)
        near, far = (cards - max(1, round(cards * each)) if each else cards for each in shares)
        return max(1, near), max(1, far)

    def put_on(self, settings: Settings) -> Settings:
        """In place of any that the game had. Quick score has no shields."""
        sizes = self.sizes(max(player.deck_size for player in settings.players))
        near, far = (
            replace(player, deck_size=size, shields=0 if settings.quick_score else shields)
            for player, size, shields in zip(settings.players, sizes, self.shields, strict=True)
        )
        return replace(settings, players=(near, far))
