"""A child's game against the robot: its turns, Undo, and all that it is kept out of."""

import json
import re
import time

import pytest

from companion.backups import store as backups_store
from companion.d20 import sayings
from companion.d20 import store as d20_store
from companion.db.things import Help
from companion.games.table import STALE
from companion.rules import records
from companion.trophies import store as trophies_store
from tests.d20.boards import board, says
from tests.d20.robots import TWO, UNDO, load_the_die, robot_game, seat_robot
from tests.d20_records import FINISH
from tests.games.evening import each, family, go_on, win
from tests.people.pages import add, form_on, names, save_options, seat
from tests.visitor import FETCH, text_of

NO = {"do": "answer", "enough": False}


@pytest.fixture
def stands(laptop):
    return lambda game: laptop.games.get(game.rpartition("/")[2])


def played(parent, game):
    return [move.get("value", move["do"]) for move in parent.record(game)["moves"]]


def who_plays(parent, offer="usual"):
    return each(parent, parent.start(offer), "name")


def with_ids(parent, game):
    return parent.get(f"{game}/record.json").json()


# Turns


@pytest.mark.parametrize("place", [0, 1])
def test_a_new_game_has_version_0_and_the_robots_card_and_the_child_starts(parent, stands, place):
    game = stands(robot_game(parent, seat=place))
    assert (game.version, game.robot_seat, game.state.turn) == (0, place, 1 - place)
    assert game.state.sides[place].active.card == game.history.settings.players[place].deck[0]
    assert parent.tap(f"/g/{game.id}", UNDO).status_code == 422


def test_the_robots_next_card_comes_with_the_tap_that_knocks_one_out(parent, stands):
    game = robot_game(parent)
    parent.play(game, 20)
    history = stands(game).history
    assert (history.version, history.last_step.move.value) == (1, 20)
    assert history.state.sides[1].active.card == history.settings.players[1].deck[1]


def test_a_swap_and_a_roll_are_one_version(parent, stands, monkeypatch):
    game = robot_game(parent)
    load_the_die(monkeypatch, 3)
    hurt = [{"do": "set_tapped", "player": each, "tapped": True} for each in (0, 1)]
    parent.play(game, *hurt, {"do": "retreat"}, "robot")
    assert (parent.version(game), played(parent, game)[-3:]) == (4, ["swap", "pick", 3])
    assert [step.is_joined for step in stands(game).history.steps[-3:]] == [False, True, True]


def test_nobody_plays_for_the_robot_and_it_plays_for_nobody(parent, monkeypatch):
    game = robot_game(parent)
    assert parent.tap(game, "robot").status_code == 422
    parent.play(game, {"do": "set_tapped", "player": 1, "tapped": True}, 1)
    assert board(parent, game).count("data-robot>") == 1
    its_card = [TWO | {"player": 1}, {"do": "pick", "player": 1, "index": 3}]
    for move in ("throw", {"do": "roll", "value": 1, "real": True}, {"do": "retreat"}, *its_card):
        assert "robot" in parent.tap(game, move).json()["notice"]
    sly = parent.submit(game, {"then_throw": json.dumps(TWO), "version": 2}, headers=FETCH)
    assert (sly.status_code, parent.version(game)) == (422, 2)
    assert "knows its own cards" in text_of(parent.get(f"{game}/card/1", headers=FETCH))


def test_a_game_between_people_has_no_robot_to_ask(parent):
    assert parent.tap(parent.start(), "robot").status_code == 422


def test_two_phones_make_one_turn_and_hear_nothing_of_it(parent, monkeypatch):
    game = robot_game(parent)
    load_the_die(monkeypatch, 2)
    parent.play(game, 1, "robot")
    assert parent.tap(game, "robot", version=1).json()["notice"] is None
    assert played(parent, game) == ["pick", 1, 2]


def test_the_timer_ends_the_game_with_the_robots_turn(parent, monkeypatch):
    game = robot_game(parent, "bedtime")
    load_the_die(monkeypatch, 2)
    later = time.time() + 601
    monkeypatch.setattr(time, "time", lambda: later)
    parent.play(game, 20, "robot")
    assert played(parent, game) == ["pick", 20, "pick", 2, "finish"]
    parent.play(game, UNDO)
    assert played(parent, game) == ["pick"]


@pytest.mark.parametrize(("strength", "shields"), [(1, [1, 0]), (2, [0, 0]), (3, [0, 1])])
def test_just_roll_from_the_guide_turns_its_strength_into_shields(
    parent, stands, monkeypatch, strength, shields
):
    game = robot_game(parent, strength=strength)
    parent.submit(f"{game}/guide/help/0", {"help": Help.JUST_ROLL.value})
    assert (stands(game).version, each(parent, game, "shields")) == (0, shields)
    assert stands(game).state.sides[1].active.card
    load_the_die(monkeypatch, 12)
    parent.play(game, 1, "robot")
    assert (stands(game).state.turn, stands(game).state.sides[0].tapped) == (0, True)
    assert each(parent, go_on(parent, win(parent, game, 0), "rematch"), "shields") == shields


# Undo


def test_one_undo_takes_the_robots_reply_too_and_gives_nobody_a_second_chance(
    parent, stands, monkeypatch
):
    game = robot_game(parent)
    load_the_die(monkeypatch, 20, 20, 1)
    start = stands(game).state
    parent.play(game, "throw", "robot")
    end = stands(game).state
    parent.play(game, UNDO)
    undone = stands(game).history.just_undone
    assert (undone.move.value, undone.before, undone.after) == (20, start, end)
    assert (stands(game).state, parent.version(game)) == (start, 3)
    parent.play(game, "throw", "robot")
    assert stands(game).state == end


def test_undo_takes_back_an_answer_about_the_robots_roll_and_then_both_rolls(
    parent, stands, monkeypatch
):
    game = robot_game(parent)
    load_the_die(monkeypatch, 17)
    parent.play(game, 1, "robot", NO, UNDO)
    assert stands(game).state.question == "enough"
    parent.play(game, UNDO)
    assert played(parent, game) == ["pick"]
    parent.play(game, 2, "robot")
    assert played(parent, game) == ["pick", 2, 17]


def test_an_undo_that_the_robot_overtook_still_counts_but_only_once(parent, monkeypatch):
    game = robot_game(parent)
    load_the_die(monkeypatch, 2, 4)
    parent.play(game, 1, "robot", 3, "robot")
    assert parent.tap(game, UNDO, version=3).status_code == 200
    assert parent.tap(game, UNDO, version=4).json()["notice"] == str(STALE)
    assert played(parent, game) == ["pick", 1, 2]


def test_a_post_cannot_say_how_much_an_undo_takes(parent):
    game = parent.start()
    parent.play(game, 1, 2, 3, UNDO | {"replies": 2})
    assert played(parent, game) == [1, 2]


# Seats


def test_the_robot_borrows_a_seat_and_a_second_one_replaces_it(parent):
    mia, dad = family(parent, "Mia", "Dad")
    seat_robot(parent, 1)
    assert who_plays(parent) == ["Mia", "Little Robot"]
    seat_robot(parent, 3, seat=0)
    assert who_plays(parent) == ["Mia", "Giant Robot"]
    parent.submit("/seats/1/person", {"person": mia})
    assert who_plays(parent) == ["Giant Robot", "Mia"]
    parent.submit("/seats/1/person", {"person": dad})
    assert who_plays(parent) == ["Giant Robot", "Dad"]
    parent.submit("/seats/0/person", {"person": mia})
    assert who_plays(parent) == ["Mia", "Dad"]


def test_what_takes_two_people_goes_to_the_two_who_have_the_seats(parent):
    family(parent, "Mia", "Dad")
    robot_game(parent)
    for page in ("/official", "/seats/1?for=official", "/decks/fair", "/decks", "/people", "/cup"):
        assert "Robot" not in text_of(parent.get(page, follow_redirects=True))
    assert who_plays(parent, "score") == ["Mia", "Dad"]
    seat_robot(parent)
    official = form_on(parent, "/official").send().headers["location"]
    assert each(parent, official, "name") == ["Mia", "Dad"]


def test_the_robot_is_nobody_to_edit_or_give_things_to(parent, stands):
    robot_id = stands(robot_game(parent)).person_ids[1]
    for page in ("", "/merge", "/remove"):
        assert parent.get(f"/people/{robot_id}{page}").status_code == 404
    for key in (robot_id, "robot-2"):
        assert parent.submit("/boxes", {"person": key}).status_code == 404
    assert form_on(parent, "/people/new").send(emblem="robot-1").status_code == 422


def test_a_person_may_have_a_robots_name_and_keeps_their_colour(parent, stands):
    add(parent, "Big Robot", "green")
    seat(parent, 1, "Big Robot")
    game = win(parent, robot_game(parent, seat=0), 1)
    assert [player.colour for player in stands(game).players] == ["red", "green"]
    assert parent.load(with_ids(parent, game)) == game
    assert "Big Robot" in names(parent)


def test_options_keep_their_rules_and_offer_no_handicap(parent):
    seat_robot(parent)
    assert "Shields for" not in text_of(parent.get("/options"))
    as_shown = form_on(parent, "/options").fields
    assert parent.get("/options/minutes", params=as_shown).json()["left_out"] == {}
    save_options(parent, cards=9, weakness="y", **{"near-shields": 3})
    written = parent.record(parent.start())
    assert written["weakness"]
    assert [(p["deck_size"], p.get("shields")) for p in written["players"]] == [(9, None)] * 2


def test_every_device_is_upright_and_keeps_its_own_choice(parent):
    def sits(game):
        body = re.search(r"<body[^>]*>", parent.get(game).text)[0]
        return [re.search(f'data-{name}="(\\w*)', body)[1] for name in ("sit", "near", "only")]

    between_people, game = parent.start(), robot_game(parent)
    parent.submit(f"{between_people}/device", {"choose": "sit:flat"})
    parent.submit(f"{game}/device", {"choose": "sound:off"})
    assert (sits(game), sits(between_people)) == (["each", "0", ""], ["flat", "1", ""])


# After the game


def test_a_rematch_deals_a_new_pile_and_no_kind_one_is_offered(parent):
    first = win(parent, robot_game(parent, "usual"), 1)
    second = win(parent, go_on(parent, first, "rematch"), 1)
    assert each(parent, first, "deck")[1] != each(parent, second, "deck")[1]
    assert "kind-rematch" not in board(parent, second)


def test_the_robot_makes_room_for_another_robot_or_a_person(parent):
    mia, dad = family(parent, "Mia", "Dad")
    game = win(parent, robot_game(parent), 1)
    row = parent.get(f"{game}/next?row").json()["html"]
    assert re.findall(r'value="([^"]*)', row) == ["robot-1", "robot-3", dad]
    two_robots = parent.submit(f"{game}/next", {"person": "robot-1", "seat": 0}, headers=FETCH)
    assert two_robots.status_code == 422
    game = go_on(parent, game, "next", person="robot-1")
    assert each(parent, game, "name") == ["Mia", "Little Robot"]
    game = go_on(parent, win(parent, game, 0), "next", person=dad, seat=0)
    assert each(parent, game, "name") == ["Dad", "Little Robot"]
    game = go_on(parent, win(parent, game, 0), "next", person=mia)
    assert (each(parent, game, "name"), each(parent, game, "deck")) == (["Dad", "Mia"], [[], []])


def test_its_games_are_listed_but_stay_out_of_the_standings(parent, laptop, monkeypatch):
    game = robot_game(parent)
    load_the_die(monkeypatch, 2)
    parent.play(game, 20, "robot", FINISH)
    assert "leads" not in board(parent, game)
    assert "Big Robot" in text_of(parent.get("/games"))
    assert parent.get("/scoreboard").status_code == 200
    with laptop.games.database.reading() as db:
        (score,) = trophies_store.ranking(db, most=9)
        assert (score.person.name, score.against, score.streak) == ("Red", [], None)
        assert not d20_store.timings(db, "d20", most=1)


def test_a_robot_whose_games_are_gone_keeps_its_name(parent, laptop):
    robot_game(parent)
    with laptop.games.database.writing() as db:
        db.execute("DELETE FROM games")
        backups_store.drop_expired(db)
    assert "Big Robot" in text_of(parent.get(parent.start()))
    assert "Big Robot" in text_of(parent.get("/games?unfinished"))


def test_its_record_is_an_ordinary_one(parent, monkeypatch):
    game = robot_game(parent)
    load_the_die(monkeypatch, 20)
    parent.play(game, 20, "robot")
    written = parent.get(f"{game}/record.json")
    assert written.json()["format"] == 1
    assert [p["cards_left"] for p in records.summarise(written.content)["players"]] == [5, 5]
    assert parent.load(written.json()) == game


@pytest.mark.parametrize("change", [{"quick_score": True}, {"deck": []}, {"twice": True}])
def test_a_record_that_the_robot_could_not_play_is_refused(parent, change):
    written = with_ids(parent, robot_game(parent)) | {"moves": [], "game_id": "x" * 16}
    child, robot = written["players"]
    if "twice" in change:
        child |= robot | {"person_id": "companion-robot-1"}
    else:
        (robot if "deck" in change else written).update(change)
    response = parent.submit("/household", files={"record": json.dumps(written).encode()})
    assert "a robot plays only the D20 game" in text_of(response)


def test_under_weakness_its_sign_is_drawn_and_said(parent, stands, monkeypatch):
    save_options(parent, weakness="y")
    parent.play(game := robot_game(parent), 1)
    load_the_die(monkeypatch, 12)
    parent.play(game, "robot")
    (sign,) = stands(game).state.attacker.active.types
    assert re.findall(r"#sign-(\w+)", board(parent, game)) == [sign.lower()]
    assert f'id="sign-{sign.lower()}"' in parent.get(game).text
    assert says(parent, game, sayings.LOOK_FOR_ROBOTS_SIGN, sign=sign)
