"""Cards in other languages at the official table: shown as printed, and ruled as in English."""

import json

import msgspec
import pytest

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.conversion import to_official, with_lineage
from companion.catalogue.download import download
from companion.catalogue.printing import Printing
from companion.catalogue.typed import with_english_names
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.decks.decklist import reader
from companion.decks.store import Deck
from companion.official import deck_check
from companion.official.symbols import name_parts
from companion.rules import records
from companion.rules.official.cards import Card
from companion.rules.official.editions import EDITIONS
from tests.catalogue.service import CardService, card, pokemon
from tests.official.playing import PLAIN
from tests.official.test_cards import EVOLVE, PLACE, form_on, start_with
from tests.visitor import text_of

MORE_CARDS = [
    pokemon("base1-24", "Charmeleon", 80, "Fire", {}, "Stage1", evolveFrom="Charmander"),
    pokemon("sv01-018", "Charizard VSTAR", 280, "Fire", {"Blaze GX": "320"}, "VSTAR"),
    pokemon("base1-5", "Clefairy", 40, "Colorless", {}),
    pokemon("sv01-020", "Cleffa", 30, "Colorless", {}),
    pokemon("sv01-012", "Charizard EX", 180, "Fire", {}),
    pokemon("sv01-013", "M Charizard EX", 220, "Fire", {}, "MEGA", evolveFrom="Charizard-EX"),
    card("base1-70", "Clefairy Doll"),
    card("sv01-157", "Prime Catcher"),
    card("sv01-171", "Artazon"),
]
MORE_NAMES = {
    "base1-24": ["Reptincel"],
    "sv01-018": ["Dracaufeu Astral", "Brasier"],
    "base1-5": ["Mélofée"],
    "sv01-020": ["Mélo"],
    "sv01-012": ["Dracaufeu EX"],
    "sv01-013": ["M-Dracaufeu EX"],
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


def test_with_no_catalogue_a_decks_typed_card_learns_its_name_from_the_others(cards, tmp_path):
    deck = [Printing(name="salameche", hp=50), cards.get("base1-24@fr")]
    typed, _ = with_english_names(deck, Catalogue(tmp_path / "none"))
    assert (typed.rules_name, typed.name) == ("Charmander", "salameche")


@pytest.mark.parametrize("has_catalogue", [True, False])
def test_a_decks_typed_card_counts_among_its_copies(cards, tmp_path, has_catalogue):
    held = Contents().adding(cards.get("base1-46@fr"), 4).adding(Printing(name="Salamèche", hp=50))
    catalogue = cards if has_catalogue else Catalogue(tmp_path / "none")
    verdict = deck_check.of_deck(Deck(1, "Feu", held), EDITIONS["2025"], catalogue)
    findings = [str(each.text) for each in verdict.findings]
    assert "A deck can have 4 cards named Salamèche, and this one has 5." in findings


@pytest.mark.parametrize("card_id", [None, "own-1"])
def test_a_decks_typed_cards_are_ruled_in_english(parent, laptop, card_id):
    held = Contents().adding(Printing(name="Mélo", hp=30))
    held = held.adding(Printing(id=card_id, name="Flambo", hp=80, evolves_from="Salamèche"))
    with laptop.database.writing() as db:
        deck_id = decks_store.add(db, "Feu", held)
    started = form_on(parent, "/official").send({"near-deck": str(deck_id)})
    deck = parent.record(started.headers["location"])["players"][0]["deck"]
    baby, evolution = sorted(msgspec.convert(deck, list[Card]), key=lambda each: each.hp)
    assert (baby.name, baby.shown_name, baby.stage) == ("Cleffa", "Mélo", "baby")
    assert (baby.evolves_into, baby.printed_kin) == (("Clefairy",), ("Mélofée",))
    assert (evolution.evolves_from, evolution.shown_parent) == ("Charmander", "Salamèche")


def test_a_rematch_keeps_the_english_parent_of_an_own_card(cards):
    saved = Printing(id="own-1", name="Flambo", hp=80, evolves_from="Salamèche")
    (played,) = map(to_official, with_english_names([saved], cards))
    assert with_lineage(played, saved) == played


@pytest.mark.parametrize(
    "evolution",
    [{"card_id": "base1-24@fr"}, {"name": "Reptincel", "hp": 80, "evolves_from": "Salamèche"}],
)
def test_a_card_that_was_never_put_into_english_still_evolves(under_way, evolution):
    game = under_way(mia=[{"name": "Salamèche", "hp": 50}, PLAIN])
    assert game.post(EVOLVE, **evolution).status_code == 200


def test_a_typed_baby_names_what_it_becomes_in_its_language(under_way):
    game = under_way()
    game.post(PLACE, name="Mélo", hp=30)
    game = under_way(mia=[game.last_move["card"], PLAIN])
    assert "Mélo only evolves into Mélofée" in text_of(game.post(EVOLVE, card_id="base1-58@fr"))


def test_a_mega_names_its_parent_in_its_language_whatever_the_hyphen(cards):
    assert to_official(cards.get("sv01-013@fr")).shown_parent == "Dracaufeu EX"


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
    verdict = deck_check.of_list(reader.read(text, cards), EDITIONS["2025"], cards)
    assert [str(each.text) for each in verdict.findings] == [
        "A deck can have 4 cards named Salamèche / Charmander, and this one has 5.",
        "A deck can have one ACE SPEC card, and this one has 2: Attrape-Ultime.",
    ]
