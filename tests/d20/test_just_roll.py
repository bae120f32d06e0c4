"""Just roll is played whenever either player has it as their help, however the game begins."""

import random

import pytest

from companion.d20 import dealing, fairness, odds
from companion.db.things import Help
from companion.rules.d20 import pace
from companion.rules.d20.cards import Attack, Card
from companion.rules.d20.house_rules import HouseRules
from tests.backups.homes import printing
from tests.catalogue import household
from tests.d20.boards import press
from tests.d20_records import record
from tests.games.evening import each, family, go_on, id_of, win
from tests.people.pages import add, form_on, save_options, set_help
from tests.visitor import text_of

service, catalogue = household.service, household.catalogue

JUST_ROLL = HouseRules(just_roll=True)
BOTH = {"damage_adds_up": "y", "weakness": "y"}
SWITCHED = {"damage_adds_up", "weakness"}


def rules_of(parent, game):
    return parent.record(game).keys() & {"just_roll", *SWITCHED}


@pytest.fixture
def mia(parent):
    """She has Just roll, in a household that plays both switches."""
    save_options(parent, near=("Mia",), far=("Dad",), **BOTH)
    set_help(parent, "Mia", Help.JUST_ROLL)


@pytest.mark.parametrize("name", ["Mia", "Dad"])
@pytest.mark.parametrize("offer", ["usual", "quick", "bedtime"])
def test_either_player_brings_it_and_it_sets_the_switches_aside(parent, name, offer):
    save_options(parent, near=("Mia",), far=("Dad",), **BOTH)
    set_help(parent, name, Help.JUST_ROLL)
    game = parent.start(offer)
    assert (rules_of(parent, game), parent.record(game)["format"]) == ({"just_roll"}, 3)


@pytest.mark.usefixtures("mia")
def test_a_whole_game_is_one_tap_a_turn(parent, laptop):
    game = parent.start("quick")
    for _ in range(400):
        if "data-over" in press(parent, game, "Roll").text:
            break
    played = laptop.games.get(game.removeprefix("/g/"))
    assert (played.state.over, played.state.turns_played) == (True, played.version)


@pytest.mark.usefixtures("mia")
def test_quick_score_does_not_have_it(parent):
    game = win(parent, parent.start("score"), 0)
    assert rules_of(parent, game) == rules_of(parent, go_on(parent, game, "rematch")) == set()


@pytest.mark.usefixtures("mia")
def test_options_play_it_and_do_not_keep_it(parent):
    assert "Mia has Just roll, so these two play without" in text_of(parent.get("/options"))
    assert rules_of(parent, form_on(parent, "/options").send().headers["location"]) == {"just_roll"}
    save_options(parent, near=("Gran",))
    assert rules_of(parent, parent.start()) == SWITCHED


@pytest.mark.parametrize("route", ["rematch", "kind-rematch"])
@pytest.mark.usefixtures("mia")
def test_a_rematch_follows_a_change_of_help_either_way(parent, route):
    game = win(parent, go_on(parent, win(parent, parent.start("quick"), 1), "rematch"), 1)
    assert rules_of(parent, game) == {"just_roll"}
    for level, rules in ((Help.FIND_NUMBERS, SWITCHED), (Help.JUST_ROLL, {"just_roll"})):
        set_help(parent, "Mia", level)
        game = go_on(parent, game, route)
        assert rules_of(parent, game) == rules
        assert (each(parent, game, "deck_size"), parent.record(game)["retreat_limit"]) == (
            [6, 6],
            1,
        )
        assert bool(each(parent, game, "shields")[0]) == (route == "kind-rematch")
        win(parent, game, 1)


@pytest.mark.usefixtures("mia", "catalogue")
def test_a_deck_has_its_weaknesses_again_once_weakness_is_back(parent):
    deck = household.paste(parent, "2 Charizard base1 4").rpartition("/")[2]
    form_on(parent, f"/people/{id_of(parent, 'Mia')}").send(deck=deck)
    game = win(parent, parent.start(), 0)
    set_help(parent, "Mia", Help.COMPARE)
    assert each(parent, go_on(parent, game, "rematch"), "deck")[0][0]["weakness"] == ["Water"]


def test_the_rematch_of_a_record_keeps_it_until_somebody_s_help_says_otherwise(parent):
    game = parent.load(record(20, sizes=(1, 1), format=3, just_roll=True))
    game = go_on(parent, game, "rematch")
    assert rules_of(parent, game) == {"just_roll"}
    parent.play(game, 20)
    set_help(parent, "Mia", Help.COMPARE)
    assert rules_of(parent, go_on(parent, game, "rematch")) == set()


@pytest.mark.usefixtures("mia")
def test_it_leaves_with_its_player_and_comes_back_with_her(parent):
    add(parent, "Gran")
    game = go_on(parent, win(parent, parent.start(), 1), "next", person=id_of(parent, "Gran"))
    assert rules_of(parent, game) == SWITCHED
    game = go_on(parent, win(parent, game, 1), "next", person=id_of(parent, "Mia"))
    assert rules_of(parent, game) == {"just_roll"}


def test_in_a_cup_only_her_games_have_it_even_one_that_was_waiting(parent):
    save_options(parent, **BOTH)
    parent.submit("/cup/new", {"person": family(parent, *"ABC")})
    waiting = parent.submit("/cup/1/next").headers["location"]
    child = each(parent, waiting, "name")[0]
    set_help(parent, child, Help.JUST_ROLL)
    for _ in range(3):
        game = parent.submit("/cup/1/next").headers["location"]
        expected = {"just_roll"} if child in each(parent, game, "name") else SWITCHED
        assert rules_of(parent, game) == expected
        win(parent, game, 0)


@pytest.mark.usefixtures("mia")
def test_pages_tell_of_it_and_of_what_it_sets_aside(parent):
    assert "Just roll, without Damage adds up and Weakness" in text_of(parent.get("/"))
    game = parent.start()
    for path in ("/rules", f"{game}/rules", f"{game}/guide/3"):
        page = text_of(parent.get(path))
        assert "Two hits knock a card out" in page
        assert "we play without Damage adds up and Weakness" in page
        assert not any(words in page for words in ("HP", "mighty", "counts double"))


@pytest.mark.usefixtures("mia")
def test_the_minutes_are_those_of_just_roll(parent):
    assert [pace.expected_turns(cards, cards, JUST_ROLL) for cards in (20, 6)] == [98, 28]
    asked = parent.get("/options/minutes", params=form_on(parent, "/options").fields)
    assert asked.json()["minutes"]["classic"] == "about 25 min"
    for path in ("/", "/options", "/cup/new"):
        assert "about 25 min" in text_of(parent.get(path))


def test_a_giant_s_deck_is_no_better_than_a_mouse_s():
    giant, mouse = Card("Giant", 300, (Attack(damage=300),) * 2), Card("Mouse", 30)
    matchup = fairness.Matchup(((mouse,), (giant,)), (6, 6), rules=JUST_ROLL)
    estimate = fairness.estimate(matchup)
    assert estimate.asked.chances[0] == pytest.approx(0.55, abs=0.03)
    assert (estimate.even.sizes, estimate.assumed_cards) == ((6, 6), 0)


def test_every_card_lasts_alike_so_any_deal_will_do():
    card = odds.profile(printing("A"), JUST_ROLL)
    assert odds.life(card, card, JUST_ROLL) == pytest.approx(2.58, abs=0.01)
    box = [printing(name) for name in "ABCDEFGHIJKL"]
    near, far = dealing.deal([box], 6, JUST_ROLL, 0, random.Random(1))
    assert sorted(near + far, key=box.index) == box
