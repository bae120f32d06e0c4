"""What Home offers, how long it says that a game takes, and what that costs."""

import re
from types import SimpleNamespace

import pytest

from companion.games import play as games_play
from tests.d20_records import FINISH, UNDO, record
from tests.official import playing
from tests.visitor import text_of

MISS = 1
FIRST_GUESS = [25, 7]


@pytest.fixture
def play(parent, monkeypatch):
    """Makes moves, each so many seconds after the last."""
    clock = SimpleNamespace(now=1e9)
    monkeypatch.setattr(games_play, "time", SimpleNamespace(time=lambda: clock.now))

    def make(game, seconds, *moves):
        for move in moves:
            clock.now += seconds
            parent.play(game, move)
        return game

    return make


def minutes(parent, path="/"):
    return [int(each) for each in re.findall(r"about (\d+) min", text_of(parent.get(path)))]


def test_home_and_options_promise_the_same_minutes_before_and_after_a_slow_game(parent, play):
    assert minutes(parent) == minutes(parent, "/options") == FIRST_GUESS
    play(parent.start(), 30, *[MISS] * 40, FINISH)
    assert minutes(parent) == minutes(parent, "/options") == [45, 13]


def test_shuffling_and_pauses_do_not_count(parent, play):
    game = play(parent.start(), 110, MISS)
    play(game, 14, *[MISS] * 5)
    play(game, 8 * 3600, MISS)
    play(game, -3600, MISS)  # the clocks were put back
    play(game, 0, FINISH)
    assert minutes(parent) == FIRST_GUESS


def test_imports_quick_score_and_official_games_do_not_count(parent, play):
    parent.load(record(*[MISS] * 40, FINISH))
    play(parent.start("score"), 100, *[{"do": "pass"}] * 10, FINISH)
    play(parent.load(playing.record(playing.START)), 100, *[playing.PASS] * 10, FINISH)
    assert minutes(parent) == FIRST_GUESS


def test_the_latest_game_counts_for_most(parent, play):
    def after(*paces):
        for seconds in paces:
            play(parent.start(), seconds, *[MISS] * 20, FINISH)
        return minutes(parent)[1]

    slow_last, fast_last = after(10, 40), after(40, 10)
    assert slow_last > fast_last


def test_games_that_are_tapped_through_still_promise_some_minutes(parent, play):
    for _ in range(11):
        play(parent.start(), 0, *[MISS] * 10, FINISH)
    assert minutes(parent) == [7, 2]


def test_a_game_with_more_undos_than_turns_teaches_nothing(parent, play):
    play(parent.load(record(MISS, MISS)), 60, UNDO, UNDO, FINISH)
    assert minutes(parent) == FIRST_GUESS


def test_only_games_with_a_move_are_offered_to_carry_on(parent):
    parent.play(begun := parent.start(), MISS)
    untouched = [parent.start() for _ in range(3)]
    assert re.findall(r'href="(/g/[^"]+)', parent.get("/").text) == [begun]
    assert all(game in parent.get("/games?unfinished").text for game in (begun, *untouched))


def test_home_takes_the_database_no_more_steps_after_thousands_of_games(parent, laptop):
    def add_games(copies):
        with laptop.database.writing() as db:
            db.executemany(
                "INSERT INTO games (id, series, family, kind, settings, player0, player1,"
                " last_played, over, version, timed_turns)"
                " VALUES (hex(randomblob(8)), '', ?, ?, '', 1, 2, ?, ?, ?, 9)",
                [
                    ("d20", "classic", 1, True, 9),
                    ("d20", "classic", 1, False, 9),
                    # Newer than those, and of no use to Home.
                    ("d20", "classic", 2, False, 0),
                    ("d20", "quick_score", 2, True, 9),
                    ("official", "official", 2, True, 9),
                ]
                * copies,
            )

    def steps():
        taken = []
        with laptop.database.reading() as db:
            db.set_progress_handler(lambda: taken.append(1), 1)
        assert "Carry on" in parent.get("/").text
        return len(taken)

    parent.start()
    add_games(20)
    few = steps()
    add_games(1000)
    assert steps() < few * 1.2


def test_grown_ups_has_what_home_leaves_out(parent):
    home, grown_ups = (parent.get(path).text for path in ("/", "/grown-ups"))
    for path in ("/options", "/people", "/official", "/games", "/connect", "/household"):
        assert (f'href="{path}"' in home, f'href="{path}"' in grown_ups) == (False, True), path
    assert "unofficial fan tool" in grown_ups


@pytest.mark.parametrize("fields", [{}, {"offer": "endless"}])
def test_a_start_that_names_none_of_the_offers_is_refused(parent, fields):
    assert parent.submit("/start", fields).status_code == 400
    assert "/g/" not in parent.get("/games?unfinished").text


def test_two_games_that_stand_alike_have_buttons_of_two_colours_which_they_keep(parent):
    def colours():
        return dict(re.findall(r'href="(/g/[^"]*)" data-colour="(\w+)"', parent.get("/").text))

    earlier = parent.start()
    parent.play(earlier, MISS)
    for _ in range(8):
        parent.play(later := parent.start(), MISS)
        shown = colours()
        assert shown[earlier] != shown[later]
        parent.play(earlier, MISS)
        assert colours() == shown
