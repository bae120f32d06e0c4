import re
from types import SimpleNamespace

import pytest

from companion.d20 import sayings
from companion.games import play
from tests.d20.boards import board, is_said, line, press, said, says
from tests.d20_records import FINISH, RETREAT, UNDO, house, kind, record
from tests.games.evening import go_on
from tests.visitor import FETCH, text_of, version_in

MISS = 1


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e9)
    monkeypatch.setattr(play, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def timer(parent, game):
    found = re.search(r"Timer: (\d+ min)?", text_of(parent.get(game, headers=FETCH)))
    return found and (found[1] or "Time")


def set_timer(parent, game, minutes):
    return parent.submit(f"{game}/timer", {"minutes": minutes}, headers=FETCH)


def run_out(parent, clock, *moves, **settings):
    set_timer(parent, game := parent.load(record(*moves, **settings)), 10)
    clock.now += 600
    return game


def is_over(parent, game):
    return "data-over" in board(parent, game)


def test_one_tap_starts_the_usual_game_with_ten_minutes_that_count_down(parent, clock):
    game = parent.start("bedtime")
    assert (timer(parent, game), timer(parent, parent.start())) == ("10 min", None)
    assert parent.record(game) == parent.record(parent.start())
    clock.now += 599
    assert (timer(parent, game), parent.version(game)) == ("1 min", 0)
    assert "min" not in said(parent, game)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(("played", "to_come"), [(0, 2), (3, 1), (4, 2)])
def test_it_ends_when_both_have_had_the_same_number_of_turns(parent, clock, first, played, to_come):
    game = run_out(parent, clock, *[MISS] * played, first=first)
    for left in range(to_come, 0, -1):
        wordings = sayings.LAST_ROUND if left == 2 else sayings.LAST_TURN
        assert says(parent, game, wordings, who=("Mia", "Dad")[first ^ (left == 1)])
        assert line(parent, game) == "Last round!"
        parent.play(game, MISS)
    assert f"It’s a draw! Time is up! 20 cards left each · {played + to_come} turns" in text_of(
        parent.get(game)
    )


def test_the_last_roll_is_acted_out_and_more_cards_win(parent, clock):
    game = run_out(parent, clock, MISS)
    before = parent.version(game)
    reply = parent.play(game, 20).json()["board"]
    assert (version_in(reply), 'data-scene="killshot"' in reply) == (before + 1, True)
    assert "Time is up!" in said(parent, game)
    written = parent.record(game)
    assert (written["format"], written["moves"][-1], "timer" in written) == (1, FINISH, False)


def test_a_question_is_answered_before_the_end(parent, clock):
    game = run_out(parent, clock, MISS, kind(1))
    parent.play(game, 8)
    assert not is_over(parent, game)
    press(parent, game, "Yes")
    assert "Dad wins!" in said(parent, game)


def test_a_tap_after_the_time_never_ends_a_game_that_was_not_warned(parent, clock):
    game = run_out(parent, clock, MISS)
    reply = parent.tap(game, {"do": "roll", "value": MISS}, version=1)
    assert is_said(sayings.LAST_ROUND, reply.json()["board"])


def test_one_undo_takes_back_the_last_tap_and_keeps_its_roll(parent, clock, laptop, monkeypatch):
    game = run_out(parent, clock, MISS)
    with monkeypatch.context() as patch:
        patch.setattr(play, "throw", lambda outcomes: outcomes[2])
        press(parent, game, "Two or more")
    ended = parent.record(game)["moves"]
    assert ended[1:] == [kind(1), {"do": "roll", "value": 3}, FINISH]
    laptop.database.announce_change()  # so that it is replayed from the log
    parent.play(game, UNDO)
    assert len(parent.record(game)["moves"]) == 1
    assert "Took back the roll." in board(parent, game)
    press(parent, game, "Two or more")
    assert parent.record(game)["moves"] == ended


def test_it_survives_a_restart_before_and_after_it_runs_out(parent, clock, laptop):
    game = parent.start("bedtime")
    clock.now += 240
    laptop.database.announce_change()
    assert timer(parent, game) == "6 min"
    clock.now += 3600
    parent.play(game, MISS)
    laptop.database.announce_change()
    parent.play(game, MISS)
    assert is_over(parent, game)


@pytest.mark.parametrize(("minutes", "shown"), [(0, None), (5, "5 min")])
def test_the_last_round_can_be_put_off(parent, clock, minutes, shown):
    game = run_out(parent, clock, MISS)
    assert timer(parent, game) == "Time"
    set_timer(parent, game, minutes)
    parent.play(game, MISS, MISS, MISS)
    assert (timer(parent, game), is_over(parent, game)) == (shown, False)


def test_a_rematch_has_the_time_that_is_left_or_else_five_minutes(parent, clock):
    parent.play(game := parent.start("bedtime"), FINISH)
    clock.now += 360
    game = go_on(parent, game, "rematch")
    assert timer(parent, game) == "4 min"
    parent.play(game, FINISH)
    clock.now += 230
    game = go_on(parent, game, "rematch")
    assert timer(parent, game) == "5 min"
    parent.play(game, FINISH)
    clock.now += 10 * 3600  # the next morning
    assert timer(parent, go_on(parent, game, "rematch")) is None


def test_other_devices_are_told_of_the_timer_and_of_the_last_round(parent, clock, laptop):
    laptop.games.watchers.append(lambda game: told.append(game.turns_left))
    told = []
    board(parent, run_out(parent, clock))
    assert told == [None, 2]


@pytest.mark.parametrize("minutes", ["", "soon", "-1", "121"])
def test_bad_minutes_are_refused(parent, minutes):
    response = set_timer(parent, game := parent.start("bedtime"), minutes)
    assert (response.status_code, "1 to 120" in response.json()["notice"]) == (422, True)
    assert timer(parent, game) == "10 min"


def test_a_finished_game_and_quick_score_take_no_timer(parent):
    refused = (
        set_timer(parent, g, 10) for g in (parent.load(record(FINISH)), parent.start("score"))
    )
    assert [each.status_code for each in refused] == [409, 422]


def test_a_limit_is_offered_when_both_keep_retreating_and_lasts_for_that_game(parent):
    hurt = [{"do": "set_tapped", "player": seat, "tapped": True} for seat in (0, 1)]
    both = hurt[0], RETREAT, hurt[1], RETREAT
    game = parent.load(house(*both * 2))
    assert f"{game}/retreats" not in board(parent, game)
    parent.play(game, *both)
    assert f"{game}/retreats" in board(parent, game)
    assert "Stop retreating" in text_of(parent.get(f"{game}/retreats"))
    parent.play(game, {"do": "limit_retreats", "each": 0}, hurt[0])
    assert f"{game}/retreats" not in board(parent, game)
    assert "no retreats left" in parent.tap(game, RETREAT).json()["notice"]
    parent.play(game, FINISH)
    again = parent.record(go_on(parent, game, "rematch"))
    assert (again["format"], again["retreat_limit"]) == (1, None)
