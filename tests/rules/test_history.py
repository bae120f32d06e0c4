from functools import reduce

import pytest

from companion.rules.core import IllegalMove
from companion.rules.d20 import D20
from companion.rules.d20.moves import Pass, Roll
from companion.rules.d20.settings import Player, Settings
from companion.rules.history import History, Undo

SETTINGS = Settings(players=(Player(name="A"), Player(name="B")))


def after(*moves):
    return reduce(History.then, moves, History.begin(D20, SETTINGS))


def test_a_fresh_throw_may_be_any_face():
    assert [roll.value for roll in after().next_throw()] == [*range(1, 21)]


def test_undone_rolls_come_up_again_in_order_for_their_own_player():
    history = after(Roll(1), Roll(2), Roll(3), Undo(), Undo(), Undo())
    for value in (1, 2, 3):
        assert history.next_throw() == (Roll(value),)
        history = history.then(Roll(value))
    assert len(history.next_throw()) == 20


def test_an_undone_roll_waits_through_whatever_is_played_in_between():
    history = after(Roll(3), Undo(), Pass())
    assert len(history.next_throw()) == 20
    assert history.then(Roll(1)).next_throw() == (Roll(3),)


def test_a_real_die_neither_keeps_nor_spends_a_roll():
    assert len(after(Roll(3, real=True), Undo()).next_throw()) == 20
    assert after(Roll(3), Undo(), Roll(1, real=True), Pass()).next_throw() == (Roll(3),)


def test_nothing_is_thrown_while_a_question_is_open():
    with pytest.raises(IllegalMove):
        after(Roll(12)).next_throw()


def test_a_whole_log_at_once_folds_as_it_does_move_by_move():
    log = (Roll(1), Roll(2), Undo(), Undo(), Pass(), Roll(2), Roll(20), Undo())
    assert after().after(log) == after(*log)
