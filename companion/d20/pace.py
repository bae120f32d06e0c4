"""How fast this family plays the D20 game, which turns a number of turns into minutes."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from companion.d20 import store
from companion.games.store import Timing
from companion.rules.d20 import D20
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.pace import expected_turns

GAMES_TO_LEARN_FROM = 10
_FIRST_GUESS = Timing(turns=20, seconds=20 * 14)
_FADING = 0.7  # what a game counts for, against the one after it
# A game that was tapped through without cards must not promise one of no minutes.
_FASTEST, _SLOWEST = 4, 90


class Pace(NamedTuple):
    """How long a turn takes at this table."""

    seconds_a_turn: float

    def minutes(self, turns: float) -> float:
        """Return how long this many turns take."""
        return turns * self.seconds_a_turn / 60

    def minutes_with(self, cards_each: int, rules: HouseRules) -> float:
        """Return how long an even game of this many cards takes."""
        return self.minutes(expected_turns(cards_each, cards_each, rules))


def learnt_from(latest_first: Sequence[Timing]) -> Pace:
    """Work out a pace. A first guess counts as the oldest game, so no short one decides alone."""
    turns = seconds = 0.0
    for age, game in enumerate([*latest_first, _FIRST_GUESS]):
        weight = game.turns * _FADING**age
        turns += weight
        seconds += weight * min(max(game.seconds / game.turns, _FASTEST), _SLOWEST)
    return Pace(seconds / turns)


def of_family(db: Connection) -> Pace:
    """Return the pace of the household's latest games."""
    return learnt_from(store.timings(db, D20.name, most=GAMES_TO_LEARN_FROM))
