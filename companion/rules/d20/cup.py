"""A cup in which everyone plays everyone once. Its players are numbered from 0."""

from collections.abc import Mapping
from itertools import combinations
from math import inf
from typing import NamedTuple

from companion.rules.core import SEATS, leader, other

FEWEST_PLAYERS, MOST_PLAYERS = 3, 8
STARS = {"win": 2, "draw": 1, "loss": 0}

Pairing = tuple[int, int]  # the lower number first
Results = Mapping[Pairing, tuple[int, int]]  # the cards that each had left
Gone = Mapping[int, float]  # when each of those who are out of the cup went


class OwnGames(NamedTuple):
    """How a player fared against those who have as many stars."""

    rivals: list[int]
    stars: int


class Row(NamedTuple):
    player: int
    rank: int  # from 1. Those whom nothing separates share it
    stars: int
    played: int
    walkovers: int
    # Each of these is given only where it broke a tie.
    own_games: OwnGames | None
    cards_ahead: int | None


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


def to_play(players: int, results: Results, gone: Gone) -> list[Pairing]:
    return [p for p in pairings(players) if p not in results and not any(i in gone for i in p)]


def standings(players: int, results: Results, gone: Gone) -> list[Row]:
    """By stars, then by stars against those who are level, then by cards left over the others'."""
    everyone = range(players)
    won = {
        (pairing[seat], pairing[other(seat)]): _stars(pairing, seat, results, gone)
        for pairing in combinations(everyone, 2)
        for seat in SEATS
    }
    stars = [sum(won.get((player, rival), 0) for rival in everyone) for player in everyone]
    level = [[r for r in everyone if r != p and stars[r] == stars[p]] for p in everyone]
    own = [sum(won[player, rival] for rival in level[player]) for player in everyone]
    margins = [_margins(player, results) for player in everyone]
    ahead = [sum(each.values()) for each in margins]
    merits = list(zip(stars, own, ahead, strict=True))

    def row(player: int) -> Row:
        still_level = [rival for rival in level[player] if own[rival] == own[player]]
        did_own_games_count = still_level != level[player]
        did_cards_count = any(ahead[rival] != ahead[player] for rival in still_level)
        unplayed = (rival for rival in everyone if rival not in margins[player])
        return Row(
            player=player,
            rank=1 + sum(each > merits[player] for each in merits),
            stars=stars[player],
            played=len(margins[player]),
            walkovers=sum(bool(won.get((player, rival))) for rival in unplayed),
            own_games=OwnGames(level[player], own[player]) if did_own_games_count else None,
            cards_ahead=ahead[player] if did_cards_count else None,
        )

    return sorted(map(row, everyone), key=lambda each: each.rank)


def _stars(pairing: Pairing, seat: int, results: Results, gone: Gone) -> int:
    """A game that someone left unplayed is a win for the one who stayed longer."""
    if pairing in results:
        return STARS[{None: "draw", seat: "win"}.get(leader(results[pairing]), "loss")]
    went, rival_went = gone.get(pairing[seat], inf), gone.get(pairing[other(seat)], inf)
    return STARS["win"] if rival_went < went else 0


def _margins(player: int, results: Results) -> dict[int, int]:
    """For each rival whom they have played, how many more cards they had left."""
    return {
        pairing[other(seat)]: scores[seat] - scores[other(seat)]
        for pairing, scores in results.items()
        for seat in SEATS
        if pairing[seat] == player
    }
