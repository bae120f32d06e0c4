import random
from statistics import mean

import pytest
from msgspec.structs import replace

from companion.rules.d20 import engine, moves, robot
from companion.rules.d20.cards import Attack, Card
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.robot import STRENGTHS
from companion.rules.d20.settings import MAX_DECK_SIZE, Player, Settings

RULES = [
    HouseRules(),
    HouseRules(just_roll=True),
    HouseRules(weakness=True),
    HouseRules(damage_adds_up=True, weakness=True),
]
MISS = moves.Roll(1)
HURT = moves.SetTapped(1, tapped=True)


def table(*hit_points, retreat_limit=None):
    deck = tuple(Card("", hp, (Attack(damage="10"),)) for hp in hit_points)
    players = Player(name="Mia"), Player(name="R", deck=deck, deck_size=len(deck))
    return after(engine.start(Settings(players=players, retreat_limit=retreat_limit)))


def after(state, *played):
    for move in played:
        state, _ = engine.play(state, move)
        state = after(state)
    for move in robot.new_card(state, 1):
        state, _ = engine.play(state, move)
    return state


def turn(state):
    return robot.turn(state, 1, lambda: MISS)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("size", [1, 2, 6, 20, MAX_DECK_SIZE])
def test_a_pile_fits_any_game_and_grows_with_the_strength(rules, size):
    piles = [robot.pile(each, size, rules, random.Random(1).random) for each in STRENGTHS]
    assert [len(pile) for pile in piles] == [size] * 3
    little, big, giant = (mean(card.hp for card in pile) for pile in piles)
    assert little < big < giant
    for card in sum(piles, ()):
        assert (card.name, card.hp % 10, card.weakness) == ("", 0, ())
        assert 10 <= card.small.points <= card.big.points <= card.hp
        assert bool(card.type) == rules.weakness


def test_shields_stand_in_for_strength_only_under_just_roll():
    def shields(size, rules):
        return [robot.shields(each, size, rules) for each in STRENGTHS]

    assert shields(6, HouseRules(just_roll=True)) == [(1, 0), (0, 0), (0, 1)]
    assert shields(20, HouseRules(just_roll=True)) == [(2, 0), (1, 0), (0, 0)]
    assert shields(20, HouseRules()) == [(0, 0)] * 3


def test_it_retreats_only_a_hurt_card_that_is_worth_saving_and_only_so_often():
    assert turn(after(table(90, 30), MISS)) == [MISS]
    assert turn(after(table(30, 90), HURT, MISS)) == [MISS]
    assert turn(after(table(90, 30, retreat_limit=0), HURT, MISS)) == [MISS]
    hurt = after(table(90, 90, 30), HURT, MISS)
    assert turn(hurt) == [moves.Retreat()]
    assert robot.turn(hurt, 1, lambda: MISS, is_last=True) == [MISS]
    assert turn(after(hurt, moves.Retreat(), HURT, MISS)) == [MISS]


def test_it_swaps_a_hurt_card_but_not_for_ever():
    retreat = moves.SetTapped(0, tapped=True), moves.Retreat()
    assert turn(after(table(30, 90), *retreat)) == [MISS]
    earned = after(table(30, 40, 200), HURT, *retreat)
    assert turn(earned) == [moves.Swap(), moves.Pick(1, 1), MISS]
    assert turn(after(earned, *turn(earned), HURT, *retreat)) == [MISS]


@pytest.mark.parametrize("rules", RULES)
def test_whole_games_ask_only_about_the_childs_card(rules):
    rng, player = random.Random(1), Player(name="P", deck_size=6)
    for strength in STRENGTHS * 5:
        settings = replace(Settings(players=(player, player)).under(rules), first=1)
        state = after(engine.start(robot.seated(settings, 1, strength, rng.random)))
        assert state.turn == 0
        for _ in range(1000):
            if state.over:
                break
            assert state.sides[1].active.card
            assert state.picker is None
            state = after(state, *_next_moves(state, rng))
        assert state.over


def _next_moves(state, rng):
    roll = moves.Roll(rng.randint(1, 20))
    if robot.is_due(state, 1):
        return robot.turn(state, 1, lambda: roll)
    if state.question == "weak":
        assert state.turn == 1
        return [moves.Answer(weak=False)]
    if state.question:
        player, of = state.missing_number
        assert player == 0
        return [moves.SetNumber(0, of, 50)]
    return [moves.SetKind(0, "two"), roll]
