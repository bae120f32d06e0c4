import pytest

from tests.adding.homes import NOTHING, exchange
from tests.web.people import add


@pytest.fixture
def sparks(home, away):
    deck_id = home.add_deck("Sparks", *"AB")
    assert away.add_from(home) == "Added 1 deck."
    return deck_id


def test_equal_decks_are_one_whatever_their_order(home, away):
    home.add_deck("Sparks", *"AB")
    away.add_deck("sparks", *"BA")
    assert home.add_from(away) == NOTHING
    away.put_in("sparks", "C")
    home.add_from(away)
    assert home.decks() == {"Sparks": "BAC"}


def test_equal_decks_under_two_names_do_not_follow_each_other(home, away):
    home.add_deck("Mia’s", *"AB")
    away.add_deck("Dad’s", *"AB")
    assert home.add_from(away) == NOTHING
    away.put_in("Dad’s", "C")
    exchange(home, away)
    assert home.decks() == away.decks() == {"Mia’s": "AB", "Dad’s": "ABC"}


def test_a_copy_of_a_deck_travels_beside_it(home, away, sparks):
    home.submit(f"/decks/{sparks}/copy")
    exchange(home, away)
    assert list(away.decks().values()) == ["AB", "AB"]


def test_a_change_on_one_side_is_taken_over_even_after_a_rename(home, away, sparks):
    before = home.backup()
    home.household.decks.rename(sparks, "Zaps")
    assert away.add_from(home) == NOTHING
    home.put_in("Zaps", "C")
    assert home.add_from(away) == NOTHING
    assert away.add_from(home) == "Brought 1 deck up to date."
    assert (away.add_from(before), away.decks()) == (NOTHING, {"Sparks": "ABC"})


@pytest.mark.usefixtures("sparks")
def test_after_a_change_on_each_side_both_stay_and_each_goes_on(home, away):
    home.put_in("Sparks", "C")
    away.put_in("Sparks", "D")
    exchange(home, away)
    home.put_in("Sparks 2", "E")
    exchange(home, away)
    assert home.decks() == {"Sparks": "ABC", "Sparks 2": "ABDE"}
    assert away.decks() == {"Sparks": "ABDE", "Sparks 2": "ABC"}


def test_decks_that_share_only_a_name_both_stay(home, away):
    home.add_deck("My deck", "A")
    away.add_deck("My deck", "B")
    exchange(home, away)
    assert home.decks() == {"My deck": "A", "My deck 2": "B"}


def test_a_usual_deck_comes_with_its_person_or_fills_a_gap(home, away):
    ours = home.add_deck("Ours", "A")
    add(home, "Mia", deck=ours)
    add(home, "Dad")
    theirs = away.add_deck("Theirs", "B")
    for name in ("Mia", "Dad", "Gran"):
        add(away, name, deck=theirs)
    home.add_from(away)
    usual = (home.household.decks.get(home.person(n).deck_id) for n in ("Mia", "Dad", "Gran"))
    assert [deck.name for deck in usual] == ["Ours", "Theirs", "Theirs"]
