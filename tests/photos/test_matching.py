"""From misread print to a card. None of this needs the photos extra."""

import subprocess
import sys

import pytest

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.download import download
from companion.photos.reader import wording
from companion.photos.reader.layout import Clues
from companion.photos.reader.lexicon import Lexicon
from companion.photos.reader.matching import match
from tests.catalogue.service import CardService, pokemon

PIKACHU = Clues(("Pikachu",), (40,), ("Gnaw", "Thunder Jolt"), (10, 30))


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicon")
    with CardService() as service:
        service.cards += [
            pokemon("ex1-84", "Ralts", 70, "Psychic", {"Psyshot": "30"}),
            pokemon("ex1-20", "Lapras", 110, "Water", {"Surf": "70"}),
        ]
        download(folder, service.source)
    return Lexicon(Catalogue(folder))


def found(lexicon, clues):
    result = match(lexicon, clues)
    return [each.id for each in result.candidates], result.sure


@pytest.mark.parametrize(
    ("text", "title", "hp"),
    [
        ("Pikachu 40 HP", "Pikachu", 40),
        ("BASIC Ralts HP70", "Ralts", 70),
        ("STAGE2 Charizard HP 120", "Charizard", 120),
        ("BASIGPikachu", "Pikachu", None),
        ("Squirtle LV.12 HP 60", "Squirtle", 60),
        ("Lapras HP1104", "Lapras", 110),
        ("Mr. Mime", "Mr. Mime", None),
    ],
)
def test_a_top_line_gives_its_name_and_hp(text, title, hp):
    assert (wording.title(text), wording.hit_points(text)) == (title, hp)


@pytest.mark.parametrize(
    ("text", "damage"),
    [("30", 30), ("Ember 30+", 30), ("20×", 20), ("-30", None), ("58/100", None), ("Gnaw", None)],
)
def test_damage_is_no_resistance_and_no_printed_number(text, damage):
    assert wording.damage(text) == damage


@pytest.mark.parametrize(
    "clues",
    [
        PIKACHU,
        PIKACHU._replace(titles=("Pikachv",), attack_lines=("Thunder Joit",)),
        PIKACHU._replace(hp=(), damage=()),
        PIKACHU._replace(attack_lines=("OO Thunder Jolt Flip a coin. If tails",)),
    ],
    ids=["clean", "misread", "no numbers", "an attack among symbols and rules"],
)
def test_a_name_and_an_attack_are_sure(lexicon, clues):
    assert found(lexicon, clues) == (["base1-58"], True)


@pytest.mark.parametrize(
    "clues",
    [
        PIKACHU._replace(titles=()),
        PIKACHU._replace(attack_lines=()),
        PIKACHU._replace(hp=(9000,)),
        PIKACHU._replace(damage=(500, 900)),
        PIKACHU._replace(languages=frozenset({"fr"})),
    ],
    ids=["hidden name", "hidden attacks", "fake HP", "fake damage", "foreign"],
)
def test_a_missing_or_contrary_clue_leaves_a_doubt(lexicon, clues):
    candidates, sure = found(lexicon, clues)
    assert (candidates[0], sure) == ("base1-58", False)


def test_a_name_alone_offers_its_different_cards(lexicon):
    candidates, sure = found(lexicon, Clues(("Pikachu",)))
    assert (set(candidates), sure) == ({"base1-58", "swshp-SWSH020", "sv01-063"}, False)


def test_a_real_name_with_made_up_numbers_is_no_known_card(lexicon):
    assert found(lexicon, Clues(("Charizard",), (9000,), ("Mega Blast",), (5000,))) == ([], False)


def test_unread_damage_is_a_doubt_where_only_that_tells_two_cards_apart(lexicon):
    lapras = Clues(("Lapras",), (110,), ("Surf",))
    assert found(lexicon, lapras)[1] is False
    candidates, sure = found(lexicon, lapras._replace(damage=(70,)))
    assert (candidates[0], sure) == ("ex1-20", True)


@pytest.mark.parametrize(("number", "card_id"), [("84/109", "ex1-84"), ("084/198", "sv01-084")])
def test_the_printed_number_chooses_among_reprints(lexicon, number, card_id):
    ralts = Clues(("Ralts",), (70,), ("Psyshot",), (30,))
    assert match(lexicon, ralts).has_twins
    numbered = ralts._replace(numbers=(wording.printed_number(number),))
    assert found(lexicon, numbered) == ([card_id], True)


def test_the_search_loads_without_image_libraries_or_models():
    script = "import sys, companion.photos.reader.search; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "companion.photos.reader.identifying" in loaded
    assert not {"PIL", "cv2", "numpy", "onnxruntime"} & set(loaded)
