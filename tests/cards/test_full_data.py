import json
import random
from collections import Counter

import msgspec
import pytest

from companion.cards.catalogue import Catalogue
from companion.cards.decklist import Entry, export, read
from companion.cards.download import download
from companion.cards.fairness import Matchup, estimate
from companion.cards.mighty import is_mighty
from companion.rules.d20.cards import Card
from tests.cards.full_data import SHARED_CARDS, STANDIN, every_printing, standin

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not STANDIN.exists(), reason="needs the data in ../shared/cards"),
]


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    with standin() as source:
        download(folder, source)
    return Catalogue(folder)


@pytest.fixture(scope="module")
def printings(full):
    return every_printing(full)


def test_every_physical_pokemon_makes_a_valid_card(printings):
    cards = [printing.to_card() for printing in printings]
    assert msgspec.json.decode(msgspec.json.encode(cards), type=list[Card]) == cards
    kinds = Counter(card.kind for card in cards)
    assert (len(cards), kinds[None], kinds["one"] + kinds["mighty"]) == (17_640, 138, 7027)


def test_every_legendary_species_is_mighty():
    species = json.loads((SHARED_CARDS / "legendary.json").read_bytes())["names"].values()
    assert len(species) == 94
    assert [name for name in species if not is_mighty(name)] == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("charzard", "Charizard"),
        ("flabebe", "Flabébé"),
        ("mr mime", "Mr. Mime"),
        ("mew", "Mew"),
        ("garydos", "Gyarados"),
        ("snorlacks", "Snorlax"),
        ("porygon 2", "Porygon2"),
        ("pikachu ex", "Pikachu ex"),
    ],
)
def test_a_childs_spelling(full, text, name):
    assert full.search(text).cards[0].name == name


def test_all_pikachus_come_before_their_relatives(full):
    cards = [card for start in range(0, 120, 24) for card in full.search("pikachu", start).cards]
    assert len({card.id for card in cards[:114] if card.name == "Pikachu"}) == 114


def test_a_card_is_found_by_its_name_and_number(full, printings):
    for card in printings[::40]:
        assert card in full.search(f"{card.name} {card.number}").cards, card.id


def test_every_real_deck_list_resolves(full):
    files = sorted((SHARED_CARDS / "decklists").glob("*.txt"))
    assert len(files) == 12
    for file in files:
        deck = read(file.read_bytes(), full)
        assert deck.unknown + deck.ambiguous == (), file.name
        assert sum(each.count for each in deck.cards + deck.set_aside) == 60


def test_a_number_is_never_taken_as_the_end_of_a_name(full):
    assert [each.printing.id for each in read("Name,Number,Qty\nUnown,R,3", full).cards] == [
        "exu-R"
    ]
    assert [each.printing.name for each in read("2 Unown R", full).cards] == ["Unown R"]
    assert "Porygon2" not in [each.printing.name for each in read("2 Porygon #2", full).cards]
    assert read("2 Blaine's Quiz #1", full).set_aside[0].name == "Blaine's Quiz #1"


def test_exports_read_back_the_same(full, printings):
    cards = [card for card in printings if card.set_code in ("EX", "TR", "RR", "exu")]
    cards = list(dict.fromkeys([*cards, *printings[::20]]))
    for start in range(0, len(cards), 60):
        entries = tuple(Entry(card, 1) for card in cards[start : start + 60])
        assert read(export(entries, full), full).cards == entries


def test_the_estimate_matches_the_figures_in_the_rules(printings):
    deck = tuple(card.to_card() for card in random.Random(1).sample(printings, 500))
    odds = estimate(Matchup((deck, deck), (20, 18))).asked
    assert odds.turns == pytest.approx(97, rel=0.06)
    assert odds.chances[0] == pytest.approx(0.73, abs=0.05)
