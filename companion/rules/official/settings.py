"""What the players choose before an official game."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from companion.rules import core
from companion.rules.official.cards import Card
from companion.rules.official.editions import (
    DECK_SIZE,
    MAX_PRIZES,
    EditionName,
)

Prizes = Annotated[int, Meta(ge=1, le=MAX_PRIZES)]


class Player(core.Player, frozen=True, kw_only=True):
    # A saved deck's Pokémon, for the screen to offer. The rules never look at it.
    deck: Annotated[tuple[Card, ...], Meta(max_length=DECK_SIZE)] = ()
    # Its lines that do not say which card they mean, for the screen to search by.
    open_lines: Annotated[tuple[core.CardName, ...], Meta(max_length=DECK_SIZE)] | UnsetType = UNSET


class Settings(Struct, frozen=True, kw_only=True):
    edition: EditionName
    players: tuple[Player, Player]
    first: core.Seat | None = 0  # None leaves it to a coin
    prizes: Prizes = MAX_PRIZES
    track_energy: bool = True
    usual_prizes: Prizes | None = None  # set only in a game that decides a tie

    @property
    def prizes_to_go_back_to(self) -> int:
        return self.usual_prizes or self.prizes

    @property
    def is_sudden_death(self) -> bool:
        return self.usual_prizes is not None

    @property
    def variant(self) -> core.Variant:
        return core.Variant("decider" if self.is_sudden_death else "official", self.edition)
