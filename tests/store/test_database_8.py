"""Database version 8 must open whole in every later version."""

from pathlib import Path

from tests.adding.homes import NOTHING, send_back
from tests.d20_records import FINISH, UNDO
from tests.store.old_databases import starting_from
from tests.visitor import text_of

old_database = starting_from("database-8")

FILE = Path(__file__).parent.parent / "fixtures/database-8/companion.db"
CLOSED, TIE = "/g/TdeHB_wm9W5KNLb0", "/g/S26eHZ3q1zTEuxSp"


def test_a_carried_picture_shows_with_no_catalogue(parent):
    assert "/pictures/test-1" in parent.get("/decks/1").text
    assert parent.get("/pictures/test-1").content.startswith(b"\x89PNG")


def test_a_closed_link_is_still_closed(parent, stranger):
    assert (parent.version(CLOSED), stranger.get(CLOSED).status_code) == (2, 403)


def test_a_tie_is_still_decided_by_the_game_that_was_added(parent):
    parent.play(parent.submit(f"{TIE}/rematch").headers["location"], FINISH, UNDO)
    assert "A tie, decided by" in text_of(parent.get("/scoreboard"))


def test_its_deck_and_people_are_still_known_after_changes(parent, services):
    services.games.rename_player(1, "Amelia")
    parent.submit("/decks/1/cards/new", {"name": "Sparky", "hp": 60})
    assert NOTHING in text_of(send_back(parent, FILE.read_bytes(), add="yes"))
