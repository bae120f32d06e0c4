import pytest

from companion.backups.news import CHANGED, DELETED, DELETED_HERE, NEW, TWO_WAYS
from companion.decks import editing as decks_editing
from companion.decks import store as decks_store
from companion.decks.contents import fingerprint
from tests.backups.deleting import deleted, put_back
from tests.backups.homes import NOTHING, exchange, printing
from tests.calls import change
from tests.people.pages import add


@pytest.fixture
def sparks(home, away):
    deck_id = home.add_deck("Sparks", *"AB")
    assert away.add_from(home) == {NEW: ["The deck “Sparks”"]}
    return deck_id


@pytest.mark.parametrize("names", [("Mia’s", "Leo’s"), ("My deck", "My deck")])
def test_two_children_with_the_same_cards_each_keep_their_own(home, away, names):
    for side, child, name in zip((home, away), ("Mia", "Leo"), names, strict=True):
        add(side, child, deck=side.add_deck(name, *"AB"))
    exchange(home, away)
    home.put_in(home.usual_deck("Leo"), "C")
    exchange(away, home)
    assert [away.decks()[away.usual_deck(child)] for child in ("Mia", "Leo")] == ["AB", "ABC"]


def test_a_change_on_one_side_is_named_and_taken(home, away, sparks):
    before = home.backup()
    change(home.database, decks_editing.rename, sparks, "Zaps")
    home.put_in("Zaps", "C")
    with home.app.app_context():
        decks_editing.change_copies(home.database, sparks, fingerprint(printing("A")), -1)
    assert home.add_from(away) == NOTHING
    assert away.add_from(home)[CHANGED] == [
        "The deck “Sparks” is called “Zaps”",
        "The deck “Zaps” loses 1 A",
        "The deck “Zaps” gains 1 C",
    ]
    assert (away.add_from(before), away.decks(), deleted(away)) == (NOTHING, {"Zaps": "BC"}, [])


@pytest.mark.usefixtures("sparks")
def test_after_a_change_on_each_side_the_later_is_kept_and_the_other_can_be_put_back(home, away):
    home.put_in("Sparks", "C")
    away.put_in("Sparks", "D")
    at_home = home.backup()
    for side, backup in ((home, away.backup()), (away, at_home)):
        assert side.add_from(backup)[TWO_WAYS] == ["The deck “Sparks”"]
        assert (side.add_from(backup), side.decks()) == (NOTHING, {"Sparks": "ABD"})
    put_back(home)
    exchange(home, away)
    assert home.decks() == away.decks() == {"Sparks": "ABD", "Sparks 2": "ABC"}


def test_a_name_means_the_same_deck_on_both_even_if_the_backups_cross(home, away):
    home.add_deck("My deck", "A")
    away.add_deck("My deck", "B")
    for side, backup in ((home, away.backup()), (away, home.backup())):
        side.add_from(backup)
        assert side.decks() == {"My deck": "A", "My deck 2": "B"}
    assert home.add_from(away) == away.add_from(home) == NOTHING


def test_a_deleted_deck_stays_deleted_and_comes_back_to_its_owner_on_both(home, away, sparks):
    add(home, "Mia", deck=sparks)
    away.add_from(home)
    change(home.database, decks_store.delete, sparks)
    assert home.add_from(away) == {DELETED_HERE: ["The deck “Sparks”"]}
    assert away.add_from(home)[DELETED] == ["The deck “Sparks”"]
    put_back(away)
    exchange(home, away)
    assert home.usual_deck("Mia") == away.usual_deck("Mia") == "Sparks"
