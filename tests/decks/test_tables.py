from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadDeckList
from companion.decks.decklist import MAX_LINES, MAX_TABLE_BYTES
from companion.decks.decklist.reader import read
from companion.decks.decklist.results import UnclearColumns
from companion.decks.decklist.writer import export
from tests.decks.spreadsheets import counts

SHEET = "Name,Set,Number,Qty\nPikachu,Base Set,58,3\nRalts,Scarlet & Violet,84,2\n"
CARDS = {"base1-58": 3, "sv01-084": 2}


@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", "   "])
def test_columns_may_come_in_any_order(catalogue, separator):
    rows = [line.split(",") for line in SHEET.splitlines()]
    for order in permutations(range(4)):
        text = "\n".join(separator.join(row[place] for place in order) for row in rows)
        assert counts(read(text, catalogue)) == CARDS, text


@pytest.mark.parametrize(
    "content",
    [
        SHEET.replace(",3", ",3.0").replace(",58", ",58.0"),
        SHEET.replace(",3", ",3×"),
        SHEET.replace("\n", ',"a note, with\ntwo lines"\n').replace(
            '"a note, with\ntwo lines"', "X1", 1
        ),
        "sep=;\r\n" + SHEET.replace(",", ";"),
        f"Mia’s cards,,,\nExported today\n\n{SHEET},,,\nTotal,,,5\n,,,5",
        SHEET + SHEET.splitlines()[0] + "\nLapras,,,0",
        f"```csv\n{SHEET}```",
        SHEET.encode("utf-8-sig"),
        SHEET.replace(",", "\t").encode("utf-16"),
        "Nom;Extension;N°;Nombre\nPikachu;Set de Base;58;3\nTarsal;SVI;84;2",
        "Anzahl;Karte;Kartennummer\n3;Pikachu;58/102\n2;Ralts;084/198",
        "#,Card,Copies\n1,Pikachu 58/102,3\n2,Ralts,1\n3,Ralts,1",
        "No,Card,Copies\n1,Pikachu 58/102,3\n2,Ralts 84/198,1\n3,Ralts 84/198,1",
        "Id;Series;Name;Quantity\nbase1-58;Original;Pikachu;3\nsv1-84;SV;Ralts;2",
        "Quantity,Product Name,Set,Card Number,Product ID\n"
        "3,Pikachu (Red Cheeks),Base Set (Shadowless),058/102,7\n"
        "2,Ralts - 084/198,SV01: Scarlet & Violet Base Set,084/198,9",
        "Qty,Name,HP\n3,Pikachu,40\n2,Ralts,70",
        "Set,No.,Qty\nBS,58,3\nSVI,84,2",
        "Pikachu,58,3\nRalts,84,2",
        "3\tPikachu\tBase Set\tCommon\n2\tRalts\tSVI\tCommon",
    ],
)
def test_tables_as_people_and_apps_write_them(catalogue, content):
    assert counts(read(content, catalogue)) == CARDS


@pytest.mark.parametrize(
    ("header", "yes", "no"),
    [
        *(("Collected", "TRUE", "FALSE"), ("Owned", "Yes", "No"), ("Have", "x", "")),
        *(("Got it?", "✓", "✗"), ("Collected", "1", "0"), ("Status", "Owned", "Missing")),
        *(("Owned (Y/N)", "Y", "N"), ("Do we have it", "x", "-"), ("Wishlist", "no", "yes")),
        *(("Need", "", "x"), ("Qty", "x", ""), ("Vorhanden", "WAHR", "FALSCH"), ("✓", "☑", "☐")),
    ],
)
def test_a_column_of_ticks(catalogue, header, yes, no):
    text = f"Name,Number,Holo,{header}\nRalts,84,FALSE,{yes}\nCharizard,4,TRUE,{no}"
    assert counts(read(text, catalogue)) == {"sv01-084": 1}


def test_ticks_beside_counts(catalogue):
    deck = read("Name,Qty,Owned\nRalts,2,y\nLapras,3,n\nSquirtle,4,\nMewtwo,,y", catalogue)
    assert [(x.printing.name, x.count) for x in deck.cards] == [("Ralts", 2), ("Mewtwo", 1)]
    assert [(x.line, x.asks_count) for x in deck.ambiguous] == [("4x Squirtle", True)]


def test_a_set_that_the_catalogue_lacks_costs_no_tap_where_the_card_is_clear(catalogue):
    rows = "A Tin,58/102,Pikachu (Cosmos),3\n2022 Energies,,Psychic Energy,18\nA Tin,7,Potion,2"
    deck = read(f"Set,Number,Name,Qty\n{rows}", catalogue)
    assert counts(deck) == {"base1-58": 3}
    assert [(x.count, x.basic_energy) for x in deck.set_aside] == [(18, True), (2, False)]


@pytest.mark.parametrize("header", ["No.,Name,Set\n", ""])
def test_a_number_in_the_first_column_is_no_count(catalogue, header):
    rows = "58,Pikachu,Base Set\n46,Charmander,Base Set\n4,Charizard,Base Set"
    assert counts(read(header + rows, catalogue)) == {"base1-58": 1, "base1-46": 1, "base1-4": 1}


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        ("58,Pikachu,Base Set", [None, "name", "set"]),
        ("4,Charizard,Base Set", [None, "name", "set"]),
        ("3,Pikachu,40\n2,Ralts,70", ["count", "name", None]),
        ("1,Pikachu\n2,Ralts\n3,Lapras", [None, "name"]),
        ("Name,Number\nCharizard,4\nRalts,2", ["name", None]),
        ("Name,Mia\nRalts,TRUE\nLapras,FALSE", ["name", None]),
        (
            "Pikachu,BS,58,Yes\nCharizard,BS,4,No\nSquirtle,BS,63,No",
            ["name", "set", "number", None],
        ),
        ("Name,Set,Wieviele\nPikachu,BS,3", ["name", "set", None]),
    ],
)
def test_a_column_that_could_be_two_things_is_asked_about(catalogue, text, likely):
    with pytest.raises(UnclearColumns) as raised:
        read(text, catalogue)
    assert raised.value.likely == likely


@pytest.mark.parametrize("count", ["", "1.5", "lots"])
def test_a_row_without_a_whole_count_asks_for_one(catalogue, count):
    (row,) = read(f"{SHEET}Squirtle,Base Set,63,{count}", catalogue).unknown
    assert (row.line, row.asks_count) == ("Squirtle [Base Set] #63", True)


def test_a_row_that_is_no_pokemon_or_is_left_open_is_exported_as_a_line(catalogue):
    deck = read("Qty,Card,Type,Set\n2,Potion,T,BS\n1,New Ball,Item,\n3,Ralts,,Next Year", catalogue)
    assert [(each.name, each.count) for each in deck.set_aside] == [("Potion", 2), ("New Ball", 1)]
    lines = [each.line for each in deck.ambiguous]
    assert lines == ["3x Ralts [Next Year]"]
    assert read(export([], catalogue, None, deck.set_aside, lines), catalogue) == deck


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'{SHEET}"Lapras,,,1\nSquirtle,,,1', "Line 4 of the table has a quotation mark"),
        (SHEET + "Ralts,,,1\n" * MAX_LINES, "over 5,000 lines"),
        (SHEET + " " * MAX_TABLE_BYTES, "over 2 MB"),
    ],
    ids=["quote", "rows", "bytes"],
)
def test_a_table_is_refused_before_the_catalogue_is_opened(tmp_path, content, message):
    with pytest.raises(BadDeckList, match=message):
        read(content, Catalogue(tmp_path))


cells = st.sampled_from(
    [*SHEET.replace("\n", ",").split(","), *'"|#[]\0²٣', "HP", "Id", "base1-4", "Total", "58/102"]
)


@settings(deadline=None, max_examples=300)
@given(
    st.lists(st.lists(cells, max_size=4).map(",".join), max_size=5).map("\n".join),
    st.lists(st.sampled_from(["name", "count", "number", "other"]), max_size=3),
)
def test_any_table_is_read_or_refused(catalogue, text, columns):
    try:
        deck = read(text, catalogue, columns=columns)
    except BadDeckList:
        return
    assert all(1 <= entry.count <= 60 for entry in deck.best_guess() + deck.set_aside)
