import psutil
import pytest

from companion.catalogue.errors import NoEstimate
from companion.d20 import fairness
from companion.d20.fairness import Matchup, estimate
from companion.rules.d20.cards import Attack, Card
from companion.rules.d20.house_rules import HouseRules
from companion.server.estimator import Estimator

WEAK = (Card("Weak", 40, (Attack("Nip", 10),)),)
STRONG = (Card("Strong", 120, (Attack("Bite", 50), Attack("Blast", 90))),)
HARMLESS = (Card("Harmless", 40, ()),)


@pytest.fixture(autouse=True)
def _fewer_games(monkeypatch):
    monkeypatch.setattr(fairness, "_TURNS", 30_000)


@pytest.mark.parametrize("first", [0, 1])
def test_the_estimate_agrees_with_a_game_that_can_be_worked_out(first):
    # Only a 20 ends it, so it takes 20 turns, and the starter wins 20 times in 39.
    odds = estimate(Matchup((HARMLESS, HARMLESS), (1, 1), first)).asked
    assert odds.chances[first] == pytest.approx(20 / 39, abs=odds.margin * 1.5)
    assert odds.turns == pytest.approx(20, abs=1.5)


def test_the_stronger_deck_leaves_cards_out():
    found = estimate(Matchup((WEAK, STRONG), (12, 12)))
    assert found.asked.chances[1] > 0.95
    assert found.even.sizes[0] == 12 > found.even.sizes[1]
    played_at_that_size = estimate(Matchup((WEAK, STRONG), found.even.sizes)).asked
    assert played_at_that_size.chances == pytest.approx(found.even.chances, abs=0.08)
    assert played_at_that_size.turns == pytest.approx(found.even.turns, rel=0.05)


def test_limited_retreats_are_used_and_make_a_game_longer():
    unlimited, limited = (
        estimate(Matchup((WEAK, WEAK), (6, 6), rules=HouseRules(retreat_limit=n)))
        for n in (None, 5)
    )
    assert (unlimited.retreats, limited.retreats) == (0, 5)
    assert limited.asked.turns > unlimited.asked.turns + 10


def test_the_estimate_follows_every_house_rule():
    def odds(decks=(WEAK, WEAK), shields=(0, 0), **rules):
        return estimate(Matchup(decks, (6, 6), rules=HouseRules(**rules), shields=shields)).asked

    fire = (Card("Fire", 40, (Attack("", 20),), type="Fire", weakness=None),)
    leaf = (Card("Leaf", 40, (Attack("", 20),), weakness=("Fire",)),)
    assert odds(damage_adds_up=True).turns > 1.5 * odds().turns
    assert odds(retreat_limit=5).turns > odds().turns + 10
    assert odds(shields=(0, 3)).chances[1] > 0.8
    assert odds((fire, leaf), weakness=True).chances[0] > 0.85 > 0.6 > odds((fire, leaf)).chances[0]


def test_the_estimate_doubles_for_a_second_type():
    steam = (Card("Steam", 40, (Attack("", 20),), types=("Water", "Fire")),)
    leaf = (Card("Leaf", 40, (Attack("", 20),), weakness=("Fire",)),)
    odds = estimate(Matchup((steam, leaf), (6, 6), rules=HouseRules(weakness=True))).asked
    assert odds.chances[0] > 0.85


def test_an_attack_that_was_only_counted_is_not_taken_for_0():
    counted = (Card("Counted", 120, (Attack("", "?"),), damage_unknown=True),)
    assert estimate(Matchup((counted, WEAK), (6, 6))).asked.chances[0] > 0.85


def test_the_lives_of_cards_agree_with_those_that_can_be_worked_out():
    # A 20 comes once in 20 turns, and the strong card needs one roll of 6 or more.
    harmless, strong = fairness.lives(Matchup((HARMLESS, STRONG), (1, 1)))
    assert harmless.mean == pytest.approx(20 / 15, rel=0.1)
    assert strong.mean == pytest.approx(20, rel=0.25)


def test_unknown_attacks_are_assumed_and_the_answer_repeats():
    matchup = Matchup(((Card("Stranger", 60),) * 2, WEAK), (3, 3))
    assert estimate(matchup) == estimate(matchup)
    assert estimate(matchup).assumed_cards == 2


def test_without_time_a_few_games_still_answer():
    assert estimate(Matchup((WEAK, WEAK), (6, 6)), seconds=-1).asked.games == 10


def test_a_child_process_answers_and_is_gone(monkeypatch):
    monkeypatch.setattr("companion.server.estimator._SECONDS", 14)
    others, estimator = psutil.Process().children(), Estimator()
    matchup = Matchup((WEAK, STRONG), (2, 2))
    found = estimator.estimate(matchup).result(30)
    assert found.asked.chances[1] > 0.8
    assert psutil.Process().children() == others
    estimator.close()
    assert estimator.estimate(matchup).result(0) is found
    with pytest.raises(NoEstimate):
        estimator.estimate(Matchup((WEAK, WEAK), (2, 2))).result(30)


def test_an_empty_deck_is_refused():
    with pytest.raises(NoEstimate, match="at least one"):
        Estimator().estimate(Matchup((WEAK, ()), (2, 2))).result(0)
