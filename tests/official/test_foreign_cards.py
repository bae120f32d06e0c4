"""Cards in other languages at the official table: shown as printed, and ruled as in English."""

import json

import msgspec
import pytest

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.conversion import to_official, with_english_names
from companion.catalogue.download import download
from companion.decks.decklist import reader
from companion.official import deck_check
from companion.official.symbols import name_parts
from companion.rules import records
from companion.rules.official.cards import Card
from companion.rules.official.editions import EDITIONS
from tests.catalogue.service import CardService, card, pokemon
from tests.official.playing import PLAIN
from tests.official.test_cards import EVOLVE, PLACE, start_with
from tests.visitor import text_of

MORE_CARDS = [
    pokemon("base1-24", "Charmeleon", 80, "Fire", {}, "Stage1", evolveFrom="Charmander"),
    pokemon("sv01-018", "Charizard VSTAR", 280, "Fire", {"Blaze GX": "320"}, "VSTAR"),
    card("base1-70", "Clefairy Doll"),
    card("sv01-157", "Prime Catcher"),
    card("sv01-171", "Artazon"),
]
MORE_NAMES = {
    "base1-24": ["Reptincel"],
    "sv01-018": ["Dracaufeu Astral", "Brasier"],
    "base1-70": ["Poupée Mélofée"],
    "sv01-157": ["Attrape-Ultime"],
    "sv01-171": ["Cuencia"],
}


@pytest.fixture(autouse=True)
def cards(laptop):
    with CardService() as service:
        service.cards += MORE_CARDS
        service.names["fr"] |= MORE_NAMES
        download(laptop.database.folder, service.source, add=["fr"])
    return Catalogue(laptop.database.folder)


def in_a_record(cards, card_id):
    return msgspec.to_builtins(to_official(cards.get(card_id)))


@pytest.mark.parametrize("basic", ["base1-46", "base1-46@fr"])
@pytest.mark.parametrize(
    ("evolution", "name"), [("base1-24", "Charmeleon"), ("base1-24@fr", "Reptincel")]
)
def test_a_line_evolves_across_languages(under_way, cards, basic, evolution, name):
    game = under_way(mia=[in_a_record(cards, basic), PLAIN])
    assert game.post(EVOLVE, card_id=evolution).status_code == 200
    assert name in text_of(game.open())


def test_a_refusal_says_the_printed_names(under_way, cards):
    game = under_way(mia=[in_a_record(cards, "base1-63@fr"), PLAIN])
    refusal = text_of(game.post(EVOLVE, card_id="base1-24@fr"))
    assert "evolves from Salamèche, not from Carapuce" in refusal


def test_a_stone_has_the_printed_name(under_way, cards, parent):
    knockout = {"do": "damage", "player": 0, "slot": "bench1", "amount": 200}
    game = under_way(knockout, mia=[PLAIN, in_a_record(cards, "base1-46@fr")])
    page = parent.get(f"{game.path}/graveyards").text
    assert 'aria-label="Salamèche. Salamèche fell' in page
    assert "Charmander" not in page


@pytest.mark.parametrize(
    ("english", "parts"),
    [
        ("Pikachu ex", ("Pikachu", "-ex")),
        ("Hisuian Zoroark VSTAR", ("Zoroark de Hisui", " V-ASTRO")),
        ("Mewtwo V-UNION", ("Mewtwo", " V UNIONE")),
        ("Charmander", ("Salamèche", "")),
    ],
)
def test_a_printed_name_keeps_its_ending_when_cut_short(english, parts):
    assert name_parts(Card(name=english, hp=200, printed="".join(parts))) == parts


def test_a_record_replays_the_same_without_the_printed_names(under_way, cards, parent):
    game = under_way(mia=[in_a_record(cards, "base1-46@fr"), PLAIN])
    game.post(EVOLVE, card_id="base1-24@fr")
    record = parent.record(game.path)
    assert (record["format"], game.last_move["card"]["printed"]) == (
        EDITIONS["2025"].since_format,
        "Reptincel",
    )
    written = json.dumps(record)
    unread = written.replace('"printed', '"note')
    assert records.summarise(written.encode()) == records.summarise(unread.encode())


def test_a_typed_name_is_ruled_in_english_and_can_be_corrected(under_way):
    game = under_way()
    game.post(PLACE, name="Salamèche", hp=50)
    game.post("official/0/correct/bench2", name="Salamèche", hp=60)
    assert game.last_move["card"] == {"name": "Charmander", "hp": 60, "printed": "Salamèche"}


def test_a_decks_typed_card_learns_its_english_name_from_the_others(cards):
    typed, _ = with_english_names(
        [Card(name="salameche", hp=50), to_official(cards.get("base1-24@fr"))]
    )
    assert (typed.name, typed.shown_name) == ("Charmander", "salameche")


def test_prizes_and_once_a_game_attacks_are_the_english_cards(cards):
    french = to_official(cards.get("sv01-018@fr"))
    assert french.prizes_given(EDITIONS["2025"]) == 2
    assert french.attacks[0].name == "Brasier GX"


def test_a_doll_is_found_and_played_by_its_printed_name(under_way, parent):
    game = under_way()
    assert 'value="base1-70@fr"' in game.open(f"{PLACE}?q=poupee").json()["sheet"]
    game.post(PLACE, card_id="base1-70@fr")
    assert (game.last_move["card"]["printed"], game.last_move["card"]["prizes"]) == (
        "Poupée Mélofée",
        0,
    )
    from_a_deck = start_with(parent, "1 Carapuce\n1 Poupée Mélofée")
    assert "Poupée Mélofée" in text_of(from_a_deck.open("official/0/place/active1"))


def test_a_stadium_is_the_same_in_another_language(under_way):
    game = under_way(
        {"do": "trainer", "kind": "stadium", "name": "Artazon"}, *[{"do": "end_turn"}] * 2
    )
    refusal = game.post("official/0/trainer", kind="stadium", name="Cuencia")
    assert "in play already" in text_of(refusal)


def test_limits_count_all_languages_together(cards):
    text = "3 Salamèche 46/102\n2 Charmander 46/102\n2 Attrape-Ultime\n53 Énergie Feu"
    verdict = deck_check.of_list(reader.read(text, cards), EDITIONS["2025"])
    assert [str(each.text) for each in verdict.findings] == [
        "A deck can have 4 cards named Salamèche / Charmander, and this one has 5.",
        "A deck can have one ACE SPEC card, and this one has 2: Attrape-Ultime.",
    ]
