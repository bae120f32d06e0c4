"""The house rule Just roll, which asks nothing."""

import json

import pytest

from companion.rules import records
from tests.d20_records import NO, RETREAT, SWAP, card, house, identify, kind


def after(*moves, **settings):
    written = house(*moves, just_roll=True, **settings) | {"format": 3}
    return records.read(json.dumps(written).encode())[1]


@pytest.mark.parametrize(
    "known", [(), (kind(0, "none"),), (kind(0, "mighty"),), (identify(0, 50, 300), identify(1, 30))]
)
@pytest.mark.parametrize(
    ("roll", "is_tapped", "cards_left"),
    [(5, False, 20), (6, True, 20), (19, True, 20), (20, False, 19)],
)
def test_a_roll_does_the_same_whatever_is_known(known, roll, is_tapped, cards_left):
    state = after(*known, roll)
    assert (state.question, state.turn) == (None, 1)
    assert (state.sides[1].tapped, state.cards_left[1]) == (is_tapped, cards_left)


def test_the_second_hit_knocks_out_or_breaks_a_shield():
    assert after(6, 1, 6).cards_left == (20, 19)
    saved = after(6, 1, 6, shields=(0, 1)).sides[1]
    assert (saved.cards_left, saved.shields, saved.tapped) == (20, 0, False)


def test_a_retreat_heals_and_earns_a_swap():
    state = after(6, RETREAT, SWAP, 1)
    assert (state.turn, state.sides[1].tapped, state.cards_left) == (1, False, (20, 20))


def test_nobody_picks_from_a_saved_deck():
    deck = [card(50, 10), card(90, 20, 30)]
    assert [after(*moves, decks=(deck, deck)).picker for moves in ((), (8,))] == [None, None]


def test_there_is_nothing_to_answer():
    with pytest.raises(records.BadRecord) as caught:
        after(8, NO)
    assert caught.value.move == 1
