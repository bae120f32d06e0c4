import json

import pytest

from companion.rules import records
from companion.rules.d20 import engine, pace
from companion.rules.d20.bands import BANDS, FACES, hit_for
from companion.rules.d20.house_rules import HouseRules
from tests.d20_records import FINISH, NO, RETREAT, SWAP, TAP, TWO, YES, card, identify, pick, record


def after(*moves, **settings):
    return records.read(json.dumps(record(*moves, **settings)).encode())[1]


def refusal(*moves, **settings):
    with pytest.raises(records.BadRecord) as caught:
        after(*moves, **settings)
    assert caught.value.move == len(moves) - 1
    return str(caught.value)


@pytest.mark.parametrize(
    ("kind", "hits"),
    [
        ("two", ["miss"] * 5 + ["small"] * 10 + ["big"] * 4),
        ("one", ["miss"] * 9 + ["lands"] * 10),
        ("mighty", ["miss"] * 14 + ["lands"] * 5),
        ("none", ["miss"] * 19),
    ],
)
def test_each_kind_has_its_bands(kind, hits):
    assert [hit_for(kind, roll) for roll in FACES] == [*hits, "killshot"]
    assert [face for band in BANDS[kind] for face in range(band.low, band.high + 1)] == [*FACES]


def test_the_kind_is_asked_exactly_on_6_to_19():
    assert [roll for roll in FACES if after(roll).question == "kind"] == [*range(6, 20)]


def test_the_kind_is_asked_once_for_a_card():
    assert after(6, {"do": "answer", "kind": "one"}, 1, 12).question == "enough"


def test_the_youngest_starts_and_turns_alternate():
    assert [after(*[1] * turns, first=1).turn for turns in range(3)] == [1, 0, 1]


def test_a_killshot_knocks_out_any_card():
    assert after(identify(0, 30), identify(1, 340, 10), 20).cards_left == (20, 19)


def test_damage_equal_to_hp_knocks_out():
    assert after(identify(0, 50, 60), identify(1, 60, 10), 10).cards_left == (20, 19)


def test_smaller_damage_taps():
    defender = after(identify(0, 50, 50), identify(1, 60, 10), 10).sides[1]
    assert (defender.tapped, defender.cards_left) == (True, 20)


def test_any_hit_knocks_out_a_tapped_card_with_no_question():
    state = after(*TAP, 1, 6)
    assert (state.question, state.cards_left, state.sides[1].tapped) == (None, (20, 19), False)


def test_a_tapped_card_attacks_as_usual():
    assert after(*TAP, 12, TWO, YES).cards_left == (19, 20)


@pytest.mark.parametrize(("roll", "left"), [(15, 20), (16, 19)])
def test_small_is_the_lowest_number_and_big_the_highest(roll, left):
    assert after(identify(0, 50, "60+", "20×"), identify(1, 60, 10), roll).cards_left[1] == left


@pytest.mark.parametrize("damage", ["", "?"])
def test_an_attack_with_no_number_is_worth_nothing_but_taps(damage):
    assert after(identify(0, 50, damage), identify(1, 10, 10), 19).sides[1].tapped


def test_mighty_only_matters_with_one_attack():
    assert after(identify(0, 200, 90, mighty=True), 14).turn == 1
    assert after(identify(0, 200, 30, 90, mighty=True), 6).question == "enough"


@pytest.mark.parametrize("known", [0, 1])
def test_enough_is_asked_while_either_card_is_unknown(known):
    kind = [TWO] if known == 1 else []
    assert after(identify(known, 50, 10, 20), 12, *kind).question == "enough"


def test_a_card_whose_attacks_nobody_knows_is_asked_both_questions():
    gap = {"do": "identify", "player": 0, "card": {"name": "Gap", "hp": 50}}
    assert after(gap, identify(1, 50, 10), 12).question == "kind"
    assert after(gap, identify(1, 50, 10), 12, TWO).question == "enough"


def test_identifying_judges_the_open_roll_afresh():
    state = after(8, TWO, identify(0, 120, 100, mighty=True))
    assert (state.turn, state.question, state.sides[1].tapped) == (1, None, False)


def test_the_graveyard_keeps_the_turn_and_the_roll():
    graveyard = after(1, 1, 17, TWO, YES, 1, 20).sides[1].graveyard
    assert [(fallen.turn_number, fallen.roll) for fallen in graveyard] == [(3, 17), (5, 20)]


def test_a_retreat_heals_ends_the_turn_and_earns_a_swap():
    state = after(*TAP, RETREAT)
    assert (state.turn, state.sides[1].tapped, engine.can_swap(state)) == (0, False, True)


def test_a_retreated_card_comes_back_known():
    state = after(identify(1, 60, 10, name="Back"), *TAP, RETREAT, 20, sizes=(5, 2))
    assert state.sides[1].active.card.name == "Back"


def test_a_swap_keeps_the_turn_and_counts_against_no_limit():
    state = after(*TAP, RETREAT, SWAP, retreat_limit=1)
    assert (state.turn, state.retreats_left) == (0, 1)


@pytest.mark.parametrize(
    ("moves", "settings", "reason"),
    [
        ([21], {}, "1 to 20"),
        ([0], {}, "1 to 20"),
        ([12, 12], {}, "Answer the question"),
        ([YES], {}, "Nothing has been asked"),
        ([12, YES], {}, "not the question"),
        ([RETREAT], {}, "sideways"),
        ([*TAP, 12, RETREAT], {}, "rolled already"),
        ([*TAP, RETREAT], {"sizes": (5, 1)}, "last card"),
        ([*TAP, RETREAT], {"retreat_limit": 0}, "no retreats left"),
        ([*TAP, RETREAT, SWAP, SWAP], {}, "only swap once"),
        ([*TAP, RETREAT, SWAP, 1, SWAP], {}, "only swap once"),
        ([*TAP, RETREAT, SWAP], {"sizes": (1, 5)}, "last card"),
        ([FINISH, 1], {}, "over"),
    ],
)
def test_an_illegal_move_says_why(moves, settings, reason):
    assert reason in refusal(*moves, **settings)


def test_the_last_card_gets_its_fight():
    assert not after(20, sizes=(2, 2)).over
    assert after(20, 1, 20, sizes=(2, 2)).winner == 0


def test_finishing_goes_to_the_fuller_deck_or_is_a_draw():
    assert (after(1, 20, FINISH).winner, after(FINISH).winner) == (1, None)


def test_fixes_change_the_table_and_keep_the_turn():
    tapped = after({"do": "set_tapped", "player": 0, "tapped": True})
    fallen = after({"do": "knock_out", "player": 1})
    assert (tapped.sides[0].tapped, tapped.turn) == (True, 0)
    assert (fallen.cards_left, fallen.turn) == ((20, 19), 0)


def test_a_kind_can_be_overruled_on_an_identified_card():
    overrule = {"do": "set_kind", "player": 0, "kind": "one"}
    assert after(identify(0, 99, 50, mighty=True), overrule, 10).question == "enough"


@pytest.mark.parametrize("fix", [{"do": "pass"}, {"do": "knock_out", "player": 1}])
def test_passing_or_knocking_out_by_hand_spends_an_open_roll(fix):
    state = after(12, fix)
    assert (state.turn, state.question) == (1, None)


DECK = [card(10, 10, name=name) for name in "ABC"]


def test_a_saved_deck_asks_for_each_card_but_the_last():
    options = {"decks": ((), DECK), "sizes": (5, 3)}
    assert after(1, **options).picker == 1
    assert after(pick(1, 2), 20, **options).picker == 1
    last = after(pick(1, 2), 20, pick(1, 0), 1, 20, **options)
    assert (last.picker, last.sides[1].active.card.name) == (None, "B")


def test_a_skipped_card_leaves_the_last_one_in_doubt():
    state = after(pick(1), 20, pick(1, 0), 1, 20, decks=((), DECK), sizes=(5, 3))
    assert (state.picker, state.sides[1].unseen) == (1, {1, 2})


def test_the_last_card_is_not_guessed_when_the_pile_holds_others_too():
    assert after(pick(1, 2), 20, pick(1, 0), 1, 20, decks=((), DECK), sizes=(5, 9)).picker == 1


def test_a_wrong_pick_goes_back_among_the_unseen():
    state = after(pick(0, 0), identify(0, 99, 5, name="C"), decks=(DECK, ()), sizes=(3, 3))
    assert state.sides[0].unseen == {0, 1}


def test_a_fallen_card_cannot_be_picked_again():
    assert "face down" in refusal(pick(1, 0), 20, pick(1, 0), decks=((), DECK))


@pytest.mark.parametrize(("sizes", "turns"), [((20, 20), 104), ((20, 18), 97), ((6, 6), 29)])
def test_the_expected_length_matches_games_with_real_cards(sizes, turns):
    assert pace.expected_turns(*sizes, HouseRules()) == pytest.approx(turns, abs=1)


def test_no_answer_is_mistaken_for_a_missing_one():
    assert after(12, TWO, NO).sides[1].tapped
