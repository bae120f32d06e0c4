"""How a D20 game is set up."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from companion.rules import core
from companion.rules.d20.cards import Card
from companion.rules.d20.house_rules import HouseRules, Shields

MAX_DECK_SIZE = 60

DeckSize = Annotated[int, Meta(ge=1, le=MAX_DECK_SIZE)]


class Preset(NamedTuple):
    deck_size: int
    retreat_limit: int | None


CLASSIC = Preset(deck_size=20, retreat_limit=None)
QUICK = Preset(deck_size=6, retreat_limit=1)
PRESETS: dict[Literal["classic", "quick"], Preset] = {"classic": CLASSIC, "quick": QUICK}


class Player(core.Player, frozen=True, kw_only=True):
    deck_size: DeckSize = CLASSIC.deck_size
    # A saved deck's cards, in no order. The pile may be only some of them, or hold others too.
    deck: Annotated[tuple[Card, ...], Meta(max_length=MAX_DECK_SIZE)] = ()
    shields: Shields = 0


class Settings(HouseRules, frozen=True, kw_only=True):
    players: tuple[Player, Player]
    first: core.Seat = 0
    quick_score: bool = False  # the players referee themselves, and only log knockouts

    @property
    def variant(self) -> core.Variant:
        if self.quick_score:
            return core.Variant("quick_score")
        options = {Preset(player.deck_size, self.retreat_limit) for player in self.players}
        for kind, preset in PRESETS.items():
            if options == {preset}:
                return core.Variant(kind)
        near, far = self.players
        return core.Variant("sized", size0=near.deck_size, size1=far.deck_size)
