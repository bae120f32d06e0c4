"""A head start in cards, which the counts suggest to the parent of someone who keeps losing."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.games import Game
from companion.household import standing_gift
from companion.household.d20_setup import D20Setup, Options
from companion.household.lineup import Pair
from companion.rules.d20 import pace
from companion.store.scores import Streak


class Handicap(NamedTuple):
    options: Options
    seat: int  # of the player who leaves cards out


def is_due(streak: Streak) -> bool:
    return streak.outcome == "loss" and streak.length >= pace.LOSSES_BEFORE_HANDICAP


def after(lost: Game, pair: Pair, setup: D20Setup) -> Handicap:
    """That D20 game again, with a smaller pile for its winner."""
    settings, winner = lost.history.settings, lost.history.standing.winner or 0
    options = setup.options_at(pair, standing_gift.length_of(lost), settings.rules)
    sizes = [player.deck_size for player in settings.players]
    sizes[winner] = pace.handicap(sizes[winner])
    sides = tuple(replace(s, size=size) for s, size in zip(options.sides, sizes, strict=True))
    return Handicap(replace(options, sides=sides, first=settings.first), winner)
