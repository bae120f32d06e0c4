"""Each way in which the rules of 2025 differ from those of 2003."""

import json

import pytest
from msgspec.structs import replace

from companion.rules import records
from companion.rules.official import OFFICIAL, events, moves, queries
from companion.rules.official.cards import Card, CardAttack
from companion.rules.official.deck_check import ListedCard, check
from companion.rules.official.editions import RULES_2003, RULES_2025
from companion.rules.official.waits import Choice
from tests.rules.official.helpers import (
    FRAIL,
    HEADS,
    PASS,
    PLAIN,
    STEELIX,
    TAILS,
    UMBREON,
    assert_limited,
    assert_refused,
    at,
    charged,
    game,
    given,
    inflicting,
    new_game,
    play,
    told,
)
from tests.rules.official.test_deck_check import MEWTWO, deck

SUPPORTER = moves.Trainer("supporter")


def today(*cards, **options):
    return game(*cards, edition="2025", **options)


def under_way(*cards, **options):
    """In the first player's second turn."""
    return play(today(*cards, **options), PASS, PASS)


def broken(*entries, edition=RULES_2025):
    return [each.rule for each in check(deck(MEWTWO, *entries), edition)]


def test_the_coin_comes_before_the_hands():
    state = new_game("2025", first=None)
    for early in (moves.Place(0, "active1", PLAIN), moves.Mulligan(0), moves.ChooseFirst(0)):
        assert_refused(state, early, "Flip the coin first")


@pytest.mark.parametrize(("coin", "winner"), [(HEADS, 0), (TAILS, 1)])
@pytest.mark.parametrize("first", [0, 1])
def test_the_winner_of_the_coin_chooses_who_starts(coin, winner, first):
    state = play(new_game("2025", first=None), coin)
    assert queries.waiting(state) == Choice(winner)
    assert OFFICIAL.summary(state)["turn"] is None
    placed = (moves.Place(player, "active1", PLAIN) for player in (0, 1))
    state = play(state, moves.ChooseFirst(first), *placed, moves.Start())
    assert (state.phase, state.turn, queries.waiting(state)) == ("turn", first, None)
    assert_refused(state, moves.ChooseFirst(0), "opening coin")


@pytest.mark.parametrize(
    ("takers", "draws"),
    [((0,), (0, 1)), ((0, 1), (0, 0)), ((0, 0, 1), (0, 1)), ((0, 1, 1, 1), (2, 0))],
)
def test_only_the_mulligans_that_one_took_more_give_cards(takers, draws):
    state = play(new_game("2025"), *map(moves.Mulligan, takers))
    assert tuple(47 - side.deck for side in state.sides) == draws


def test_a_card_for_a_mulligan_may_be_declined_but_not_doubled():
    state = play(new_game("2025"), moves.Mulligan(0, draws=0))
    assert [side.deck for side in play(state, moves.Mulligan(1)).sides] == [47, 47]
    assert_limited(state, moves.Mulligan(1, draws=1), "no more than 0")


def test_the_first_player_draws():
    assert [side.deck for side in today().sides] == [46, 47]


def test_the_first_player_may_not_attack_in_the_first_turn():
    assert_limited(today(), moves.Attack(10), "cannot attack in their first turn")
    assert queries.allowed(today()).attack == ()
    assert at(play(today(), PASS, moves.Attack(10)), 0).damage == 10


def test_the_first_player_may_not_play_a_supporter_in_the_first_turn():
    assert_limited(today(), SUPPORTER, "cannot play a Supporter")
    assert told(play(today(), moves.Trainer("stadium"), PASS), SUPPORTER, events.TrainerPlayed)


def test_the_checkup_goes_poison_burn_sleep_with_the_last_player_first():
    state = given(given(today(), 0, "burned", "asleep"), 1, "burned", "poisoned")
    happened = []
    for move in (PASS, TAILS, TAILS, TAILS):
        happened += [(e.spot.player, e.cause) for e in told(state, move, events.Damaged)]
        state = play(state, move)
        happened += [(c.player, c.reason) for c in [queries.waiting(state)] if c]
    burns = [(0, "burn"), (0, "burned"), (1, "burn"), (1, "burned")]
    assert happened == [(1, "poison"), *burns, (0, "asleep")]


@pytest.mark.parametrize(("coin", "left"), [(HEADS, set()), (TAILS, {"burned"})])
def test_burn_does_20_first_and_then_heads_cures_it(coin, left):
    state = play(under_way(), inflicting("burned"))
    assert at(state, 1).damage == 20
    state = play(state, moves.Damage(0, "bench1", 10), coin)  # a change by hand repeats nothing
    assert (at(state, 1).damage, at(state, 1).conditions) == (20, left)


def prizes_for(name, hp=100, **fields):
    state = play(under_way(blue=(Card(name=name, hp=hp, **fields), PLAIN)), moves.Attack(400))
    return 6 - state.sides[0].prizes_left


@pytest.mark.parametrize(
    "name",
    [
        *("Miraidon ex", "Mewtwo-EX", "Mewtwo EX", "M Venusaur-EX", "Mega Lucario EX", "Lugia GX"),
        *("Lugia-GX", "Zacian V", "zacian v", "Arceus VSTAR", "Meganium ex", "Flygon ex δ"),
    ],
)
def test_an_ex_a_gx_a_v_and_a_vstar_give_two_prizes(name):
    assert prizes_for(name) == 2


@pytest.mark.parametrize(
    "name", ["Mew VMAX", "Mewtwo V-UNION", "Pikachu & Zekrom-GX", "Mega Lucario ex"]
)
def test_a_vmax_a_v_union_a_tag_team_and_a_mega_ex_give_three_prizes(name):
    assert prizes_for(name) == 3


@pytest.mark.parametrize("name", ["Radiant Charizard", "Calyrex", "Gengar LV.X", "V", ""])
def test_any_other_card_gives_one_prize(name):
    assert prizes_for(name) == 1


def test_the_letter_v_of_unown_is_no_pokemon_v():
    assert (prizes_for("Unown V", 60), prizes_for("Unown V", 180)) == (1, 2)


def test_a_card_that_states_its_prizes_gives_those():
    assert prizes_for("Mew VMAX", prizes=1) == 1


def test_darkness_and_metal_energy_have_no_effect():
    state = charged(charged(under_way([UMBREON], [STEELIX]), 0, "Darkness"), 1, "Metal")
    assert at(play(state, moves.Attack(30)), 1).damage == 30


def test_darkness_and_metal_energy_are_basic_and_have_no_limit():
    assert broken(ListedCard("Darkness Energy", 12, "basic_energy")) == []
    state = charged(under_way([replace(PLAIN, retreat=1), PLAIN]), 0, "Water", "Metal")
    assert at(play(state, moves.Retreat("bench1")), 0, "bench1").energy == ("Water",)


def test_a_stadium_may_not_follow_one_of_its_name():
    state = play(today(), moves.Trainer("stadium", "Artazon"), PASS)
    assert_limited(state, moves.Trainer("stadium", "artazon"), "in play already")
    assert play(state, moves.Trainer("stadium", "PokéStop")).stadium == "PokéStop"
    assert play(state, moves.RemoveStadium(), moves.Trainer("stadium", "Artazon")).stadium


def test_a_pokemon_holds_one_tool():
    state = play(today(), moves.Tool("active1"), moves.Tool("bench1", "Rescue Board"))
    assert_limited(state, moves.Tool("active1"), "one Tool")
    assert len(at(play(state, moves.RemoveTool(0, "active1"), moves.Tool("active1")), 0).tools) == 1
    assert_refused(state, moves.RemoveTool(1, "active1"), "no Tool")


@pytest.mark.parametrize("first", [{"name": "Sky Legends-GX"}, {"once": "gx"}])
def test_each_player_has_one_gx_attack(first):
    again = moves.Attack(10, name="Lost Purge GX")
    state = play(under_way(), moves.Attack(10, **first), again)
    assert_limited(state, again, "one GX attack")
    assert told(state, moves.Power("active1", once="vstar"), events.Spent)


def test_a_gx_attack_that_confusion_stops_is_not_spent():
    state = play(given(under_way(), 0, "confused"), moves.Attack(10, once="gx"), TAILS)
    assert state.sides[0].spent == set()


def test_each_player_has_one_vstar_power_whether_attack_or_ability():
    star = CardAttack("Star Raid", effect="(You can't use more than 1 VSTAR Power in a game.)")
    state = under_way([replace(PLAIN, attacks=(star,))])
    attack, ability = moves.Attack(0, name="Star Raid"), moves.Power("active1", once="vstar")
    assert_limited(play(state, ability), attack, "one VSTAR Power")
    assert_limited(play(state, attack, ability), ability, "one VSTAR Power")


def test_a_deck_has_at_most_one_ace_spec():
    belt, stamp = (
        ListedCard(name, 1, is_ace_spec=True) for name in ("Maximum Belt", "Unfair Stamp")
    )
    assert (broken(belt), broken(belt, stamp)) == ([], ["only_one"])
    assert broken(belt, stamp, edition=RULES_2003) == []


def test_a_deck_has_at_most_one_radiant_pokemon():
    one, another = ListedCard("Radiant Greninja", 1), ListedCard("Radiant Charizard", 1)
    assert (broken(one), broken(one, another)) == ([], ["only_one"])


def test_a_deck_has_at_most_one_prism_star_card_of_each_name():
    assert (
        broken(ListedCard("Ditto ◇", 1), ListedCard("Lysandre ◇", 1), ListedCard("Ditto", 4)) == []
    )
    assert broken(ListedCard("Ditto ◇", 2)) == ["only_one"]


def test_ex_and_capital_ex_are_two_names():
    assert broken(ListedCard("Mewtwo ex", 4), ListedCard("Mewtwo-EX", 4)) == []
    assert broken(ListedCard("Mewtwo EX", 1), ListedCard("Mewtwo-EX", 4)) == ["copies"]
    mega = Card(name="M Mewtwo EX", hp=210, evolves_from="Mewtwo-EX")
    state = under_way([Card(name="Mewtwo ex", hp=200), Card(name="Mewtwo EX", hp=170)])
    assert_limited(state, moves.Evolve("active1", mega), "not from Mewtwo ex")
    assert at(play(state, moves.Evolve("bench1", mega)), 0, "bench1").card == mega


@pytest.mark.parametrize("name", ["Mewtwo δ", "Mewtwo LV.X"])
def test_delta_and_lv_x_are_no_part_of_a_name(name):
    assert broken(ListedCard(name, 1)) == ["copies"]


def test_a_tie_leads_to_a_tiebreaker_with_six_prizes_that_the_first_lead_wins():
    tie = play(under_way([FRAIL], [FRAIL], prizes=2), moves.Attack(30, recoil=30))
    decider = OFFICIAL.rematch(tie)
    assert (decider.variant.kind, decider.prizes) == ("decider", 6)
    state = under_way([FRAIL] * 3, [FRAIL] * 3, usual_prizes=decider.usual_prizes)
    level = play(state, moves.Attack(30, recoil=30))
    assert not level.over
    won = play(level, moves.Promote(1, "bench1"), moves.Promote(0, "bench1"), moves.Attack(30))
    assert (won.winner, won.outcome.ways[1]) == (1, ("prize_lead",))
    assert OFFICIAL.rematch(won).prizes == 2


@pytest.mark.parametrize(
    ("edition", "move", "written"),
    [
        ("2003", moves.Attack(10), 1),
        ("2025", PASS, 2),
        ("2003", moves.RemoveStadium(), 2),
        ("2003", moves.Attack(10, worked_out=(moves.TargetDamage("active1", 20),)), 2),
        ("1999", moves.Place(0, "bench2", replace(PLAIN, weakness_unknown=True)), 2),
    ],
)
def test_a_record_is_format_2_only_where_format_1_would_go_wrong(edition, move, written):
    record = records.Record(OFFICIAL, new_game(edition).settings, [move])
    assert json.loads(records.write(record))["format"] == written
