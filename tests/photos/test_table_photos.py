"""At the table, a photo can name the card in play."""

import re

import pytest

from tests.catalogue import household
from tests.catalogue.household import saved
from tests.d20_records import record
from tests.official import playing
from tests.photos import scripted_reader, translated
from tests.photos.scripted_reader import crop_of, seen
from tests.photos.steps import chips
from tests.visitor import FETCH, text_of

service, catalogue, reader = household.service, household.catalogue, scripted_reader.reader

PIKACHU, SQUIRTLE, PROMO = "base1-58", "base1-63", "swshp-SWSH020"


@pytest.fixture
def game(parent):
    return parent.load(record(sizes=(1, 1)))


def send(visitor, game, photo):
    return visitor.submit(f"{game}/photos/upload", files={"photo": photo}, headers=FETCH).json()


def sheet_after(visitor, game, photo):
    key = send(visitor, game, photo)["photo"]
    return visitor.get(f"{game}/card/0", params={"photo": key})


def offers(page):
    """Each card, and whether the script will tap it."""
    found = re.findall(r'name="card_id" value="([^"]+-[^"]+)"( data-sure)?', page.text)
    return [(card_id, bool(mark)) for card_id, mark in found]


def test_a_guest_names_a_sure_card_with_no_tap(parent, stranger, reader, game):
    stranger.join(game, parent)
    page = sheet_after(stranger, game, reader.photo_of(seen(PIKACHU, PROMO)))
    assert offers(page) == [(PIKACHU, True), (PROMO, False)]
    assert stranger.get("/photos/a").status_code == 403


def test_a_french_card_comes_to_the_table_under_its_printed_name(parent, reader, game, laptop):
    translated.catalogue(laptop.database.folder)
    page = sheet_after(parent, game, reader.photo_of(seen("base1-58@fr")))
    assert offers(page) == [("base1-58@fr", True)]
    fields = {name: household.value_of(page, name) for name in ("version", "photo")}
    parent.submit(f"{game}/card/0", fields | {"card_id": "base1-58@fr"})
    assert "Étincelo" in parent.get(game).text


def test_a_doubt_or_a_second_card_is_left_to_the_player(parent, reader, game):
    page = sheet_after(parent, game, reader.photo_of(seen(PIKACHU, PROMO, sure=False)))
    assert offers(page) == [(PIKACHU, False), (PROMO, False)]
    page = sheet_after(parent, game, reader.photo_of(seen(SQUIRTLE, at=(0.1, 0.1)), seen(PIKACHU)))
    assert offers(page) == [(PIKACHU, False), (SQUIRTLE, False)]


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ((), "out of glare"),
        ((seen(category="Trainer", name="Potion"),), "Trainer or Energy"),
        ((seen(hp=900),), "We do not know this card"),
    ],
)
def test_a_photo_that_names_nothing_says_why(parent, reader, game, cards, words):
    assert words in text_of(sheet_after(parent, game, reader.photo_of(*cards)))


def test_the_game_goes_on_while_a_photo_is_read(parent, reader, game):
    reader.is_slow = True
    follow = send(parent, game, reader.photo_of(seen(PIKACHU)))["follow"]
    parent.play(game, 1)
    assert parent.get(follow).json()["running"]
    reader.finish()
    assert not parent.get(follow).json()["running"]


def test_an_own_card_is_named_from_chips_and_saved_with_its_picture(parent, reader, game, laptop):
    key = send(parent, game, photo := reader.photo_of(seen(name="Zappy")))["photo"]
    fields = {"version": 0, "photo": key, "tap": "the same"}
    refused = parent.submit(f"{game}/card/0", fields | chips(hp=None))
    assert refused.status_code == 422
    assert "Tap the HP" in text_of(refused)
    for _ in range(2):
        parent.submit(f"{game}/card/0", fields | chips(90, 20, title="Zappy"))
    assert parent.version(game) == 1
    parent.play(game, 20)
    parent.submit(f"{game}/deck/0")
    deck = f"/decks/{saved(laptop)[0].id}"
    picture = re.search(r'src="(/pictures/own-\w+)', parent.get(deck).text)[1]
    assert parent.get(picture).content == crop_of(photo)


def test_the_official_game_takes_a_photo_too(parent, reader):
    game = parent.load(playing.record())
    sheet = f"{game}/official/0/place/bench2"
    key = send(parent, game, reader.photo_of(seen(PIKACHU)))["photo"]
    assert offers(parent.get(sheet, params={"photo": key})) == [(PIKACHU, True)]
    parent.submit(sheet, {"version": parent.version(game), "photo": key} | chips(90, 20))
    placed = parent.record(game)["moves"][-1]["card"]
    assert placed["hp"] == 90
    assert parent.get(f"{game}/pictures/{placed['id']}").status_code == 200


def test_a_photo_belongs_to_its_own_table(parent, reader, game):
    key = send(parent, game, reader.photo_of(seen(PIKACHU)))["photo"]
    other = parent.start()
    assert parent.get(f"{game}/photos/{key}/picture").status_code == 200
    assert parent.get(f"{other}/photos/{key}/picture").status_code == 404
    reply = parent.submit(f"{other}/card/0", {"version": 0, "photo": key} | chips())
    assert "has been discarded" in text_of(reply)
