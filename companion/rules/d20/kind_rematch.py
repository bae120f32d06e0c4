"""The help that a kind rematch gives: how much, and how it eases off."""

from collections.abc import Sequence
from math import sqrt
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.rules.core import Seat, other, with_one
from companion.rules.d20 import pace
from companion.rules.d20.house_rules import MAX_SHIELDS, Life, typical_life
from companion.rules.d20.settings import MAX_DECK_SIZE, DeckSize, Settings
from companion.rules.d20.state import State

_WANTED_CHANCE = 0.6  # better than even, and still a game
# One game says little about two unknown decks: it is weighed against this many cards of even play.
_EVEN_CARDS = 60

_Size = Annotated[int, Meta(ge=0, le=MAX_SHIELDS + MAX_DECK_SIZE)]


class ExtraHelp(Struct, frozen=True):
    """The part of a game's settings that was added for one player, and is taken away again."""

    seat: Seat
    shields: int = 0
    cards: int = 0  # that the other player leaves out, once there is no room for more shields
    # Its size and the game's cards before it was scaled, so that rounding never adds up.
    scaled_from: tuple[_Size, DeckSize] | None = None
    is_ended: bool = False  # it is still part of this game, and of no later one

    @property
    def size(self) -> int:
        return self.shields + self.cards


def give(plain: Settings, seat: int, size: int) -> tuple[Settings, ExtraHelp | None]:
    """Add as much extra help as there is room for."""
    own, rival = plain.players[seat], plain.players[other(seat)]
    shields = min(size, MAX_SHIELDS - own.shields)
    extra_help = ExtraHelp(seat, shields, min(size - shields, rival.deck_size - 1))
    return (_adding(plain, extra_help, 1), extra_help) if extra_help.size > 0 else (plain, None)


def without(settings: Settings, extra_help: ExtraHelp | None) -> Settings:
    return _adding(settings, extra_help, -1) if extra_help else settings


def eased(extra_help: ExtraHelp, winner: int | None) -> int:
    """Its size in the next game: one less after each win."""
    return 0 if extra_help.is_ended else extra_help.size - (winner == extra_help.seat)


def scaled(size: int, from_cards: int, to_cards: int) -> int:
    """The same help in a game of another length. Luck grows with the root of the length."""
    return size and max(1, round(size * sqrt(to_cards / from_cards)))


def size_after(
    lost: State, loser: int, extra_help: ExtraHelp | None, lives: Sequence[Life] | None
) -> int:
    """The least that makes the loser the favourite, and always more than they have just had.

    `lives` are those of the two decks' cards, where the decks are known.
    """
    plain = without(lost.settings, extra_help)
    lives = lives or _lives_seen(lost)
    size = eased(extra_help, other(loser)) + 1 if extra_help and extra_help.seat == loser else 1
    while True:
        settings, given = give(plain, loser, size)
        if not given or given.size < size:
            return size - 1
        # The family meant the winner's own shields as a handicap, so they are not made up for.
        cards = [player.deck_size for player in settings.players]
        cards[loser] += settings.players[loser].shields
        if pace.chance_of(loser, cards, lives, settings.first) >= _WANTED_CHANCE:
            return size
        size += 1


def _lives_seen(state: State) -> tuple[Life, Life]:
    """Typical cards, which last a little longer for the player who lost fewer."""
    first, second = (
        _EVEN_CARDS + len(side.graveyard) + player.shields - side.shields
        for side, player in zip(state.sides, state.settings.players, strict=True)
    )
    life, ratio = typical_life(state.settings), sqrt(second / first)
    return life._replace(mean=life.mean * ratio), life._replace(mean=life.mean / ratio)


def _adding(settings: Settings, extra_help: ExtraHelp, sign: int) -> Settings:
    own, rival = settings.players[extra_help.seat], settings.players[other(extra_help.seat)]
    own = replace(own, shields=own.shields + sign * extra_help.shields)
    rival = replace(rival, deck_size=rival.deck_size - sign * extra_help.cards)
    return replace(settings, players=with_one((rival, rival), extra_help.seat, own))
