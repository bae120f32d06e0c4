"""Database version 10 must open whole in every later version."""

from tests.db.old_databases import starting_from
from tests.games.evening import each
from tests.people.pages import seat
from tests.visitor import text_of

old_database = starting_from("database-10")


def terms(parent):
    game = parent.start()
    return each(parent, game, "deck_size"), each(parent, game, "shields")


def test_the_ages_the_length_and_each_pair_s_handicap_are_there(parent):
    assert "Mia is youngest, and starts. ×2 Weakness" in text_of(parent.get("/"))
    assert terms(parent) == ([9, 12], [0, 2])  # agreed for a double of Mia's
    seat(parent, 1, "Leo")
    assert "Leo is youngest" in text_of(parent.get("/"))
    assert terms(parent) == ([12, 12], [0, 1])  # his deck of 3 is filled up
