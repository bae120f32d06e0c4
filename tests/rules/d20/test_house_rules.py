import json

import pytest

from companion.rules import records
from companion.rules.d20 import engine, pace
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.house_rules import HouseRules
from tests.d20_records import (
    NO,
    NOT_WEAK,
    RETREAT,
    SWAP,
    WEAK,
    YES,
    house,
    identify,
    kind,
    number,
    record,
)

MISS, SMALL, BIG = 1, 8, 17
FIRE = identify(0, 60, 30, 50, type="Fire")
ADDS_UP, WEAKNESS = {"damage_adds_up": True}, {"weakness": True}


def read(written):
    return records.read(json.dumps(written).encode())


def after(*moves, **settings):
    return read(house(*moves, **settings))[1]


def dad(*moves, **settings):
    return after(*moves, **settings).sides[1]


def rewritten(written):
    return json.loads(records.write(read(written)[0]))


def target(hp, **more):
    return identify(1, hp, 10, 20, **more)


def hurt(player):
    return {"do": "set_tapped", "player": player, "tapped": True}


def test_damage_adds_up_until_it_reaches_the_hp():
    hits = FIRE, target(90), SMALL, MISS, SMALL
    assert (dad(*hits, **ADDS_UP).damage, dad(*hits, **ADDS_UP).tapped) == (60, True)
    beaten = dad(*hits, MISS, SMALL, **ADDS_UP)
    assert (beaten.cards_left, beaten.damage, beaten.tapped) == (19, 0, False)


def test_an_attack_does_at_least_10_where_damage_adds_up():
    assert dad(identify(0, 60, "", 50), target(90), SMALL, **ADDS_UP).damage == 10
    assert dad(kind(0), SMALL, number(0, "small", 0), number(1, "hp", 90), **ADDS_UP).damage == 10


def test_damage_heals_under_the_pile_and_with_a_fix():
    back = after(FIRE, target(90), SMALL, RETREAT, MISS, hurt(1), RETREAT, sizes=(2, 2), **ADDS_UP)
    assert (back.sides[1].active.card.hp, back.sides[1].damage) == (90, 0)
    assert dad(FIRE, target(90), SMALL, hurt(1) | {"tapped": False}, **ADDS_UP).damage == 0


def test_each_number_of_an_unknown_card_is_asked_for_once():
    told = kind(0), SMALL, number(0, "small", 20), number(1, "hp", 90)
    assert after(*told[:2], **ADDS_UP).missing_number == (0, "small")
    assert after(*told[:3], **ADDS_UP).missing_number == (1, "hp")
    again = after(*told, MISS, SMALL, **ADDS_UP)
    assert (again.question, again.sides[1].damage) == (None, 40)


@pytest.mark.parametrize("answer", [YES, NO, WEAK])
def test_yes_or_no_is_no_answer_where_damage_adds_up(answer):
    with pytest.raises(records.BadRecord, match="needs the printed numbers"):
        after(kind(0), SMALL, answer, **ADDS_UP)


def test_a_card_corrected_below_its_damage_stands_until_the_next_hit():
    corrected = FIRE, target(90), BIG, target(40)
    assert (dad(*corrected, **ADDS_UP).cards_left, dad(*corrected, **ADDS_UP).hp_left) == (20, 1)
    assert dad(*corrected, MISS, SMALL, **ADDS_UP).cards_left == 19


@pytest.mark.parametrize(
    ("weak_to", "is_on", "left"),
    [
        (["Fire"], True, 19),
        (["Water", "Fire"], True, 19),
        (["Water"], True, 20),
        ([], True, 20),
        (["Fire"], False, 20),
    ],
)
def test_weakness_doubles_the_attack_of_that_type(weak_to, is_on, left):
    state = after(FIRE, target(60, weakness=weak_to), SMALL, weakness=is_on)
    assert (state.question, state.sides[1].cards_left) == (None, left)


@pytest.mark.parametrize(("hp", "question"), [(30, None), (40, "weak"), (60, "weak"), (70, None)])
def test_an_unknown_weakness_is_asked_about_only_where_it_decides(hp, question):
    assert after(FIRE, target(hp, weakness=None), SMALL, **WEAKNESS).question == question


def test_an_attacker_of_unknown_type_is_asked_about():
    state = after(identify(0, 60, 30, 50), target(60, weakness=["Fire"]), SMALL, **WEAKNESS)
    assert state.question == "weak"


@pytest.mark.parametrize(("answer", "damage"), [(WEAK, 120), (NOT_WEAK, 60)])
def test_weakness_is_asked_once_for_each_two_cards(answer, damage):
    both, hits = ADDS_UP | WEAKNESS, (FIRE, target(300, weakness=None), SMALL, answer, MISS, SMALL)
    assert dad(*hits, **both).damage == damage
    assert after(*hits, 20, FIRE, SMALL, **both).question == "weak"  # a new attacker


def test_with_unknown_cards_weakness_adds_no_question():
    assert after(kind(0), SMALL, NO, **WEAKNESS).turn == 1


@pytest.mark.parametrize(
    ("moves", "rules"),
    [
        ((kind(0), SMALL, YES), {}),
        ((kind(0), SMALL, NO, MISS, SMALL), {}),
        ((FIRE, target(60), SMALL, MISS, SMALL), ADDS_UP),
    ],
)
def test_a_shield_breaks_in_place_of_any_knockout_by_an_attack(moves, rules):
    state = after(*moves, shields=(0, 2), **rules)
    saved = state.sides[1]
    assert (saved.cards_left, saved.shields, saved.tapped, saved.damage) == (20, 1, False, 0)
    assert (state.turn, state.sides[0].active.knockouts) == (1, 0)


@pytest.mark.parametrize("move", [20, {"do": "knock_out", "player": 1}])
def test_a_shield_is_not_spent_on_a_killshot_or_a_fix(move):
    side = dad(move, shields=(0, 1))
    assert (side.cards_left, side.shields) == (19, 1)


def test_a_limit_in_mid_game_counts_from_there_and_never_raises_one():
    limit = {"do": "limit_retreats", "each": 1}
    once_more = hurt(0), RETREAT, MISS, limit, hurt(0), RETREAT, MISS, hurt(0)
    assert not engine.can_retreat(after(*once_more))
    assert after(*once_more).sides[1].retreats_left == 1
    assert after(limit | {"each": 5}, retreat_limit=2).retreats_left == 2


def test_a_game_drags_only_while_both_keep_retreating_without_a_near_limit():
    both, one = (hurt(0), RETREAT, hurt(1), RETREAT), (hurt(0), RETREAT, SWAP, MISS)
    assert after(*both * 3).is_dragging
    assert after(*both * 3, retreat_limit=50).is_dragging
    assert not after(*both * 2).is_dragging
    assert not after(*one * 9).is_dragging
    assert not after(*both * 3, retreat_limit=5).is_dragging
    assert not after(*both * 3, *[MISS] * 60).is_dragging


@pytest.mark.parametrize(
    "written",
    [
        house(**ADDS_UP),
        house(FIRE, target(60, weakness=["Fire"]), identify(1, 50, weakness=None), **WEAKNESS),
        house(shields=(0, 1)),
        house({"do": "limit_retreats", "each": 0}),
    ],
)
def test_a_game_that_uses_a_house_rule_is_format_2(written):
    assert rewritten(written)["format"] == 2
    assert read(rewritten(written))[1] == read(written)[1]


def test_any_other_game_is_format_1_with_no_new_field():
    written = rewritten(house(FIRE, SMALL, retreat_limit=3, weakness=False))
    assert written["format"] == 1
    assert not any(word in json.dumps(written) for word in ("weak", "shields", "adds_up"))


@pytest.mark.parametrize("shields", [-1, 10, True, "2"])
def test_shields_go_from_0_to_9(shields):
    with pytest.raises(records.BadRecord, match=r"players\[0\].shields"):
        after(shields=(shields, 0))


def test_replay_tells_damage_and_shields_for_format_2_alone():
    new, old = (records.summarise(json.dumps(each()).encode()) for each in (house, record))
    assert new["players"][0] == old["players"][0] | {"damage": 0, "shields": 0}
    assert "damage" not in old["players"][0]


@pytest.mark.parametrize(("cards", "turns"), [(20, 166), (6, 46)])
def test_the_expected_length_follows_the_rules(cards, turns):
    expected = pace.expected_turns(cards, cards, HouseRules(**ADDS_UP))
    assert expected == pytest.approx(turns, rel=0.03)


@pytest.mark.parametrize(
    ("piles", "cards", "sizes"),
    [
        ((1, 1), 6, (6, 6)),
        ((20, 18), 20, (20, 18)),
        ((20, 19), 6, (6, 5)),
        ((5, 6), 30, (25, 30)),
        ((20, 1), 6, (6, 1)),
        ((20, 18), 1, (1, 1)),
    ],
)
def test_a_head_start_keeps_its_share_and_leaves_a_card_to_play(piles, cards, sizes):
    assert Handicap(piles=piles).sizes(cards) == sizes
