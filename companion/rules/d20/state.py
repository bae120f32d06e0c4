"""The table at one moment."""

from typing import Literal

from msgspec import Struct

from companion.rules.core import SEATS, leader, other
from companion.rules.d20.bands import Hit, Kind, hit_for
from companion.rules.d20.cards import Attack, Card, Printed
from companion.rules.d20.settings import Settings

Question = Literal["kind", "enough"]


class Fighter(Struct, frozen=True):
    """One real card, and what the app has learnt about it."""

    kind: Kind | None = None
    card: Card | None = None
    deck_index: int | None = None
    pick_skipped: bool = False
    knockouts: int = 0
    place: int = 0  # in the pile as it was dealt, which tells unknown cards apart
    hp: int | None = None  # these three were told one by one
    small: int | None = None
    big: int | None = None

    @property
    def hit_points(self) -> int | None:
        return self.card.hp if self.card else self.hp

    def attack_for(self, hit: Hit) -> Attack | None:
        if self.card and self.card.attacks:
            return self.card.attack_for(hit)
        points = self.small if hit == "small" else self.big
        return None if points is None else Attack(damage=points)


class Fallen(Struct, frozen=True):
    fighter: Fighter
    turn_number: int
    roll: int | None  # None when it was knocked out by hand
    was_tapped: bool = False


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
    def may_pick(self) -> bool:
        """Whether the card in play is from a saved deck, and nobody has said which."""
        return bool(self.unseen) and not (self.active.card or self.active.pick_skipped)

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
        hit = self.open_hit
        return self.attacker.active.attack_for(hit) if hit else None

    @property
    def missing_number(self) -> tuple[int, Printed] | None:
        """Whose number, and which, would help to settle the open roll."""
        if self.question != "enough":
            return None
        if self.open_attack:
            return other(self.turn), "hp"
        return self.turn, "small" if self.open_hit == "small" else "big"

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
        return next((player for player in SEATS if self.sides[player].may_pick), None)
