"""From photos to a deck."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion import limits
from companion.photos import reading
from tests.catalogue import household
from tests.catalogue.household import SPARKS, counts, paste, saved, value_of
from tests.people.pages import form_on
from tests.photos import scripted_reader
from tests.photos.scripted_reader import crop_of, seen
from tests.photos.steps import item_pages, keep, photograph
from tests.visitor import FETCH, Visitor, text_of

service, catalogue, reader = household.service, household.catalogue, scripted_reader.reader

PIKACHU, CHARIZARD, SQUIRTLE, PROMO = "base1-58", "base1-4", "base1-63", "swshp-SWSH020"


def test_one_photo_and_one_tap_make_a_deck(parent, reader, laptop):
    others = seen(category="Trainer", name="Potion"), seen(category="Energy", name="Fire Energy")
    photo = reader.photo_of(seen(PIKACHU), seen(CHARIZARD), seen(PIKACHU), *others, others[1])
    draft = photograph(parent, photo)
    page = parent.get(draft)
    assert "3 Pokémon found" in text_of(page)
    assert (page.text.count("<polygon"), text_of(page).count("Pikachu · 40")) == (6, 2)
    assert saved(laptop) == []

    assert "3 of 20" in text_of(parent.get(keep(parent, draft)))
    (deck,) = saved(laptop)
    assert counts(deck) == {PIKACHU: 2, CHARIZARD: 1}
    aside = [(each.line, each.basic_energy) for each in deck.contents.set_aside]
    assert aside == [("1 Potion", False), ("2 Fire Energy", True)]


def test_a_face_makes_the_new_deck_that_persons_own(parent, reader):
    draft = photograph(parent, reader.photo_of(seen(PIKACHU), seen(SQUIRTLE)))
    reply = parent.submit(draft, {"fingerprint": value_of(parent.get(draft), "fingerprint")})
    page = parent.get(reply.headers["location"])
    assert "Whose deck is it?" in text_of(page)
    parent.submit("/decks/1/owner", {"person": "Red"})
    assert "Red’s deck v any cards" in text_of(parent.get("/"))
    assert len(parent.record(parent.start())["players"][0]["deck"]) == 2
    assert "Whose deck" not in parent.get("/decks/1").text


def test_a_deck_with_a_name_keeps_it_when_it_is_given(parent, laptop):
    parent.submit(f"{paste(parent, SPARKS)}/owner", {"person": "Blue"})
    assert "any cards v Sparks" in text_of(parent.get("/"))


def test_photos_add_up_and_join_the_deck_that_they_were_taken_for(parent, reader, laptop):
    deck = paste(parent, SPARKS)
    draft = photograph(parent, reader.photo_of(seen(PIKACHU)), deck)
    assert photograph(parent, reader.photo_of(seen(SQUIRTLE)), draft) == draft
    assert keep(parent, draft) == deck
    assert [counts(each) for each in saved(laptop)] == [{PIKACHU: 3, CHARIZARD: 1, SQUIRTLE: 1}]


def test_a_deck_that_was_deleted_meanwhile_loses_no_photo(parent, reader, laptop):
    deck = paste(parent, SPARKS)
    draft = photograph(parent, reader.photo_of(seen(SQUIRTLE)), deck)
    parent.submit(f"{deck}/delete")
    keep(parent, draft)
    assert [counts(each) for each in saved(laptop)] == [{SQUIRTLE: 1}]


def test_a_doubtful_card_offers_its_likeliest_and_says_that_it_is_a_guess(parent, reader, laptop):
    doubtful = seen(PIKACHU, PROMO, sure=False)
    draft = photograph(parent, reader.photo_of(doubtful, doubtful))
    page = parent.get(draft)
    assert re.findall(r'name="card_id" value="([^"]+)', page.text) == [PIKACHU, PROMO] * 2
    assert "best guess for 2 cards" in text_of(page)
    parent.submit(item_pages(parent, draft)[0], {"card_id": PROMO})
    assert "best guess for 1 card" in text_of(parent.get(draft))
    keep(parent, draft)
    assert counts(saved(laptop)[0]) == {PROMO: 1, PIKACHU: 1}


def test_an_unknown_card_is_not_kept_and_the_button_says_so(parent, reader, laptop):
    draft = photograph(parent, reader.photo_of(seen(PIKACHU), seen(name="<b>Zappy</b>", hp=900)))
    assert "1 card that we do not know" in text_of(parent.get(draft))
    assert "<b>Zappy" not in parent.get(f"{item_pages(parent, draft)[1]}/own").text
    keep(parent, draft)
    assert counts(saved(laptop)[0]) == {PIKACHU: 1}


def test_a_card_can_be_left_out_put_back_or_searched_for(parent, reader, laptop):
    draft = photograph(parent, reader.photo_of(seen(PIKACHU), seen(SQUIRTLE), seen(PROMO)))
    first, second, third = item_pages(parent, draft)
    for page, answer in ((first, "yes"), (second, "yes"), (second, "no")):
        parent.submit(page, {"left_out": answer})
        parent.submit(page, {"left_out": answer})
    assert 'value="sv01-084"' in parent.get(third, params={"q": "ralts"}).text
    parent.submit(third, {"card_id": "sv01-084"})
    for _ in range(2):
        parent.submit(f"{draft}/cards", {"card_id": CHARIZARD, "tap": "the same"})
    keep(parent, draft)
    assert counts(saved(laptop)[0]) == {SQUIRTLE: 1, "sv01-084": 1, CHARIZARD: 1}


def test_a_card_taken_alone_replaces_itself_without_its_neighbours(parent, reader, laptop):
    draft = photograph(parent, reader.photo_of(seen(PIKACHU, sure=False), seen(SQUIRTLE)))
    doubtful = item_pages(parent, draft)[0]
    photograph(parent, reader.photo_of(), doubtful)
    assert "2 Pokémon found" in text_of(parent.get(draft))
    photograph(parent, reader.photo_of(seen(SQUIRTLE, at=(0.9, 0.5)), seen(PROMO)), doubtful)
    keep(parent, draft)
    assert counts(saved(laptop)[0]) == {PROMO: 1, SQUIRTLE: 1}


def test_the_same_photo_counts_once_and_can_be_discarded(parent, reader):
    draft = photograph(parent, photo := reader.photo_of(seen(PIKACHU)))
    photograph(parent, photo, draft)
    assert re.search("1 Pokémon found.*here already", text_of(parent.get(draft)))
    photograph(parent, reader.photo_of(seen(SQUIRTLE), seen(PROMO)), draft)
    newest = re.search(r'<button[^>]*name="discard" value="(\w+)', parent.get(draft).text)[1]
    for _ in range(2):
        parent.submit(f"{draft}/photos", {"discard": newest})
    assert "1 Pokémon found" in text_of(parent.get(draft))


def test_keeping_twice_or_on_two_phones_counts_once(app, parent, reader, laptop):
    deck = paste(parent, SPARKS)
    draft = photograph(parent, reader.photo_of(seen(SQUIRTLE)), deck)
    fingerprint = value_of(parent.get(draft), "fingerprint")

    def keep_on_a_phone(number):
        with closing(Visitor.of_app(app).sign_in(laptop.keys.household)) as phone:
            fields = {"fingerprint": fingerprint, "tap": number % 3}
            return phone.submit(draft, fields, follow_redirects=True).url.path

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(keep_on_a_phone, range(6))) <= {deck, "/decks"}
    assert counts(saved(laptop)[0])[SQUIRTLE] == 1
    assert parent.get(draft).headers["location"] == "/decks"


def test_keep_refuses_cards_that_its_page_did_not_show(parent, reader, laptop):
    draft = photograph(parent, reader.photo_of(seen(PIKACHU)))
    fingerprint = value_of(parent.get(draft), "fingerprint")
    photograph(parent, reader.photo_of(seen(SQUIRTLE)), draft)
    page = parent.submit(draft, {"fingerprint": fingerprint}, follow_redirects=True)
    assert "had already changed" in text_of(page)
    assert saved(laptop) == []


def test_too_many_cards_are_refused_and_none_is_lost(parent, reader, laptop):
    deck = paste(parent, "59 Pikachu BS 58")
    draft = photograph(parent, reader.photo_of(seen(SQUIRTLE), seen(PROMO)), deck)
    assert keep(parent, draft) == f"{draft}/box"
    assert "That makes 61 Pokémon" in text_of(parent.get(draft))
    key = value_of(parent.get(deck), "copies").partition(":")[0]
    form_on(parent, deck).send(copies=f"{key}:58")
    assert keep(parent, draft) == deck
    assert saved(laptop)[0].contents.size == 60


def test_progress_shows_until_the_photo_is_read(parent, reader):
    reader.is_slow = True
    draft = photograph(parent, photo := reader.photo_of(seen(PIKACHU)))
    assert '<progress value="0.4"' in parent.get(draft).text
    progress = parent.get(f"{draft}/progress").json()
    assert (progress["running"], progress["progress"]) == (True, 0.4)
    assert [parent.get(each).content for each in progress["found"]] == [crop_of(photo)]
    reader.finish()
    assert parent.get(f"{draft}/progress").json() == {"running": False}
    assert "1 Pokémon found" in text_of(parent.get(draft))


def test_a_photo_that_fails_says_why_and_can_be_sent_again(parent, reader):
    reader.is_slow = True
    draft = photograph(parent, photo := reader.photo_of(seen(PIKACHU)))
    reader.finish(problem="That picture is cut short.")
    assert "That picture is cut short." in text_of(parent.get(draft))
    photograph(parent, photo, draft)
    reader.finish()
    assert "cut short" not in parent.get(draft).text


def test_a_photo_with_no_card_says_how_to_take_a_better_one(parent, reader):
    page = text_of(parent.get(photograph(parent, reader.photo_of())))
    assert "out of glare" in page
    assert "Keep" not in page


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({"photo": b"a shopping list"}, 422, "not a picture"),
        ({"other": b""}, 422, "Take a photo, or choose one"),
        ({"photo": limits.PHOTO_BYTES + limits.FORM_BYTES}, 413, "over 30 MB"),
    ],
)
def test_a_refused_file_gets_its_reason(parent, reader, files, status, words):
    files = {name: bytes(content) for name, content in files.items()}
    reply = parent.submit("/photos/a/upload", files=files, headers=FETCH)
    assert reply.status_code == status
    assert words in reply.json()["notice"]


def test_a_draft_takes_only_so_many_photos(parent, reader):
    for _ in range(reading.MOST_PHOTOS + 1):
        reply = parent.submit("/photos/a/upload", files={"photo": reader.photo_of(seen(PIKACHU))})
    assert "Keep these cards first" in text_of(reply)
    assert f"{reading.MOST_PHOTOS} Pokémon found" in text_of(parent.get("/photos/a"))


def test_a_photo_is_in_no_backup_and_only_its_crops_outlast_it(parent, reader):
    reader.is_slow = True
    draft = photograph(parent, photo := reader.photo_of(seen(PIKACHU)))
    assert photo not in parent.get("/household/backup").content
    reader.finish()
    pictures = re.findall(rf"{draft}/pictures/\w+", parent.get(draft).text)
    replies = [parent.get(each) for each in pictures]
    assert [each.content for each in replies] == [b"preview of " + photo, crop_of(photo)]
    assert {each.headers["cache-control"] for each in replies} == {"no-store"}
    assert photo not in parent.get("/household/backup").content
    keep(parent, draft)
    assert [parent.get(each).status_code for each in pictures] == [404, 404]
    backup = parent.get("/household/backup").content
    assert backup.count(photo) == backup.count(crop_of(photo)) > 0


def test_the_reader_wakes_as_the_camera_opens_and_not_before(parent, reader):
    parent.get("/decks")
    assert reader.wakings == 0
    parent.get("/photos/a/upload", headers=FETCH)
    assert reader.wakings == 1


def test_where_reading_is_off_the_button_says_why(parent, monkeypatch):
    monkeypatch.setattr("companion.server.photo_extra.why_off", lambda: "It has no build.")
    for page in ("/decks", paste(parent, SPARKS), f"{parent.start()}/card/0"):
        assert re.search("Take a photo.*It has no build", text_of(parent.get(page)))
    assert "no build" in text_of(parent.submit("/photos/a/upload", files={"photo": b"x"}))


def test_without_the_catalogue_the_button_says_how_to_get_it(parent, catalogue, monkeypatch):
    monkeypatch.setattr("companion.server.photo_extra.why_off", str)
    catalogue.unlink()
    assert re.search(
        "Take a photo.*list of all cards.*Get the cards", text_of(parent.get("/decks"))
    )
    assert "Get the cards" in text_of(parent.submit("/photos/a/upload", files={"photo": b"x"}))
