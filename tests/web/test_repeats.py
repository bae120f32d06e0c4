"""A tap counts once. The walk takes its routes from the app, so a new one cannot be left out."""

import errno
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from companion.db import taps
from tests.catalogue import household
from tests.catalogue.household import counts, saved
from tests.crawler import crawl
from tests.d20_records import FINISH, UNDO, identify, record
from tests.people.pages import form_on
from tests.visitor import FETCH, Visitor, text_of, version_in
from tests.web.every_post import KNOCK_OUT, OLD_BACKUP, PLAYING, TAPS, Scene

service, catalogue = household.service, household.catalogue

# They store nothing: one reads a list, and the others set a cookie to a stated value.
NO_CHANGE = {"official_pages.check", "access.join", "table.choose"}
# They need a photo reader. Their repeats are tested with the photos.
IN_A_DRAFT = {
    *("photos.upload", "photos.change_photo", "photos.keep", "table_photos.upload"),
    *("photos.add_card", "photos.choose_card", "photos.own_card", "photos.seen_twice"),
    "photos.keep_picture",
}


@pytest.fixture
def everything(laptop, monkeypatch):
    """Gives all that a tap could have changed."""
    downloads = []
    monkeypatch.setattr(laptop.downloader, "start", lambda _asked: downloads.append("begun"))

    def look():
        with laptop.database.reading() as db:
            rows = [line for line in db.iterdump() if not line.startswith('INSERT INTO "taps"')]
        kept = sorted(laptop.database.folder.glob("backups/before-*"))
        return rows, kept, laptop.keys.household, len(downloads)

    return look


def sender(parent, page, typed, action=None, headers=None):
    """Sends the same post each time, with the cookies that the device had before the first."""
    files = {name: value for name, value in typed.items() if isinstance(value, bytes)}
    fields = form_on(parent, page).fields | typed
    fields = {name: value for name, value in fields.items() if name not in files}
    cookies = httpx.Cookies(parent.cookies)

    def send():
        parent.cookies = cookies
        return parent.post(action or page, data=fields, files=files or None, headers=headers)

    return send


def test_the_walk_covers_every_route_that_takes_a_post(app):
    posting = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert posting == TAPS.keys() | NO_CHANGE | IN_A_DRAFT


@pytest.mark.parametrize("is_scripted", [False, True])
@pytest.mark.parametrize("endpoint", TAPS)
def test_a_post_sent_twice_counts_once_and_is_answered_alike(
    app, parent, everything, endpoint, is_scripted
):
    def told(response):
        if response.has_redirect_location:
            address = response.headers["location"]
            return response.status_code, address, notice_on(parent.get(address))
        return response.status_code, response.json()["board"], response.json()["notice"]

    page, typed, action = (*TAPS[endpoint](Scene(parent)), None)[:3]
    assert app.url_map.bind("").match(action or page, "POST")[0] == endpoint
    send = sender(parent, page, typed, action, FETCH if is_scripted else None)
    before, first = everything(), send()
    assert first.status_code < 400, text_of(first)
    answer, after = told(first), everything()  # a box's page looks up its cards
    assert after != before
    assert told(send()) == answer
    assert everything() == after


def test_adding_from_a_backup_twice_is_answered_alike(parent, everything):
    content = OLD_BACKUP.read_bytes()
    question = parent.submit("/household", files={"record": content}).headers["location"]
    send = sender(parent, question, {"add": "yes"})
    assert notice_on(parent.get(send().headers["location"])).startswith("The backup is added.")
    after = everything()
    assert notice_on(parent.get(send().headers["location"])).startswith("The backup is added.")
    assert everything() == after


def notice_on(page):
    assert page.status_code == 200
    return re.search(r'id="notice"[^>]*>([^<]*)', page.text)[1]


def test_every_form_that_posts_carries_an_id_of_its_own(app, parent):
    scene = Scene(parent)
    assert all((scene.game, scene.won, scene.deck, scene.person, scene.official("", *PLAYING)))
    ids = []
    for path, page in crawl(parent).items():
        for form in re.findall(r'<form[^>]* method="post".*?</form>', page.text, re.S):
            found = re.findall(r'name="tap" value="(\w+)"', form)
            assert len(found) == 1, path
            ids += found
    assert len(set(ids)) == len(ids) > 30


def test_a_repeat_is_known_after_other_moves_and_after_a_restart(parent, laptop):
    game = parent.load(record())
    fields = form_on(parent, f"{game}/fix").fields | {"move": KNOCK_OUT}
    parent.post(game, data=fields)
    parent.play(game, 1, UNDO)
    with Visitor.of_app(laptop.create_app()) as restarted:
        restarted.cookies = parent.cookies
        again = restarted.post(game, data=fields, headers=FETCH)
    assert (again.status_code, again.json()["notice"], version_in(again.text)) == (200, None, 3)


def test_repeats_that_race_each_other_start_one_game(parent):
    fields = form_on(parent, "/").fields | {"offer": "usual"}
    with ThreadPoolExecutor(8) as phones:
        replies = list(phones.map(lambda _: parent.post("/start", data=fields), range(8)))
    assert len({reply.headers["location"] for reply in replies}) == 1
    assert parent.get("/games?unfinished").text.count("Resume") == 1


def test_another_button_of_the_same_form_is_another_tap(parent):
    fields = form_on(parent, "/").fields
    usual, quick = (parent.post("/start", data=fields | {"offer": o}) for o in ("usual", "quick"))
    assert usual.headers["location"] != quick.headers["location"]


@pytest.mark.parametrize("endpoint", TAPS)
def test_a_post_without_an_id_is_refused_and_changes_nothing(parent, everything, endpoint):
    page, typed, action = (*TAPS[endpoint](Scene(parent)), None)[:3]
    send = sender(parent, page, typed | {"tap": ""}, action)
    before, refusal = everything(), send()
    assert (refusal.status_code, everything()) == (400, before)
    assert "Nothing was changed" in text_of(refusal)


@pytest.mark.parametrize(
    ("endpoint", "field"),
    [
        ("people.edit", "shown"),
        ("d20_sheets.identify", "shown"),
        ("d20_setup.options", "near-shown_shields"),
        ("d20_setup.options", "far-shown_left_out"),
    ],
)
def test_a_post_that_does_not_say_what_was_shown_is_refused_and_changes_nothing(
    parent, everything, endpoint, field
):
    page, typed = TAPS[endpoint](Scene(parent))
    form = form_on(parent, page)
    del form.fields[field]
    before, refusal = everything(), form.send(typed)
    assert (refusal.status_code, everything()) == (400, before)
    assert "Nothing was changed" in text_of(refusal)


def test_a_tap_that_really_is_stale_is_refused_each_time(parent):
    game = parent.load(record())
    send = sender(parent, f"{game}/fix", {"move": KNOCK_OUT}, game, FETCH)
    parent.play(game, 1)
    assert [send().status_code, send().status_code, parent.version(game)] == [409, 409, 1]


def test_a_double_tap_is_told_its_news_once(parent):
    form = form_on(parent, "/people/new")
    form.send(name="Bo")
    assert notice_on(parent.get(form.send(name="Bo").headers["location"])) == "Welcome, Bo!"


@pytest.mark.parametrize("endpoint", ["table.play", "d20_setup.options", "people.add"])
def test_a_tap_whose_id_cannot_be_stored_changes_nothing_and_says_nothing_else(
    parent, laptop, everything, endpoint
):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    scene, shown = Scene(parent), []
    assert scene.game
    send = sender(parent, *TAPS[endpoint](scene))
    laptop.games.watchers.append(shown.append)
    before = everything()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(taps, "add", fill_the_disk)
        assert "nothing was saved" in text_of(send())
    assert (everything(), shown, parent.version(scene.game)) == (before, [], 0)
    assert notice_on(parent.get("/")) == ""
    assert send().status_code == 303
    assert everything() != before


def test_old_taps_are_forgotten(laptop, monkeypatch):
    answer = taps.Answer(address="/")
    with laptop.database.writing() as db, monkeypatch.context() as patch:
        for tap_id, now in (("ab1", 0), ("ab2", 2), ("ab3", taps.KEPT_SECONDS + 1)):
            patch.setattr(taps.time, "time", lambda now=now: now)
            taps.add(db, tap_id, answer)
        assert [taps.answer_to(db, each) for each in ("ab1", "ab2")] == [None, answer]


def test_repeating_an_old_renewal_lets_nobody_back_in(parent, laptop):
    send = sender(parent, "/household/renew", {})
    send()
    laptop.keys.renew()
    assert send().status_code == 403


def test_saved_cards_are_offered_again_only_when_their_deck_or_the_game_changes(parent, laptop):
    def is_offered():
        return "Save Mia’s 1 card as a deck" in text_of(parent.get(game))

    game = Scene(parent).won
    assert is_offered()
    assert "cards are saved as a deck" in text_of(parent.submit(f"{game}/deck/0", headers=FETCH))
    assert not is_offered()
    parent.submit(f"/decks/{saved(laptop)[0].id}/delete")
    assert is_offered()
    parent.submit(f"{game}/deck/0")
    parent.play(game, UNDO, identify(0, 70, 10), FINISH)
    assert is_offered()


def test_a_further_copy_of_a_saved_card_is_worth_saving(parent, laptop):
    named, knock_out = identify(0, 50, 10), {"do": "knock_out", "player": 0}
    game = parent.load(record(named, knock_out, named, FINISH, decks=([named["card"]], ())))
    assert "Save Mia’s 2 cards as a deck" in text_of(parent.get(game))
    parent.submit(f"{game}/deck/0")
    assert counts(saved(laptop)[0]) == {"Card": 2}
