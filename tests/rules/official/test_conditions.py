from itertools import permutations

import pytest

from companion.rules.official import OFFICIAL, events, queries
from companion.rules.official.moves import Attack, Heal, Promote, Retreat, SetCondition, Switch
from tests.rules.official.helpers import (
    FRAIL,
    HEADS,
    KADABRA,
    PASS,
    PLAIN,
    TAILS,
    assert_limited,
    assert_refused,
    at,
    game,
    given,
    inflicting,
    play,
    told,
)

TURNING = ["asleep", "confused", "paralyzed"]


def test_conditions_affect_active_cards_only():
    assert_refused(game(), SetCondition(0, "bench1", "asleep"), "Only an Active")


@pytest.mark.parametrize(("old", "new"), list(permutations(TURNING, 2)))
def test_the_newest_of_asleep_confused_and_paralyzed_replaces_the_others(old, new):
    assert at(given(game(), 0, old, new), 0).conditions == {new}


@pytest.mark.parametrize("condition", TURNING)
def test_poisoned_and_burned_stand_beside_any_condition(condition):
    state = given(game(), 0, "poisoned", condition, "burned")
    assert at(state, 0).conditions == {"poisoned", "burned", condition}


@pytest.mark.parametrize("condition", ["asleep", "paralyzed"])
@pytest.mark.parametrize("move", [Attack(10), Retreat("bench1")])
def test_asleep_or_paralyzed_cannot_attack_or_retreat(condition, move):
    state = given(game(), 0, condition)
    assert queries.allowed(state).attack == queries.allowed(state).retreat == ()
    assert_limited(state, move, condition.capitalize())


def test_sleep_flips_after_every_turn_and_heads_wakes():
    state = play(game(), inflicting("asleep"), TAILS, PASS)
    assert (OFFICIAL.chance(state).player, at(state, 1).conditions) == (1, {"asleep"})
    assert not at(play(state, HEADS), 1).conditions


def test_paralysis_ends_after_its_owners_next_turn():
    state = play(game(), inflicting("paralyzed"))
    assert at(state, 1).conditions == {"paralyzed"}
    assert not at(play(state, PASS), 1).conditions


def test_paralysis_added_by_hand_costs_its_owner_one_turn():
    state = play(game(), Attack(10), SetCondition(1, "active1", "paralyzed"), PASS)
    assert at(state, 1).conditions == set()


def test_paralysis_from_its_own_attack_lasts_through_the_next_turn():
    state = play(game(), Attack(10, self_inflicts=("paralyzed",)), PASS)
    assert at(state, 0).conditions == {"paralyzed"}
    assert not at(play(state, PASS), 0).conditions


@pytest.mark.parametrize("strength", [10, 20, 30])
def test_poison_hurts_after_every_turn(strength):
    state = play(game(), inflicting("poisoned", poison=strength), PASS, PASS)
    assert at(state, 1).damage == 3 * strength


def test_new_poison_replaces_old():
    state = play(game(), inflicting("poisoned", poison=30), PASS, inflicting("poisoned"))
    assert at(state, 1).damage == 70


def test_burn_tails_is_20_and_heads_does_not_cure():
    burned = at(play(game(), inflicting("burned"), TAILS, PASS, HEADS), 1)
    assert (burned.damage, burned.conditions) == (20, {"burned"})


def test_1999_has_no_burn():
    assert_limited(game(edition="1999"), inflicting("burned"), "Burned")
    assert_limited(game(edition="1999"), SetCondition(1, "active1", "burned"), "Burned")


def test_confused_flips_before_attacking_and_heads_lands():
    state = play(given(game(), 0, "confused"), Attack(30))
    assert (queries.waiting(state).reason, at(state, 1).damage) == ("confused_attack", 0)
    assert_refused(state, Switch(0, "bench1"), "coin")
    assert at(play(state, HEADS), 1).damage == 30


def test_confused_tails_fails_the_attack_and_ends_the_turn():
    state = play(given(game(), 0, "confused"), Attack(30, inflicts=("asleep",)), TAILS)
    assert (at(state, 1).damage, at(state, 1).conditions, state.turn) == (0, frozenset(), 1)


@pytest.mark.parametrize(
    ("edition", "card", "damage"),
    [("1999", PLAIN, 20), ("1999", KADABRA, 40), ("2003", PLAIN, 30), ("2003", KADABRA, 30)],
)
def test_confusion_is_20_with_weakness_in_1999_and_three_counters_in_2003(edition, card, damage):
    state = play(given(game([card], edition=edition), 0, "confused"), Attack(10), TAILS)
    assert at(state, 0).damage == damage


def test_between_turns_go_poison_burn_sleep_with_the_player_who_ended_first():
    state = game(first=1)
    for player in (0, 1):
        state = given(state, player, "asleep", "burned", "poisoned")
    assert [hit.spot.player for hit in told(state, PASS, events.Damaged)] == [1, 0]
    state, coins = play(state, PASS), []
    while coin := queries.waiting(state):
        coins.append((coin.reason, coin.player))
        state = play(state, HEADS)
    assert coins == [("burned", 1), ("burned", 0), ("asleep", 1), ("asleep", 0)]


def test_paralysis_is_checked_after_sleep():
    state = play(game(), Attack(0, inflicts=("paralyzed",), self_inflicts=("asleep",)), TAILS, PASS)
    assert at(state, 1).conditions == {"paralyzed"}
    assert not at(play(state, TAILS), 1).conditions


def test_knockouts_come_last_between_turns():
    state = play(game(blue=[FRAIL, PLAIN]), inflicting("poisoned", "asleep", poison=30))
    assert (at(state, 1).hp_left, state.sides[0].prizes_left) == (0, 6)
    assert told(state, TAILS, events.KnockedOut)[0].cause == "poison"
    assert at(play(state, Heal(1, "active1", 10), TAILS), 1).hp_left == 10


def test_a_card_knocked_out_by_the_attack_flips_no_coin():
    state = play(game(blue=[FRAIL, PLAIN]), Attack(30, inflicts=("asleep",)))
    assert OFFICIAL.chance(state) is None


def test_a_promotion_may_be_made_before_the_coins_or_after():
    state = play(given(game(blue=[FRAIL, PLAIN]), 0, "burned"), Attack(30))
    assert queries.waiting(state).reason == "burned"
    assert play(state, TAILS, Promote(1, "bench1")) == play(state, Promote(1, "bench1"), TAILS)


def test_a_coin_is_dropped_when_its_condition_ends_by_hand():
    state = play(game(), inflicting("asleep"), Switch(1, "bench1"))
    assert (queries.waiting(state), state.turn) == (None, 1)


def test_a_coin_that_nothing_waits_for_is_refused():
    assert_refused(game(), HEADS, "Nothing needs")
