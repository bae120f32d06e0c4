from itertools import combinations, pairwise

import pytest

from companion.rules.d20 import cup

WON, LOST, DRAWN = (2, 0), (0, 2), (1, 1)


def order(players, results, gone=None):
    return [
        (row.player, row.rank, row.stars) for row in cup.standings(players, results, gone or {})
    ]


@pytest.mark.parametrize("players", range(3, 9))
def test_everyone_meets_everyone_once_and_nobody_gets_far_ahead(players):
    pairings, played = cup.pairings(players), [0] * players
    assert sorted(pairings) == list(combinations(range(players), 2))
    for pairing in pairings:
        for player in pairing:
            played[player] += 1
        assert max(played) - min(played) <= 2


@pytest.mark.parametrize("players", range(3, 9))
def test_nobody_plays_three_games_running(players):
    pairings = cup.pairings(players)
    stayed = [set(one) & set(another) for one, another in pairwise(pairings)]
    assert not any(one & another for one, another in pairwise(stayed))


def test_a_win_is_two_stars_and_a_draw_one():
    assert order(3, {(0, 1): LOST, (0, 2): DRAWN}) == [(1, 1, 2), (2, 2, 1), (0, 3, 1)]


def test_between_equal_stars_their_own_game_comes_before_cards_left():
    results = {(0, 1): (0, 1), (0, 2): (6, 0), (0, 3): (6, 0), (1, 2): WON, (1, 3): LOST}
    assert order(4, results | {(2, 3): WON})[:2] == [(1, 1, 4), (0, 2, 4)]


def test_a_ring_of_wins_goes_by_cards_left_or_is_shared():
    ring = {(0, 1): WON, (1, 2): WON, (0, 2): LOST}
    assert [rank for _, rank, _ in order(3, ring)] == [1, 1, 1]
    assert order(3, ring | {(0, 2): (0, 5)})[0] == (2, 1, 2)


def test_a_leaver_s_results_stand_and_their_other_games_are_wins_for_those_who_stay():
    results, gone = {(0, 3): LOST}, {2: 1.0, 3: 1.0}
    assert cup.to_play(4, results, gone) == [(0, 1)]
    assert {player: stars for player, _, stars in order(4, results, gone)} == {
        0: 2,
        1: 4,
        2: 0,
        3: 2,
    }


def test_of_two_leavers_the_later_keeps_the_walkover():
    assert order(3, {}, {1: 5.0, 2: 4.0}) == [(0, 1, 4), (1, 2, 2), (2, 3, 0)]


def test_only_what_broke_a_tie_is_given():
    def reasons(results):
        return [(row.own_games, row.cards_ahead) for row in cup.standings(4, results, {})]

    ring = {(0, 1): WON, (1, 2): WON, (0, 2): LOST}
    assert reasons(ring) == [(None, None)] * 4
    assert reasons(ring | {(0, 2): (0, 5)}) == [(None, 3), (None, 0), (None, -3), (None, None)]
    assert reasons({(0, 1): WON, (1, 3): (5, 0), (2, 3): (1, 0)}) == [
        (([1, 2], 2), None),
        (([0, 2], 0), 3),
        (([0, 1], 0), 1),
        (None, None),
    ]
