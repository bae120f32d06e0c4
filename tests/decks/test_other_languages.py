"""Decks and lists in a household that speaks another language, or changes it."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.db.database import Database
from companion.decks import store
from companion.decks.contents import Contents, OpenLine
from tests.calls import change
from tests.catalogue import household
from tests.catalogue.household import counts, fill_box, paste, saved
from tests.d20_records import identify, record
from tests.decks.boxing import deal, held
from tests.people.pages import seat
from tests.visitor import text_of

service, catalogue = household.service, household.catalogue

RALTS = "2 Ralts SVI 84"


@pytest.fixture(autouse=True)
def _people(parent):
    seat(parent, 0, "Mia", "red", "star")
    seat(parent, 1, "Dad", "blue", "star")


def speak(parent, code):
    assert parent.submit("/language", {"language": code}).status_code == 303


def names(laptop):
    return [deck.name for deck in saved(laptop)]


def test_an_unnamed_deck_takes_its_owners_name_in_whatever_language(parent, laptop):
    speak(parent, "de")
    deck = paste(parent, RALTS)
    copy = parent.submit(f"{deck}/copy").headers["location"]
    speak(parent, "es")
    assert names(laptop) == ["Mi baraja", "Mi baraja 2"]
    parent.submit(f"{deck}/owner", {"person": 2})
    parent.submit(f"{deck}/owner", {"person": 1})  # the first was a slip
    assert names(laptop) == ["Baraja de Mia", "Mi baraja 2"]
    parent.submit(f"{copy}/owner", {"person": 2})
    assert names(laptop) == ["Baraja de Dad", "Baraja de Mia"]


def test_the_names_that_the_app_gave_follow_the_language_and_typed_ones_stay(parent, laptop):
    fill_box(parent, "40x Ralts", person="1")
    deal(parent, 6)
    given, renamed = paste(parent, RALTS), paste(parent, RALTS)
    parent.submit(f"{given}/owner", {"person": 1})
    parent.submit(f"{renamed}/owner", {"person": 2})
    parent.submit(f"{renamed}/name", {"name": "Zaps"})
    parent.submit(parent.load(record(identify(0, 50, 10), 20, sizes=(1, 1))) + "/deck/0")
    english = names(laptop)
    speak(parent, "de")
    fair = ["Faires Deck von Dad", "Faires Deck von Mia"]
    assert names(laptop) == ["Deck von Mia", *fair, "Karten von Mia", "Zaps"]
    speak(parent, "en")
    assert names(laptop) == english


def test_a_slip_is_still_undone_in_another_language(parent, laptop):
    deck = paste(parent, RALTS)
    parent.submit(f"{deck}/owner", {"person": 2})
    speak(parent, "de")
    parent.submit(f"{deck}/owner", {"person": 1})
    assert names(laptop) == ["Deck von Mia"]


def test_a_name_that_was_typed_stays_though_it_looks_like_a_default(parent, laptop):
    parent.submit(f"{paste(parent, RALTS, name='My deck 7')}/owner", {"person": 1})
    assert names(laptop) == ["My deck 7"]


def test_a_deck_that_was_unnamed_before_there_were_languages_still_is(tmp_path):
    folder = shutil.copytree(Path(__file__).parent.parent / "fixtures/database-6", tmp_path / "old")
    with closing(Database(folder)) as database, database.reading() as db:
        unnamed = [it.name for it in store.every(db) if it.default_name == store.UNNAMED]
    assert unnamed == ["My deck"]


def test_dealing_again_in_another_language_replaces_the_deal(parent, laptop):
    fill_box(parent, "40x Ralts", person="1")
    deal(parent, 6)
    speak(parent, "de")
    deal(parent, 6)
    assert names(laptop) == ["Faires Deck von Dad", "Faires Deck von Mia"]


@pytest.mark.parametrize("into", [{}, {"box": "1"}])
def test_why_a_line_waits_follows_a_change_of_language(parent, into):
    speak(parent, "fr")
    lines = paste(parent, f"{RALTS}\n2 Pikachu 60", **into) + "/lines"
    assert "60 peut être le numéro de la carte ou ses PV" in text_of(parent.get(lines))
    speak(parent, "en")
    assert "60 could be the card’s number or its HP" in text_of(parent.get(lines))


def test_a_reason_that_was_stored_as_a_sentence_is_still_shown(parent, laptop):
    contents = Contents(open_lines=(OpenLine("zzzq", "No card has this name."),))
    deck_id = change(laptop.database, store.add, "Old", contents)
    speak(parent, "de")
    assert "No card has this name." in text_of(parent.get(f"/decks/{deck_id}/lines"))


@pytest.mark.parametrize("code", ["fr", "de", "es"])
def test_an_export_keeps_its_format_and_reads_back(parent, laptop, code):
    speak(parent, code)
    exported = parent.get(paste(parent, f"{RALTS}\n3 Potion") + "/export").text
    assert exported.endswith(f"Pokémon: 2\n{RALTS}\n\nTrainer: 3\n3 Potion\n\nTotal Cards: 5\n")
    paste(parent, exported)
    first, second = saved(laptop)
    assert (second.name, counts(second)) == (f"{first.name} 2", counts(first))
    fill_box(parent, parent.get(fill_box(parent, RALTS, "1") + "/export").text, "2")
    assert (held(laptop, "Dad"), len(saved(laptop))) == ({"Ralts": 2}, 2)
