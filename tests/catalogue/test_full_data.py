import gzip
import json
import random
import re
from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from companion.catalogue import fossils, gaps, lineage, special_cards
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.conversion import to_d20, to_official
from companion.catalogue.download import download
from companion.catalogue.special_cards import is_mighty
from companion.d20.fairness import Matchup, estimate
from companion.decks.decklist.reader import read
from companion.decks.decklist.results import DeckEntry, DeckList
from companion.decks.decklist.writer import export, export_box
from companion.official import attack_text, deck_check
from companion.official.suggestions import hit_points, must_be_asked
from companion.rules.d20.cards import Card
from companion.rules.official.cards import UNKNOWN_PARENT
from companion.rules.official.damage import RULES
from companion.rules.official.editions import TODAY
from companion.rules.official.names import identity, without_marks
from tests.catalogue.full_data import SHARED_CARDS, STANDIN, every_printing, standin

pytestmark = [
    pytest.mark.slow,
    pytest.mark.release,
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
def attacks(printings):
    return [attack for card in map(to_official, printings) for attack in card.attacks]


@pytest.fixture(scope="module")
def source():
    """With the fields that the app does not download, as a second opinion."""
    cards = json.loads(gzip.decompress((SHARED_CARDS / "tcgdex-en.json.gz").read_bytes()))
    return {card["id"]: card for card in cards if card["set"]["serie"]["id"] != "tcgp"}


def test_every_physical_pokemon_makes_a_valid_card(printings):
    cards = [to_d20(printing) for printing in printings]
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
        assert deck_check.of_list(deck, TODAY, full).is_legal, file.name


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
        entries = tuple(DeckEntry(card, 1) for card in cards[start : start + 60])
        assert read(export(entries, full), full).cards == entries


def test_the_estimate_matches_the_figures_in_the_rules(printings):
    deck = tuple(to_d20(card) for card in random.Random(1).sample(printings, 500))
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
    stages = Counter((card.name, lineage.is_basic(card)) for card in printings)
    species = (
        (card, re.sub(r"[ -](GX|ex)$", "", card.name))
        for card in printings
        if lineage.is_basic(card)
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


def test_no_attack_whose_text_does_damage_is_ruled_as_none(attacks):
    does_damage = re.compile(r"(?:^Does|attack does) \d+ damage(?! to (?:\d|each) of your P)")
    in_text = [a for a in attacks if not a.points and does_damage.search(a.effect)]
    assert len(in_text) > 700
    silent = {
        a.effect for a in in_text if not (must_be_asked(a) or attack_text.read(a).hurts_bench)
    }
    assert [each for each in silent if not each.startswith("During your next turn")] == []


def test_no_attack_that_only_heals_or_protects_asks_for_a_number(attacks):
    gentle = re.compile(r"[^.]*(?:[Pp]revent all|[Hh]eal|less damage|reduced by|[Rr]emove)[^.]*\.")
    calm = [
        a
        for a in attacks
        if not a.damage and gentle.fullmatch(a.effect.removeprefix("Flip a coin. "))
    ]
    assert len(calm) > 400
    assert {a.effect for a in calm if must_be_asked(a) and "attack does" not in a.effect} == set()
    harmless = ("Withdraw", "Minimized", "Leer", "Charge", "Focus Energy", "Energy Absorption")
    assert [a for a in attacks if a.name in harmless and a.effect and must_be_asked(a)] == []


def test_every_attack_that_says_it_is_not_affected_leaves_that_step_out(attacks):
    says = re.compile(r"(?:^|\. )This (?:attack.s )?damage (?:isn.t|is not) affected by ([^.]*)")
    found = [(a, clause[1]) for a in attacks if (clause := says.search(a.effect))]
    assert len(found) > 400
    for attack, clause in found:
        left_out = attack_text.read(attack).left_out
        for rule in ("Weakness", "Resistance"):
            assert (rule.lower() in left_out) == (rule in clause), attack


def test_no_remark_about_the_bench_or_a_later_turn_leaves_weakness_out(attacks):
    remark = re.compile(r"\([^(]*(?:for Benched|applying) [^)]*\)")
    only_remarks = [
        a
        for a in attacks
        if a.points and remark.search(a.effect) and "Weakness" not in remark.sub("", a.effect)
    ]
    assert len(only_remarks) > 1000
    assert [a for a in only_remarks if "weakness" in attack_text.read(a).left_out] == []


def test_every_attack_that_begins_by_placing_counters_skips_the_whole_sum(attacks):
    begins = re.compile(r"(?:Put|Place) \d+ damage counters? on (?:the Def|[^.]*opponent)[^.]*\.")
    placing = [a for a in attacks if not a.damage and begins.fullmatch(a.effect)]
    placing = [a for a in placing if "next turn" not in a.effect]
    assert len(placing) > 100
    assert [a for a in placing if attack_text.read(a).left_out != set(RULES)] == []


def test_no_symbol_is_left_in_any_text(attacks):
    texts = [a.effect for a in attacks if re.search(r"[{\[].[}\]]", a.effect)]
    assert len(texts) > 300
    assert [
        each for each in map(attack_text.in_words, texts) if re.search(r"[{\[].[}\]]", each)
    ] == []


def test_every_printed_hp_has_a_button_today(printings):
    assert {card.hp for card in printings} <= set(hit_points(TODAY))


def test_every_trainer_with_hp_is_a_fossil_or_a_doll(source):
    trainers = [card for card in source.values() if card["category"] == "Trainer"]
    with_hp = [card for card in trainers if card.get("hp")]
    assert len(with_hp) > 40
    for card in with_hp:
        assert card["hp"] in [each.hp for each in fossils.called(card["name"])], card["id"]
    for fossil in fossils.ALL:
        assert fossil in fossils.called(source[fossil.id]["name"])
        assert source[fossil.id].get("hp", fossil.hp) == fossil.hp


def test_every_baby_may_become_pokemon_that_exist(printings, source):
    names, babies = {card.name for card in printings}, 0
    for card in map(to_official, printings):
        powers = [each.get("name") for each in source[card.id].get("abilities", ())]
        if "Baby Evolution" in powers or source[card.id].get("stage") == "Baby":
            assert card.evolves_into, card.id
        if card.evolves_into:
            babies += 1
            assert set(card.evolves_into) <= names
            assert source[card.id]["set"]["releaseDate"] < "2010" or card.id == "cel25cc-CC009"
    assert babies > 60


@pytest.mark.parametrize("is_old", [False, True], ids=["downloaded", "with nothing filled in"])
def test_no_card_goes_on_just_anything(printings, source, is_old):
    """An older catalogue, or a deck saved from one, lacks what a download now fills in."""
    for fresh in printings:
        lost = is_old and not source[fresh.id].get("evolveFrom")
        stage = None if fresh.id in ("smp-SM189", "smp-SM236", "smp-SM239") else fresh.stage
        card = to_official(replace(fresh, stage=stage, evolves_from=None) if lost else fresh)
        assert card == to_official(fresh)
        assert card.evolves_from != UNKNOWN_PARENT, card.id
        assert card.evolves_from or card.stage in ("basic", "baby"), card.id


def test_every_card_that_a_deck_holds_once_is_refused_twice(full, source):
    once = re.compile(r"[☆★◇]| Star$|^Radiant |^Miracle Energy")
    limited = [
        card
        for card in source.values()
        if once.search(card["name"])
        or (card["name"].startswith("Shining ") and not card["id"].startswith("sm"))
    ]
    assert len(limited) > 80
    for card in limited:
        line = f"{card['name']} {card['set']['name']} {card['localId']}"
        for count in (1, 2):
            findings = deck_check.of_list(read(f"{count} {line}", full), TODAY, full).findings
            assert ("only_one" in [each.rule for each in findings]) == (count == 2), line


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
    assert to_d20(full.get("gym1-2")).damage_unknown


def test_every_ace_spec_is_known(source):
    marked = {card["name"] for card in source.values() if "ACE SPEC" in card["rarity"]}
    assert len(marked) > 20
    assert [name for name in marked if not special_cards.is_ace_spec_name(name)] == []


@pytest.mark.parametrize(
    ("line", "is_one"), [("Master Ball TEF 153", True), ("Master Ball DX 88", False)]
)
def test_an_older_card_of_an_ace_specs_name_is_none(full, line, is_one):
    verdict = deck_check.of_list(read(f"2 {line}", full), TODAY, full)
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


def test_a_box_of_any_cards_reads_back_the_same(full, printings):
    cards = dict.fromkeys([*(x for x in printings if x.id.startswith("exu")), *printings[::20]])
    entries = tuple(DeckEntry(card, 2) for card in cards)
    assert read(export_box(entries, full, "Mia’s box"), full).box == DeckList(cards=entries)


def test_a_tag_team_stays_whole_in_a_row_of_names(full, printings):
    teams = sorted({card.name for card in printings if " & " in card.name})
    assert len(teams) > 30
    for team in teams:
        deck = read(f"Togetic {team} Onix", full)
        assert {each.printing.name for each in deck.best_guess()} == {"Togetic", team, "Onix"}
