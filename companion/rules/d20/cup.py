"""A cup in which everyone plays everyone once. Its players are numbered from 0."""

from collections.abc import Collection, Mapping
from itertools import combinations
from typing import NamedTuple

from companion.rules.core import SEATS, leader, other

FEWEST_PLAYERS, MOST_PLAYERS = 3, 8
STARS = {"win": 2, "draw": 1, "loss": 0}

Pairing = tuple[int, int]  # the lower number first
Results = Mapping[Pairing, tuple[int, int]]  # the cards that each had left


class Row(NamedTuple):
    player: int
    rank: int  # from 1. Those whom nothing separates share it
    stars: int
    played: int
    cards_ahead: int


def pairings(players: int) -> list[Pairing]:
    """Next come the two who have played least, and of those the two who have waited longest."""
    waiting, order = list(combinations(range(players), 2)), list[Pairing]()
    played, last = [0] * players, [-1] * players
    while waiting:
        pairing = min(
            waiting,
            key=lambda pair: (sum(played[p] for p in pair), sorted(last[p] for p in pair)[::-1]),
        )
        waiting.remove(pairing)
        for player in pairing:
            played[player], last[player] = played[player] + 1, len(order)
        order.append(pairing)
    return order


def to_play(players: int, results: Results, gone: Collection[int]) -> list[Pairing]:
    return [p for p in pairings(players) if p not in results and not any(i in gone for i in p)]


def standings(players: int, results: Results, gone: Collection[int]) -> list[Row]:
    """By stars, then by stars against those who are level, then by cards left over the others'."""
    everyone = range(players)
    won = {
        (pairing[seat], pairing[other(seat)]): _stars(pairing, seat, results, gone)
        for pairing in combinations(everyone, 2)
        for seat in SEATS
    }
    stars = [sum(won.get((player, rival), 0) for rival in everyone) for player in everyone]
    games = [
        [
            (scores, pairing.index(player))
            for pairing, scores in results.items()
            if player in pairing
        ]
        for player in everyone
    ]
    ahead = [sum(scores[seat] - scores[other(seat)] for scores, seat in own) for own in games]
    merits = [
        (stars[p], sum(won.get((p, r), 0) for r in everyone if stars[r] == stars[p]), ahead[p])
        for p in everyone
    ]
    rows = (
        Row(p, 1 + sum(each > merits[p] for each in merits), stars[p], len(games[p]), ahead[p])
        for p in everyone
    )
    return sorted(rows, key=lambda row: row.rank)


def _stars(pairing: Pairing, seat: int, results: Results, gone: Collection[int]) -> int:
    """A game that someone left unplayed is a win for the one who stayed."""
    if pairing in results:
        return STARS[{None: "draw", seat: "win"}.get(leader(results[pairing]), "loss")]
    return STARS["win"] if pairing[other(seat)] in gone and pairing[seat] not in gone else 0
