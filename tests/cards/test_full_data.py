import gzip
import json
import random
import re
from collections import Counter

import msgspec
import pytest

from companion.cards import ace_spec, gaps
from companion.cards.catalogue import Catalogue
from companion.cards.conversion import to_official
from companion.cards.decklist import Entry, export, read
from companion.cards.download import download
from companion.cards.fairness import Matchup, estimate
from companion.cards.mighty import is_mighty
from companion.household import deck_check
from companion.rules.d20.cards import Card
from companion.rules.official.editions import TODAY
from companion.rules.official.names import identity, without_marks
from companion.web.official.suggestions import must_be_asked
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


@pytest.fixture(scope="module")
def source():
    """With the fields that the app does not download, as a second opinion."""
    cards = json.loads(gzip.decompress((SHARED_CARDS / "tcgdex-en.json.gz").read_bytes()))
    return {card["id"]: card for card in cards if card["set"]["serie"]["id"] != "tcgp"}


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
        assert deck_check.of_list(deck, TODAY).is_legal, file.name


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


def test_every_card_evolves_from_one_that_exists_and_keeps_to_its_line(printings, source):
    names = {identity(without_marks(card["name"]), TODAY) for card in source.values()}
    evolved = [card for card in map(to_official, printings) if card.is_evolution]
    for card in (each for each in evolved if each.evolves_from):
        assert identity(without_marks(card.evolves_from), TODAY) in names, card.id
        if line := re.match(
            r".*['’]s |Dark |Light " if card.stage == "stage2" else r".*'s ", card.name
        ):
            assert card.evolves_from.replace("’", "'").startswith(line[0].replace("’", "'")), (
                card.id
            )


def test_no_evolved_species_counts_as_a_basic(printings):
    stages = Counter((card.name, card.is_basic) for card in printings)
    species = (
        (card, re.sub(r"[ -](GX|ex)$", "", card.name)) for card in printings if card.is_basic
    )
    odd = {card.name for card, name in species if stages[name, False] > stages[name, True]}
    assert odd == {"Shedinja"}  # which one set does print as a Basic


def test_prizes_agree_with_the_suffix_and_stage_in_the_data(printings, source):
    misnamed = {"sv02-064", "sv02-211", "xyp-XY65"}
    for card in (each for each in printings if each.id not in misnamed):
        suffix, prizes = source[card.id].get("suffix"), to_official(card).prizes_given(TODAY)
        if suffix == "TAG TEAM-GX" or card.stage in ("VMAX", "V-UNION"):
            assert prizes == 3, card.id
        elif suffix in ("ex", "EX", "GX", "V"):
            assert prizes == 2 + bool(re.fullmatch("Mega .* ex", card.name)), card.id
        elif not re.search(r"(ex|EX|GX|V|VSTAR)( δ)?$", card.name):
            assert prizes == 1, card.id


def test_no_attack_whose_text_does_damage_is_ruled_as_none(printings):
    attacks = [attack for card in map(to_official, printings) for attack in card.attacks]
    in_text = [a for a in attacks if not a.points and re.search(r"\d damage", a.effect)]
    assert len(in_text) > 1000
    assert all(map(must_be_asked, in_text))


def test_every_recent_card_has_a_weakness_or_is_asked_about(printings, source):
    recent = [card for card in printings if source[card.id]["set"]["releaseDate"] > "2020"]
    lacking = [card for card in recent if not source[card.id].get("weaknesses")]
    silent = [c for c in lacking if not c.weaknesses and not gaps.lacks_weakness(c)]
    assert len(lacking) > 566
    assert {
        card.id for card in silent if "Dragon" not in card.types and not card.resistances
    } == set()


def test_lost_damage_is_filled_or_asked_about(full):
    assert [each.damage for each in full.get("base4-43").attacks] == ["", "50"]
    assert [each.damage for each in full.get("lc-83").attacks] == ["30"]
    assert [each.damage for each in full.get("sm1-101").attacks] == [""]  # its twin is wrong
    assert full.get("gym1-2").to_card().damage_unknown


def test_every_ace_spec_is_known(source):
    marked = {card["name"] for card in source.values() if "ACE SPEC" in card["rarity"]}
    assert len(marked) > 20
    assert [name for name in marked if not ace_spec.is_name_of_one(name)] == []


@pytest.mark.parametrize(
    ("line", "is_one"), [("Master Ball TEF 153", True), ("Master Ball DX 88", False)]
)
def test_an_older_card_of_an_ace_specs_name_is_none(full, line, is_one):
    verdict = deck_check.of_list(read(f"2 {line}", full), TODAY)
    assert ("only_one" in [each.rule for each in verdict.findings]) == is_one


def test_every_printing_of_basic_energy_is_basic_however_its_set_is_written(full, source):
    kinds = "Grass|Fire|Water|Lightning|Psychic|Fighting|Darkness|Metal|Fairy"
    cards = [c for c in source.values() if re.fullmatch(f"(Basic )?({kinds}) Energy", c["name"])]
    assert len(cards) > 300
    for card in cards:
        name, its_set, number = card["name"], card["set"]["name"], card["localId"]
        is_special = name.startswith(("Dark", "Metal")) and card["rarity"] in ("Rare", "Uncommon")
        for line in (f"9 {name} {its_set} {number}", f"9x {name} ({its_set} {number})"):
            assert [each.basic_energy for each in read(line, full).set_aside] == [not is_special], (
                line
            )
        if not is_special:
            assert [each.count for each in read(f"9 {name} ({its_set})", full).set_aside] == [9]
