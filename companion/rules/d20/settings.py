"""The house options of a D20 game."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from companion.rules import core
from companion.rules.d20.cards import Card

MAX_DECK_SIZE = 60
MAX_RETREAT_LIMIT = 99


class Preset(NamedTuple):
    deck_size: int
    retreat_limit: int | None


CLASSIC = Preset(deck_size=20, retreat_limit=None)
QUICK = Preset(deck_size=6, retreat_limit=1)
PRESETS = {"Classic": CLASSIC, "Quick": QUICK}


class Player(core.Player, frozen=True, kw_only=True):
    deck_size: Annotated[int, Meta(ge=1, le=MAX_DECK_SIZE)] = CLASSIC.deck_size
    # A saved deck's cards, in no order. The pile may be only some of them, or hold others too.
    deck: Annotated[tuple[Card, ...], Meta(max_length=MAX_DECK_SIZE)] = ()


class Settings(Struct, frozen=True, kw_only=True):
    players: tuple[Player, Player]
    first: core.Seat = 0
    retreat_limit: Annotated[int, Meta(ge=0, le=MAX_RETREAT_LIMIT)] | None = None
    quick_score: bool = False  # the players referee themselves, and only log knockouts

    @property
    def title(self) -> str:
        if self.quick_score:
            return "Quick score"
        options = {Preset(player.deck_size, self.retreat_limit) for player in self.players}
        names = (name for name, preset in PRESETS.items() if options == {preset})
        return next(names, " v ".join(str(player.deck_size) for player in self.players))
