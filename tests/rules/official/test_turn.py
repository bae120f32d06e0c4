import pytest
from msgspec.structs import replace

from companion.rules.official import OFFICIAL, events, queries
from companion.rules.official.cards import Card, CardAttack
from companion.rules.official.limits import Limit
from companion.rules.official.moves import (
    Attach,
    Attack,
    CallCoin,
    Damage,
    Draw,
    Evolve,
    Place,
    Power,
    Retreat,
    SetDeck,
    Trainer,
)
from tests.rules.official.helpers import (
    BLASTOISE,
    FRAIL,
    HEADS,
    PASS,
    PLAIN,
    SQUIRTLE,
    TAILS,
    WARTORTLE,
    assert_limited,
    assert_refused,
    at,
    charged,
    game,
    given,
    play,
    told,
)

WATER, BACK, GROW = Attach("active1", "Water"), Retreat("bench1"), Evolve("active1", WARTORTLE)


def second_turn(*red):
    return play(game(red), PASS, PASS)


def test_a_turn_begins_with_a_draw():
    assert [side.deck for side in play(game(), PASS, PASS, PASS).sides] == [46, 45]


def test_an_attack_ends_the_turn():
    assert play(game(), Attack(10)).turn == 1


def test_basics_are_benched_in_their_owners_turn():
    state = play(game(), Place(0, "bench2", FRAIL), Place(0, "bench3", FRAIL))
    assert queries.allowed(state).bench == ("bench4", "bench5")
    assert_limited(state, Place(1, "bench2", FRAIL), "own turn")


def test_one_energy_is_attached_each_turn():
    state = play(game(), WATER)
    assert not queries.allowed(state).attach
    assert_limited(state, WATER, "one Energy")
    assert at(play(state, PASS, PASS, WATER), 0).energy == ("Water", "Water")


def test_overruling_is_logged_only_where_it_was_needed():
    overruled = replace(WATER, overrule=True)
    assert told(game(), overruled, events.Overruled) == []
    (limit,) = told(play(game(), WATER), overruled, events.Overruled)[0].limits
    assert "one Energy" in str(limit)


def test_overruling_is_not_offered_for_a_move_that_would_still_fail():
    state = play(game(), WATER)
    assert isinstance(queries.refusal(state, WATER), Limit)
    assert not isinstance(queries.refusal(state, Attach("bench4", "Water")), Limit | None)


@pytest.mark.parametrize("kind", ["supporter", "stadium"])
def test_2003_allows_one_supporter_and_one_stadium_each_turn(kind):
    state = play(game(), Trainer("supporter"), Trainer("stadium", "Gym"))
    assert state.stadium == "Gym"
    assert not getattr(queries.allowed(state), kind)
    assert_limited(state, Trainer(kind), "only play one")
    assert getattr(queries.allowed(play(state, PASS)), kind)


@pytest.mark.parametrize("kind", ["supporter", "stadium"])
def test_1999_has_no_supporters_or_stadiums(kind):
    assert_limited(game(edition="1999"), Trainer(kind), "have no")


def test_other_trainers_have_no_limit():
    assert queries.refusal(play(game(), Trainer("item")), Trainer("item")) is None


def test_powers_need_no_energy():
    assert told(game(), Power("bench1", "Rain Dance"), events.PowerUsed)[0].name == "Rain Dance"


def test_extra_draws_take_what_the_deck_has():
    state = play(game(), SetDeck(0, 5), Draw(7), Draw(2, player=1))
    assert [side.deck for side in state.sides] == [0, 45]
    assert_refused(state, Draw(), "no cards left")


@pytest.mark.parametrize(
    ("cost", "attached", "lacking"),
    [
        (("Fire", "Colorless"), ("Water", "Fire"), ()),
        (("Colorless", "Fire"), ("Fire",), ("Colorless",)),
        (("Fire", "Fire"), ("Fire", "Water"), ("Fire",)),
        (("Colorless", "Colorless"), ("Double Colorless",), ()),
        (("Fire", "Water"), ("Rainbow", "Fire"), ()),
        (("Darkness", "Darkness", "Metal"), ("Darkness", "Basic Darkness", "Basic Metal"), ()),
    ],
)
def test_an_attack_needs_its_types_and_any_type_pays_for_colorless(cost, attached, lacking):
    state = charged(game(), 0, *attached)
    assert queries.shortfall(state, "active1", CardAttack(cost=cost)) == lacking


def test_a_record_does_not_enforce_the_attack_cost():
    card = Card(hp=50, attacks=(CardAttack("Ember", "30", ("Fire",)),))
    assert at(play(game([card]), Attack(30, name="Ember")), 1).damage == 30


def test_untracked_energy_is_never_short_and_never_discarded():
    state = game([SQUIRTLE, SQUIRTLE], track_energy=False)
    assert queries.shortfall(state, "active1", CardAttack(cost=("Fire",))) == ()
    assert queries.refusal(state, BACK) is None
    assert at(play(state, Attach("active1", "Metal"), BACK), 0, "bench1").energy == ("Metal",)


def test_no_evolving_on_either_players_first_turn():
    state = game([SQUIRTLE], [SQUIRTLE])
    assert_limited(state, GROW, "first turn")
    assert_limited(play(state, PASS), GROW, "first turn")


def test_no_evolving_on_the_turn_a_card_was_played():
    state = play(second_turn(SQUIRTLE), Place(0, "bench1", SQUIRTLE))
    assert queries.allowed(state).evolve == ("active1",)
    assert_limited(state, Evolve("bench1", WARTORTLE), "played or evolved")


def test_no_evolving_on_the_turn_a_card_evolved():
    state = play(second_turn(SQUIRTLE), GROW)
    assert_limited(state, Evolve("active1", BLASTOISE), "played or evolved")


def test_evolving_keeps_damage_and_energy_and_ends_conditions():
    state = given(second_turn(SQUIRTLE), 0, "asleep", "poisoned")
    grown = at(play(state, Damage(0, "active1", 20), WATER, GROW), 0)
    assert (grown.hp_left, grown.energy, grown.conditions) == (50, ("Water",), frozenset())


def test_an_evolution_goes_on_the_name_that_it_prints():
    assert_limited(second_turn(PLAIN), GROW, "from Squirtle, not from Chansey")
    assert queries.refusal(second_turn(Card(name=" squirtle", hp=40)), GROW) is None
    assert queries.refusal(second_turn(Card(hp=40)), GROW) is None


def test_a_basic_only_goes_on_top_of_a_baby():
    basic = Evolve("active1", SQUIRTLE)
    assert_limited(second_turn(PLAIN), basic, "Bench")
    assert queries.refusal(second_turn(Card(hp=30, stage="baby")), basic) is None


def test_an_ex_does_not_evolve_as_its_namesake_does():
    state = second_turn(Card(name="Squirtle ex", hp=80))
    assert_limited(state, GROW, "not from Squirtle ex")
    assert_limited(state, Evolve("active1", Card(hp=70)), "Pokémon-ex")


def test_retreat_discards_its_cost_keeps_damage_and_ends_conditions():
    state = given(charged(game([SQUIRTLE, PLAIN]), 0, "Water", "Fire"), 0, "poisoned")
    state = play(state, Damage(0, "active1", 10), BACK)
    benched = at(state, 0, "bench1")
    assert at(state, 0).card == PLAIN
    assert (benched.damage, benched.energy, benched.conditions) == (10, ("Water",), frozenset())


def test_retreat_needs_its_energy():
    state = game([SQUIRTLE, PLAIN])
    assert queries.allowed(state).retreat == ()
    assert_limited(state, BACK, "discard 1 Energy")


def test_retreat_needs_a_benched_pokemon():
    assert_refused(game([PLAIN]), BACK, "Bench")


@pytest.mark.parametrize(
    ("attached", "kept"),
    [
        (("Water", "Water", "Metal"), ("Metal",)),
        (("Water", "Double Colorless"), ("Water",)),
    ],
)
def test_retreat_spares_special_energy_and_pays_no_more_than_it_must(attached, kept):
    state = charged(game([Card(hp=50, retreat=2), PLAIN]), 0, *attached)
    assert at(play(state, BACK), 0, "bench1").energy == kept


def test_the_player_may_name_the_energy_to_discard():
    state = charged(game([SQUIRTLE, PLAIN]), 0, "Water", "Fire")
    assert at(play(state, replace(BACK, discard=("Water",))), 0, "bench1").energy == ("Fire",)
    assert_refused(state, replace(BACK, discard=("Grass",)), "not on this")
    assert_limited(state, replace(BACK, discard=()), "must discard")
    assert_limited(state, replace(BACK, discard=("Water", "Fire")), "too much")


def test_1999_allows_any_number_of_retreats():
    assert queries.allowed(play(game(edition="1999"), BACK, BACK, BACK)).retreat == ("active1",)


def test_2003_allows_one_retreat_each_turn():
    assert_limited(play(game(), BACK), BACK, "used your retreat")


def test_1999_confused_retreat_pays_then_flips():
    state = given(game([SQUIRTLE, PLAIN], edition="1999"), 0, "confused")
    state = play(state, WATER, BACK)
    assert (at(state, 0).energy, queries.waiting(state).reason) == ((), "confused_retreat")
    assert at(play(state, HEADS), 0).card == PLAIN
    assert at(play(state, TAILS), 0).card == SQUIRTLE


def test_1999_confused_retreat_has_no_second_try_that_turn():
    state = play(given(game(edition="1999"), 0, "confused"), BACK, TAILS)
    assert_limited(state, BACK, "one try")
    assert queries.refusal(play(state, PASS, PASS), BACK) is None


def test_2003_confused_retreat_needs_no_coin():
    state = play(given(game([FRAIL, PLAIN]), 0, "confused"), BACK)
    assert (at(state, 0).card, OFFICIAL.chance(state)) == (PLAIN, None)


def test_a_cards_coin_is_awaited_and_changes_nothing():
    state = game()
    waiting = play(state, CallCoin())
    assert_refused(waiting, PASS, "Flip the coin first")
    assert play(waiting, HEADS) == state
