"""Dealing two decks that are evenly matched.

A deal weighs hundreds of decks, which is too many to play out as `fairness` does. So the chances
are worked out, from how long each card lasts against each other one by the game's own rules.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

from companion.catalogue.conversion import to_d20
from companion.catalogue.printing import Printing
from companion.d20.fairness import as_fighter
from companion.rules.core import SEATS, other
from companion.rules.d20.bands import FACES, Hit, hit_for
from companion.rules.d20.house_rules import Clash, HouseRules, Verdict, judge

FAIR = 0.05  # how far from a half a fair chance may be

_CLOSE_ENOUGH = 0.005
_MOST_TRIES = 200
_YARDSTICKS = 3  # from each deck, against which a spare card's strength is guessed
_MOST_HP = 1000  # a home-made card with more falls to a 20 long before its HP matters
_ROUNDS = 3  # of working out lives, each from the last
_SPREAD = 0.65  # of a card's life, as a share of its mean. Fitted to simulated games

_Rolls = tuple[tuple[Hit, int, float], ...]  # each result of a roll, with its points and chance


class _Fighter(NamedTuple):
    """All of a card that decides a fight."""

    rolls: _Rolls
    hp: int
    types: frozenset[str]
    weakness: frozenset[str]


def chance(decks: Sequence[Sequence[Printing]], rules: HouseRules, first: int) -> float:
    """Return the chance that the first of two whole decks wins, if the seat `first` starts."""
    return _chance([[_fighter(card, rules) for card in deck] for deck in decks], rules, first)


def deal(
    boxes: Sequence[Sequence[Printing]],
    size: int,
    rules: HouseRules,
    first: int,
    generator: random.Random,
) -> list[list[Printing]]:
    """Deal two decks, from one box or from one each, as evenly matched as can be found.

    A box has an entry for each copy, and must have enough. The deal begins by chance, and then
    changes one card at a time, so that it differs every time and keeps strong cards too.
    """
    spares = [generator.sample(box, len(box)) for box in boxes]
    piles = spares[0], spares[-1]
    decks = [[pile.pop() for _ in range(size)] for pile in piles]
    fighters = [[_fighter(card, rules) for card in deck] for deck in decks]
    yardsticks = [card for deck in fighters for card in deck[:_YARDSTICKS]]

    @cache
    def strength(card: Printing) -> float:
        own = _fighter(card, rules)
        lasts = sum(_life(rival, own, rules) for rival in yardsticks)
        return lasts / sum(_life(own, rival, rules) for rival in yardsticks)

    lead = _chance(fighters, rules, first) - 0.5
    for tries in range(_MOST_TRIES):
        if abs(lead) <= _CLOSE_ENOUGH:
            break
        seat = generator.choice(SEATS)
        may_swap = len(boxes) == 1 and (not piles[seat] or generator.random() < 0.5)
        source = decks[other(seat)] if may_swap else piles[seat]
        if not source:
            continue
        # The longer it stays uneven, the more cards are looked at for the one that helps most.
        looks = 1 + tries // 4 if abs(lead) > FAIR else 1
        way = -1 if (lead > 0) == (seat == 0) else 1
        out = min(
            generator.choices(range(size), k=looks), key=lambda n: way * strength(decks[seat][n])
        )
        new = max(
            generator.choices(range(len(source)), k=looks), key=lambda n: way * strength(source[n])
        )
        tried = [list(deck) for deck in fighters]
        tried[seat][out] = _fighter(source[new], rules)
        if may_swap:
            tried[other(seat)][new] = fighters[seat][out]
        if abs(new_lead := _chance(tried, rules, first) - 0.5) <= abs(lead):
            decks[seat][out], source[new] = source[new], decks[seat][out]
            fighters, lead = tried, new_lead
    return decks


def _fighter(printed: Printing, rules: HouseRules) -> _Fighter:
    fighter = as_fighter(to_d20(printed, with_weakness=rules.weakness))
    hits = Counter(hit_for(fighter.kind, roll) or "miss" for roll in FACES)
    rolls = tuple(
        (hit, attack.points if (attack := fighter.attack_for(hit)) else 0, faces / len(FACES))
        for hit, faces in hits.items()
    )
    weakness = fighter.card.weakness if fighter.card else None
    return _Fighter(
        rolls, fighter.hit_points or 1, frozenset(fighter.types), frozenset(weakness or ())
    )


def _chance(decks: Sequence[Sequence[_Fighter]], rules: HouseRules, first: int) -> float:
    """A deck lasts as long as its cards' lives together, and the one that lasts longer wins."""
    # For each card, how much of it each rival takes away in a turn.
    harm = [
        [[1 / _life(rival, card, rules) for rival in decks[other(seat)]] for card in decks[seat]]
        for seat in SEATS
    ]
    lives = [[1.0] * len(deck) for deck in decks]
    for _ in range(_ROUNDS):
        for seat in SEATS:
            rivals = lives[other(seat)]  # one that lasts longer does more of the attacking
            turns = sum(rivals)
            lives[seat] = [turns / sum(map(mul, row, rivals)) for row in harm[seat]]
    lead = sum(lives[0]) - sum(lives[1]) + (0.5 if first == 0 else -0.5)
    spread = _SPREAD * math.hypot(*lives[0], *lives[1])
    return NormalDist().cdf(lead / spread)


def _life(attacker: _Fighter, card: _Fighter, rules: HouseRules) -> float:
    is_weak = not attacker.types.isdisjoint(card.weakness)
    return _turns_left(rules, attacker.rolls, min(card.hp, _MOST_HP), is_weak, None)


@lru_cache(maxsize=20_000)
def _turns_left(
    rules: HouseRules, rolls: _Rolls, hp: int, is_weak: bool, damage: int | None
) -> float:
    """How many rolls a card lasts, on average. `damage` is None until it is hurt."""
    turns, moves_on = 1.0, 0.0
    for hit, points, share in rolls:
        verdict = judge(rules, Clash(hit, points, hp, is_weak, damage or 0, damage is not None, 0))
        if isinstance(verdict, Verdict) and verdict.effect != "nothing":
            moves_on += share
            if verdict.effect == "tapped":
                turns += share * _turns_left(rules, rolls, hp, is_weak, verdict.damage)
    return turns / moves_on
