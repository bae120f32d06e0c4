"""With saved decks, a card that is hit before its first turn is picked, not compared."""

import random
import re

import pytest

from benchmarks import pace
from companion.d20 import sayings
from companion.rules.d20.cards import Attack, Card
from companion.rules.d20.house_rules import HouseRules
from tests.d20.boards import asks, board, press, says
from tests.d20_records import NO, RETREAT, SWAP, UNDO, card, house, kind, number, pick, record
from tests.visitor import text_of

MIA = [card(50, 10, 20, name=name, type="Fire") for name in ("Ash", "Coal", "Ember")]
DAD = [
    card(10, 10, name="Frail"),
    card(20, 10, name="Moss"),
    card(300, 10, name="Tough"),
]
BOTH = {"decks": (MIA, DAD), "sizes": (3, 3)}


def asked_seat(parent, game):
    """The seat whose phone has the buttons, and which they face."""
    controls = re.search(r'<section class="controls [^>]*>', board(parent, game))[0]
    return {int(seat) for seat in re.findall(r'data-(?:for|faces|seat)="(\d)"', controls)}


@pytest.mark.parametrize(
    "before",
    [
        (pick(0, 0),),
        (pick(0, 0), 8, pick(1, 1), RETREAT),
        (pick(0, 0), 8, pick(1, 1), RETREAT, SWAP, pick(0, 1)),
        (pick(0, 0), 1, pick(1, 1), 1, {"do": "knock_out", "player": 1}),
        (pick(0, 0), 20, {"do": "pass"}),
    ],
    ids=["first turn", "retreat", "swap", "knocked out by hand", "turn passed"],
)
def test_a_10_does_not_knock_out_300_hp(parent, before):
    game = parent.load(record(*before, 8, **BOTH))
    assert asks(parent, game, sayings.WHICH_CARD, "Dad")
    assert asked_seat(parent, game) == {1}
    assert "enough" not in board(parent, game)
    assert "then_throw" not in board(parent, game)
    assert "Move 1 10 against 300 HP" in text_of(press(parent, game, "Pick Tough,"))
    assert asks(parent, game, sayings.ROLL_NOW, "Dad")


def test_a_knockout_names_the_card_and_undo_asks_again(parent):
    game = parent.load(record(pick(0, 0), 8, **BOTH))
    assert "Waiting for Dad" in board(parent, game)
    press(parent, game, "Pick Frail,")
    assert says(parent, game, sayings.KNOCKED_OUT["named"], card="Frail")
    assert "Dad’s Frail was knocked out." in text_of(parent.get(f"{game}/log"))
    parent.play(game, UNDO)
    assert asks(parent, game, sayings.WHICH_CARD, "Dad")
    assert "Pick Frail," in board(parent, game)
    assert parent.record(game)["format"] == 1


def test_a_second_phone_s_pick_changes_nothing(parent):
    game = parent.load(record(pick(0, 0), 8, **BOTH))
    assert [parent.tap(game, pick(1, index), 2).status_code for index in (0, 1)] == [200, 409]


@pytest.mark.parametrize("roll", [1, 20])
def test_a_roll_that_needs_no_sum_asks_nothing(parent, roll):
    game = parent.load(record(pick(0, 0), roll, **BOTH))
    assert "then_throw" in board(parent, game)


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ({"weakness": True}, "10 × 2 against 20 HP"),
        ({"damage_adds_up": True}, "10 of 20 HP left"),
        ({"weakness": True, "shields": (0, 1)}, "A shield breaks!"),
    ],
)
def test_house_rules_use_the_picked_card(parent, rules, told):
    weak = [each | {"weakness": ["Fire"]} for each in DAD]
    game = parent.load(house(pick(0, 0), 8, decks=(MIA, weak), **rules))
    assert told in press(parent, game, "Pick Moss,").json()["board"]


def test_with_one_deck_the_defender_picks_only_once_the_attack_is_known(parent):
    game = parent.load(house(kind(0), 8, decks=((), DAD)))
    assert asks(parent, game, sayings.IS_IT_ENOUGH["small"], "Mia")
    parent.play(game, number(0, "small", 10))
    assert asks(parent, game, sayings.WHICH_CARD, "Dad")


def test_an_attacker_who_rolled_without_a_pick_picks_first_and_keeps_the_fix(parent):
    game = parent.load(record(kind(0, "mighty"), 15, **BOTH))
    assert asked_seat(parent, game) == {0}
    press(parent, game, "Pick Ash,")
    assert "20 against 300 HP" in text_of(press(parent, game, "Pick Tough,"))


def test_a_card_that_is_not_in_the_deck_is_compared_and_never_taken_for_the_last_one(parent):
    game = parent.load(record(pick(0, 0), 8, **BOTH))
    press(parent, game, "Another card")
    assert asks(parent, game, sayings.IS_IT_ENOUGH["small"], "Mia")
    parent.play(game, NO)
    press(parent, game, "Retreat")
    parent.play(game, 8, pick(1, 0), pick(1, 1), 1, 20)
    assert asks(parent, game, sayings.WHICH_KIND, "Dad")


@pytest.mark.parametrize(
    "switches", [HouseRules(), HouseRules(damage_adds_up=True, weakness=True)], ids=str
)
def test_whole_games_with_two_decks_ask_no_question(monkeypatch, switches):
    def no_question(state, *_cards):
        raise AssertionError(f"asked {state.question}")

    monkeypatch.setattr(pace, "answer", no_question)
    rng = random.Random(1)
    cards = [
        Card(f"Card {n}", 30 + n * 10, (Attack("Hit", n * 10),), type="Fire", weakness=("Fire",))
        for n in range(20)
    ]
    style = pace.Style("", retreat_limit=2, has_saved_decks=True, switches=switches)
    taps, turns, _ = map(sum, zip(*(pace.play(style, cards, rng) for _ in range(20)), strict=True))
    assert 1 <= taps / turns < 1.06
