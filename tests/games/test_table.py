import dataclasses
import json
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from companion import limits
from companion.d20 import sayings
from companion.games import play, replay
from tests.d20.boards import is_said, line, says
from tests.d20_records import FINISH, NO, RETREAT, TAP, TWO, UNDO, YES, card, identify, record
from tests.visitor import FETCH, Visitor, text_of, version_in


def buttons(response):
    return {name for name in ("Retreat", "Swap") if f" {name} " in text_of(response)}


def test_start_game_begins_a_classic_game_at_once(parent):
    assert "20 cards each · about 25 min" in text_of(parent.get("/"))
    written = parent.record(parent.start())
    assert [player["deck_size"] for player in written["players"]] == [20, 20]
    assert written["retreat_limit"] is None


def test_quick_game_has_six_cards_and_one_retreat(parent):
    assert "6 cards each · about 7 min" in text_of(parent.get("/"))
    written = parent.record(parent.start("quick"))
    assert (written["players"][0]["deck_size"], written["retreat_limit"]) == (6, 1)


def test_an_unfinished_game_resumes_from_home(parent):
    parent.play(game := parent.start(), 1)
    assert game in parent.get("/").text
    parent.play(game, FINISH)
    assert game not in parent.get("/").text


def test_the_winning_roll_is_shown_and_said(parent):
    board = parent.play(parent.load(record(sizes=(1, 1))), 20).json()["board"]
    assert is_said(sayings.ROLLS["killshot"], board)
    assert ">20</text>" in board


def test_known_cards_show_the_sum(parent):
    game = parent.load(record(identify(0, 120, 100), identify(1, 60, 10)))
    assert "Move 1 100 against 60 HP" in text_of(parent.play(game, 12))


def test_retreat_and_swap_appear_only_when_legal_and_the_swap_wins(parent):
    game = parent.load(record())
    assert buttons(parent.play(game, 1)) == set()
    assert buttons(parent.play(game, *TAP)) == {"Retreat"}
    assert buttons(parent.play(game, *TAP, RETREAT)) == {"Swap"}


def test_undo_says_what_it_takes_back_even_after_the_win(parent):
    game = parent.load(record(sizes=(1, 1)))
    assert "Mia wins" in text_of(parent.play(game, 20))
    undone = text_of(parent.play(game, UNDO))
    assert "Took back the roll." in undone
    assert says(parent, game, sayings.BACK_FROM_THE_GRAVEYARD, who="Dad")
    assert (parent.version(game), parent.record(game)["moves"]) == (2, [])


def test_undo_never_buys_a_new_roll_even_after_a_restart(parent, laptop):
    game = parent.start()
    parent.play(game, "throw")
    first = parent.record(game)["moves"]
    for _ in range(8):
        parent.play(game, UNDO, "throw")
        assert parent.record(game)["moves"] == first
    parent.play(game, UNDO)
    restarted = play.Games(laptop.database).get(game.removeprefix("/g/"))
    assert [roll.value for roll in restarted.history.next_throw()] == [first[0]["value"]]


def test_a_stale_tap_changes_nothing_and_gets_the_current_screen(parent):
    game = parent.start()
    parent.play(game, 1)
    response = parent.tap(game, "throw", version=0)
    assert (response.status_code, version_in(response.text), parent.version(game)) == (409, 1, 1)
    assert "moved on" in response.json()["notice"]


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({"do": "roll", "value": 21}, "1 to 20"),
        (YES, "Nothing has been asked"),
        (UNDO, "nothing to undo"),
        ("abc", "not a move"),
        pytest.param("[" * 50_000, "not a move", id="nested"),
    ],
)
def test_a_bad_move_gets_a_message_and_changes_nothing(parent, move, message):
    game = parent.start()
    assert message in parent.tap(game, move).json()["notice"]
    assert parent.version(game) == 0


def test_a_plain_form_plays_and_a_reload_repeats_nothing(parent):
    game = parent.start()
    for _ in range(2):
        response = parent.submit(game, {"version": 0, "move": "throw"})
        assert (response.status_code, response.headers["location"]) == (303, game)
    page = parent.get(game)
    assert (version_in(page.text), page.headers["cache-control"]) == (1, "no-store")
    assert "already moved on" in page.text


def test_a_post_without_its_token_is_refused_and_one_from_last_week_is_not(parent, monkeypatch):
    game = parent.start()
    assert parent.post(game, data={"version": 0, "move": "throw"}).status_code == 400
    next_week = int(time.time()) + 7 * 24 * 3600
    monkeypatch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _: next_week)
    assert parent.tap(game, "throw", version=0).status_code == 200


def test_a_token_that_has_passed_is_still_no_good_on_another_device(parent, stranger):
    parent.play(game := parent.start(), 1)
    stranger.join(game, parent).token()
    fields = {"csrf_token": parent.token(), "tap": "one", "version": 1, "move": "throw"}
    assert [each.post(game, data=fields).status_code for each in (stranger, parent)] == [400, 303]


def test_the_board_holds_no_device_s_token(parent):
    assert "csrf" not in parent.get(parent.start(), headers=FETCH).json()["board"]


def test_graveyard_and_log_tell_the_story(parent):
    game = parent.load(record(identify(1, 60, 10, name="Eevee"), 1, 1, 17, TWO, YES))
    assert "Eevee fought bravely. In turn 3, Mia rolled 17" in text_of(
        parent.get(f"{game}/graveyards")
    )
    log = text_of(parent.get(f"{game}/log"))
    assert "Turn 3 Mia rolled 17." in log
    assert "Big hit! Dad’s Eevee was knocked out." in log


def test_every_kind_of_move_has_its_words(parent):
    game = parent.load(record(decks=([card(10, 10, name=name) for name in "ABC"], ())))
    moves = [
        {"do": "pick", "player": 0},
        *(8, TWO, NO, RETREAT, {"do": "swap"}, {"do": "pick", "player": 0, "index": 1}),
        {"do": "set_tapped", "player": 0, "tapped": True},
        {"do": "set_number", "player": 1, "of": "hp", "value": 70},
        {"do": "set_kind", "player": 0, "kind": "none"},
        *({"do": "knock_out", "player": 1}, {"do": "pass"}, identify(1, 50, name=""), FINISH),
    ]
    parent.play(game, *moves)
    log = text_of(parent.get(f"{game}/log"))
    for words in ("unnamed", "retreated", "in a swap", "is B", "sideways", "70 HP", "early"):
        assert words in log
    for _ in moves:
        parent.play(game, UNDO)
        assert says(parent, game, sayings.UNDONE)
        assert line(parent, game).endswith((".", "?"))


def test_finish_now_asks_first(parent):
    game = parent.load(record(20))
    assert "Mia would win" in text_of(parent.get(f"{game}/finish"))
    assert parent.version(game) == 1


def test_two_taps_on_rematch_make_one_game_and_an_old_game_leads_to_the_newest(parent):
    def rematch():
        return parent.submit(f"{first}/rematch").headers["location"]

    first = parent.load(record(20, sizes=(3, 1)))
    second = rematch()
    assert first != second == rematch()
    assert parent.record(second) == parent.record(first) | {"moves": []}
    parent.play(second, FINISH)
    assert rematch() not in (first, second)


def test_a_game_that_ends_again_after_an_undo_gets_a_rematch_of_its_own(parent):
    game = parent.load(record(20, sizes=(1, 1)))
    earlier = parent.submit(f"{game}/rematch").headers["location"]
    assert "data-rematch" not in parent.play(game, UNDO).text
    parent.play(game, 1, 20)
    assert parent.submit(f"{game}/rematch").headers["location"] != earlier
    assert parent.version(earlier) == 0


def test_there_is_no_rematch_before_the_end(parent):
    assert "not over" in parent.submit(f"{parent.start()}/rematch", headers=FETCH).json()["notice"]


def test_quick_score_ends_on_the_same_winner_screen(parent):
    game = parent.start("score")
    assert "throw" not in parent.get(game).text
    assert "Red wins" in text_of(parent.play(game, *[{"do": "knock_out", "player": 1}] * 20))


def test_a_record_downloads_and_imports_again(parent):
    game = parent.start()
    parent.play(game, *TAP, 20, UNDO, RETREAT)
    written = parent.record(game)
    assert len(written["moves"]) == 4
    assert parent.record(parent.load(written)) == written


def test_a_bad_import_names_the_move(parent):
    response = parent.submit("/household", files={"record": json.dumps(record(1, 21)).encode()})
    assert response.status_code == 422
    assert "Move 2: A D20 only has" in text_of(response)


def test_a_full_game_can_still_be_finished(parent, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_PER_GAME", 2)
    game = parent.load(record(1, 1))
    assert "no room" in parent.tap(game, "throw").json()["notice"]
    assert "a draw" in text_of(parent.play(game, FINISH))
    assert parent.version(parent.load(parent.record(game))) == 3


@pytest.mark.parametrize("names", [(" ", "Dad"), ("Mia", "mia ")])
def test_an_import_needs_two_names_for_the_scoreboard(parent, names):
    upload = {"record": json.dumps(record(names=names)).encode()}
    assert "different names" in parent.submit("/household", files=upload).text


def test_too_many_new_games_are_refused(laptop, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_PER_DAY", 2)
    limited = dataclasses.replace(laptop, games=play.Games(laptop.database))
    parent = Visitor.of_app(limited.create_app()).sign_in(laptop.keys.household)
    assert [parent.submit("/start", {"offer": "usual"}).status_code for _ in range(3)] == [
        303,
        303,
        429,
    ]


@pytest.mark.parametrize("path", ["/nowhere", "/g/nothing", "/g/nothing/log", "/static/0/none.js"])
def test_an_unknown_link_gets_a_friendly_page(parent, path):
    response = parent.get(path)
    assert (response.status_code, "Nothing here" in response.text) == (404, True)


def test_other_tables_play_on_while_a_game_is_replayed(parent, laptop, monkeypatch):
    slow, other = parent.load(record(1, 2)), parent.start()
    laptop.database.announce_change()
    parent.get(other)
    replaying, may_finish, real_replay = Event(), Event(), replay.replay

    def replay_slowly(*stored, **more):
        if not replaying.is_set():
            replaying.set()
            assert may_finish.wait(20)
        return real_replay(*stored, **more)

    monkeypatch.setattr(replay, "replay", replay_slowly)
    with ThreadPoolExecutor() as phone:
        opening = phone.submit(parent.version, slow)
        assert replaying.wait(20)
        parent.play(other, 1)
        parent.play(slow, 3)
        may_finish.set()
    assert opening.result() == parent.version(slow) == 3  # the older replay is thrown away
