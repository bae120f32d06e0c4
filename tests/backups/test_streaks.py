"""A game keeps its place among results, whatever is deleted, put back or undone."""

import time

import pytest

from companion.trophies import store as trophies_store
from tests.backups.deleting import delete, put_back
from tests.backups.homes import TIE, exchange
from tests.calls import read
from tests.d20_records import FINISH, UNDO, record
from tests.games.evening import go_on, win

MIA, DAD = 0, 1


def won(home, seat):
    return win(home, home.load(record()), seat)


def run_of_mia(home):
    scores = read(home.database, trophies_store.ranking, most=2)
    return next(each.streak[:2] for each in scores if each.person.name == "Mia")


def decided_tie(home):
    tie = home.load(TIE)
    home.play(tiebreaker := go_on(home, tie, "rematch"), FINISH)
    return tie, tiebreaker


@pytest.fixture(params=["steady", "set back"])
def two_wins(request, home, monkeypatch):
    """Mia wins twice, perhaps after the clock was set back by an hour."""

    def play():
        if request.param == "set back":
            clock = time.time
            monkeypatch.setattr(time, "time", lambda: clock() - 3600)
        return [won(home, MIA) for _ in range(2)]

    return play


def test_an_old_tie_returns_to_its_place_when_its_tiebreaker_is_deleted_or_undone(home, two_wins):
    tie, tiebreaker = decided_tie(home)
    two_wins()
    steps = (
        lambda: delete(home, tiebreaker),
        lambda: put_back(home),
        lambda: home.play(tiebreaker, UNDO),
        lambda: home.play(tiebreaker, FINISH),
        lambda: delete(home, tie),
        lambda: put_back(home),
    )
    for step in steps:
        step()
        assert run_of_mia(home) == ("win", 2)


def test_any_game_is_put_back_in_its_place(home, two_wins):
    for game in (won(home, DAD), *two_wins()):
        delete(home, game)
        put_back(home)
        assert run_of_mia(home) == ("win", 2)


def test_an_old_game_that_is_undone_and_ended_again_stays_old(home, away, two_wins):
    lost = won(home, DAD)
    away.add_from(home)
    two_wins()
    home.play(lost, UNDO)
    delete(home, lost)
    put_back(home)
    home.play(lost, FINISH)
    exchange(home, away)
    assert run_of_mia(home) == run_of_mia(away) == ("win", 2)


def test_a_game_that_is_carried_on_counts_when_it_ends(home):
    waiting = home.load(record(1))
    won(home, DAD)
    win(home, waiting, MIA)
    home.play(waiting, UNDO, FINISH)
    assert run_of_mia(home) == ("win", 1)


def test_the_other_way_of_an_old_game_takes_its_place(home, away):
    game = home.load(record())
    away.add_from(home)
    win(home, game, DAD)
    win(away, game, MIA)
    won(home, MIA)
    home.add_from(away)
    assert run_of_mia(home) == ("win", 2)
    put_back(home)
    assert run_of_mia(home) == ("win", 1)


def test_undoing_an_adding_leaves_the_order_as_it_was(home, away, two_wins):
    lost = won(home, DAD)
    two_wins()
    away.add_from(home)
    delete(away, lost)
    home.add_from(away)
    home.undo_adding()
    assert run_of_mia(home) == ("win", 2)
