"""Lists of cards in other languages, and such cards in decks and boxes."""

import pytest
from msgspec.structs import replace

from companion.catalogue.download import download
from companion.decks.decklist import reader, writer
from companion.decks.decklist.matching import with_symbols
from companion.decks.decklist.results import DeckEntry
from tests.catalogue import household
from tests.catalogue.household import counts, fill_box, paste, saved
from tests.catalogue.service import pokemon
from tests.catalogue.test_languages import in_a_household
from tests.people.pages import form_on
from tests.visitor import text_of

service = household.service

GERMAN = {"base1-4@de": 1, "base1-63@de": 2, "base1-58@de": 3}
TCG_LIVE = """Pokémon : 2
2 Salamèche BS 46
1 Pikachu-ex SVI 63

Dresseur : 1
4 Recherches Professorales SVI 189

Énergie : 1
8 Énergie {R} de base SVE 2

Total de cartes : 15
"""


def cards_in(text, catalogue):
    listed = reader.read(text, catalogue)
    listed = listed.box or listed
    assert listed.unknown + listed.ambiguous == ()
    return {entry.printing.id: entry.count for entry in listed.cards}


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        (TCG_LIVE, {"base1-46@fr": 2, "sv01-063@fr": 1}),
        ("1 Glurak 4/102\n2 Schiggy 63/102\n3 Pikachu 58/102", GERMAN),
        ("Grundset\nein Glurak\nSchiggy 2 Stück\ndrei Pikachu", GERMAN),
        (
            "Anzahl;Name;Erweiterung\n1;Glurak;Grundset\n2;Schiggy;Grundset\n3;Pikachu;Grundset",
            GERMAN,
        ),
        ("j'ai deux Carapuce et un Dracaufeu", {"base1-63@fr": 2, "base1-4@fr": 1}),
        ("Glurack 4/102", {"base1-4@de": 1}),
        ("Pikachu Set de Base 40 PV", {"base1-58": 1}),
        ("Pikachu SET DE BASE 58", {"base1-58": 1}),
        ("Pikachu ex Karmesin und Purpur 63\nPikachu ex EV01 63", {"sv01-063": 2}),
        ("Lapras Galerie de Galar GG05", {"swsh12.5gg-GG05": 1}),
        ("Glurak SMP SM226", {"smp-SM226": 1}),
        (
            "Glurak\nCarapuce\nRalts\nPikachu 58/102 EN",
            dict.fromkeys(["base1-4@de", "base1-63@fr", "sv01-084", "base1-58"], 1),
        ),
        ("Charizard 4/102 en français", {"base1-4@fr": 1}),
        (
            "Nom,Quantité,Langue\nSquirtle,2,Allemand\nSquirtle,1,",
            {"base1-63@de": 2, "base1-63": 1},
        ),
    ],
)
def test_lists(translated, text, cards):
    assert cards_in(text, translated) == cards


def test_an_english_list_stays_english_in_a_french_household(translated):
    with in_a_household("fr"):
        assert list(cards_in("Squirtle\nPikachu 58/102", translated)) == ["base1-63", "base1-58"]
        assert list(cards_in("Pikachu 58/102", translated)) == ["base1-58@fr"]


@pytest.mark.parametrize(
    ("name", "english"),
    [
        ("Énergie Feu", "Fire Energy"),
        ("energies feu", "Fire Energy"),
        ("Feuer-Energie", "Fire Energy"),
        ("Wasserenergie", "Water Energy"),
        ("Energía Básica de Agua", "Water Energy"),
        ("Energia base Combattimento", "Fighting Energy"),
        ("Energia de Fogo Básica", "Fire Energy"),
        ("Trank", "Potion"),
    ],
)
def test_trainers_and_energy_keep_both_names(translated, name, english):
    (card,) = reader.read(f"3 {name}", translated).set_aside
    assert (card.name, card.rules_name, card.count) == (name, english, 3)
    assert card.basic_energy == (english != "Potion")


def test_a_name_that_was_not_fetched_is_never_guessed(parent, laptop, service):
    service.sets.append(service.sets[0] | {"id": "new1", "releaseDate": "2010-01-01"})
    service.cards.append(pokemon("new1-4", "Drapion", 100, "Darkness", {"Sting": "30"}))
    download(laptop.database.folder, service.source)
    lines = paste(parent, "Pikachu\nGlurak 4/102") + "/lines"
    form_on(parent, lines).send(do="guess")
    (deck,) = saved(laptop)
    assert counts(deck) == {"swshp-SWSH020": 1}
    assert [each.line for each in deck.contents.open_lines] == ["Glurak 4/102"]


@pytest.mark.parametrize("writer_speaks", ["en", "fr"])
@pytest.mark.parametrize("reader_speaks", ["en", "fr", "de"])
def test_an_export_reads_back_as_the_same_cards(translated, writer_speaks, reader_speaks):
    ids = "base1-58", "base1-58@fr", "base1-58@de", "base1-4@fr", "base1-4", "sv01-063@fr"
    entries = [DeckEntry(translated.get(each), 2) for each in ids]
    with in_a_household(writer_speaks):
        exports = writer.export(entries, translated), writer.export_box(entries, translated, "Mia")
    assert "2 Dracaufeu BS 4\n" in exports[0]
    with in_a_household(reader_speaks):
        assert all(cards_in(each, translated) == dict.fromkeys(ids, 2) for each in exports)


def test_a_language_that_was_not_fetched_gives_the_english_card_and_says_so(translated):
    with in_a_household("fr"):
        listed = reader.read("Pikachu 58/102 IT", translated)
    assert [each.printing.id for each in listed.cards] == ["base1-58"]
    assert listed.notes[0].endswith("which the app lacks: Italiano.")


def test_a_spelled_out_card_keeps_a_language_that_was_not_fetched(translated, catalogue):
    cards = [translated.get(each) for each in ("base1-4@de", "base1-58@de", "base1-58@fr")]
    exported = writer.export([DeckEntry(card, 1) for card in cards], catalogue)
    listed = reader.read(exported, catalogue)
    assert [(x.printing.id, x.printing.name, x.printing.attacks) for x in listed.cards] == [
        (card.id, card.name, card.attacks) for card in cards
    ]
    assert (listed.cards[0].printing.rules_name, listed.notes) == ("Charizard", ())


def test_a_corrected_card_reads_back_with_or_without_its_language(translated, catalogue):
    card = replace(translated.get("base1-4@de"), hp=150)
    exported = writer.export([DeckEntry(card, 1)], translated)
    for cards in (translated, catalogue):
        (entry,) = reader.read(exported, cards).cards
        assert (entry.printing.id, entry.printing.name, entry.printing.hp) == (
            card.id,
            "Glurak",
            150,
        )


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("nidoran femelle 57/64", "nidoran♀ 57/64"),
        ("Nidoran männlich", "Nidoran♂"),
        ("Dark Machoke", "Dark Machoke"),
    ],
)
def test_nidoran_s_sign_may_be_a_word(text, plain):
    assert with_symbols(text) == plain


def test_a_box_keeps_a_french_and_an_english_copy(parent, laptop, service):
    download(laptop.database.folder, service.source, add=["fr"])
    box = fill_box(parent, "2 Dracaufeu 4/102\n1 Charizard 4/102")
    page = parent.get(box)
    assert "Dracaufeu" in text_of(page)
    assert "Charizard" in text_of(page)
    assert "/pictures/base1-4@fr" in page.text


@pytest.mark.parametrize(
    "cell",
    ["Japanisch", "jap.", "Chinois simplifié", "T-Chinese", "日本語", "EN/FR", "en japonais", "US"],
)
def test_a_row_in_a_language_that_no_catalogue_has_is_asked_about(translated, catalogue, cell):
    table = f"Name,Anzahl,Sprache\nCharizard,1,{cell}\nSquirtle,1,Deutsch\nRalts,0,{cell}"
    for cards in (translated, catalogue):
        listed = reader.read(table, cards)
        (asked,) = listed.ambiguous + listed.unknown
        assert f"Sprache: {cell}" in str(asked.doubt)


@pytest.mark.parametrize(
    ("cell", "card_id", "lacked"),
    [
        *((cell, "base1-58", "") for cell in ("engl.", "Englisch (US)", "en-GB")),
        *((cell, "base1-58@de", "") for cell in ("DEU", "dt.", "de_DE")),
        *((cell, "base1-58@fr", "") for cell in ("", "-", "FRA")),
        *((cell, "base1-58", "Português") for cell in ("pt-BR", "Portuguese (Brazil)")),
    ],
)
def test_a_row_s_language_may_be_shortened_or_have_a_region(translated, cell, card_id, lacked):
    with in_a_household("fr"):
        listed = reader.read(f"Nom;Qté;Numéro;Langue\nPikachu;1;58/102;{cell}", translated)
    assert [each.printing.id for each in listed.cards] == [card_id]
    assert [lacked in note for note in listed.notes] == [True] * bool(lacked)


def test_a_table_s_language_is_noted_with_only_english_cards(catalogue):
    table = "Name,Qty,Language\nSquirtle,1,French\nPotion,2,French\nFire Energy,3,French"
    listed = reader.read(table, catalogue)
    assert (len(listed.cards), len(listed.set_aside)) == (1, 2)
    assert listed.notes[0].endswith("Français.")


@pytest.mark.parametrize("details", ["60 PV | Feu", "60 KP | Feuer | Biss = 20", "PS 60 | Fuego"])
def test_an_own_card_s_hp_and_type_in_other_languages(catalogue, details):
    (entry,) = reader.read(f"1 Sparky | {details}", catalogue).cards
    card = entry.printing
    assert (card.name, card.hp, card.types) == ("Sparky", 60, ("Fire",))


@pytest.mark.parametrize(
    "top", ["Otto deck", "Otto and Mia", "Otto Müller\n", "Un deck de feu", "Ten best cards"]
)
def test_a_title_may_begin_with_a_word_for_a_number(catalogue, top):
    listed = reader.read(f"{top}\n2 Pikachu 58/102", catalogue)
    assert (listed.title, listed.unknown) == (top.strip(), ())


@pytest.mark.parametrize("top", ["otto Pikachu 58/102\n", "two Pikachu cards\n", "two Sparky"])
def test_a_first_card_with_its_count_in_a_word_is_no_title(catalogue, top):
    assert reader.read(f"{top}\n2 Squirtle 63/102", catalogue).title is None


@pytest.mark.parametrize("remark", ["got it", "lost it", "HAVE IT", "habe es", "damaged it"])
def test_a_remark_s_last_word_is_no_language(translated, remark):
    line = f"{'PIKACHU' if remark.isupper() else 'Pikachu'} 58/102 {remark}"
    listed = reader.read(line, translated)
    (asked,) = listed.ambiguous
    assert (asked.unused.split()[-1], listed.notes) == (remark.split()[-1], ())


@pytest.mark.parametrize("line", ["pikachu 58/102 it", "Pikachu 58/102 holo IT", "pikachu it"])
def test_it_is_still_italian(translated, line):
    assert reader.read(line, translated).notes[0].endswith("Italiano.")


@pytest.mark.parametrize("other", ["2 Trank", "2 Glurak 9/102"])
def test_a_foreign_trainer_or_open_line_leaves_an_exported_deck_english(translated, other):
    listed = reader.read(f"2 Pikachu 58/102 EN\n{other}", translated)
    open_lines = [each.line for each in listed.ambiguous]
    exported = writer.export(listed.cards, translated, "Mia", listed.set_aside, open_lines)
    assert reader.read(exported, translated).cards == listed.cards


def test_an_exported_box_has_the_same_cards_without_their_language(translated, catalogue):
    cards = [translated.get(each) for each in ("base1-4@fr", "base1-58@de", "base1-58")]
    exported = writer.export_box([DeckEntry(card, 2) for card in cards], translated, "Mia")
    assert [each.printing for each in reader.read(exported, translated).box.cards] == cards
    assert [
        (x.printing.id, x.printing.name, x.printing.attacks)
        for x in reader.read(exported, catalogue).box.cards
    ] == [(card.id, card.name, card.attacks) for card in cards]


def test_an_english_box_stays_english_in_a_french_household(translated, catalogue):
    cards = [catalogue.get("base1-58"), replace(catalogue.get("sv01-063"), hp=10)]
    exported = writer.export_box([DeckEntry(card, 2) for card in cards], catalogue, "Mia")
    with in_a_household("fr"):
        assert cards_in(exported, translated) == {"base1-58": 2, "sv01-063": 2}


def test_a_box_s_note_is_shown(parent, laptop, service):
    download(laptop.database.folder, service.source)
    box = fill_box(parent, "=== Box ===\n2x Pikachu base1-58 FR")
    assert "which the app lacks: Français." in text_of(parent.get(box))


@pytest.mark.parametrize("name", ["Pikachu V ASTRO", "Squirtle", "Glurak ☆", "M. (Feu), 2"])
def test_a_spelled_out_foreign_card_is_found_whatever_its_name_resembles(
    translated, catalogue, name
):
    card = replace(translated.get("base1-4@de"), name=name)
    (entry,) = reader.read(writer.export([DeckEntry(card, 1)], catalogue), catalogue).cards
    assert (entry.printing.id, entry.printing.name) == (card.id, name)


def test_a_foreign_card_may_be_spelled_out_after_its_set_and_number(catalogue):
    (entry,) = reader.read("1 Glurak BS 4 DE | 150 KP", catalogue).cards
    assert (entry.printing.id, entry.printing.name) == ("base1-4@de", "Glurak")


def test_a_weakness_without_a_sign_reads_back_as_the_catalogue_has_it(catalogue):
    (entry,) = reader.read("1 Glurak base1-4 DE | 80 HP | Weakness Metal 20", catalogue).cards
    assert [(x.type, x.value) for x in entry.printing.weaknesses] == [("Metal", "20")]


def test_an_english_card_is_marked_beside_one_in_a_language_that_was_not_fetched(
    translated, catalogue
):
    cards = [translated.get(each) for each in ("base1-58", "base1-58@fr")]
    exported = writer.export([DeckEntry(card, 1) for card in cards], catalogue)
    with in_a_household("fr"):
        assert cards_in(exported, translated) == {"base1-58": 1, "base1-58@fr": 1}
