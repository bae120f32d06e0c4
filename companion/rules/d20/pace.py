"""How long a game lasts and who is likely to win, worked out from how long a card lasts."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from companion.rules.core import other
from companion.rules.d20.house_rules import HouseRules, Life, typical_life


def expected_turns(one_deck: int, other_deck: int, rules: HouseRules) -> int:
    """Mean turns without retreats: the game lasts as long as the shorter-lived deck.

    A shield counts as one more card, since it gives a card a whole new life.
    """
    life = typical_life(rules)
    shorter, longer = sorted((one_deck * life.mean, other_deck * life.mean))
    spread = life.spread * sqrt(one_deck + other_deck)
    gap, normal = (longer - shorter) / spread, NormalDist()
    rounds = longer - (longer - shorter) * normal.cdf(gap) - spread * normal.pdf(gap)
    return max(1, round(2 * rounds))


def chance_of(seat: int, cards: Sequence[int], lives: Sequence[Life], first: int) -> float:
    """Of winning. Here too a shield counts as a card."""
    rival = other(seat)
    lead = cards[seat] * lives[seat].mean - cards[rival] * lives[rival].mean
    spread = sqrt(sum(count * life.spread**2 for count, life in zip(cards, lives, strict=True)))
    return NormalDist().cdf((lead + (0.5 if seat == first else -0.5)) / spread)


def left_out(seat: int, sizes: Sequence[int]) -> int:
    """The cards that a player gives up as a head start."""
    return max(sizes) - sizes[seat]
