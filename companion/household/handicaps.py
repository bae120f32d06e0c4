"""Evening up a game for someone who keeps losing."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.games import Game
from companion.household.d20_setup import D20Setup, Options
from companion.household.lineup import Pair
from companion.rules.core import other
from companion.rules.d20 import pace
from companion.store.scores import Streak


class Handicap(NamedTuple):
    options: Options
    seat: int  # of the player who leaves cards out


def is_due(streak: Streak) -> bool:
    return streak.outcome == "loss" and streak.length >= pace.LOSSES_BEFORE_HANDICAP


def after(lost: Game, pair: Pair, setup: D20Setup) -> Handicap:
    """The two people of that game, seated as they were, with a smaller pile for its winner."""
    options, winner = setup.options(pair), lost.history.standing.winner or 0
    sides = list(options.sides)
    sides[winner] = replace(sides[winner], size=pace.handicap(sides[winner].size))
    started = lost.history.settings.first  # None where a coin decided
    first = other(winner) if started is None else started
    return Handicap(replace(options, sides=tuple(sides), first=first), winner)
