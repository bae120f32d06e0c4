"""A database of version 3 must open whole in every later version. Never edit its fixture."""

from tests.db.old_databases import starting_from
from tests.visitor import text_of

old_database = starting_from("database-3")

GAME = "/g/AYFQM2d84wEy6m8c"


def test_a_game_s_cards_stay_saved(parent):
    assert "Mia’s cards are saved as a deck" in text_of(parent.get(GAME))


def test_a_card_that_was_taken_out_can_be_put_back(parent):
    assert 'aria-label="Put back Sparky"' in parent.get("/decks/1").text


def test_a_tap_from_before_is_known(parent):
    again = parent.submit("/start", {"offer": "quick", "tap": "kept"})
    assert again.headers["location"] == "/g/H42oltkLdihfKF9_"
