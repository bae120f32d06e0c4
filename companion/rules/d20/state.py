"""The table at one moment."""

from typing import Literal

from msgspec import Struct

from companion.rules.core import SEATS, leader, other
from companion.rules.d20.bands import Hit, Kind, hit_for
from companion.rules.d20.cards import Attack, Card
from companion.rules.d20.settings import Settings

Question = Literal["kind", "enough"]


class Fighter(Struct, frozen=True):
    """One real card, and what the app has learnt about it."""

    kind: Kind | None = None
    card: Card | None = None
    deck_index: int | None = None
    pick_skipped: bool = False
    knockouts: int = 0


class Fallen(Struct, frozen=True):
    fighter: Fighter
    turn_number: int
    roll: int | None  # None when it was knocked out by hand


class Side(Struct, frozen=True):
    active: Fighter  # means nothing once the side is beaten
    pile: tuple[Fighter, ...]
    cards_left: int
    tapped: bool = False
    graveyard: tuple[Fallen, ...] = ()
    unseen: frozenset[int] = frozenset()  # places in the saved deck not yet turned over
    retreats: int = 0
    killshots: int = 0

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """Every card of the deck, wherever it lies."""
        in_play = (self.active,) if self.cards_left else ()
        return (*(fallen.fighter for fallen in self.graveyard), *in_play, *self.pile)


class State(Struct, frozen=True):
    settings: Settings
    sides: tuple[Side, Side]
    turn: int
    turns_played: int = 0
    open_roll: int | None = None  # rolled, and waiting for an answer
    swap_earned: bool = False
    over: bool = False

    @property
    def attacker(self) -> Side:
        return self.sides[self.turn]

    @property
    def defender(self) -> Side:
        return self.sides[other(self.turn)]

    @property
    def cards_left(self) -> tuple[int, int]:
        return self.sides[0].cards_left, self.sides[1].cards_left

    @property
    def winner(self) -> int | None:
        return leader(self.cards_left) if self.over else None

    @property
    def open_hit(self) -> Hit | None:
        """The band of the open roll, once the attacker's kind allows it to be told."""
        if self.open_roll is None:
            return None
        return hit_for(self.attacker.active.kind, self.open_roll)

    @property
    def open_attack(self) -> Attack | None:
        card, hit = self.attacker.active.card, self.open_hit
        return card.attack_for(hit) if card and hit else None

    @property
    def question(self) -> Question | None:
        if self.open_roll is None:
            return None
        return "enough" if self.open_hit else "kind"

    @property
    def retreats_left(self) -> int | None:
        limit = self.settings.retreat_limit
        return None if limit is None else limit - self.attacker.retreats

    @property
    def picker(self) -> int | None:
        """The player who has turned over a card of a saved deck and not yet said which."""
        if self.over or self.open_roll is not None:
            return None
        for player in SEATS:
            side = self.sides[player]
            if side.unseen and not (side.active.card or side.active.pick_skipped):
                return player
        return None
