"""How long a game with unknown cards lasts, and what handicap evens one out."""

from math import sqrt
from statistics import NormalDist

# How many of the opponent's turns a card survives, fitted to games simulated over real cards.
_MEAN_LIFE = 2.8
_LIFE_SPREAD = 1.48

LOSSES_BEFORE_HANDICAP = 3


def expected_turns(one_deck: int, other_deck: int) -> int:
    """Mean turns without retreats: the game lasts as long as the shorter-lived deck."""
    shorter, longer = sorted((one_deck * _MEAN_LIFE, other_deck * _MEAN_LIFE))
    spread = _LIFE_SPREAD * sqrt(one_deck + other_deck)
    gap, normal = (longer - shorter) / spread, NormalDist()
    rounds = longer - (longer - shorter) * normal.cdf(gap) - spread * normal.pdf(gap)
    return max(1, round(2 * rounds))


def handicap(deck_size: int) -> int:
    """A smaller deck for the player who keeps winning. A tenth moves even odds to about 30:70."""
    return max(1, deck_size - max(1, round(deck_size / 10)))
