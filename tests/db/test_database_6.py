"""Database version 6 must open whole in every later version."""

from companion.catalogue import own
from tests.db.old_databases import starting_from
from tests.visitor import text_of

old_database = starting_from("database-6")

GAME, ZAPPY = "/g/PJwX57mzfx8PB0U1", "own-966353545e3d3308d5a2cc0c"


def test_an_own_card_keeps_its_numbers_and_its_picture(parent, stranger):
    deck = parent.get("/decks/1")
    assert all(words in text_of(deck) for words in ("Zappy · 900 HP", "1 Potion"))
    assert f"/pictures/{ZAPPY}" in deck.text
    assert own.id_for(stranger.join(GAME, parent).get(f"{GAME}/pictures/{ZAPPY}").content) == ZAPPY
    assert parent.record(GAME)["players"][0]["deck"][0]["id"] == ZAPPY
