import re
from pathlib import Path

import pytest

from companion.decks import box_store, boxes, choosing
from tests.backups.deleting import put_back
from tests.calls import read
from tests.catalogue import household
from tests.catalogue.household import SPARKS, counts, fill_box, paste, problem_of, saved
from tests.decks.boxing import correct, count, held, shown
from tests.people.pages import add, form_on, merge, seat
from tests.visitor import text_of

service, catalogue = household.service, household.catalogue

BINDER = (
    "Name,Number,Qty\nRalts,84,40\nCharizard,4,2\nPikachu,,3\nSquirtle,63,30\nPotion,,9\n<b>zzq,,1"
)
IN_IT = {"Ralts": 40, "Charizard": 2, "Squirtle": 30}
CHARIZARD, RALTS = map(boxes.key_of_id, ("base1-4", "sv01-084"))
OLD_EXPORT = Path(__file__).parent.parent / "fixtures/list-with-collection.txt"


@pytest.fixture
def box(parent):
    return fill_box(parent, BINDER)


@pytest.fixture
def choice(parent, box):
    """The page on which a new deck is chosen from the box."""
    return parent.submit(f"{box}/deck").headers["location"]


def tap(parent, page, **button):
    return text_of(parent.submit(page, button, follow_redirects=True))


def give(parent, deck, person):
    return parent.submit(f"{deck}/owner", {"person": person}, follow_redirects=True)


# Filling a box


def test_a_list_fills_a_box_and_its_open_lines_are_settled_as_a_deck_s_are(parent, laptop, box):
    assert "Trainers and Energy are left out" in text_of(parent.get(f"{box}/lines"))
    assert held(laptop, "Red") == IN_IT
    form_on(parent, f"{box}/lines/card").send(name="Zzq", hp=30, count=2)
    form_on(parent, f"{box}/lines").send(do="guess")
    assert held(laptop, "Red") == IN_IT | {"Zzq": 2, "Pikachu": 3}
    assert "Red’s box 77 cards" in text_of(parent.get("/decks"))
    assert "Check" not in text_of(parent.get(box))


def test_a_list_that_is_too_much_for_a_deck_asks_for_a_box_and_is_kept(parent, laptop):
    page = parent.submit("/decks/import", {"text": BINDER})
    assert "Choose whose box" in problem_of(page, "box")
    assert ("Squirtle,63,30" in page.text, saved(laptop)) == (True, [])


def test_the_box_is_remembered_while_a_table_s_columns_are_asked_about(parent):
    table = "58,Pikachu,Base Set\n4,Charizard,Base Set"
    page = parent.submit("/decks/import", {"text": table, "box": "Blue"})
    assert household.value_of(page, "box") == "Blue"


def test_a_pasted_table_of_a_megabyte_is_taken(parent, laptop):
    rows = "".join(f"{name},1,{'a note ' * 1500}\n" for name in ("Ralts", "Lapras") * 50)
    fields = {"text": f"Name,Qty,Notes\n{rows}", "box": "Red"}
    parent.submit("/decks/import", fields, files={"file": ("", b"")})
    assert held(laptop, "Red") == {"Ralts": 50, "Lapras": 50}


def test_a_count_in_doubt_is_not_taken_for_cards(parent, laptop):
    box = fill_box(parent, "4x Ralts\nPikachu 2")
    assert held(laptop, "Red") == {"Ralts": 4}
    assert "How many are there?" in text_of(parent.get(f"{box}/lines"))


def test_cards_are_added_by_search_and_by_hand(parent, laptop):
    box = parent.submit("/boxes", {"person": "Blue"}).headers["location"]
    for _ in range(2):
        page = parent.submit(
            f"{box}/add", {"card_id": "base1-4", "q": "char"}, follow_redirects=True
        )
    assert 'id="found-base1-4" data-copies="2"' in page.text
    parent.submit(f"{box}/cards/new", {"name": "<b>Fido", "hp": 60})
    assert held(laptop, "Blue") == {"Charizard": 2, "<b>Fido": 1}
    assert "<b>Fido" not in parent.get(box).text


def test_a_full_box_refuses_a_whole_list_and_still_counts_copies(parent, laptop, box, monkeypatch):
    monkeypatch.setattr(boxes, "BOX_CARDS", 6)
    page = parent.submit("/decks/import", {"text": "1 Lapras\n1 Mewtwo\n1 Ralts", "box": 1})
    assert "That makes 7 different cards, and a box holds at most 6." in problem_of(page, "text")
    assert "at most 60 of one card" in text_of(count(parent, box, "Ralts", 21))
    count(parent, box, "Ralts", 20)
    assert held(laptop, "Red") == IN_IT | {"Ralts": 60}


# Leafing through it


def test_a_card_whose_last_copy_goes_keeps_its_place_and_can_be_put_back(parent, laptop, box):
    order = list(shown(parent.get(box)))
    assert list(shown(count(parent, box, "Charizard", -5))) == order
    assert "Charizard" not in shown(parent.get(box))
    assert "Put back Charizard" in parent.get(box).text
    for _ in range(2):
        parent.submit(box, {"put_back": CHARIZARD})
    assert held(laptop, "Red")["Charizard"] == 1


@pytest.mark.parametrize(
    ("asked", "names"),
    [
        ({}, "Mewtwo Ralts Charizard Squirtle"),
        ({"order": "hp"}, "Charizard Ralts Mewtwo Squirtle"),
        ({"order": "type"}, "Charizard Squirtle Ralts Mewtwo"),
        ({"order": "name"}, "Charizard Mewtwo Ralts Squirtle"),
        ({"order": "type", "type": "Psychic"}, "Ralts Mewtwo"),
        ({"q": "RÁL", "order": "x", "page": "y"}, "Ralts"),
    ],
)
def test_a_box_is_sorted_and_searched_with_no_catalogue(parent, box, catalogue, asked, names):
    fill_box(parent, "1 Mewtwo", 1)
    catalogue.unlink()
    assert list(shown(parent.get(box, params=asked))) == names.split()


def test_the_search_the_order_and_the_page_outlast_a_tap(parent, box, monkeypatch):
    monkeypatch.setattr(choosing, "PAGE_SIZE", 2)
    form = form_on(parent, f"{box}?q=r&order=hp&page=9")
    page = parent.get(form.send(copies=f"{RALTS}:1", **{f"shown-{RALTS}": 0}).headers["location"])
    assert list(shown(page)) == ["Squirtle"]


# Choosing a deck from it


def test_each_tap_is_saved_and_no_more_can_be_chosen_than_are_owned(parent, laptop, choice):
    said = [tap(parent, choice, more=CHARIZARD) for _ in range(3)]
    assert all(each in said[-1] for each in ("2 of 20", "no more of this Charizard"))
    for key in (CHARIZARD, RALTS, "x"):
        tap(parent, choice, fewer=key)
    assert (counts(saved(laptop)[0]), held(laptop, "Red")) == ({"base1-4": 1}, IN_IT)


def test_a_surprise_fills_the_deck_once_and_keeps_what_was_chosen(parent, laptop, choice):
    tap(parent, choice, more=CHARIZARD)
    for _ in range(2):
        tap(parent, choice, fill="y")
    [deck] = saved(laptop)
    assert (deck.contents.size, counts(deck)["base1-4"] in (1, 2)) == (20, True)


def test_cards_that_are_lent_go_into_no_second_box(parent, laptop, choice):
    tap(parent, choice, more=RALTS)
    deck = choice.partition("/boxes")[0]
    parent.submit(deck, {"card_id": "base1-10"})
    give(parent, deck, "Blue")
    tap(parent, choice, more=CHARIZARD)
    assert (held(laptop, "Blue"), held(laptop, "Red")) == ({"Mewtwo": 1}, IN_IT)


# A deck and its owner's box


def test_a_deck_tops_up_its_owner_s_box_and_takes_nothing_out(parent, laptop, box):
    deck = paste(parent, SPARKS)
    give(parent, deck, 1)
    assert held(laptop, "Red") == IN_IT | {"Pikachu": 2}
    count(parent, deck, "Charizard", 2)
    count(parent, box, "Pikachu", -2)
    count(parent, deck, "Charizard", -1)
    parent.submit(f"{deck}/delete")
    assert held(laptop, "Red") == IN_IT | {"Charizard": 3}


def test_a_usual_deck_that_is_chosen_on_a_person_s_page_goes_into_their_box(parent, laptop):
    deck = paste(parent, SPARKS).rpartition("/")[2]
    add(parent, "Mia", deck=deck)
    seat(parent, 1, "Dad", "blue", "star", deck)
    assert held(laptop, "Mia") == held(laptop, "Dad") == {"Pikachu": 2, "Charizard": 1}


@pytest.mark.parametrize("place", ["deck", "box"])
def test_a_correction_reaches_both_the_usual_deck_and_the_box(parent, laptop, place):
    deck = paste(parent, "2 Fido | 60 HP\n1 Ralts")
    give(parent, deck, "Red")
    binder = deck if place == "deck" else "/boxes/1"
    correct(parent, binder, "Fido", name="Rex")
    correct(parent, binder, "Ralts", hp=90)
    assert held(laptop, "Red") == {"Rex": 2, "Ralts": 1}
    for page in (deck, "/boxes/1"):
        assert all(each in text_of(parent.get(page)) for each in ("Rex · 60", "Ralts · 90"))


def test_the_right_face_undoes_all_that_a_wrong_one_did(parent, laptop):
    own = paste(parent, "1 Pikachu BS 58", name="Own")
    seat(parent, 0, "Mia")
    seat(parent, 1, "Dad")
    add(parent, "Leo", deck=own.rpartition("/")[2])
    deck = paste(parent, "2 Pikachu BS 58\n1 Ralts")
    page = give(parent, deck, 3)
    assert re.findall(r'value="(\d)" aria-pressed="true"', page.text) == ["3"]
    assert all(each in text_of(page) for each in ("Leo plays with this deck", "Leo’s deck"))
    parent.submit(deck, {"card_id": "base1-10"})
    for _ in range(2):
        assert "Start game Mia against Dad" in text_of(give(parent, deck, 1))
    assert [each.name for each in saved(laptop)] == ["Mia’s deck", "Own"]
    assert form_on(parent, "/people/3")["deck"] == own.rpartition("/")[2]
    assert held(laptop, "Leo") == {"Pikachu": 1}
    assert held(laptop, "Mia") == {"Pikachu": 2, "Ralts": 1, "Mewtwo": 1}


def test_a_wrong_stand_in_is_put_right_and_no_face_moves(parent, laptop):
    deck = paste(parent, "1 Ralts")
    pages = [parent.get(f"{deck}/owner"), give(parent, deck, "Blue"), give(parent, deck, "Red")]
    for page in pages:
        assert re.findall(r'<button type="submit" class="(\w+)" name="person"', page.text) == [
            "blue",
            "red",
        ]
    assert (saved(laptop)[0].name, held(laptop, "Blue")) == ("Red’s deck", {})
    assert [len(each.get("deck", ())) for each in parent.record(parent.start())["players"]] == [
        1,
        0,
    ]


def test_an_owner_who_has_played_with_the_deck_was_no_slip(parent, laptop):
    deck = paste(parent, "1 Ralts")
    give(parent, deck, "Red")
    parent.start()
    give(parent, deck, 2)
    assert (saved(laptop)[0].name, held(laptop, "Red")) == ("Red’s deck", {"Ralts": 1})


# People


def test_two_people_who_are_merged_have_one_box_with_nothing_counted_twice(parent, laptop, box):
    double = add(parent, "Double").rpartition("/")[2]
    count(parent, fill_box(parent, "9 Charizard BS 4\n1 Lapras\n1 Ralts", double), "Charizard", -6)
    merge(parent, "Double", "Red")
    assert held(laptop, "Red") == IN_IT | {"Charizard": 3, "Lapras": 1}


def test_a_box_goes_and_comes_back_with_its_owner(parent, laptop, box):
    parent.submit("/people/1/remove")
    assert parent.get(box).status_code == 404
    assert "Whose cards" not in text_of(parent.get("/decks"))
    assert "base1-4" in read(laptop.database, box_store.card_ids)
    put_back(parent)
    assert held(laptop, "Red") == IN_IT


# Exports


def test_lists_are_behind_grown_ups(parent, box):
    deck = paste(parent, SPARKS)
    assert all(each in parent.get("/grown-ups").text for each in ("/decks/import", "/decks/export"))
    assert all(f"{each}/export" in parent.get("/decks/export").text for each in (box, deck))
    assert not any("port" in text_of(parent.get(each)) for each in ("/decks", deck))


@pytest.mark.parametrize("line_end", ["\n", " \r"])
def test_an_exported_box_reads_back_whole_and_doubles_nothing(parent, laptop, box, line_end):
    fill_box(parent, "2 Fido | 60 HP | Nip = 10\nLapras 2", 1)
    correct(parent, box, "Ralts", hp=90)
    text = parent.get(f"{box}/export").text
    other = fill_box(parent, text, "Blue")
    fill_box(parent, text.replace("\n", line_end), 2)
    again = parent.get(f"{other}/export").text
    assert sorted(again.replace("Blue", "Red").splitlines()) == sorted(text.splitlines())
    assert held(laptop, "Blue") == IN_IT | {"Fido": 2}


def test_an_old_export_gives_its_deck_and_puts_its_collection_in_a_box(parent, laptop):
    text = OLD_EXPORT.read_text("utf-8")
    assert "whose box" in problem_of(parent.submit("/decks/import", {"text": text}), "box")
    box = fill_box(parent, text)
    [deck] = saved(laptop)
    assert (deck.name, counts(deck)) == ("Mia binder", {"base1-4": 1, "Fido": 1, "sv01-084": 2})
    assert held(laptop, "Red") == IN_IT | {"Fido": 2}
    assert "Check 3 lines" in text_of(parent.get(box))
