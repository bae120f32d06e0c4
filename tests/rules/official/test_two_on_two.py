from companion.rules.official import queries
from companion.rules.official.moves import Attack, CheckFirst, Place, Promote, Retreat
from tests.rules.official.helpers import (
    FRAIL,
    HEADS,
    PASS,
    PLAIN,
    SQUIRTLE,
    TAILS,
    VULPIX,
    assert_limited,
    assert_refused,
    at,
    game,
    given,
    inflicting,
    play,
)

THREE = (PLAIN, PLAIN, PLAIN)
BOTH = ("active1", "active2")


def doubles(red=THREE, blue=THREE):
    return game(red, blue, "2003-2on2")


def test_the_bench_holds_four():
    assert_refused(doubles(), Place(0, "bench5", PLAIN), "4 on the Bench")


def test_a_second_active_is_prompted_for_but_not_awaited():
    state = doubles(red=(PLAIN, None, FRAIL))
    assert (queries.second_active(state, 0).to, queries.waiting(state)) == ("active2", None)
    assert queries.second_active(state, 1) is None
    assert at(play(state, Promote(0, "bench1")), 0, "active2").card == FRAIL


def test_one_active_attacks_one_chosen_defender():
    state = doubles((PLAIN, SQUIRTLE), (PLAIN, VULPIX))
    state = play(state, Attack(20, attacker="active2", targets=("active2",)))
    assert (at(state, 1).damage, at(state, 1, "active2").damage, state.turn) == (0, 40, 1)


def test_both_defenders_use_their_own_weakness():
    state = play(doubles([SQUIRTLE], (PLAIN, VULPIX)), Attack(20, targets=BOTH))
    assert (at(state, 1).damage, at(state, 1, "active2").damage) == (20, 40)


def test_an_effect_on_the_active_pokemon_picks_one():
    state = play(doubles(), inflicting("paralyzed", targets=("active2",)))
    assert (at(state, 1).conditions, at(state, 1, "active2").conditions) == (set(), {"paralyzed"})


def test_conditions_are_per_card():
    assert queries.allowed(given(doubles(), 0, "asleep")).attack == ("active2",)


def test_the_owner_picks_the_order_of_the_checks():
    state = play(doubles(), inflicting("asleep", targets=BOTH))
    coin = queries.waiting(state)
    assert (coin.spot.slot, coin.instead.slot) == BOTH
    assert play(state, CheckFirst("active1")) == state
    state = play(state, CheckFirst("active2"), HEADS)
    assert_refused(state, CheckFirst("active2"), "same coin")
    state = play(state, TAILS)
    assert (at(state, 1).conditions, at(state, 1, "active2").conditions) == ({"asleep"}, set())


def test_there_is_one_retreat_each_turn_in_all():
    state = play(doubles((PLAIN, FRAIL, PLAIN)), Retreat("bench1", "active2"))
    assert at(state, 0, "bench1").card == FRAIL
    assert_limited(state, Retreat("bench1", "active1"), "used your retreat")


def test_each_knocked_out_active_is_replaced_from_the_bench():
    state = play(doubles(blue=(FRAIL, FRAIL, PLAIN, PLAIN)), Attack(30, targets=BOTH))
    state = play(state, Promote(1, "bench2"))
    assert (state.sides[0].prizes_left, queries.waiting(state).to) == (4, "active2")
    assert play(state, Promote(1, "bench1")).turn == 1


def test_one_active_plays_on_when_the_bench_is_empty():
    state = play(doubles(blue=(FRAIL, PLAIN)), Attack(30), Place(1, "bench1", PLAIN))
    assert queries.waiting(state) is None
    assert at(play(state, PASS, Attack(10)), 1, "active2").damage == 10
