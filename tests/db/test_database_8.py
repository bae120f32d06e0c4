"""Database version 8 must open whole in every later version."""

from pathlib import Path

from tests.backups.homes import send_back
from tests.d20_records import FINISH, UNDO
from tests.db.old_databases import starting_from
from tests.people.pages import form_on
from tests.visitor import text_of

old_database = starting_from("database-8")

FILE = Path(__file__).parent.parent / "fixtures/database-8/companion.db"
BOTH_WAYS, TIE = ("/g/W69AiRypQJR9DJ4U", "/g/BKveZsgBCgoaMYhB"), "/g/6psb5Jipy5ZuFfd4"


def test_a_carried_picture_shows_with_no_catalogue(parent):
    assert "/pictures/test-1" in parent.get("/decks/1").text
    assert parent.get("/pictures/test-1").content.startswith(b"\x89PNG")


def test_both_ways_of_a_game_are_still_there(parent):
    first, second = (parent.record(game)["moves"] for game in BOTH_WAYS)
    assert (len(first), first != second) == (2, True)


def test_a_tie_is_still_decided_by_the_game_that_was_added(parent):
    parent.play(parent.submit(f"{TIE}/rematch").headers["location"], FINISH, UNDO)
    assert "A tie, decided by" in text_of(parent.get("/scoreboard"))


def test_its_deck_and_people_are_still_known_after_changes(parent):
    assert form_on(parent, "/people/1").send(name="Amelia").status_code == 303
    parent.submit("/decks/1/cards/new", {"name": "Sparky", "hp": 60})
    assert "Nothing was missing." in text_of(send_back(parent, FILE.read_bytes(), add="yes"))
