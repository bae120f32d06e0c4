"""The help “Find numbers”: numbers are tapped once for each card, and the app compares them."""

import pytest

from companion.d20 import sayings
from companion.db.things import Help
from tests.d20.boards import asks, board, press, said
from tests.d20_records import NO, RETREAT, UNDO, kind, number, record
from tests.people.pages import set_help
from tests.visitor import text_of


@pytest.fixture
def game(parent):
    """Mia, who has her sums done, has landed a small attack."""
    game = parent.load(record(kind(0), 8))
    set_help(parent, "Mia", Help.FIND_NUMBERS)
    return game


def test_two_chips_settle_the_attack_and_the_sum_is_shown(parent, game):
    assert asks(parent, game, sayings.TAP_THE_ATTACK["small"], "Mia")
    press(parent, game, ">30")
    assert asks(parent, game, sayings.TAP_THE_HP, "Mia")
    press(parent, game, ">60")
    assert "30 against 60 HP" in said(parent, game)
    assert "was hurt" in text_of(parent.get(f"{game}/log"))


def test_equal_knocks_out_and_only_the_new_card_s_number_is_asked_for(parent, game):
    parent.play(game, number(0, "small", 60), number(1, "hp", 60))
    assert said(parent, game).startswith("60 against 60 HP.")
    assert "was knocked out" in text_of(parent.get(f"{game}/log"))
    parent.play(game, 1, 9)
    assert asks(parent, game, sayings.TAP_THE_HP, "Mia")


def test_the_big_attack_has_a_number_of_its_own_and_numbers_outlast_a_retreat(parent):
    moves = kind(0), 8, number(0, "small", 10), number(1, "hp", 60), RETREAT, 20, 1, 17
    game = parent.load(record(*moves, sizes=(2, 2), format=2))
    set_help(parent, "Mia", Help.FIND_NUMBERS)
    assert asks(parent, game, sayings.TAP_THE_ATTACK["big"], "Mia")
    assert "Mia wins" in text_of(parent.play(game, number(0, "big", 70)))


def test_an_attack_of_0_needs_no_hp(parent, game):
    press(parent, game, ">0")
    assert "was hurt" in text_of(parent.get(f"{game}/log"))


def test_it_is_a_matter_for_each_person(parent, game):
    assert "verdict" not in board(parent, game)
    parent.play(game, NO, kind(1), 8)
    assert asks(parent, game, sayings.IS_IT_ENOUGH["small"], "Dad")


def test_it_can_be_switched_off_in_the_middle_of_a_question(parent, game):
    set_help(parent, "Mia", Help.COMPARE)
    assert "verdict" in board(parent, game)


def test_a_number_with_no_chip_is_typed(parent, game):
    sheet = f"{game}/number/0/small"
    assert ">400<" in parent.get(sheet).text
    assert "Type a number" in parent.submit(sheet, {"version": 2, "value": "lots"}).text
    parent.submit(sheet, {"version": 2, "value": "999+"})
    assert parent.record(game)["moves"][-1] == number(0, "small", 999)


def test_no_card_has_0_hp(parent, game):
    assert "more than 0 HP" in parent.tap(game, number(1, "hp", 0)).json()["notice"]


def test_only_a_game_with_numbers_is_format_2_and_it_imports_again(parent, game):
    parent.play(game, number(0, "small", 30))
    written = parent.record(game)
    assert written["format"] == 2
    assert parent.record(parent.load(written)) == written
    parent.play(game, UNDO)
    assert parent.record(game)["format"] == 1
