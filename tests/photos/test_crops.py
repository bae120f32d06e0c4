"""A photographed card's picture is its crop, and any other card can be given one."""

import random
import re

import pytest

from tests.catalogue import household
from tests.catalogue.household import SPARKS, counts, paste, saved, start_with, value_of
from tests.d20_records import record
from tests.photos import scripted_reader
from tests.photos.scripted_reader import crop_of, seen
from tests.photos.steps import keep, middle_of_a_photo, photograph, pictures_on
from tests.visitor import FETCH

service, catalogue, reader = household.service, household.catalogue, scripted_reader.reader

PIKACHU, CHARIZARD, SQUIRTLE, PROMO = "base1-58", "base1-4", "base1-63", "swshp-SWSH020"
REPRINT = "swshp-SWSH020"


def card_page(parent, binder):
    return re.search(r'href="([^"?]+/cards/(?!new)[^"?]+)', parent.get(binder).text)[1]


def give_a_picture(parent, binder, photo, **more):
    draft = photograph(parent, photo, card_page(parent, binder), **more)
    fields = {"fingerprint": value_of(parent.get(draft), "fingerprint"), "tap": draft}
    replies = [parent.submit(f"{draft}/picture", fields) for _ in range(2)]
    assert {each.headers["location"].partition("#")[0] for each in replies} == {binder}


def test_the_crops_are_the_pictures_at_the_table_for_a_guest_too(parent, stranger, reader):
    deck = keep(parent, photograph(parent, photo := reader.photo_of(seen(PIKACHU), seen(SQUIRTLE))))
    game = start_with(parent, deck, "", cards=2)
    assert set(pictures_on(stranger.join(game, parent), game)) == {
        crop_of(photo, n) for n in (0, 1)
    }


def test_a_new_photo_has_a_new_address_also_at_an_open_table(parent, reader):
    deck = keep(parent, photograph(parent, reader.photo_of(seen(PIKACHU))))
    game = start_with(parent, deck, "", cards=1)
    addresses = [set(re.findall(r"/pictures/[^\"]+", parent.get(game).text))]
    give_a_picture(parent, deck, photo := reader.photo_of(seen(PIKACHU)))
    addresses.append(set(re.findall(r"/pictures/[^\"]+", parent.get(game).text)))
    assert not addresses[0] & addresses[1]
    assert set(pictures_on(parent, game)) == {crop_of(photo)}


@pytest.mark.parametrize("cards", [[seen(SQUIRTLE)], [seen(category="Trainer")], []])
def test_a_listed_card_gets_whatever_is_photographed_and_stays_itself(
    parent, reader, laptop, cards
):
    deck = paste(parent, "2 Pikachu BS 58")
    give_a_picture(parent, deck, photo := reader.photo_of(*cards))
    assert [each.endswith(photo) for each in pictures_on(parent, deck)] == [True]
    assert counts(saved(laptop)[0]) == {PIKACHU: 2}


@pytest.mark.parametrize("new_binder", ["/decks", "/boxes"])
def test_a_typed_card_gets_a_picture_even_where_reading_is_off(parent, reader, new_binder):
    reader.off = "It has no build."
    binder = parent.submit(new_binder, {"person": "Red"}).headers["location"]
    parent.submit(f"{binder}/cards/new", {"name": "Socky", "hp": 70})
    for _ in range(2):
        give_a_picture(parent, binder, b"any photo", middle=middle_of_a_photo())
        (picture,) = pictures_on(parent, binder)
        assert picture.endswith(middle_of_a_photo()[-200:])
    assert "Socky" in parent.get(binder).text


def test_a_card_that_changed_meanwhile_gets_no_picture(parent, reader):
    deck = paste(parent, SPARKS)
    draft = photograph(parent, reader.photo_of(seen(PIKACHU)), page := card_page(parent, deck))
    fields = {"fingerprint": value_of(parent.get(draft), "fingerprint")}
    parent.submit(page, {"name": "Socky", "hp": 70})
    assert (
        "changed meanwhile" in parent.submit(f"{draft}/picture", fields, follow_redirects=True).text
    )


def test_other_artwork_takes_a_reprint_and_leaves_the_first_childs_picture(parent, reader, laptop):
    one, other = (random.Random(seed).randbytes(60) for seed in (1, 2))
    dimmer = bytes(level // 2 for level in one)
    pikachu = seen(PIKACHU, reprints=(REPRINT,))
    photos = [reader.photo_of(pikachu, looks=[look]) for look in (one, dimmer, other)]
    decks = [keep(parent, photograph(parent, photo)) for photo in photos]
    assert [list(counts(each)) for each in saved(laptop)] == [[PIKACHU], [PIKACHU], [REPRINT]]
    assert pictures_on(parent, decks[0]) == [crop_of(photos[1])]


@pytest.mark.parametrize("is_family", [True, False])
def test_only_the_familys_photo_at_a_table_becomes_a_picture(parent, stranger, reader, is_family):
    game = parent.load(record(sizes=(1, 1)))
    taker = parent if is_family else stranger.join(game, parent)
    photo = reader.photo_of(seen(PIKACHU))
    sent = taker.submit(f"{game}/photos/upload", files={"photo": photo}, headers=FETCH).json()
    taker.submit(f"{game}/card/0", {"version": 0, "photo": sent["photo"], "card_id": PIKACHU})
    assert parent.version(game) == 1
    assert (crop_of(photo) in pictures_on(parent, game)) == is_family


def test_adding_a_backup_keeps_the_later_photo(parent, reader):
    deck = keep(parent, photograph(parent, reader.photo_of(seen(PIKACHU))))
    earlier = parent.get("/household/backup").content
    give_a_picture(parent, deck, photo := reader.photo_of(seen(PIKACHU)))
    later = parent.get("/household/backup").content

    def bring(backup, **choice):
        page = parent.submit("/household", files={"record": backup}).headers["location"]
        parent.submit(page, choice)
        return pictures_on(parent, deck) == [crop_of(photo)]

    assert [bring(earlier, add="yes"), bring(earlier), bring(later, add="yes")] == [
        True,
        False,
        True,
    ]
