import html
import re

import pytest

from companion.decks import store as decks_store
from companion.decks.contents import Contents, OpenLine
from tests.calls import change
from tests.catalogue import household
from tests.catalogue.household import SPARKS, counts, paste, problem_of, saved, value_of
from tests.decks.spreadsheets import workbook
from tests.visitor import text_of

service, catalogue = household.service, household.catalogue

WITH_THE_REST = (
    "Pokémon: 1\n2 Flabébé SVI 91\n\nTrainer: 2\n3 Potion\n1 Brand New Ball\n\n9 fire energy"
)


def answer(parent, deck, **fields):
    fingerprint = value_of(parent.get(f"{deck}/lines"), "fingerprint")
    return parent.submit(
        f"{deck}/lines", {"fingerprint": fingerprint, **fields}, follow_redirects=True
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_counts_and_keeps_trainers_and_energy(parent, laptop, encoding):
    upload = {"file": ("flower_power.txt", WITH_THE_REST.encode(encoding))}
    page = parent.submit("/decks/import", files=upload, follow_redirects=True)
    assert "Set aside: 4 Trainers and 9 Energy" in text_of(page)
    [deck] = saved(laptop)
    assert (deck.name, counts(deck)) == ("flower power", {"sv01-091": 2})
    assert len(deck.contents.set_aside) == 3


def test_a_list_pasted_again_makes_another_deck_but_a_repeated_tap_does_not(parent, laptop):
    paths = [paste(parent, SPARKS, tap=tap) for tap in ("first", "first", "second")]
    assert paths[0] == paths[1] != paths[2]
    assert [deck.name for deck in saved(laptop)] == ["Sparks", "Sparks 2"]


def test_a_workbook_is_uploaded_as_it_is(parent, laptop):
    content = workbook(Notes=[["Hello"]], Cards=[["Name", "Qty"], ["Ralts", 2]])
    upload = {"file": ("Mia.xlsx", content)}
    assert "“Notes”" in text_of(parent.submit("/decks/import", files=upload, follow_redirects=True))
    [deck] = saved(laptop)
    assert (deck.name, counts(deck)) == ("Mia", {"sv01-084": 2})


def test_an_export_reads_back_as_the_same_deck(parent, laptop):
    deck = paste(parent, f"1 Sparky | 60 HP | Nip = 10\n2 pikachu\n1 zzzq\n{WITH_THE_REST}")
    paste(parent, parent.get(f"{deck}/export").text, name="Second")
    first, second = saved(laptop)
    assert first.contents == second.contents


def test_an_ambiguous_name_asks_which_printing_and_a_double_tap_answers_once(parent, laptop):
    deck = paste(parent, "3 pikachu\n1 pikachu")
    page = parent.get(f"{deck}/lines")
    assert all(place in text_of(page) for place in ("58/102", "SWSH020"))
    for _ in range(2):
        parent.submit(
            f"{deck}/lines", {"fingerprint": value_of(page, "fingerprint"), "card_id": "base1-58"}
        )
    assert counts(saved(laptop)[0]) == {"base1-58": 3}
    assert "Check 1 line" in text_of(parent.get(deck))


def test_guessing_settles_only_the_ambiguous_lines(parent, laptop):
    deck = paste(parent, "3 pikachu\n2 charzard\n1 zzzq")
    assert value_of(answer(parent, deck, do="guess"), "line") == "1 zzzq"
    assert counts(saved(laptop)[0]) == {"swshp-SWSH020": 3, "base1-4": 2}


def test_guessing_never_guesses_a_count_or_drops_words(parent, laptop):
    left = ["Pikachu 2", "Ralts 84/198 twice", "Lapras (lost)"]
    deck = paste(parent, "\n".join([*left, "3x pikachu"]))
    assert "Guess them all" not in text_of(answer(parent, deck, do="guess", count=""))
    [after] = saved(laptop)
    assert counts(after) == {"swshp-SWSH020": 3}
    assert [each.line for each in after.contents.open_lines] == left


def test_a_count_in_doubt_is_asked_for_beside_the_printings(parent, laptop):
    deck = paste(parent, "1 Ralts\n2 Lapras\n3 Pikachu")
    for fields in ({"card_id": "swsh12.5gg-GG05"}, {"line": "2 Lapras"}):
        assert problem_of(answer(parent, deck, count="", **fields), "count") == "Say how many."
    answer(parent, deck, count=1, line="2 Lapras")
    answer(parent, deck, count=3, card_id="base1-58")
    assert counts(saved(laptop)[0]) == {"sv01-084": 1, "swsh12.5gg-GG05": 1, "base1-58": 3}


def test_a_count_in_doubt_stays_open_in_an_export(parent, laptop):
    deck = paste(parent, "Name,Qty\nRalts,2\nLapras,")
    paste(parent, parent.get(f"{deck}/export").text)
    [line] = saved(laptop)[1].contents.open_lines
    assert (line.line, line.copies) == ("Lapras", 0)


def test_guessing_leaves_the_count_that_an_older_version_guessed(parent, laptop):
    lines = (OpenLine(text, "In doubt.", 1, ("base1-4",)) for text in ("Charzard", "Charizard 4"))
    deck_id = change(laptop.database, decks_store.add, "Old", Contents(open_lines=tuple(lines)))
    assert value_of(answer(parent, f"/decks/{deck_id}", do="guess"), "line") == "Charizard 4"
    assert counts(saved(laptop)[0]) == {"base1-4": 1}


def test_a_line_can_be_mended_into_several_cards(parent, laptop):
    answer(parent, paste(parent, "1 Mewtwo\nRalts 3 Lapras"), line="Ralts x3, Lapras", count=1)
    assert counts(saved(laptop)[0]) == {"base1-10": 1, "sv01-084": 3, "swsh12.5gg-GG05": 1}


def test_a_line_that_is_not_understood_is_shown_until_mended_or_left_out(parent, laptop):
    deck = paste(parent, f"{SPARKS}\n2 zzzq\n1 <b>qqq</b> 🔥")
    assert "1 <b>qqq</b> 🔥" in text_of(parent.get(f"{deck}/lines"))
    for typed, message in (("2 zzzqq", "No card"), ("", "Type a card"), ("60 ralts", "at most 60")):
        page = answer(parent, deck, line=typed)
        assert message in problem_of(page, "line")
        assert value_of(page, "line") == typed
    answer(parent, deck, line="2 ralts")
    assert "5 of 20" in text_of(answer(parent, deck, do="leave out"))
    assert saved(laptop)[0].contents.open_lines == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No card was found"),
        ("</textarea><b>zzzq</b>", "No card was found"),
        ("1 Ralts\n" * 5001, "over 5,000 lines"),
        ("1 Potion\n" * 121, "Is this one deck?"),
        ("1 Ralts\n" * 13_000, "over 100 KB"),
    ],
    ids=["empty", "no cards", "too many lines", "not one deck", "too long"],
)
def test_a_refused_list_is_kept_in_its_box(parent, laptop, text, message):
    page = parent.submit("/decks/import", {"text": text, "name": "Mine"})
    assert page.status_code == 422
    assert message in problem_of(page, "text")
    assert f"{html.escape(text)}</textarea>" in page.text
    assert (value_of(page, "name"), saved(laptop)) == ("Mine", [])


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"1 Ralts\n" * 13_000, "over 100 KB"), (b"%PDF-1.4", "not plain text")],
    ids=["too long", "not text"],
)
def test_a_refused_file_is_explained_beside_its_field(parent, laptop, content, message):
    page = parent.submit("/decks/import", files={"file": ("list.txt", content)})
    assert message in problem_of(page, "file")
    assert saved(laptop) == []


def test_a_file_that_needs_mending_comes_back_as_text(parent):
    upload = {"file": ("list.txt", "99 Flabébé\n99 Ralts".encode("utf-16"))}
    page = parent.submit("/decks/import", {"text": ""}, files=upload)
    assert "99 Flabébé\n99 Ralts</textarea>" in page.text


def test_a_list_and_a_file_together_drop_neither_in_silence(parent):
    page = parent.submit("/decks/import", {"text": SPARKS}, files={"file": ("a.txt", b"1 Ralts")})
    assert "both" in problem_of(page, "text")


def test_a_list_is_kept_while_there_is_no_catalogue(parent, catalogue):
    catalogue.unlink()
    page = parent.submit("/decks/import", {"text": SPARKS})
    assert "Get the cards" in problem_of(page, "text")
    assert SPARKS in page.text


@pytest.mark.parametrize(
    ("line", "fields", "count"),
    [
        ("Pikachu x3", {"line": "Pikachu x3 58/102"}, 3),
        ("Pikachu x3", {"line": "Pikachu 58/102"}, 3),
        ("Pikachu x3", {"line": "2 Pikachu 58/102", "count": 3}, 2),
        ("Pikachu x3", {"line": "Pikachu x3 58/102", "count": 4}, 4),
        ("Pikachu x3", {"card_id": "base1-58", "count": 2}, 2),
        ("3 zzzq", {"card_id": "base1-58"}, 3),
        ("zzzq (3)", {"line": "Pikachu BS 58"}, 3),
        ("58 Pikachu Base Set", {"line": "58 Pikachu Base Set", "count": 1}, 1),
        ("Pikachu Base Set 3", {"line": "Pikachu Base Set 3", "count": 3}, 3),
    ],
)
def test_an_open_line_keeps_its_count_unless_it_is_changed(parent, laptop, line, fields, count):
    answer(parent, paste(parent, f"1 Ralts\n{line}"), **fields)
    assert counts(saved(laptop)[0]) == {"sv01-084": 1, "base1-58": count}


@pytest.mark.parametrize("fields", [{"card_id": "base1-58"}, {"line": "Pikachu 58/102"}])
def test_a_line_with_no_clear_count_is_not_settled_without_one(parent, laptop, fields):
    page = answer(parent, paste(parent, "1 Ralts\n58 Pikachu Base Set"), count="", **fields)
    assert problem_of(page, "count") == "Say how many."
    assert counts(saved(laptop)[0]) == {"sv01-084": 1}


def test_an_open_line_can_be_searched_for(parent):
    page = parent.get(paste(parent, "1 Ralts\n3 zzzq") + "/lines", params={"q": "lapr"})
    assert value_of(page, "card_id") == "swsh12.5gg-GG05"


def test_an_open_line_can_be_typed_by_hand_also_after_another_phone_changed_the_deck(
    parent, laptop
):
    deck = paste(parent, "1 Ralts\n3 Sparky")
    page = parent.get(address := f"{deck}/lines/card")
    assert value_of(page, "name") == "Sparky"
    parent.submit(deck, {"card_id": "base1-58"})
    card = {"name": "Sparky", "hp": 70, "stage": ""}
    stale = parent.submit(address, {"fingerprint": value_of(page, "fingerprint"), **card})
    assert (stale.status_code, value_of(stale, "hp")) == (422, "70")
    parent.submit(address, {"fingerprint": value_of(stale, "fingerprint"), **card})
    assert counts(saved(laptop)[0]) == {"sv01-084": 1, "base1-58": 1, "Sparky": 3}
    assert saved(laptop)[0].contents.open_lines == ()


def test_an_unclear_table_asks_which_column_is_which(parent, laptop):
    table = "58;Pikachu;Base Set;<b>\n4;Charizard;Base Set;<b>"
    page = parent.submit("/decks/import", files={"file": ("binder.csv", table.encode())})
    assert re.findall(r'value="(\w+)" selected', page.text) == ["name", "set"]
    assert f"{html.escape(table)}</textarea>" in page.text
    fields = {"text": table, "name": value_of(page, "name")}
    for last, said in (("", "column 1"), ("name", "the same thing")):
        wrong = parent.submit("/decks/import", fields | {"column": ["number", "name", "set", last]})
        assert (wrong.status_code, said in text_of(wrong), saved(laptop)) == (422, True, [])
    parent.submit("/decks/import", fields | {"column": ["number", "name", "set", "other"]})
    [deck] = saved(laptop)
    assert (deck.name, counts(deck)) == ("binder", {"base1-58": 1, "base1-4": 1})
