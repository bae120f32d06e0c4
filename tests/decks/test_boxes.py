import re

import pytest

from companion.decks import collection
from tests.catalogue import household
from tests.catalogue.household import counts, paste, saved
from tests.visitor import text_of

service, catalogue = household.service, household.catalogue

BINDER = (
    "Name,Number,Qty\nRalts,84,40\nCharizard,4,2\nPikachu,,3\nSquirtle,63,30\nPotion,,9\n<b>zzq,,1"
)
CHARIZARD, PIKACHU, RALTS, SQUIRTLE = range(4)


@pytest.fixture
def binder(parent):
    return paste(parent, BINDER)


def tap(parent, binder, **button):
    return text_of(parent.submit(binder, button, follow_redirects=True))


def offered(page):
    return [int(place) for place in re.findall(r'name="more" value="(\d+)"', page.text)]


def test_more_than_a_deck_holds_is_offered_to_choose_from(parent, laptop, binder):
    page = parent.get(binder)
    assert offered(page) == [CHARIZARD, PIKACHU, RALTS, SQUIRTLE]
    assert all(said in text_of(page) for said in ("0 of 20", "Trainers and Energy", "1x <b>zzq"))
    assert counts(saved(laptop)[0]) == {}
    assert binder in parent.get(binder.removesuffix("/collection")).text


def test_each_tap_is_saved_and_no_more_can_be_chosen_than_are_owned(parent, laptop, binder):
    said = [tap(parent, binder, more=CHARIZARD) for _ in range(3)]
    assert "2 of 20" in said[-1]
    assert "no more of this Charizard" in said[-1]
    for place in (CHARIZARD, RALTS, 99):
        tap(parent, binder, fewer=place)
    assert counts(saved(laptop)[0]) == {"base1-4": 1}


def test_a_card_whose_printing_is_open_is_asked_about_afterwards(parent, laptop, binder):
    for button in ("more", "more", "more", "fewer"):
        said = tap(parent, binder, **{button: PIKACHU})
    assert "2 of 20" in said
    [line] = saved(laptop)[0].contents.open_lines
    assert (line.line, line.count, len(line.candidates)) == ("2x Pikachu", 2, 2)


def test_a_surprise_fills_the_deck_once_and_keeps_what_was_chosen(parent, laptop, binder):
    tap(parent, binder, more=CHARIZARD)
    for _ in range(2):
        tap(parent, binder, fill="y")
    [deck] = saved(laptop)
    assert (deck.contents.size, deck.contents.open_lines) == (20, ())
    assert counts(deck)["base1-4"] in (1, 2)


def test_a_card_of_their_own_can_be_chosen(parent, laptop):
    tap(parent, paste(parent, "60x Ralts\n2 Fido | 60 HP"), more=0)
    assert counts(saved(laptop)[0]) == {"Fido": 1}


def test_the_search_and_the_page_outlast_a_tap(parent, binder, monkeypatch):
    monkeypatch.setattr(collection, "PAGE_SIZE", 2)
    assert offered(parent.get(binder, params={"page": 9})) == [RALTS, SQUIRTLE]
    fields = {"more": SQUIRTLE, "q": "R", "page": 2}
    assert offered(parent.submit(binder, fields, follow_redirects=True)) == [SQUIRTLE]


def test_a_pasted_export_of_a_megabyte_is_taken(parent, laptop):
    rows = "".join(f"{name},1,{'a note ' * 1500}\n" for name in ("Ralts", "Lapras") * 50)
    parent.submit("/decks/import", {"text": f"Name,Qty,Notes\n{rows}"}, files={"file": ("", b"")})
    assert saved(laptop)[0].contents.collection.size == 100


def test_without_the_catalogue_the_collection_waits(parent, laptop, binder, catalogue):
    catalogue.unlink()
    assert "no card catalogue" in tap(parent, binder, more=RALTS)
    assert saved(laptop)[0].contents.collection.size == 75


@pytest.mark.parametrize("chosen", [[], [RALTS, RALTS, PIKACHU]])
def test_an_export_holds_the_collection_with_its_counts(parent, laptop, binder, chosen):
    for place in chosen:
        tap(parent, binder, more=place)
    text = parent.get(binder.replace("collection", "export")).text
    assert "Pokémon: 75" in text
    paste(parent, text)
    first, second = saved(laptop)
    assert (second.name, second.contents) == (f"{first.name} 2", first.contents)


def test_a_count_in_doubt_is_not_taken_into_a_collection(parent, laptop):
    paste(parent, "40x Ralts\n40x Lapras\nPikachu 2")
    collection = saved(laptop)[0].contents.collection
    assert (collection.size, [each.line for each in collection.unknown]) == (80, ["Pikachu 2"])
