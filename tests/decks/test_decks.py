import re

import pytest

from companion.catalogue.conversion import to_d20
from companion.decks import store as decks_store
from tests.catalogue import household
from tests.catalogue.household import ODD_NAME, SPARKS, counts, paste, problem_of, saved, value_of
from tests.people.pages import form_on
from tests.serving import wait_for
from tests.visitor import text_of

service, catalogue = household.service, household.catalogue

SPARKY = {"name": "Sparky", "hp": "60 HP", "attacks-0-title": "Nip", "attacks-0-damage": "10+"}


@pytest.fixture
def deck(parent):
    return paste(parent, SPARKS)


def card_page(parent, deck, place=0):
    return re.findall(rf'href="({deck}/cards/\w{{12}})"', parent.get(deck).text)[place]


def set_copies(parent, deck, copies):
    key = card_page(parent, deck).rpartition("/")[2]
    fields = form_on(parent, deck).fields | {"copies": f"{key}:{copies}"}
    return parent.submit(deck, fields, follow_redirects=True)


def test_leaving_a_new_deck_strands_nothing(parent, laptop):
    deck = parent.submit("/decks").headers["location"]
    assert "My deck" in text_of(parent.get(deck))
    no_card = {"copies": "x:1", "shown-x": "0"}
    for path, fields in ((deck, no_card), (f"{deck}/owner", {"person": "1"})):
        assert parent.submit(path, fields, follow_redirects=True).status_code == 200
    assert saved(laptop) == []


def test_new_decks_on_two_phones_are_saved_apart_with_their_first_cards(parent, laptop):
    first, second = (parent.submit("/decks").headers["location"] for _ in range(2))
    paste(parent, SPARKS)
    parent.submit(second, {"card_id": "sv01-084"})
    parent.submit(f"{first}/cards/new", SPARKY)
    assert [(deck.name, counts(deck)) for deck in saved(laptop)[:2]] == [
        ("My deck", {"sv01-084": 1}),
        ("My deck 2", {"Sparky": 1}),
    ]
    parent.submit(f"{second}/delete")
    assert parent.get(second).status_code == 404


def test_adding_a_card_keeps_the_search_and_the_place(parent, deck):
    response = parent.submit(f"{deck}?q=ralts&shown=48", {"card_id": "sv01-084"})
    assert response.headers["location"] == f"{deck}?q=ralts&shown=48#found-sv01-084"
    page = parent.get(response.headers["location"])
    assert 'id="found-sv01-084" data-copies="1"' in page.text
    assert "4 of 20" in text_of(page)


def test_a_double_tap_on_a_result_adds_one_copy(parent, laptop, deck):
    for expected in (3, 4):
        tap = {"card_id": "base1-58", "tap": value_of(parent.get(deck), "tap")}
        parent.submit(deck, tap)
        parent.submit(deck, tap)
        assert counts(saved(laptop)[0])["base1-58"] == expected


def test_copies_go_up_and_down_and_a_repeat_changes_nothing(parent, laptop, deck):
    page, key = form_on(parent, deck), card_page(parent, deck).rpartition("/")[2]
    page.send(copies=f"{key}:3")
    page.send(copies=f"{key}:3")
    assert counts(saved(laptop)[0]) == {"base1-58": 3, "base1-4": 1}
    set_copies(parent, deck, 0)
    assert counts(saved(laptop)[0]) == {"base1-4": 1}


def test_a_deck_holds_at_most_sixty(parent, laptop, deck):
    assert "60 of 20" in text_of(set_copies(parent, deck, 59))
    refusals = (
        set_copies(parent, deck, 60),
        parent.submit(deck, {"card_id": "sv01-084"}, follow_redirects=True),
        parent.submit(f"{deck}/cards/new", SPARKY),
    )
    assert all("at most 60" in text_of(page) for page in refusals)
    assert value_of(refusals[-1], "name") == "Sparky"
    assert saved(laptop)[0].contents.size == 60


@pytest.mark.parametrize("fields", [{"copies": ":1", "shown-": "0"}, {"card_id": "no\0"}])
def test_a_tap_on_no_card_changes_nothing(parent, laptop, deck, fields):
    before = saved(laptop)
    assert parent.submit(deck, fields, follow_redirects=True).status_code == 200
    assert saved(laptop) == before


@pytest.mark.parametrize(
    "fields", [{}, {"copies": "{key}:3"}, {"copies": "{key}:y", "shown-{key}": "2"}]
)
def test_a_count_that_does_not_say_what_was_shown_and_wanted_is_refused(
    parent, laptop, deck, fields
):
    before, key = saved(laptop), card_page(parent, deck).rpartition("/")[2]
    posted = {name.format(key=key): value.format(key=key) for name, value in fields.items()}
    assert parent.submit(deck, posted).status_code == 400
    assert saved(laptop) == before


def test_a_card_typed_by_hand_is_added_once_and_needs_no_catalogue(parent, laptop, deck, catalogue):
    catalogue.unlink()
    fields = SPARKY | {"type": "Fire", "stage": "Stage1"}
    fields["tap"] = value_of(parent.get(f"{deck}/cards/new"), "tap")
    for _ in range(2):
        parent.submit(f"{deck}/cards/new", fields)
    entry = saved(laptop)[0].contents.cards[-1]
    card = entry.printing
    assert (entry.count, card.hp, card.types, card.stage) == (1, 60, ("Fire",), "Stage1")
    assert to_d20(card).big.points == 10


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("name", "", "Type the card’s name."),
        ("name", "x" * 41, "too long"),
        ("hp", "lots", "Type a number"),
        ("attacks-0-damage", "ouch", "Type the number on the card"),
    ],
)
def test_a_bad_card_is_explained_beside_its_field(parent, laptop, deck, field, typed, message):
    before = saved(laptop)
    for path in (f"{deck}/cards/new", card_page(parent, deck)):
        page = parent.submit(path, SPARKY | {field: typed})
        assert page.status_code == 422
        assert message in problem_of(page, field)
        assert value_of(page, field) == typed
    assert saved(laptop) == before


def test_a_card_cannot_have_both_an_attack_and_none(parent, deck):
    page = parent.submit(f"{deck}/cards/new", SPARKY | {"no_attack": "y"})
    assert "Clear the attacks" in text_of(page)


def test_a_correction_keeps_what_the_form_does_not_show(parent, laptop, deck):
    path = card_page(parent, deck, 1)
    shown = ("name", "attacks-0-title", "attacks-0-damage")
    fields = {name: value_of(parent.get(path), name) for name in shown}
    for _ in range(2):
        assert parent.submit(path, fields | {"hp": 150}).status_code == 303
    card, original = (
        saved(laptop)[0].contents.cards[1].printing,
        laptop.catalogue.get("base1-4"),
    )
    assert (card.hp, card.mighty) == (150, False)
    for kept in ("id", "attacks", "weaknesses", "stage", "types", "number"):
        assert getattr(card, kept) == getattr(original, kept)


def test_a_second_type_is_typed_shown_and_taken_away(parent, laptop, deck):
    fields = {"name": "Steam", "hp": 90, "type": "Fire"}
    parent.submit(card_page(parent, deck, 1), fields | {"second_type": "Water"})
    assert saved(laptop)[0].contents.cards[1].printing.types == ("Fire", "Water")
    path = card_page(parent, deck, 1)
    assert '<option selected value="Water">' in parent.get(path).text
    parent.submit(path, fields | {"second_type": ""})
    assert saved(laptop)[0].contents.cards[1].printing.types == ("Fire",)


def test_a_name_stays_text_in_pages_and_file_names(parent, deck):
    assert parent.submit(f"{deck}/name", {"name": ODD_NAME}).status_code == 303
    for path in ("/decks", deck, f"{deck}/delete", f"{deck}/owner"):
        page = parent.get(path)
        assert ODD_NAME in text_of(page)
        assert '<b>"' not in page.text
    disposition = parent.get(f"{deck}/export").headers["content-disposition"]
    assert disposition == "attachment; filename=deck-b-mias-b-e-x.txt"


@pytest.mark.parametrize(
    ("name", "message"), [("", "Type a name"), ("x" * 41, "too long"), ("OTHER", "Another deck")]
)
def test_a_bad_name_is_refused_and_kept(parent, laptop, deck, name, message):
    paste(parent, "1 Ralts", name="Other")
    page = parent.submit(f"{deck}/name", {"name": name})
    assert message in problem_of(page, "name")
    assert value_of(page, "name") == name
    assert [each.name for each in saved(laptop)] == ["Other", "Sparks"]


def test_a_double_tap_on_copy_makes_one_copy_with_a_name_that_fits(parent, laptop, deck):
    parent.submit(f"{deck}/name", {"name": "x" * 40})
    for _ in range(2):
        parent.submit(f"{deck}/copy", {"tap": "one"})
    copy, original = saved(laptop)
    assert copy.name == "x" * 38 + " 2"
    assert copy.contents == original.contents


def test_deleting_asks_first(parent, laptop, deck):
    assert "Delete this deck?" in text_of(parent.get(f"{deck}/delete"))
    assert saved(laptop)
    assert [parent.submit(f"{deck}/delete").status_code for _ in range(2)] == [303, 303]
    assert saved(laptop) == []


@pytest.mark.parametrize("deck_id", [7, 10**30])
def test_a_deck_that_is_gone_says_so(parent, deck_id):
    for page in ("", "/name", "/export", "/lines", "/cards/new", "/delete"):
        response = parent.get(f"/decks/{deck_id}{page}")
        assert (response.status_code, "no such deck" in text_of(response)) == (404, True)
    assert parent.submit(f"/decks/{deck_id}/delete").status_code == 303


def test_a_deck_links_to_the_official_check(parent, deck):
    assert 'href="/official/check?deck=1"' in parent.get(deck).text


def test_saving_fetches_pictures_and_a_full_cache_spares_those_of_all_decks(parent, laptop, deck):
    def cached():
        return [each for each in ("base1-58", "base1-4", "sv01-084") if pictures.cache.find(each)]

    pictures = laptop.pictures
    paste(parent, "1 Ralts SVI 84")
    wait_for(lambda: len(cached()) == 3)
    pictures.cache._max_bytes = 0
    assert pictures.fetch("base1-63").result(20)
    assert len(cached()) == 3
    parent.submit(f"{deck}/delete")
    assert pictures.fetch("base1-46").result(20)
    assert cached() == ["sv01-084"]


def test_a_guest_neither_sees_nor_changes_decks(stranger, laptop, deck):
    before = saved(laptop)
    for path in ("/decks", deck, f"{deck}/export", f"{deck}/delete", "/decks/import", "/cards"):
        assert stranger.get(path).status_code == 403
        assert stranger.submit(path, {"text": SPARKS}).status_code in (403, 405)
    assert saved(laptop) == before


def test_an_edit_decodes_no_other_deck(parent, deck, monkeypatch):
    paste(parent, "1 Ralts SVI 84", name="Another")
    decoded, decode = set(), decks_store._deck
    monkeypatch.setattr(decks_store, "_deck", lambda row: decoded.add(row["name"]) or decode(row))
    parent.submit(deck, {"card_id": "base1-63"}, follow_redirects=True)
    parent.submit(f"{deck}/delete")
    parent.submit("/decks")
    assert decoded == {"Sparks"}
