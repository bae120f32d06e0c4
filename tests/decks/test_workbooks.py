import io
import zipfile
from datetime import date

import pytest

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.download import download
from companion.catalogue.errors import BadDeckList
from companion.decks.decklist import MAX_LINES
from companion.decks.decklist.reader import as_text, read
from companion.decks.decklist.results import UnclearColumns
from companion.decks.decklist.tables import as_card_number, date_as_shown
from tests.decks.spreadsheets import counts, workbook

HEADER = ["Name", "Set", "Number", "Qty"]
PIKACHU, RALTS = ["Pikachu", "Base Set", 58, 3], ["Ralts", "Scarlet & Violet", 84.0, 2.0]
ROWS = [HEADER, PIKACHU, RALTS]
CARDS = {"base1-58": 3, "sv01-084": 2}
SHEET = "xl/worksheets/sheet1.xml"


def rewritten(content, old, new):
    """With its first sheet as another program would have saved it."""
    with zipfile.ZipFile(io.BytesIO(content)) as before:
        parts = {name: before.read(name) for name in before.namelist()}
    assert old in parts[SHEET]
    parts[SHEET] = parts[SHEET].replace(old, new)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as after:
        for name, part in parts.items():
            after.writestr(name, part)
    return file.getvalue()


@pytest.mark.parametrize(
    "sheets",
    [
        {"Cards": ROWS},
        {"Cards": [["Mia’s cards"], [], HEADER, [], PIKACHU, [], RALTS, ["Total", None, None, 5]]},
        {"Cards": [[], [], *([None, None, *row] for row in ROWS)]},
        {"Cards": [[*HEADER, "Notes"], [*PIKACHU, 'a "note"\twith\nlines'], [*RALTS, date.max]]},
        {"Cards": [["3 Pikachu 58/102"], ["2 Ralts"]]},
        {"Cards": [["3 Pikachu 58/102\n2 Ralts"]]},
        {"Cards": [[3, "Pikachu", "58/102"], [2, "Ralts", "084/198"]]},
        {"Cards": [[*HEADER, None, *HEADER], [*PIKACHU, None, *RALTS]]},
        {
            "Cards": [
                [*HEADER, "Owned"],
                [*PIKACHU, True],
                [*RALTS, True],
                ["Lapras", *"  1", False],
            ]
        },
        {"Empty": [], "Read_me": [["Start with the Fire ones"], ["Water"]], "Cards": ROWS},
        {"Mia": [HEADER, PIKACHU], "Leo": [["Copies", "Card"], [2, "Ralts"]]},
        {"Base_Set": [["Name", "Qty"], ["Pikachu", 3]], "Psychic": [["2 Ralts"]]},
        {"Cards": ROWS, "Sums": [["Set", "Qty"], ["Base Set", 3]]},
        {"Cards": ROWS, "Wish_list": [HEADER, ["Charizard", "Base Set", 4, 1]]},
    ],
)
def test_workbooks_as_people_save_them(catalogue, sheets):
    content = workbook(**sheets)
    assert counts(read(content, catalogue)) == CARDS
    # It comes back from the page's box like this.
    assert counts(read(as_text(content).replace("\n", "\r\n"), catalogue)) == CARDS


def test_it_says_which_sheets_were_read(catalogue):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    deck = read(workbook(hide, A=ROWS[:2], B=ROWS[::2], Old=ROWS, Notes=[["Hello"]]), catalogue)
    assert counts(deck) == CARDS
    assert ["“A”, “B”" in deck.notes[0], "“Old”, “Notes”" in deck.notes[1]] == [True, True]


def test_a_formula_counts_as_its_result_and_without_one_is_asked_about(catalogue):
    content = workbook(Cards=[HEADER, [*PIKACHU[:3], "=1+2"]])
    assert [each.asks_count for each in read(content, catalogue).unknown] == [True]
    worked_out = rewritten(content, b"<f>1+2</f>", b"<f>1+2</f><v>3</v>")
    assert counts(read(worked_out, catalogue)) == {"base1-58": 3}


def test_the_size_that_a_sheet_states_is_not_trusted(catalogue):
    assert counts(read(rewritten(workbook(Cards=ROWS), b"A1:D3", b"A1:A1"), catalogue)) == CARDS


def test_a_card_number_that_became_a_date(service, tmp_path):
    service.sets[0]["cardCount"]["official"] = 64
    download(tmp_path, service.source)

    def as_excel_shows_it(book):
        book["Cards"]["B2"].number_format = "mmm-yy"

    rows = [["Name", "Number"], ["Charizard", date(1964, 4, 1)], ["Mewtwo", date(1964, 10, 1)]]
    deck = read(workbook(as_excel_shows_it, Cards=rows), Catalogue(tmp_path))
    assert counts(deck) == {"base1-4": 1, "base1-10": 1}


@pytest.mark.parametrize(
    ("day", "number_format", "typed"),
    [
        (date(1964, 4, 1), "[$-409]mmm\\-yy;@", "4/64"),
        (date(2025, 7, 1), "mmm-yy", "7/25"),
        (date(2026, 7, 25), "d-mmm", "7/25"),
        (date(2026, 5, 12), "d-mmm", "5/12"),
        (date(2026, 12, 5), "dd/mm", "5/12"),
        (date(2026, 7, 25), "yyyy-mm-dd", "7/25"),
    ],
)
def test_a_date_gives_back_what_was_typed(day, number_format, typed):
    assert as_card_number(date_as_shown(day, number_format)) == typed


def test_one_question_covers_the_unclear_columns_of_all_sheets(catalogue):
    header = ["Name", "Wieviele"]
    content = workbook(A=[header, ["Ralts", 2]], B=ROWS[:2], C=[header, ["Lapras", 4]])
    with pytest.raises(UnclearColumns) as raised:
        read(content, catalogue)
    assert raised.value.likely == ["name", None]
    deck = read(content, catalogue, columns=["name", "count"])
    assert counts(deck) == CARDS | {"swsh12.5gg-GG05": 4}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(Cards=ROWS)[:-40], "damaged"),
        (lambda: rewritten(workbook(Cards=ROWS), b"</row>", b"</oops>"), "damaged"),
        (lambda: rewritten(workbook(Cards=ROWS), b"</row>", b" " * 6_000_000), "unpacks to over"),
        (lambda: workbook(A=[[1]] * MAX_LINES, B=[[1]] * MAX_LINES), "over 5,000 lines"),
        (lambda: b"\xd0\xcf\x11\xe0\0\0", "Save it as .xlsx"),
    ],
    ids=["cut off", "bad sheet", "unpacked size", "rows", "old Excel"],
)
def test_a_workbook_is_refused_before_the_catalogue_is_opened(tmp_path, make, message):
    with pytest.raises(BadDeckList, match=message):
        read(make(), Catalogue(tmp_path))
