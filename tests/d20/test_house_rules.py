"""The switches, and every screen that must follow them."""

import re

import pytest
from msgspec.structs import fields

from companion.d20 import forms as d20_forms
from companion.d20 import sayings, wording
from companion.rules.d20 import house_rules
from tests.catalogue import household
from tests.catalogue.household import SPARKS, SPLASH, paste, start_with
from tests.d20.boards import asks, at_rest, board, press, said, says
from tests.d20_records import FINISH, UNDO, house, identify, kind, number, record
from tests.people.pages import form_on, next_game, save_options
from tests.visitor import FETCH, text_of

service, catalogue = household.service, household.catalogue

ALL_ON = {"damage_adds_up": "y", "weakness": "y", "retreat_limit": "2", "near-shields": "3"}
FIRE = identify(0, 60, 30, 50, type="Fire", name="Ember")
LEAF = identify(1, 100, 10, 20, weakness=["Fire"], name="Leaf")


def rules_of(written):
    switches = [written.get(name, False) for name in house_rules.SWITCHES]
    shields = [player.get("shields", 0) for player in written["players"]]
    return written["format"], switches, written["retreat_limit"], shields


def test_the_form_has_every_rule():
    assert wording.SWITCHES.keys() == set(house_rules.SWITCHES)
    named = {field.name for field in d20_forms.HouseRulesForm()}
    assert named | {"just_roll"} == {field.name for field in fields(house_rules.HouseRules)}


def test_the_switches_are_remembered_for_every_way_to_start(parent):
    save_options(parent, **ALL_ON)
    assert rules_of(next_game(parent)) == (2, [True, True], 2, [3, 0])
    assert rules_of(parent.record(parent.start("quick"))) == (2, [True, True], 1, [3, 0])
    assert rules_of(parent.record(parent.start("score")))[:2] == (1, [False, False])
    assert form_on(parent, "/options").fields.items() >= ALL_ON.items()
    home = text_of(parent.get("/"))
    assert all(words in home for words in ("Damage adds up", "Weakness", "3 shields for Red"))


def test_switching_them_off_again_gives_the_plain_game(parent):
    plain = next_game(parent)
    save_options(parent, **ALL_ON)
    form = form_on(parent, "/options")
    del form.fields["damage_adds_up"], form.fields["weakness"]
    form.send({"retreat_limit": "", "near-shields": ""}, save="yes")
    assert next_game(parent) == plain


def test_a_rematch_keeps_them(parent):
    game = parent.load(house(FINISH, shields=(0, 2), weakness=True))
    again = parent.submit(f"{game}/rematch").headers["location"]
    assert rules_of(parent.record(again)) == (2, [False, True], None, [0, 2])


@pytest.mark.parametrize("typed", ["10", "-1", "two"])
def test_bad_shields_get_a_message_and_the_switches_stay(parent, typed):
    response = form_on(parent, "/options").send(ALL_ON | {"far-shields": typed})
    assert (response.status_code, "from 0 to 9" in response.text) == (422, True)
    assert re.search(r'<input checked[^>]*name="weakness"', response.text)


def test_the_minutes_follow_the_switches(parent):
    asked = form_on(parent, "/options").fields | {"cards": 6, "near-shields": 9, "far-shields": 9}
    minutes = parent.get("/options/minutes", params=asked).json()["minutes"]
    assert minutes == {
        "classic": "about 25 min",
        "quick": "about 7 min",
        "chosen": "6 v 6 · about 20 min",
    }
    assert parent.get("/options/minutes").json() == {"minutes": {"chosen": ""}}
    save_options(parent, damage_adds_up="y")
    for page in ("/", "/options"):
        assert re.findall(r"about (\d+) min", text_of(parent.get(page))) == ["40", "11"]


def test_the_rules_page_follows_the_switches_and_a_game_s_own_rules(parent):
    game = parent.start()
    save_options(parent, **ALL_ON)
    ours, plain = text_of(parent.get("/rules")), text_of(parent.get(f"{game}/rules"))
    for words in ("Every hit takes HP", "counts double", "has 2 retreats", "Red has 3 shields"):
        assert (words in ours, words in plain) == (True, False)
    for words in ("any hit on a hurt card", "Weakness and Resistance play no part"):
        assert (words in ours, words in plain) == (False, True)


def test_the_guide_gains_a_picture_only_for_house_rules(parent):
    for offer in ("usual", "quick"):
        assert parent.get(f"{parent.start(offer)}/guide/3").status_code == 404
    save_options(parent, **ALL_ON)
    game = parent.start()
    assert f"{game}/guide/3" in parent.get(f"{game}/guide/2").text
    assert "Red has 3 shields" in text_of(parent.get(f"{game}/guide/3"))


def test_the_cards_wear_hp_bars_only_where_damage_adds_up(parent):
    game = parent.load(house(FIRE, LEAF, 8, damage_adds_up=True, weakness=True))
    bars = re.findall(r"(\d+) of (\d+) HP left", board(parent, game))
    assert bars == [("60", "60"), ("40", "100")]
    assert "Move 1 30 × 2 against 100 HP." in said(parent, game)
    assert says(parent, game, sayings.HP_LEFT, hp=40)
    assert "hp-bar" not in board(parent, parent.load(house(FIRE, LEAF, 8)))


def test_unknown_cards_use_the_chips_and_then_ask_about_weakness(parent):
    game = parent.load(house(kind(0), 8, damage_adds_up=True, weakness=True))
    assert asks(parent, game, sayings.TAP_THE_ATTACK["small"], "Mia")
    parent.play(game, number(0, "small", 20), number(1, "hp", 70))
    assert asks(parent, game, sayings.IS_IT_WEAK, "Mia")
    press(parent, game, "Yes")
    assert "30 of 70 HP left" in board(parent, game)
    assert "Dad’s card is weak to this attack." in text_of(parent.get(f"{game}/log"))


def test_with_weakness_the_question_shows_where_to_look(parent):
    weak, plain = (parent.load(house(kind(0), 8, weakness=is_on)) for is_on in (True, False))
    assert [says(parent, game, sayings.LOOK_FOR_WEAKNESS) for game in (weak, plain)] == [
        True,
        False,
    ]
    assert [board(parent, game).count('<circle r="15"') for game in (weak, plain)] == [2, 0]


def test_a_broken_shield_is_told_and_undo_brings_it_back(parent):
    game = parent.load(house(FIRE, LEAF, 8, 1, shields=(0, 1)))
    assert "Dad has one shield." in at_rest(parent, game)
    parent.play(game, 8)
    assert says(parent, game, sayings.SHIELDED)
    assert says(parent, game, sayings.TURN_UPRIGHT, who="Dad")
    assert "Dad has one shield." not in at_rest(parent, game)
    parent.play(game, UNDO)
    assert "Dad has one shield." in at_rest(parent, game)


def test_saved_and_found_cards_hold_their_weakness_only_where_it_counts(parent):
    decks = paste(parent, SPARKS), paste(parent, SPLASH)
    for switch, expected in (({}, None), ({"weakness": "y"}, ["Water"])):
        game = start_with(parent, *decks, **switch)
        parent.submit(f"{game}/card/1", {"version": 0, "card_id": "base1-4"})
        written = parent.record(game)
        cards = written["players"][0]["deck"][-1], written["moves"][0]["card"]
        assert [card.get("weakness") for card in cards] == [expected, expected]


@pytest.mark.parametrize(("typed", "weakness"), [("Fire", ["Fire"]), ("", None)])
def test_a_typed_card_s_weakness_is_unknown_unless_it_is_given(parent, typed, weakness):
    game = parent.load(house(weakness=True))
    form_on(parent, f"{game}/card/1").send(name="Leaf", hp=60, weak_to=typed)
    assert parent.record(game)["moves"][0]["card"]["weakness"] == weakness


def test_the_fair_game_follows_the_switches(parent):
    deck = paste(parent, SPARKS)

    def chance(**changes):
        fields = household.options(parent, deck, deck, weigh="yes", **changes)
        return int(
            re.search(r"(\d+)%", text_of(parent.submit("/options", fields, headers=FETCH)))[1]
        )

    assert chance(**{"far-shields": 9}) < 25 < chance()


def test_a_head_start_says_how_many_cards_to_leave_out(parent):
    game = parent.load(record(sizes=(20, 18)))
    assert "Dad, leave out 2 cards, and play with 18." in said(parent, game)
    assert "leave out" not in said(parent, parent.load(record()))
