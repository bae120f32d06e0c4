"""Two quick ways to tell a deck's chance against another, for dealing fair decks.

`fairness` plays whole games through the engine, which takes seconds. Here the rules' verdict on
each roll is looked up once, and games have no retreats, shields or head start.
"""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

from companion.catalogue.conversion import to_d20
from companion.catalogue.printing import Printing
from companion.d20.fairness import as_fighter
from companion.rules.core import SEATS, other
from companion.rules.d20.bands import BANDS, FACES, Hit
from companion.rules.d20.house_rules import Clash, HouseRules, Verdict, judge

_TURNS = 150_000  # to play, which puts a chance within about two points
_SEED = 20
_MOST_HP = 1000  # a home-made card with more falls to a 20 long before its HP matters
_ROUNDS = 3  # of working out lives, each from the last
_SPREAD = 0.65  # of a card's life, as a share of its mean. Fitted to simulated games
_UNHURT, _KNOCKED_OUT = -1, -2  # a card's other states are the damage that it has taken

_Rolls = tuple[tuple[Hit, int, int], ...]  # each hit, with its points and its number of faces


class Profile(NamedTuple):
    """All of a card that decides a fight."""

    rolls: _Rolls
    hp: int
    types: tuple[str, ...]
    weakness: tuple[str, ...]


Decks = Sequence[Sequence[Profile]]


def profile(printed: Printing, rules: HouseRules) -> Profile:
    """Return how a card fights."""
    fighter = as_fighter(to_d20(printed, with_weakness=rules.weakness))
    bands = BANDS["two" if rules.just_roll else fighter.kind or "none"]
    points = {it.hit: attack.points for it in bands if (attack := fighter.attack_for(it.hit))}
    rolls = tuple((hit, points.get(hit, 0), high - low + 1) for low, high, hit in bands)
    weakness = fighter.card.weakness if fighter.card else None
    return Profile(rolls, min(fighter.hit_points or 1, _MOST_HP), fighter.types, weakness or ())


def played(decks: Decks, rules: HouseRules, first: int) -> float:
    """Return the share of many games that the first deck wins. It is the same each time."""
    return _played(tuple(tuple(sorted(deck)) for deck in decks), rules, first)


def guessed(decks: Decks, rules: HouseRules, first: int) -> float:
    """Work out the first deck's chance, far faster but up to ten points off.

    A deck lasts as long as its cards' lives together, and the one that lasts longer wins.
    """
    # For each card, how much of it each rival takes away in a turn.
    harm = [
        [[1 / life(rival, card, rules) for rival in decks[other(seat)]] for card in decks[seat]]
        for seat in SEATS
    ]
    lives = [[1.0] * len(deck) for deck in decks]
    for _ in range(_ROUNDS):
        for seat in SEATS:
            rivals = lives[other(seat)]  # one that lasts longer does more of the attacking
            turns = sum(rivals)
            lives[seat] = [turns / sum(map(mul, row, rivals)) for row in harm[seat]]
    lead = sum(lives[0]) - sum(lives[1]) + (0.5 if first == 0 else -0.5)
    return NormalDist().cdf(lead / (_SPREAD * math.hypot(*lives[0], *lives[1])))


def life(attacker: Profile, card: Profile, rules: HouseRules) -> float:
    """Return how many of an attacker's turns a card lasts, on average."""
    return _fight(attacker, card, rules).turns_left(_UNHURT)


class _Fight(dict[int, tuple[int, ...]]):
    """For each state of a card, the state that each face of an attacker's roll leaves it in."""

    def __init__(self, rules: HouseRules, rolls: _Rolls, hp: int, is_weak: bool) -> None:
        self._rules, self._rolls, self._hp, self._is_weak = rules, rolls, hp, is_weak
        self._turns_left = {_KNOCKED_OUT: 0.0}

    def __missing__(self, state: int) -> tuple[int, ...]:
        after = list[int]()
        for hit, points, faces in self._rolls:
            after += [self._after(state, hit, points)] * faces
        self[state] = tuple(after)
        return self[state]

    def turns_left(self, state: int) -> float:
        if state not in self._turns_left:
            faces = self[state]
            later = sum(faces.count(it) * self.turns_left(it) for it in set(faces) - {state})
            self._turns_left[state] = (len(faces) + later) / (len(faces) - faces.count(state))
        return self._turns_left[state]

    def _after(self, state: int, hit: Hit, points: int) -> int:
        clash = Clash(hit, points, self._hp, self._is_weak, max(state, 0), state != _UNHURT, 0)
        verdict = judge(self._rules, clash)
        if not isinstance(verdict, Verdict) or verdict.effect == "nothing":
            return state
        return verdict.damage if verdict.effect == "tapped" else _KNOCKED_OUT


_known_fight = lru_cache(maxsize=4096)(_Fight)


def _fight(attacker: Profile, card: Profile, rules: HouseRules) -> _Fight:
    is_weak = any(each in card.weakness for each in attacker.types) if card.weakness else False
    return _known_fight(rules, attacker.rolls, card.hp, is_weak)


@lru_cache(maxsize=8)
def _played(decks: tuple[tuple[Profile, ...], ...], rules: HouseRules, first: int) -> float:
    fights = [
        [[_fight(card, rival, rules) for rival in decks[other(seat)]] for card in decks[seat]]
        for seat in SEATS
    ]
    generator, games, wins, turns = random.Random(_SEED), 0, 0, 0
    while turns < _TURNS:
        winner, length = _game(fights, first, generator)
        games, wins, turns = games + 1, wins + (winner == 0), turns + length
    return wins / games


def _game(
    fights: list[list[list[_Fight]]], first: int, generator: random.Random
) -> tuple[int, int]:
    """Play one game, and return its winner and its turns."""
    piles = [generator.sample(range(len(deck)), len(deck)) for deck in fights]
    states, faces, turns = [_UNHURT, _UNHURT], len(FACES), 0
    seat, rival = first, other(first)
    while True:
        turns += 1
        fight = fights[seat][piles[seat][-1]][piles[rival][-1]]
        states[rival] = fight[states[rival]][int(generator.random() * faces)]
        if states[rival] == _KNOCKED_OUT:
            states[rival] = _UNHURT
            piles[rival].pop()
            if not piles[rival]:
                return seat, turns
        seat, rival = rival, seat
