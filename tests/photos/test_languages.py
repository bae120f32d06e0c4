"""Photographed cards in other languages, and the photo pages in the household's."""

import pytest

from companion.language import ENGLISH, phrase
from companion.photos.reader import anchors, wording
from companion.photos.reader.layout import Clues, gather_clues
from companion.photos.reader.lexicon import Lexicon
from companion.photos.reader.matching import match
from companion.photos.reader.shapes import Box, Line, Outline
from tests.catalogue import household
from tests.catalogue.household import saved
from tests.photos import scripted_reader, translated
from tests.photos.scripted_reader import crop_of, seen
from tests.photos.steps import item_pages, keep, photograph, pictures_on
from tests.visitor import text_of

service, catalogue, reader = household.service, household.catalogue, scripted_reader.reader

JAPANESE = seen(name="ビリビリex", hp=170, damage=(100, 20), is_foreign=True)


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    return Lexicon(translated.catalogue(tmp_path_factory.mktemp("all")))


def best(lexicon, name, attacks, told="", nearby="", hp=40):
    clues = Clues((name,), (hp,), attacks, (10, 30), languages=frozenset(told.split()))
    found = match(lexicon, clues, frozenset(nearby.split()))
    return found.candidates[0].id, found.sure


@pytest.mark.parametrize(
    ("text", "title", "hp"),
    [
        ("NIVEAU 1 Étincelo PV 90", "Étincelo", 90),
        ("Étincelo NIV.12 60 PV", "Étincelo", 60),
        ("BASIS Funkenbär KP70", "Funkenbär", 70),
        ("BÁSICO Sparky PS 60", "Sparky", 60),
        ("ESTÁGIO 2 Sparky PS140", "Sparky", 140),
        ("p570", "", 70),
        ("HP570", "", 570),
    ],
)
def test_a_top_line_gives_its_name_and_hp(text, title, hp):
    assert (wording.title(text), wording.hit_points(text)) == (title, hp)


@pytest.mark.parametrize(
    "words", ["Évolution de", "Entwickelt sich aus", "Evoluciona de", "Si evolve da", "Evolui de"]
)
def test_what_a_card_evolves_from_is_not_its_name(words):
    assert wording.evolves_from(f"{words} Sparky") == "sparky"


@pytest.mark.parametrize(
    ("lines", "languages"),
    [
        (["PS 60"], "es it pt"),
        (["PS 60", "Debilidad ×2"], "es"),
        (["Schwache"], "de"),
        (["でんきショック"], "ja"),
        (["weakness"], "en"),
        (["BASIS", "PSA 10", "水水"], ""),
    ],
)
def test_a_cards_wording_tells_its_language(lines, languages):
    assert wording.languages(lines) == set(languages.split())


@pytest.mark.parametrize(
    ("name", "attacks", "card_id"),
    [
        ("Etincelo", ("Coup de Tonnerre Lancez une pièce",), "base1-58@fr"),
        ("Funkenbar", ("Donnerschlag",), "base1-58@de"),
        ("Sparky", ("Sacudida",), "base1-58@es"),
        ("Sparky", ("Scossa Tonante 30",), "base1-58@it"),
        ("Sparky", ("Solavanco",), "base1-58@pt"),
        ("Sparky", ("Thunder Jolt",), "base1-58"),
        ("Surfette", ("Éclaboussure 10",), "base1-63@fr"),
    ],
)
def test_the_name_and_the_attacks_tell_the_language(lexicon, name, attacks, card_id):
    assert best(lexicon, name, attacks) == (card_id, True)


@pytest.mark.parametrize(
    ("beside", "card_id"),
    [
        ({}, "base1-63"),
        ({"nearby": "es"}, "base1-63@es"),
        ({"told": "es"}, "base1-63@es"),
        ({"told": "en", "nearby": "es"}, "base1-63"),
    ],
)
def test_a_card_that_reads_alike_goes_by_its_wording_and_then_its_neighbours(
    lexicon, beside, card_id
):
    assert best(lexicon, "Surfy", ("Surf",), **beside) == (card_id, True)


def test_a_hidden_name_is_offered_by_attacks_in_the_language_of_its_neighbours(lexicon):
    assert best(lexicon, "", ("Nagen", "Donnerschlag"), nearby="de") == ("base1-58@de", False)


def test_a_ps_that_was_read_as_digits_is_forgiven_only_where_it_is_printed(lexicon):
    assert best(lexicon, "Sparky", ("Sacudida",), hp=540) == ("base1-58@es", True)
    assert best(lexicon, "Sparky", ("Thunder Jolt",), hp=540) == ("base1-58", False)


def test_a_language_that_was_not_fetched_is_never_sure(tmp_path):
    french = Lexicon(translated.catalogue(tmp_path, ["fr"]))
    assert best(french, "Surfy", ("Surf", "Impact"), told="es") == ("base1-63", False)
    assert match(french, Clues(("Surfy",), (40,), ("Impacto",))).is_language_open


@pytest.mark.parametrize(
    ("lines", "is_sure"),
    [
        ({"Surf": 1, "Placaje": 1}, False),
        ({"Impacto": 1}, False),
        ({"Surf": 1, "Impact": 1, "Some Ability": 1}, True),
        ({"Surf": 1, "Placaje": 1, "weakness": 1}, True),
        ({"Surf": 1, "Inpoct": 0.9}, True),
        ({"Surf": 1, "Search your": 1}, True),
    ],
    ids=["shared", "similar", "all read", "told", "misread", "rules"],
)
def test_a_clear_attack_of_another_print_is_asked_about(tmp_path, lines, is_sure):
    card = Outline(0, 630, 630 + 880j, 880j)
    printed = {"Surfy": (150 + 60j, 1)} | {
        text: (200 + (500 + 80 * row) * 1j, clarity)
        for row, (text, clarity) in enumerate(lines.items())
    }
    read = [Line(Box(at, 1, 160, 36), text, clarity) for text, (at, clarity) in printed.items()]
    found = match(Lexicon(translated.catalogue(tmp_path, ["fr"])), gather_clues(card, read))
    assert (found.candidates[0].id, found.sure) == ("base1-63", is_sure)


@pytest.mark.parametrize(
    ("texts", "kind"),
    [
        ({"ビリビリ": 0.99}, anchors.Kind.ASIAN_NAME),
        ({"": 0, "60": 0.99}, anchors.Kind.BLUR_AND_HP),
        ({"ENTRENADOR": 0.99}, anchors.Kind.LABEL),
        ({"Energie Feu": 0.99}, anchors.Kind.TRAINER_OR_ENERGY),
    ],
    ids=["Japanese", "Korean", "Trainer", "Energy"],
)
def test_a_card_gives_itself_away_in_any_letters(lexicon, texts, kind):
    lines = [
        Line(Box(100 + 250 * place, 1, 100, 40), *each) for place, each in enumerate(texts.items())
    ]
    assert [each.kind for each in anchors.find(lexicon, lines)] == [kind]


def test_a_card_is_kept_under_its_printed_name(parent, reader, laptop):
    translated.catalogue(laptop.database.folder)
    energy = seen(category="Energy", name="Énergie Feu", english_name="Fire Energy")
    draft = photograph(parent, photo := reader.photo_of(seen("base1-58@fr"), energy))
    assert "Étincelo" in text_of(parent.get(draft))
    assert pictures_on(parent, keep(parent, draft)) == [crop_of(photo)]
    contents = saved(laptop)[0].contents
    assert [each.name for each in contents.pokemon] == ["Étincelo"]
    assert [(x.rules_name, x.basic_energy) for x in contents.set_aside] == [("Fire Energy", True)]


def test_one_tap_keeps_a_japanese_card_with_its_crop_and_its_numbers(parent, reader, laptop):
    draft = photograph(parent, photo := reader.photo_of(JAPANESE))
    page = text_of(parent.get(draft))
    assert all(each in page for each in ("in another language", "170 HP · damage: 20, 100"))
    assert "fake" not in page
    assert pictures_on(parent, keep(parent, draft)) == [crop_of(photo)]
    (card,) = saved(laptop)[0].contents.pokemon
    assert (card.name, card.hp, card.mighty) == ("ビリビリex", 170, True)
    assert [each.damage for each in card.attacks] == ["20", "100"]


@pytest.mark.parametrize(
    "card",
    [seen(hp=90, damage=(20,)), seen("base1-58", sure=False, hp=90, damage=(20,), is_foreign=True)],
    ids=["unknown", "with an English name"],
)
def test_one_tap_takes_a_card_as_it_was_read(parent, reader, laptop, card):
    draft = photograph(parent, reader.photo_of(card))
    button = parent.get(draft).text.partition('class="as-read"')[2]
    for _ in range(2):
        parent.submit(item_pages(parent, draft)[0], {"card_id": button.split('"')[3]})
    assert "best guess" not in text_of(parent.get(draft))
    keep(parent, draft)
    assert [(each.name, each.hp) for each in saved(laptop)[0].contents.pokemon] == [("My card", 90)]


def test_a_japanese_card_that_is_taken_again_gets_the_new_numbers(parent, reader, laptop):
    draft = photograph(parent, reader.photo_of(JAPANESE))
    again = reader.photo_of(seen(name="ビリビリ", hp=70, damage=(20,), is_foreign=True))
    keep(parent, photograph(parent, again, item_pages(parent, draft)[0]))
    assert [each.hp for each in saved(laptop)[0].contents.pokemon] == [70]


def test_a_stored_problem_is_worded_when_it_is_shown(parent, reader, monkeypatch):
    reader.is_slow = True
    draft = photograph(parent, reader.photo_of())
    reader.finish(phrase("That photo has {most} faults.", most=3))
    monkeypatch.setattr(ENGLISH.catalogue, "gettext", lambda text: text.replace("faults", "Fehler"))
    assert "That photo has 3 Fehler." in text_of(parent.get(draft))
