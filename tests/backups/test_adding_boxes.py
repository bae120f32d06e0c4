import random
import sqlite3
from contextlib import closing
from functools import reduce
from itertools import permutations
from pathlib import Path

import pytest

from companion.backups import news, recently_deleted
from companion.db import box_changes
from companion.db.box_changes import Kind
from companion.decks import box_store, boxes, store
from companion.decks.decklist.results import DeckEntry, DeckList
from tests.backups.homes import exchange, printing, send_back
from tests.calls import read
from tests.decks.boxing import correct, count, held, unclaimed
from tests.people.pages import add, merge

OLD = Path(__file__).parent.parent / "fixtures/database-10-collections/companion.db"


def put_in(home, name, cards):
    listed = DeckList(cards=tuple(DeckEntry(printing(card), 1) for card in cards))
    boxes.add_cards(home.database, home.person(name).id, listed)


def box(home, name="Mia"):
    return f"/boxes/{home.person(name).id}"


@pytest.fixture
def shared(home, away):
    add(home, "Mia")
    put_in(home, "Mia", "AABC")
    assert away.add_from(home)[news.CHANGED] == ["Into Mia’s box: 1 C, 1 B, 2 A"]


@pytest.mark.usefixtures("shared")
def test_what_either_device_added_took_out_or_corrected_reaches_both(home, away):
    old = home.backup()
    put_in(home, "Mia", "DAE")
    put_in(away, "Mia", "EF")
    count(away, box(away), "A", -1)
    count(away, box(away), "B", -1)
    correct(home, box(home), "C", hp=90)
    exchange(home, away)
    assert home.add_from(old) == {}
    for each in (home, away):
        assert held(each, "Mia") == {"A": 2, "C": 1, "D": 1, "E": 2, "F": 1}
        assert "90 HP" in each.get(box(each)).text


@pytest.mark.parametrize(
    ("card", "here", "there", "copies"),
    [
        ("A", [1], [1], 4),
        ("A", [1, -1], [1], 3),
        ("A", [-1], [-1], 0),
        ("A", [3, -2], [-1, 2], 4),
        ("B", [-1], [-1], 0),
    ],
)
@pytest.mark.usefixtures("shared")
def test_both_devices_changes_to_one_card_count(home, away, card, here, there, copies):
    old = home.backup()
    for each, changes in ((home, here), (away, there)):
        for more in changes:
            count(each, box(each), card, more)
    exchange(home, away)
    assert home.add_from(old) == {}
    put_in(away, "Mia", card)  # a last copy that both took out leaves no debt
    exchange(home, away)
    assert held(home, "Mia")[card] == held(away, "Mia")[card] == copies + 1


@pytest.mark.usefixtures("shared")
def test_changes_made_after_a_restore_or_an_undone_adding_count_once(home, away):
    old = home.backup()
    put_in(home, "Mia", "A")
    away.add_from(home)
    send_back(home, old)
    put_in(home, "Mia", "A")
    home.add_from(away)
    home.undo_adding()
    assert held(home, "Mia")["A"] == 3
    exchange(home, away)
    assert held(home, "Mia")["A"] == held(away, "Mia")["A"] == 4


@pytest.mark.usefixtures("shared")
def test_a_deck_or_a_correction_on_both_devices_doubles_nothing(home, away):
    home.add_deck("Best", *"AAAD")
    away.add_from(home)
    for each in (home, away):
        with each.database.writing() as db:
            deck = store.get(db, each.deck_id("Best"))
            mias = boxes.box_of(db, each.person("Mia").id)
            boxes.top_up(db, mias, deck.contents.cards)
            boxes.correct(db, mias, printing("A"), printing("E"), most=1)
    exchange(home, away)
    assert held(home, "Mia") == held(away, "Mia") == {"A": 2, "B": 1, "C": 1, "D": 1, "E": 1}


def test_namesakes_have_the_larger_count_and_from_then_on_one_box(home, away):
    for each, cards in ((home, "AAB"), (away, "AAA")):
        add(each, "Mia")
        put_in(each, "Mia", cards)
    exchange(home, away)
    for each in (home, away):
        put_in(each, "Mia", "AC")
    count(away, box(away), "B", -1)
    exchange(home, away)
    assert held(home, "Mia") == held(away, "Mia") == {"A": 5, "C": 2}


@pytest.mark.parametrize("seed", range(20))
def test_three_devices_come_to_the_sum_in_whatever_order_they_meet(seed):
    chance, total = random.Random(seed), 100
    devices = [box_changes.then((), Kind.ADD, total, ["mia"])] * 3
    for _ in range(40):
        one, another = chance.sample(range(3), 2)
        kind = chance.choice([Kind.ADD, Kind.TAKE])
        devices[one] = box_changes.then(devices[one], kind, 2, ["mia"])
        total += 2 if kind == Kind.ADD else -2
        if chance.random() < 0.4:
            devices[one] = box_changes.merged(devices[one], devices[another])
    ends = {reduce(box_changes.merged, order) for order in permutations(devices)}
    assert [box_changes.count(each) for each in ends] == [total]


@pytest.mark.usefixtures("shared")
def test_undoing_an_adding_keeps_only_the_cards_that_were_changed_since(home, away):
    put_in(away, "Mia", "DE")
    count(away, box(away), "B", -1)
    told = home.add_from(away)[news.CHANGED]
    assert told == ["Out of Mia’s box: 1 B", "Into Mia’s box: 1 E, 1 D"]
    put_in(home, "Mia", "E")
    assert home.undo_adding()[news.STAYING] == ["Cards in Mia’s box: 2"]
    assert held(home, "Mia") == {"A": 2, "B": 1, "C": 1, "E": 2}


@pytest.mark.usefixtures("shared")
def test_undoing_takes_away_a_new_person_with_their_box(away):
    away.undo_adding()
    assert (away.names(), away.rows("SELECT * FROM box_cards")) == ([], [])


@pytest.mark.usefixtures("shared")
def test_a_merge_of_two_people_joins_their_boxes_on_both_devices(home, away):
    add(home, "Double")
    put_in(home, "Double", "AAAD")
    exchange(home, away)
    merge(home, "Double", "Mia")
    put_in(away, "Double", "E")
    exchange(away, home)
    assert held(home, "Mia") == held(away, "Mia") == {"A": 3, "B": 1, "C": 1, "D": 1, "E": 1}


def test_namesakes_lose_no_card_that_the_other_once_took_out(home, away):
    for each in (home, away):
        add(each, "Mia")
        put_in(each, "Mia", "AB")
    count(home, box(home), "A", -1)
    exchange(home, away)
    assert held(home, "Mia") == held(away, "Mia") == {"A": 1, "B": 1}


def test_a_stand_in_who_has_only_a_box_is_neither_dropped_nor_left_out(home, away):
    home.submit("/boxes", {"person": "Red"})
    put_in(home, "Red", "A")
    add(away, "Mia")
    exchange(home, away)
    assert held(home, "Red") == held(away, "Red") == {"A": 1}


@pytest.mark.usefixtures("shared")
def test_a_card_s_picture_travels_with_a_box_and_goes_with_its_owner(home, away, monkeypatch):
    own = home.photograph(b"\xff\xd8\xff a photo")
    put_in(home, "Mia", [own])
    home.cache("A")
    away.add_from(home)
    assert [away.get(f"/pictures/{each}").status_code for each in (own, "A")] == [200, 200]
    home.submit(f"/people/{home.person('Mia').id}/remove")
    monkeypatch.setattr("companion.db.deleted.oldest_kept", lambda: 10**10)
    recently_deleted.forget_expired(home.database)
    assert read(home.database, box_store.card_ids) == home.rows("SELECT * FROM pictures") == []


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    "damage", ["card = '{'", "card = '[]'", "changes = 9", "changes = '[[1,9]]'"]
)
def test_a_damaged_row_takes_no_other_with_it(home, away, damage):
    put_in(home, "Mia", "DE")
    content = home.backup(f"UPDATE box_cards SET {damage} WHERE name = 'D'")
    away.add_from(content)
    assert held(away, "Mia") == {"A": 2, "B": 1, "C": 1, "E": 1}
    send_back(away, content)
    assert "One E more" in away.get(box(away)).text


def test_an_old_backup_doubles_nothing_on_devices_that_each_upgraded_it(home, away):
    for each in (home, away):
        send_back(each, OLD.read_bytes())
    mias = held(home, "Mia")
    home.submit(unclaimed(home)["Attic"], {"person": home.person("Dad").id})
    away.submit(unclaimed(away)["Thrown out"], {"throw_away": "y"})
    count(away, box(away), "Squirtle", -30)
    exchange(home, away)
    del mias["Squirtle"]
    for each in (home, away):
        assert each.add_from(OLD.read_bytes()) == {}
        assert (held(each, "Mia"), held(each, "Dad")["Ralts"], unclaimed(each)) == (mias, 50, {})


def test_boxes_that_were_changed_before_and_after_an_upgrade_merge(home, away):
    older = OLD.parent.with_name("database-11") / "companion.db"
    (later := home.folder / "later.db").write_bytes(older.read_bytes())
    with closing(sqlite3.connect(later)) as db, db:
        db.execute("UPDATE box_cards SET added = added + 4, taken = taken + 1 WHERE name = 'Ralts'")
    send_back(home, older.read_bytes())
    send_back(away, later.read_bytes())
    for each in (home, away):
        count(each, box(each), "Ralts", 1)
    exchange(home, away)
    assert home.add_from(older.read_bytes()) == {}
    assert held(home, "Mia")["Ralts"] == held(away, "Mia")["Ralts"] == 9 + 3 + 2
