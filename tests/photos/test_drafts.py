"""Found cards wait as a draft, whatever happens, and then go to a deck or a box."""

import re
from contextlib import closing

import pytest

from companion.decks import boxes
from companion.photos import reading, store
from companion.server.laptop import Laptop
from tests.catalogue import household
from tests.catalogue.household import SPARKS, counts, paste, saved, value_of
from tests.photos import scripted_reader
from tests.photos.scripted_reader import crop_of, seen
from tests.photos.steps import chips, item_pages, keep, middle_of_a_photo, photograph, pictures_on
from tests.visitor import FETCH, Visitor, text_of

service, catalogue, reader = household.service, household.catalogue, scripted_reader.reader

PIKACHU, CHARIZARD, SQUIRTLE, PROMO = "base1-58", "base1-4", "base1-63", "swshp-SWSH020"


def waiting_on(parent, page="/decks"):
    return re.findall(r'waiting" href="([^"]+)', parent.get(page).text)


def in_box(laptop, box):
    with laptop.database.reading() as db:
        held = boxes.every(db, boxes.box_of(db, int(box.rpartition("/")[2])))
    return {each.printing.id: each.copies for each in held}


@pytest.fixture
def box(parent):
    return parent.submit("/boxes", {"person": "Red"}).headers["location"]


def test_a_draft_outlasts_the_back_arrow_a_year_and_a_restart(parent, reader, laptop, monkeypatch):
    draft = photograph(parent, photo := reader.photo_of(seen(PIKACHU, PROMO, sure=False)))
    parent.submit(item_pages(parent, draft)[0], {"card_id": PROMO})
    monkeypatch.setattr(store, "SPENT_SECONDS", -1)
    store.forget_spent(laptop.database)
    laptop.close()
    with closing(Laptop.open(laptop.database.folder, laptop.location)) as again:
        with closing(Visitor.of_app(again.create_app()).sign_in(again.keys.household)) as later:
            assert waiting_on(later) == [draft]
            assert pictures_on(later, keep(later, draft)) == [crop_of(photo)]
            assert waiting_on(later) == []
        assert counts(saved(again)[0]) == {PROMO: 1}


def test_a_draft_shows_on_the_page_that_it_was_taken_for(parent, reader, box):
    deck = paste(parent, SPARKS)
    pages = deck, f"{box}/add"
    drafts = [photograph(parent, reader.photo_of(seen(PIKACHU)), page) for page in pages]
    assert [waiting_on(parent, page) for page in (deck, box)] == [drafts[:1], drafts[1:]]
    assert set(waiting_on(parent)) == set(drafts)


def test_only_a_draft_with_nothing_to_lose_is_forgotten(parent, reader, laptop, monkeypatch):
    empty, full = (photograph(parent, reader.photo_of(*cards)) for cards in ([], [seen(hp=90)]))
    assert waiting_on(parent) == [full]
    monkeypatch.setattr(store, "SPENT_SECONDS", -1)
    store.forget_spent(laptop.database)
    assert [parent.get(each).status_code for each in (empty, full)] == [303, 200]


def test_a_draft_that_stays_is_not_read_again_until_it_changes(parent, reader, laptop, monkeypatch):
    draft = photograph(parent, reader.photo_of(seen(PIKACHU)))
    monkeypatch.setattr(store, "SPENT_SECONDS", -1)
    store.forget_spent(laptop.database)
    with monkeypatch.context() as unreadable:
        unreadable.setattr(store, "find", None)
        store.forget_spent(laptop.database)
    parent.submit(item_pages(parent, draft)[0], {"left_out": "yes"})
    store.forget_spent(laptop.database)
    assert parent.get(draft).status_code == 303


def test_too_many_drafts_refuse_a_new_one_and_lose_none(parent, reader, monkeypatch):
    monkeypatch.setattr(reading, "MOST_DRAFTS", 1)
    first = photograph(parent, reader.photo_of(seen(PIKACHU)))
    reply = parent.submit("/photos/b/upload", files={"photo": reader.photo_of()}, headers=FETCH)
    assert "Keep or discard" in reply.json()["notice"]
    assert photograph(parent, reader.photo_of(seen(SQUIRTLE)), first) == first


def test_a_restore_keeps_the_drafts_that_it_replaces(parent, reader):
    backup = parent.get("/household/backup").content
    photograph(parent, reader.photo_of(seen(PIKACHU)))
    parent.submit(parent.submit("/household", files={"record": backup}).headers["location"])
    assert "before-restore" in parent.get("/household").text


def test_a_photo_whose_reading_was_cut_short_is_read_again_with_one_tap(parent, reader):
    reader.is_slow = True
    draft = photograph(parent, reader.photo_of(seen(PIKACHU)))
    reader.restart()
    page = parent.get(draft)
    assert "cut short" in text_of(page)
    for _ in range(2):
        parent.submit(f"{draft}/photos", {"again": value_of(page, "again")})
    assert len(reader.waiting) == 1
    reader.finish()
    assert "1 Pokémon found" in text_of(parent.get(draft))


def test_keeping_the_cards_so_far_keeps_an_unread_photo_too(parent, reader, laptop):
    draft = photograph(parent, reader.photo_of(seen(PIKACHU)))
    reader.is_slow = True
    photograph(parent, reader.photo_of(seen(SQUIRTLE)), draft)
    reader.finish(problem="It stopped.")
    deck = keep(parent, draft)
    assert waiting_on(parent, deck) == [draft]
    parent.submit(f"{draft}/photos", {"again": value_of(parent.get(draft), "again")})
    reader.finish()
    assert keep(parent, draft) == deck
    assert counts(saved(laptop)[0]) == {PIKACHU: 1, SQUIRTLE: 1}


@pytest.mark.parametrize("why", ["off", "failed", "cut short"])
def test_an_unread_photo_becomes_a_card_with_three_numbers(parent, reader, laptop, why):
    reader.is_slow, reader.off = True, "It has no build." * (why == "off")
    draft = photograph(parent, reader.photo_of(), middle=middle_of_a_photo())
    if why == "failed":
        reader.finish(problem="It stopped.")
    reader.restart()
    assert "Tap its three numbers" in text_of(parent.get(draft))
    parent.submit(f"{item_pages(parent, draft)[0]}/own", chips(60, 20, 50))
    (picture,) = pictures_on(parent, keep(parent, draft))
    assert picture.endswith(middle_of_a_photo()[-200:])
    assert b"Home Street" not in picture
    assert saved(laptop)[0].contents.pokemon[0].hp == 60


@pytest.mark.parametrize(
    "middle",
    [b"<svg/>", b"\xff\xd8", middle_of_a_photo()[:40], middle_of_a_photo((9000, 10))],
    ids=["no JPEG", "only a start", "cut", "another size"],
)
def test_a_middle_that_is_no_crop_is_not_stored(parent, reader, middle):
    reader.off = "It has no build."
    reply = parent.submit("/photos/a/upload", files={"photo": b"x", "middle": middle})
    assert (reply.status_code, waiting_on(parent)) == (422, [])


def test_photos_fill_a_box(parent, reader, laptop, box):
    for _ in range(2):
        draft = photograph(parent, reader.photo_of(*[seen(PIKACHU)] * 2), f"{box}/add")
        assert keep(parent, draft, same="no") == box
    assert (in_box(laptop, box), saved(laptop)) == ({PIKACHU: 4}, [])


def test_more_cards_than_a_deck_holds_go_to_a_box(parent, reader, laptop, box):
    photo = reader.photo_of(*[seen(PIKACHU), seen(SQUIRTLE), seen(CHARIZARD)] * 21)
    draft = photograph(parent, photo)
    page = parent.get(keep(parent, draft))
    assert "whose box" in text_of(page)
    fields = {name: value_of(page, name) for name in ("fingerprint", "person")}
    assert parent.submit(draft, fields).headers["location"] == box
    assert in_box(laptop, box) == {PIKACHU: 21, SQUIRTLE: 21, CHARIZARD: 21}
    assert len(pictures_on(parent, box)) == 3


def test_a_photo_that_could_not_be_read_outlasts_the_next_one(parent, reader):
    reader.is_slow = True
    spread = reader.photo_of(seen(PIKACHU), seen(CHARIZARD))
    draft = photograph(parent, spread, middle=middle_of_a_photo())
    reader.finish(problem="It stopped.")
    reader.is_slow = False
    photograph(parent, reader.photo_of(seen(SQUIRTLE)), draft)
    parent.submit(f"{draft}/photos", {"again": value_of(parent.get(draft), "again")})
    assert "3 Pokémon found" in text_of(parent.get(draft))
