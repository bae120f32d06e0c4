"""A rematch of an older release's game does not repeat what that release misread."""

import pytest

from companion.catalogue.download import download
from tests.catalogue import service
from tests.catalogue.household import paste
from tests.d20_records import FINISH, card, house, pick
from tests.games.evening import go_on
from tests.official import playing
from tests.official.playing import PASS, START, Table
from tests.visitor import text_of

CARDS = [
    service.pokemon("neo1-12", "Pichu", 30, "Lightning", {}),
    service.pokemon("ex11-1", "Beedrill", 90, "Grass", {"Sting": "30"}, types=["Grass", "Metal"]),
]
BEEDRILL = card(80, 30, name="Beedrill", id="ex11-1", type="Grass")


@pytest.fixture(autouse=True)
def _saved_deck(laptop, parent, monkeypatch):
    monkeypatch.setattr(service, "CARDS", [*service.CARDS, *CARDS])
    with service.CardService() as running:
        download(laptop.database.folder, running.source)
    paste(parent, "1 Pichu\n1 Beedrill\n1 Pikachu BS 58")


def deck_of(parent, game):
    return parent.record(game)["players"][0]["deck"]


def test_a_card_gains_its_second_type_and_nothing_else(parent):
    decks = [BEEDRILL], [card(60, 10, weakness=["Metal"])]
    old = parent.load(house(FINISH, decks=decks, weakness=True))
    again = go_on(parent, old, "rematch")
    assert deck_of(parent, again) == [deck_of(parent, old)[0] | {"types": ["Grass", "Metal"]}]
    assert "types" not in deck_of(parent, old)[0]
    assert "Knocked out!" in text_of(parent.play(again, pick(0, 0), 12, pick(1, 0)))


def test_a_game_without_weakness_keeps_its_format(parent):
    old = parent.load(house(FINISH, decks=([BEEDRILL], [])))
    assert parent.record(go_on(parent, old, "rematch"))["format"] == 1


def test_a_baby_may_grow_up(parent):
    pichu = {"id": "neo1-12", "name": "Pichu", "hp": 30, "stage": "basic"}
    pikachu = {"id": "base1-58", "name": "Pikachu", "hp": 40, "stage": "basic"}
    no_cards = {"do": "set_deck", "player": 1, "count": 0}
    old = parent.load(playing.record(START, no_cards, PASS, deck=[pichu, pikachu]))
    game = Table(parent, go_on(parent, old, "rematch"))
    for seat in (0, 1):
        baby = deck_of(parent, game.path)[0]
        parent.play(game.path, {"do": "place", "player": seat, "slot": "active1", "card": baby})
    parent.play(game.path, START, PASS, PASS)
    assert "evolves into Pikachu" in text_of(game.tap("official/0/evolve/active1", do="evolve"))
