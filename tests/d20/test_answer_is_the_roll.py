"""One tap says what a card is, and rolls."""

import json

import pytest

from companion import limits
from companion.d20 import sayings
from companion.games import play
from tests.d20.boards import asks, board, press
from tests.d20_records import NO, RETREAT, UNDO, card, kind, pick, record
from tests.visitor import FETCH, text_of

DECK = [card(50, 10, 20, name=name) for name in "ABC"]


def then_throw(parent, game, move, version=None):
    version = parent.version(game) if version is None else version
    fields = {"then_throw": json.dumps(move), "version": version}
    return parent.submit(game, fields, headers=FETCH)


@pytest.mark.parametrize(
    ("words", "which"),
    [
        ("Two or more attacks", "two"),
        ("One attack Basic", "one"),
        ("One attack, mighty", "mighty"),
    ],
)
def test_a_kind_and_its_roll_are_one_version_and_two_moves_of_format_1(parent, words, which):
    game = parent.start()
    assert 'value="throw"' not in board(parent, game)
    press(parent, game, words)
    written = parent.record(game)
    assert (parent.version(game), written["format"]) == (1, 1)
    assert [move["do"] for move in written["moves"]] == ["set_kind", "roll"]
    assert written["moves"][0] == kind(0, which)


def test_one_undo_takes_back_both_and_keeps_the_roll_even_after_a_restart(parent, laptop):
    game = parent.start()
    press(parent, game, "Two or more attacks")
    roll = parent.record(game)["moves"][1]
    for _ in range(8):
        assert "Took back the roll." in text_of(parent.play(game, UNDO))
        assert parent.record(game)["moves"] == []
        press(parent, game, "One attack, mighty")
        assert parent.record(game)["moves"] == [kind(0, "mighty"), roll]
    restarted = play.Games(laptop.database).get(game.removeprefix("/g/"))
    assert restarted.history == laptop.games.get(restarted.id).history
    assert restarted.version == 17


def test_a_card_is_asked_about_once(parent):
    game = parent.load(record(kind(0), 1, kind(1), 1))
    assert 'value="throw"' in board(parent, game)
    assert "then_throw" not in board(parent, game)


def test_a_picture_of_a_saved_deck_rolls_and_only_on_its_owner_s_turn(parent):
    game = parent.load(record(decks=(DECK, DECK), first=1))
    assert asks(parent, game, sayings.WHICH_CARD, "Dad")
    press(parent, game, "Pick B,")
    first, second = parent.record(game)["moves"]
    assert (first, second["do"], parent.version(game)) == (pick(1, 1), "roll", 1)


def test_each_card_to_pick_is_drawn_once_with_a_button_for_each_die(parent):
    drawn = board(parent, parent.load(record(decks=(DECK, ()))))
    assert (drawn.count(">B</text>"), drawn.count("Pick B,")) == (1, 2)


def test_a_saved_card_with_unknown_attacks_is_asked_about_before_it_rolls(parent):
    game = parent.load(record(decks=([{"name": "A", "hp": 50}, *DECK[1:]], ())))
    press(parent, game, "Pick A,")
    assert parent.record(game)["moves"] == [pick(0, 0)]
    assert asks(parent, game, sayings.WHICH_KIND, "Mia")


def test_a_hurt_card_may_retreat_before_its_first_roll(parent):
    game = parent.load(record(kind(0), 8, NO))
    assert '{"do": "retreat"}' in board(parent, game)
    parent.play(game, RETREAT)
    assert '{"do": "swap"}' in board(parent, game)


def test_a_second_phone_s_tap_on_the_same_screen_is_stale(parent):
    game = parent.load(record(decks=(DECK, DECK)))
    assert [then_throw(parent, game, pick(0, 0), 0).status_code for _ in range(2)] == [200, 409]
    assert parent.version(game) == 1


@pytest.mark.parametrize("move", [UNDO, {"do": "finish"}, {"do": "roll", "value": 20}, pick(0, 9)])
def test_no_other_move_comes_with_a_roll(parent, move):
    game = parent.load(record(1, 1, decks=(DECK, DECK)))
    assert (then_throw(parent, game, move).status_code, parent.version(game)) == (422, 2)


def test_a_post_cannot_join_moves_of_its_own(parent):
    game, roll = parent.start(), {"do": "roll", "value": 20}
    assert parent.tap(game, {"do": "together", "first": roll, "second": roll}).status_code == 422


def test_joined_moves_never_make_a_record_too_long_to_import(parent, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_PER_GAME", 2)
    game = parent.load(record(1))
    assert "no room" in then_throw(parent, game, kind(1)).json()["notice"]
