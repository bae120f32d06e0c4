"""Fetching the cards' names in other languages, and finding cards by them."""

import json
from gettext import NullTranslations

import pytest
from msgspec.structs import replace

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.conversion import to_d20
from companion.catalogue.download import download
from companion.catalogue.errors import DownloadFailed
from companion.catalogue.translation import Translation, with_names_mended
from companion.language import Language, speaking
from tests.catalogue.service import pokemon
from tests.catalogue.test_commands import run


def in_a_household(code):
    return speaking(Language(code, NullTranslations()))


def found(catalogue, text, **options):
    return [card.id for card in catalogue.search(text, **options).cards]


def test_only_names_and_the_picture_come_from_another_language(translated):
    english, french = translated.get("base1-4"), translated.get("base1-4@fr")
    assert french == replace(
        english,
        id="base1-4@fr",
        name="Dracaufeu",
        english_name="Charizard",
        set_name="Set de Base",
        attacks=(replace(english.attacks[0], name="Danseflamme", english_name="Fire Spin"),),
    )
    assert translated.picture_path("base1-4@fr") == "/fr/base1/4"
    assert to_d20(french).name == "Dracaufeu"


def test_a_lost_attack_name_stays_english(translated):
    assert [x.name for x in translated.get("base1-58@fr").attacks] == ["Rogne", "Thunder Jolt"]


def test_a_language_that_lacks_a_card_has_only_its_english_picture(translated, catalogue):
    for cards, card_id in ((translated, "base1-46@de"), (catalogue, "base1-46@fr")):
        assert cards.get(card_id) is None
        assert cards.picture_path(card_id) == "/en/base1/46"


def test_english_cards_are_the_same_and_counted_once(translated, catalogue):
    assert translated.count() == catalogue.count()
    assert translated.search("pika") == catalogue.search("pika")


def test_an_update_keeps_every_language_unless_told(service, tmp_path):
    def update(*options):
        assert run(tmp_path, "cards", "update", "--source", service.source, *options).exit_code == 0
        return Catalogue(tmp_path).languages()

    assert update() == ()
    assert update("--language", "fr") == ("fr",)
    assert update("--language", "de") == update() == ("fr", "de")
    assert update("--without", "fr") == ("de",)
    assert not (tmp_path / "companion.db").exists()


def test_the_command_brings_the_households_language(service, parent, laptop):
    parent.submit("/language", {"language": "de"})
    run(laptop.database.folder, "cards", "update", "--source", service.source)
    assert Catalogue(laptop.database.folder).languages() == ("de",)


def test_a_language_that_does_not_arrive_changes_nothing(service, tmp_path):
    download(tmp_path, service.source, add=["fr"])
    service.names["fr"] = {}
    with pytest.raises(DownloadFailed, match="only part of the cards in Français"):
        download(tmp_path, service.source)
    assert found(Catalogue(tmp_path), "dracaufeu") == ["base1-4@fr"]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Dracaufeu", ["base1-4@fr"]),
        ("salameche", ["base1-46@fr"]),
        ("drakofeu", ["base1-4@fr"]),
        ("Glurak 4/102", ["base1-4@de"]),
        ("schiggy grundset", ["base1-63@de"]),
        ("Pikachu 58/102", ["base1-58"]),
        ("pikachu 58/102 de", ["base1-58@de"]),
        ("pikachu français", ["base1-58@fr", "sv01-063@fr"]),
        ("Glurak SMP SM226", ["smp-SM226"]),
    ],
)
def test_search(translated, text, ids):
    assert found(translated, text) == ids


def test_a_shared_name_means_the_households_card(translated):
    with in_a_household("fr"):
        assert found(translated, "pikachu") == ["swshp-SWSH020", "base1-58@fr", "sv01-063@fr"]
        assert found(translated, "4/102") == ["base1-4@fr"]
        assert found(translated, "charizard 4/102") == ["base1-4"]
        each = found(translated, "pikachu 58/102", each_language=True)
        assert each == ["base1-58@fr", "base1-58", "base1-58@de"]
    with in_a_household("es"):
        assert found(translated, "4/102") == ["base1-4"]


def test_one_name_for_two_pokemon_finds_both_and_ours_first(service, tmp_path):
    service.cards.append(pokemon("sv01-001", "Schiggy", 50, "Grass", {"Nip": "10"}))
    download(tmp_path, service.source, add=["de"])
    cards = Catalogue(tmp_path)
    assert found(cards, "schiggy") == ["sv01-001", "base1-63@de"]
    assert cards.search("schiggy").total == 2
    with in_a_household("de"):
        assert found(cards, "schiggy") == ["base1-63@de", "sv01-001"]


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("Glurak-EX", "Charizard EX"),
        ("Glurak ex", "Charizard ex"),
        ("MEGA GENGAR EX", "Mega Gengar ex"),
    ],
)
def test_the_case_of_an_ex_counts_for_more_than_its_hyphen(service, tmp_path, typed, english):
    for number, (name, german) in enumerate(
        [
            ("Charizard EX", "Glurak EX"),
            ("Charizard ex", "Glurak-ex"),
            ("M Gengar EX", "M Gengar EX"),
            ("Mega Gengar ex", "Mega-Gengar-ex"),
        ]
    ):
        service.cards.append(pokemon(f"sv01-{number}", name, 180, "Fire", {}))
        service.names["de"] |= {f"sv01-{number}": [german]}
    download(tmp_path, service.source, add=["de"])
    assert Catalogue(tmp_path).named(typed)[0].rules_name == english


def test_a_pokemon_under_anothers_name_gets_its_own(service, tmp_path):
    service.cards.append(pokemon("sv01-001", "Squirtle", 50, "Water", {"Nip": "10"}))
    service.names["fr"] |= {"sv01-001": ["Salamèche"]}
    download(tmp_path, service.source, add=["fr"])
    cards = Catalogue(tmp_path)
    assert found(cards, "Salamèche") == ["base1-46@fr"]
    assert cards.get("sv01-001@fr").name == "Carapuce"


@pytest.mark.parametrize(
    ("category", "names"),
    [
        ("Trainer", [("Exp. Share", "Teiler"), ("EXP. ALL", "Teiler"), ("EXP. ALL", "EXP. ALL")]),
        ("Pokemon", [("Plusle", "Posipi"), ("Minun", "Posipi")]),
        ("Pokemon", [("Unown", "Zarbi"), ("Unown E", "Zarbi"), ("Unown E", "Zarbi E")]),
    ],
)
def test_a_shared_name_stays_unless_it_is_clearly_anothers(category, names):
    english = {str(place): (name, category) for place, (name, _) in enumerate(names)}
    given = [Translation(str(place), "fr", name) for place, (_, name) in enumerate(names)]
    assert list(with_names_mended(given, english)) == given


def test_the_french_aqua_energy_is_not_magma_energy():
    english = {"ex4-86": ("Aqua Energy", "Energy"), "ex4-87": ("Magma Energy", "Energy")}
    given = [Translation(each, "fr", "Énergie Magma") for each in english]
    assert [x.name for x in with_names_mended(given, english)] == ["Énergie Aqua", "Énergie Magma"]


def test_commands_print_the_services_id_and_the_language(service, tmp_path):
    download(tmp_path, service.source, add=["de"])
    (card,) = json.loads(run(tmp_path, "cards", "search", "glurak", "--json").stdout)
    assert (card["id"], card["name"], card["language"]) == ("base1-4", "Glurak", "de")
