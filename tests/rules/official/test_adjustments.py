import pytest

from companion.rules.official import moves, queries
from tests.rules.official.helpers import (
    FRAIL,
    PASS,
    PLAIN,
    SQUIRTLE,
    WARTORTLE,
    assert_refused,
    at,
    charged,
    game,
    given,
    play,
)


def test_a_knockout_by_hand_earns_a_prize_and_the_turn_goes_on():
    state = play(game(), moves.Damage(1, "active1", 120), moves.Promote(1, "bench1"))
    assert (state.sides[0].prizes_left, state.turn, state.turn_number) == (5, 0, 1)
    assert state.sides[1].discard[0].cause == "by_hand"


def test_healing_stops_at_no_damage():
    state = play(game(), moves.Damage(0, "bench1", 20), moves.Heal(0, "bench1", 50))
    assert at(state, 0, "bench1").damage == 0


def test_energy_by_hand_leaves_the_turns_attachment():
    state = play(charged(game(), 0, "Fire", "Water"), moves.RemoveEnergy(0, "active1", "Fire"))
    assert (at(state, 0).energy, queries.allowed(state).attach) == (("Water",), True)


def test_a_pokemon_holds_no_more_cards_than_a_deck():
    state = charged(game(), 0, *["Fire"] * 59)
    assert_refused(state, moves.Attach("active1", "Fire"), "60 cards")


def test_a_condition_can_be_taken_off():
    state = given(game(), 0, "poisoned", "confused")
    cured = at(play(state, moves.SetCondition(0, "active1", "poisoned", on=False)), 0)
    assert (cured.conditions, cured.poison) == ({"confused"}, 0)


def test_a_switch_is_free_ends_conditions_and_is_no_retreat():
    state = play(given(game([SQUIRTLE, PLAIN]), 0, "asleep"), moves.Switch(0, "bench1"))
    assert (at(state, 0).card, at(state, 0, "bench1").conditions) == (PLAIN, frozenset())
    assert queries.allowed(state).retreat == ("active1",)


def test_a_card_returned_to_the_hand_gives_no_prize_and_is_replaced():
    state = play(game(), moves.TakeBack(0, "active1"))
    assert (state.sides[1].prizes_left, queries.waiting(state).player) == (6, 0)


def test_returning_the_last_pokemon_loses():
    assert play(game([PLAIN]), moves.TakeBack(0, "active1")).winner == 1


def test_a_card_entered_wrongly_keeps_its_damage_when_replaced():
    state = play(game(), moves.Damage(0, "active1", 20), moves.Replace(0, "active1", FRAIL))
    assert at(state, 0).hp_left == 10


def test_devolving_can_knock_out():
    state = play(game([SQUIRTLE, PLAIN]), PASS, PASS, moves.Evolve("active1", WARTORTLE))
    state = play(state, moves.Damage(0, "active1", 40), moves.Devolve(0, "active1"))
    assert state.sides[0].discard[0].pokemon.card == SQUIRTLE


def test_taking_the_last_prize_by_hand_wins():
    assert play(game(), moves.SetPrizes(1, 0)).winner == 1


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (moves.Damage(0, "bench3", 10), "no Pokémon"),
        (moves.Heal(0, "active1", 10), "no damage"),
        (moves.RemoveEnergy(0, "active1", "Fire"), "not on this"),
        (moves.SetCondition(0, "active1", "asleep", on=False), "not Asleep"),
        (moves.Devolve(0, "active1"), "not evolved"),
    ],
)
def test_an_adjustment_with_nothing_to_change_is_refused(move, words):
    assert_refused(game(), move, words)
