import pytest

from companion.rules.official import OFFICIAL, queries
from companion.rules.official.cards import Card
from companion.rules.official.moves import Mulligan, Place, Replace, SetDeck, Start, TakeBack
from tests.rules.official.helpers import (
    FRAIL,
    HEADS,
    PASS,
    PLAIN,
    TAILS,
    WARTORTLE,
    assert_limited,
    assert_refused,
    at,
    game,
    laid_out,
    new_game,
    play,
)


@pytest.mark.parametrize(("prizes", "deck"), [(6, 47), (2, 51)])
def test_seven_cards_and_the_prizes_come_off_the_deck(prizes, deck):
    sides = new_game(prizes=prizes).sides
    assert [(side.deck, side.prizes_left) for side in sides] == [(deck, prizes)] * 2


def test_both_players_need_an_active_pokemon():
    assert_refused(laid_out(blue=(None, PLAIN)), Start(), "Active")


def test_the_bench_holds_five():
    state = game(red=[PLAIN] * 6)
    assert len(state.sides[0].benched) == 5
    assert queries.allowed(state).bench == ()
    assert_refused(state, Place(0, "bench5", PLAIN), "already")


def test_there_is_one_active_pokemon_outside_2_on_2():
    assert_refused(new_game(), Place(0, "active2", PLAIN), "1 Active")


def test_only_a_basic_or_a_baby_is_put_down():
    assert_limited(new_game(), Place(0, "active1", WARTORTLE), "Basic")
    assert_limited(laid_out(), Replace(0, "active1", WARTORTLE), "Basic")
    assert at(laid_out(red=[Card(hp=30, stage="baby")]), 0).card.stage == "baby"


def test_hp_alone_is_enough_to_play():
    assert queries.allowed(game([Card(hp=50)], [Card(hp=50)])).attack == ("active1",)


@pytest.mark.parametrize(("edition", "most"), [("1999", 2), ("2003", 1)])
def test_the_opponent_draws_for_each_mulligan(edition, most):
    state = play(new_game(edition), Mulligan(0), Mulligan(0))
    assert [side.deck for side in state.sides] == [47, 47 - 2 * most]
    assert_limited(state, Mulligan(0, draws=most + 1), "no more than")


def test_the_opponent_may_decline_the_mulligan_draw():
    assert play(new_game(), Mulligan(0, draws=0)).sides[1].deck == 47


def test_mulligan_draws_stop_at_an_empty_deck():
    assert play(new_game("1999"), SetDeck(1, 1), Mulligan(0)).sides[1].deck == 0


def test_a_player_with_a_basic_has_no_mulligan():
    assert_refused(laid_out(), Mulligan(0), "no Basic")


def test_a_card_can_be_taken_back_or_replaced_in_the_set_up():
    state = play(laid_out(red=[PLAIN]), TakeBack(0, "active1"), Replace(1, "active1", FRAIL))
    assert (state.sides[0].in_play, at(state, 1).card, state.over) == ({}, FRAIL, False)


@pytest.mark.parametrize(("flip", "first"), [(HEADS, 0), (TAILS, 1)])
def test_a_coin_decides_who_starts(flip, first):
    state = game(first=None)
    assert queries.waiting(state).reason == "first_turn"
    assert OFFICIAL.chance(state).outcomes == (HEADS, TAILS)
    assert_refused(state, PASS, "coin")
    assert queries.to_move(play(state, flip)) == first


def test_the_set_up_and_the_turns_do_not_mix():
    assert_refused(laid_out(), PASS, "setting up")
    assert_refused(game(), Start(), "started")


@pytest.mark.parametrize(("edition", "deck"), [("1999", 46), ("2003", 47)])
def test_the_first_player_draws_in_1999_only(edition, deck):
    assert game(edition=edition, first=1).sides[1].deck == deck
