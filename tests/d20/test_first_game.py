"""The guide with which someone's first game opens, and who sits at which end."""

import re

import httpx
import pytest

from companion.db.things import Help
from companion.games.replay import Game
from tests.d20_records import record
from tests.games.evening import family
from tests.people.pages import help_of, save_options, say_younger, set_help
from tests.visitor import FETCH, text_of


def has_guide(visitor, game):
    return "data-skip" in visitor.get(game).text


def asked_for(visitor, game):
    found = re.search(r"How much help for (.*?)\?", visitor.get(game).text)
    return found and found[1]


def answer(visitor, game, level, **options):
    """Tap one of the three pictures, as the guide drew them."""
    action = re.search(r'action="([^"]*/guide/help/\d)', visitor.get(game).text)[1]
    return visitor.submit(action, {"help": level.value}, follow_redirects=True, **options)


@pytest.mark.parametrize(("offer", "cards"), [("usual", 20), ("quick", 6)])
def test_a_first_game_opens_with_a_question_and_two_pictures(parent, offer, cards):
    game = parent.start(offer)
    assert asked_for(parent, game) == "Red"
    counting = text_of(answer(parent, game, Help.FIND_NUMBERS))
    assert f"count out {cards} Pokémon. No Energy cards, and no Trainer" in counting
    last = parent.get(f"{game}/guide/2")
    assert "lay your pile face down. Flip your top card" in text_of(last)
    assert "data-all-set" in last.text
    assert [help_of(parent, name) for name in ("Red", "Blue")] == [Help.FIND_NUMBERS, 0]


def test_a_reload_keeps_the_guide_at_its_step_until_it_is_over(parent):
    game = parent.start()
    assert [asked_for(parent, game), asked_for(parent, game)] == ["Red", "Red"]
    answer(parent, game, Help.COMPARE)
    assert "count out 20" in parent.get(game).text
    parent.get(f"{game}/guide/2")
    assert "data-all-set" in parent.get(game).text
    before = httpx.Cookies(parent.cookies)
    assert parent.submit(f"{game}/guide/end").headers["location"] == game
    parent.cookies = before  # as if the reply was lost
    assert not has_guide(parent, game)


def test_skip_gives_the_published_game_and_is_not_asked_about_again(parent):
    parent.submit(f"{(game := parent.start())}/guide/end")
    assert (parent.record(game)["format"], help_of(parent, "Red")) == (1, Help.COMPARE)
    game = parent.start()
    assert (has_guide(parent, game), asked_for(parent, game)) == (True, None)


def test_just_roll_applies_to_the_game_on_the_table_with_no_further_step(parent, laptop):
    game, heard = parent.start("quick"), []
    laptop.database.watchers.append(lambda: heard.append("refresh"))
    reply = answer(parent, game, Help.JUST_ROLL, headers=FETCH).json()
    assert heard
    assert "Two or more attacks" not in reply["board"]
    assert "Step 1 of 2" in reply["sheet"]
    assert "Then just roll! Two hits" in text_of(parent.get(f"{game}/guide/2"))
    parent.submit(f"{game}/guide/end")
    written = parent.record(game)
    assert (written["just_roll"], written["retreat_limit"], parent.version(game)) == (True, 1, 0)
    assert [each["deck_size"] for each in written["players"]] == [6, 6]


def test_an_answer_keeps_the_handicap_and_the_timer_and_tells_what_it_sets_aside(parent):
    save_options(parent, weakness="y", **{"near-shields": 2, "far-left_out": 3})
    before = parent.record(game := parent.start("bedtime"))
    answer(parent, game, Help.JUST_ROLL)
    assert parent.record(game)["players"] == before["players"]
    assert "data-timer" in parent.get(game).text
    assert "we play without Weakness" in text_of(parent.get(f"{game}/guide/3"))


def test_an_answer_after_the_first_move_waits_for_the_next_game(parent):
    parent.play(game := parent.start(), 1)
    parent.submit(f"{game}/guide/help/0", {"help": Help.JUST_ROLL.value})
    assert "just_roll" not in parent.record(game)
    assert parent.record(parent.start())["just_roll"]


def test_only_the_household_answers_and_only_once(parent, stranger):
    stranger.join(game := parent.start(), parent)

    def post(visitor, level):
        return visitor.submit(f"{game}/guide/help/0", {"help": level}, headers=FETCH).status_code

    assert "How much help" not in stranger.get(f"{game}/guide/1").text
    stranger.submit(f"{game}/guide/end")
    assert [post(stranger, 2), post(parent, 0), post(parent, "x")] == [403, 400, 400]
    assert asked_for(parent, game) == "Red"
    assert [post(parent, 1), post(parent, 1), post(parent, 2)] == [303, 303, 409]
    assert help_of(parent, "Red") == Help.FIND_NUMBERS


@pytest.mark.parametrize(
    ("ages", "have_played", "asked"),
    [
        ([], [], ["Leo"]),
        ([], ["Leo"], ["Mia"]),
        ([("Mia", "Leo")], [], ["Mia"]),
        ([("Mia", "Leo")], ["Mia"], []),
        ([("Mia", "Leo"), ("Leo", "Dad")], [], ["Mia", "Leo"]),
    ],
)
def test_it_is_asked_for_each_child_who_is_new(parent, ages, have_played, asked):
    family(parent, "Leo", "Mia", "Dad")
    for younger, older in ages:
        say_younger(parent, younger, older)
    for name in have_played:
        parent.load(record(1, names=(name, "Dad")))
    game = parent.start()
    for name in asked:
        assert asked_for(parent, game) == name
        answer(parent, game, Help.COMPARE)
    assert (has_guide(parent, game), asked_for(parent, game)) == (True, None)


def test_a_robot_is_neither_asked_nor_told_to_count(parent, monkeypatch):
    monkeypatch.setattr(Game, "robot_seat", 0)
    game = parent.start()
    assert asked_for(parent, game) == "Blue"
    assert "Blue, count out 20 Pokémon. No" in text_of(answer(parent, game, Help.COMPARE))


def test_uneven_piles_are_counted_out_by_name(parent):
    game = parent.load(record(sizes=(20, 18)))
    set_help(parent, "Mia", Help.COMPARE)
    page = parent.get(f"{game}/guide/1").text
    assert "Mia, count out 20 Pokémon. Dad, count out 18 Pokémon." in page


def test_only_the_device_that_began_gets_it_even_if_its_reply_was_lost(parent, stranger):
    fields = {"offer": "quick", "tap": "once", "csrf_token": parent.token()}
    before = httpx.Cookies(parent.cookies)
    game = parent.post("/start", data=fields).headers["location"]
    parent.cookies = before
    assert parent.post("/start", data=fields).headers["location"] == game
    stranger.join(game, parent)
    assert (has_guide(stranger, game), has_guide(parent, game)) == (False, True)


def test_it_comes_until_both_people_have_played(parent):
    parent.play(score := parent.start("score"), {"do": "knock_out", "player": 0})
    assert not has_guide(parent, score)
    game = parent.start()
    assert has_guide(parent, game)
    parent.play(game, 1)
    assert not has_guide(parent, parent.start())
    parent.submit("/seats/1", {"name": "Gran", "colour": "green", "emblem": "cat"})
    assert has_guide(parent, parent.start())


def near(visitor, game):
    return int(re.search(r'data-near="(\d)', visitor.get(game).text)[1])


def test_the_youngest_sits_at_the_far_end_until_the_ends_are_switched(parent):
    games = [parent.load(record(first=first)) for first in (0, 1)]
    assert [near(parent, game) for game in games] == [1, 0]
    parent.submit(f"{games[0]}/device", {"choose": "sound:off"}, headers=FETCH)
    assert [near(parent, game) for game in games] == [1, 0]
    parent.submit(f"{games[0]}/device", {"choose": "near:0"}, headers=FETCH)
    assert [near(parent, game) for game in games] == [0, 1]
