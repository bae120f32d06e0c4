"""How fast this family plays the D20 game, which turns a number of turns into minutes."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.pace import expected_turns
from companion.store.games import Timing

GAMES_TO_LEARN_FROM = 10
_FIRST_GUESS = Timing(turns=20, seconds=20 * 14)
_FADING = 0.7  # what a game counts for, against the one after it
# A game that was tapped through without cards must not promise one of no minutes.
_FASTEST, _SLOWEST = 4, 90


class Pace(NamedTuple):
    seconds_a_turn: float

    def minutes(self, turns: float) -> float:
        return turns * self.seconds_a_turn / 60

    def minutes_with(self, cards_each: int, rules: HouseRules) -> float:
        return self.minutes(expected_turns(cards_each, cards_each, rules))


def learnt_from(latest_first: Sequence[Timing]) -> Pace:
    """The first guess counts as the oldest game, so that one short game does not decide alone."""
    turns = seconds = 0.0
    for age, game in enumerate([*latest_first, _FIRST_GUESS]):
        weight = game.turns * _FADING**age
        turns += weight
        seconds += weight * min(max(game.seconds / game.turns, _FASTEST), _SLOWEST)
    return Pace(seconds / turns)
