"""A fake, home-made or foreign card keeps its own photo as its picture."""

import re

import pytest

from companion.catalogue.conversion import to_d20
from companion.decks import pictures
from tests.backups.deleting import let_a_month_pass
from tests.catalogue import household
from tests.catalogue.household import saved, start_with, value_of
from tests.photos import scripted_reader
from tests.photos.scripted_reader import JPEG, seen
from tests.photos.steps import chips, item_pages, keep, photograph
from tests.visitor import text_of

service, catalogue, reader = household.service, household.catalogue, scripted_reader.reader

FAKE = seen(name="Golden Zappy", hp=9000, damage=(777, 50))


def ticked(page):
    inputs = re.findall(r"<input checked[^>]*>", page.text)
    return dict(re.search(r'name="own-(\w+)".*value="([^"]*)', each).groups() for each in inputs)


@pytest.fixture
def deck(parent, reader):
    draft = photograph(parent, reader.photo_of(FAKE))
    parent.submit(
        f"{item_pages(parent, draft)[0]}/own", chips(9000, 50, 777, title="Zappy", mighty="y")
    )
    return keep(parent, draft)


@pytest.fixture
def picture(parent, deck):
    return re.search(r'src="(/pictures/own-\w+)', parent.get(deck).text)[1]


def test_its_chips_begin_with_what_was_read_and_remember_a_change(parent, reader):
    page = f"{item_pages(parent, photograph(parent, reader.photo_of(FAKE)))[0]}/own"
    assert ticked(parent.get(page)) == {"hp": "9000", "first": "50", "second": "777"}
    parent.submit(page, chips(120, -1))
    assert ticked(parent.get(page)) == {"hp": "120", "first": "-1", "second": "-1"}


def test_a_number_that_was_not_read_is_asked_for(parent, reader):
    draft = photograph(parent, reader.photo_of())
    reply = parent.submit(f"{item_pages(parent, draft)[0]}/own", chips(hp=None, first=30))
    assert reply.status_code == 422
    assert "Tap the HP" in text_of(reply)
    assert ticked(reply) == {"first": "30", "second": "-1"}


def test_a_drawing_that_was_not_seen_keeps_the_middle_of_its_photo(parent, reader, laptop):
    draft = photograph(parent, photo := reader.photo_of())
    for _ in range(2):
        parent.submit(f"{item_pages(parent, draft)[0]}/own", chips(60, 20))
    keep(parent, draft)
    (card,) = saved(laptop)[0].contents.pokemon
    assert (card.name, card.hp, to_d20(card).kind) == ("My card", 60, "one")
    assert parent.get(f"/pictures/{card.id}").content.endswith(b"middle of " + photo)


def test_it_plays_with_its_numbers_and_a_guest_sees_its_picture(parent, stranger, deck, picture):
    game = start_with(parent, deck, "", cards=1)
    (card,) = parent.record(game)["players"][0]["deck"]
    assert (card["hp"], [each["damage"] for each in card["attacks"]]) == (9000, ["50", "777"])
    assert game + picture in stranger.join(game, parent).get(game).text
    assert stranger.get(game + picture).content.startswith(JPEG + b"crop 0")
    assert stranger.get(picture).status_code == 403


def test_it_keeps_its_picture_under_a_new_name(parent, deck, picture):
    key = value_of(parent.get(deck), "copies").partition(":")[0]
    parent.submit(f"{deck}/cards/{key}", {"name": "Zapper", "hp": 70})
    assert all(each in parent.get(deck).text for each in ("Zapper", picture))


def test_its_picture_goes_into_a_backup_and_comes_back(parent, laptop, deck, picture):
    jpeg, backup = parent.get(picture).content, parent.get("/household/backup").content
    parent.submit(f"{deck}/delete")
    let_a_month_pass(laptop)
    assert parent.get(picture).status_code == 204
    parent.submit(parent.submit("/household", files={"record": backup}).headers["location"])
    assert parent.get(picture).content == jpeg


def test_its_picture_stays_until_the_last_deck_box_and_game_are_gone(parent, laptop, deck, picture):
    copy = parent.submit(f"{deck}/copy").headers["location"]
    game = start_with(parent, deck, "")
    key = value_of(parent.get("/boxes/1"), "copies").partition(":")[0]
    parent.submit("/boxes/1", {"copies": f"{key}:0", f"shown-{key}": 1})
    statuses = []
    for page in (deck, copy, game.replace("/g/", "/games/")):
        parent.submit(f"{page}/delete")
        assert parent.get(picture).status_code == 200  # it may yet be put back
        let_a_month_pass(laptop)
        statuses.append(parent.get(picture).status_code)
    assert statuses == [200, 200, 204]


def test_only_so_many_pictures_are_kept(parent, reader, deck, laptop, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PHOTOS", 1)
    draft = photograph(parent, reader.photo_of(FAKE))
    parent.submit(f"{item_pages(parent, draft)[0]}/own", chips())
    assert keep(parent, draft) == draft
    assert "can have their own photo" in text_of(parent.get(draft))
    assert len(saved(laptop)) == 1
