import pytest

from companion.rules.core import Standing
from companion.rules.official import OFFICIAL, queries
from companion.rules.official.cards import Card
from companion.rules.official.moves import Attack, BenchDamage, Finish, Promote, SetDeck, SetPrizes
from tests.rules.official.helpers import (
    FRAIL,
    HEADS,
    PASS,
    PLAIN,
    TAILS,
    assert_refused,
    at,
    game,
    given,
    play,
)

PAIR = (FRAIL, PLAIN)
BOTH_FALL = Attack(30, recoil=30)


@pytest.mark.parametrize(("damage", "prizes_left"), [(20, 6), (30, 5), (40, 5)])
def test_damage_of_at_least_hp_knocks_out_for_a_prize(damage, prizes_left):
    assert play(game(blue=PAIR), Attack(damage)).sides[0].prizes_left == prizes_left


@pytest.mark.parametrize(
    ("condition", "played", "cause"),
    [
        ("poisoned", [PASS], "poison"),
        ("burned", [PASS, TAILS], "burn"),
        ("confused", [Attack(0), TAILS], "confusion"),
        ("confused", [Attack(0, recoil=10), HEADS], "recoil"),
    ],
)
def test_any_cause_knocks_out_and_the_discard_pile_says_which(condition, played, cause):
    state = play(given(game([Card(hp=10), PLAIN]), 0, condition), *played)
    (fallen,) = state.sides[0].discard
    assert (fallen.cause, fallen.turn_number, state.sides[1].prizes_left) == (cause, 1, 5)


def test_a_knockout_on_the_bench_needs_no_promotion():
    state = play(game(blue=[PLAIN, FRAIL]), Attack(0, bench=(BenchDamage(1, "bench1", 30),)))
    assert (state.sides[0].prizes_left, queries.waiting(state), state.turn) == (5, None, 1)


@pytest.mark.parametrize(("edition", "prizes_left"), [("1999", 5), ("2003", 4)])
def test_an_ex_gives_two_prizes_in_2003(edition, prizes_left):
    state = game(blue=[Card(name="Mewtwo ex", hp=100), PLAIN], edition=edition)
    assert play(state, Attack(100)).sides[0].prizes_left == prizes_left


@pytest.mark.parametrize("prizes", [0, 3])
def test_a_card_may_state_its_own_prizes(prizes):
    state = play(game(blue=[Card(hp=10, prizes=prizes), PLAIN]), Attack(10))
    assert state.sides[0].prizes_left == 6 - prizes


def test_the_owner_promotes_before_the_next_turn():
    state = play(game(blue=PAIR), Attack(30))
    assert (queries.to_move(state), queries.waiting(state).choices) == (1, ("bench1",))
    assert queries.allowed(state) == queries.Allowed()
    assert_refused(state, PASS, "new Active")
    state = play(state, Promote(1, "bench1"))
    assert (at(state, 1).card, state.turn) == (PLAIN, 1)


def test_the_player_whose_turn_it_is_promotes_last():
    state = play(game(PAIR, PAIR), BOTH_FALL)
    assert_refused(state, Promote(0, "bench1"), "other player")
    assert queries.to_move(play(state, Promote(1, "bench1"))) == 0


def test_promotion_needs_an_empty_active_place():
    assert_refused(game(), Promote(0, "bench1"), "no empty")


def test_the_last_prize_wins():
    state = play(game(blue=[Card(hp=10, prizes=2), PLAIN], prizes=1), Attack(10))
    assert state.outcome.ways == (("last_prize",), ())
    assert OFFICIAL.standing(state) == Standing(over=True, winner=0, turns=1, scores=(1, 0))
    assert_refused(state, PASS, "over")


def test_no_pokemon_in_play_loses():
    assert play(game(blue=[FRAIL]), Attack(30)).outcome.ways == (("no_pokemon",), ())


def test_no_card_to_draw_at_the_start_of_a_turn_loses():
    state = play(game(), SetDeck(1, 0), PASS)
    assert (state.winner, state.outcome.ways, state.turns_played) == (0, (("no_draw",), ()), 1)


def test_an_empty_bench_or_an_empty_deck_alone_does_not_lose():
    assert not play(game([PLAIN], [PLAIN]), SetDeck(1, 1), PASS, PASS).over


def test_an_attack_that_wins_ends_the_game_before_the_steps_between_turns():
    state = play(given(game([Card(hp=10)], [FRAIL]), 0, "poisoned"), Attack(30))
    assert (state.winner, at(state, 0).damage) == (0, 0)


def test_two_ways_of_winning_beat_one():
    assert play(game([FRAIL], PAIR, prizes=1), BOTH_FALL).winner == 1


def test_winning_together_leads_to_sudden_death_with_one_prize():
    state = play(game([FRAIL], [FRAIL], prizes=4), BOTH_FALL)
    settings = OFFICIAL.rematch(state)
    assert (state.winner, state.outcome.sudden_death) == (None, True)
    assert (settings.prizes, settings.is_sudden_death) == (1, True)


def test_the_usual_prizes_return_once_sudden_death_has_a_winner():
    state = game([FRAIL], [FRAIL], prizes=1, usual_prizes=4)
    assert OFFICIAL.rematch(play(state, BOTH_FALL)) == state.settings
    assert OFFICIAL.rematch(play(state, Attack(30))) == game(prizes=4).settings


def test_finishing_early_goes_to_the_player_with_fewer_prizes_left():
    assert play(game(), SetPrizes(1, 5), Finish()).winner == 1


def test_finishing_level_is_a_draw_and_not_sudden_death():
    state = play(game(first=None), Finish())
    assert (state.over, state.winner, OFFICIAL.chance(state)) == (True, None, None)
    assert OFFICIAL.rematch(state) == state.settings
