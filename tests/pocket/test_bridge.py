"""The pocket app's pages, cookies and backups, with no browser."""

import json
import os
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from companion.catalogue.download import download
from companion.db.files import NotOurs
from companion.pocket import safekeeping
from tests.catalogue.household import paste
from tests.catalogue.service import CardService
from tests.crawler import crawl
from tests.d20_records import FINISH, record
from tests.pocket.laptop_words import CARD_WORDS, LAPTOP_WORDS
from tests.pocket.tab import ROOT, Tab
from tests.visitor import FETCH, text_of

FIXTURES = Path(__file__).parent.parent / "fixtures"
DAY = 24 * 60 * 60
REMINDER = "Save a backup"


@pytest.fixture
def tab(tmp_path):
    with closing(Tab(tmp_path)) as opened:
        yield opened


def finish_games(tab, count):
    for number in range(count):
        tab.load(record(*[1] * number, 20, FINISH))


def type_a_card(tab, hp):
    typed = tab.submit(f"{ROOT}/decks/1/cards/new", {"name": "Sparky", "hp": hp})
    assert typed.status_code == 303, text_of(typed)


def test_every_page_stays_under_the_tab_and_none_speaks_of_a_laptop(tab):
    for version in ("database-6", "database-8"):
        tab.bring((FIXTURES / version / "companion.db").read_bytes(), add="yes")
    tab.start()
    pages = crawl(tab, ROOT)
    assert {f"{ROOT}{path}" for path in ("/official", "/people", "/decks/1")} <= set(pages)
    pages["a lost game"] = tab.get(f"{ROOT}/g/gone")
    pages["a lost page"] = tab.get(f"{ROOT}/gone")
    pages["a wrong file"] = tab.submit(f"{ROOT}/household", files={"record": b"Dear Gran"})
    pages["a huge file"] = tab.submit(f"{ROOT}/household", files={"record": bytes(31_000_000)})
    pages["an old form"] = tab.post(f"{ROOT}/start", data={"csrf_token": "old"})
    pages["a lost upload"] = tab.get(f"{ROOT}/household/restore/gone", follow_redirects=True)
    written = {path: page for path, page in pages.items() if "html" in page.headers["content-type"]}
    said = {
        path: LAPTOP_WORDS.findall(page.text) + CARD_WORDS.findall(page.text)
        for path, page in written.items()
    }
    assert {path: words for path, words in said.items() if words} == {}


def test_a_lists_open_lines_arrive_without_a_word_of_the_catalogue(tab, parent, laptop):
    with CardService() as service:
        download(laptop.database.folder, service.source)
    deck = paste(parent, "2 Pikachu BS 58\n1 Qqqq\n1 Zzzz")
    assert "catalogue" in parent.get(f"{deck}/lines").text
    tab.bring(parent.get("/household/backup").content)
    pages = [page for path, page in crawl(tab, ROOT).items() if f"{deck}/" in path]
    shown = " ".join(page.text for page in pages if "html" in page.headers["content-type"])
    assert ("Zzzz" in shown, CARD_WORDS.findall(shown)) == (True, [])


def test_a_choice_of_the_device_outlasts_the_tab_with_no_cookie_in_the_browser(tmp_path):
    with closing(Tab(tmp_path)) as first:
        game = first.start()
        first.submit(f"{game}/device", {"choose": "sound:off"})
        assert not first.cookies
    with closing(Tab(tmp_path)) as second:
        assert 'data-sound="off"' in second.get(game).text


def test_a_change_that_was_not_stored_is_not_announced(tab):
    tab.bring((FIXTURES / "database-8/companion.db").read_bytes(), add="yes")
    refused = tab.bridge.refuse("full", "/household", {})
    assert (refused.status, b"no room left" in refused.body) == (507, True)
    assert "Added" not in tab.home()
    assert "would not" in json.loads(tab.bridge.refuse("refused", "/g/a", FETCH).body)["notice"]


def test_a_damaged_database_is_set_aside_and_a_backup_comes_back(tmp_path):
    (tmp_path / "data").mkdir()
    stored = (FIXTURES / "database-8/companion.db").read_bytes()
    (tmp_path / "data/companion.db").write_bytes(damaged := stored[:100] + bytes(len(stored) - 100))
    with closing(Tab(tmp_path)) as tab:
        assert "could not be read" in tab.home()
        assert [path.read_bytes() for path in tab.folder.glob("backups/*.db")] == [damaged]
        tab.bring(stored)
        assert "Sparks" in text_of(tab.get(f"{ROOT}/decks"))


def test_a_newer_database_is_left_alone(tmp_path):
    Tab(tmp_path).close()
    with closing(sqlite3.connect(path := tmp_path / "data/companion.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(NotOurs):
        Tab(tmp_path)
    assert path.read_bytes() == before


def test_restoring_the_same_backup_does_not_pile_up_copies(tab):
    for _ in range(4):
        tab.bring((FIXTURES / "database-8/companion.db").read_bytes())
    assert len(list(tab.folder.glob("backups/*.db"))) == 1


def test_no_number_of_restores_erases_the_only_copy_of_a_game(tab):
    def ways_back():
        return re.findall(r'href="([^"]*/restore/[^"]+)', tab.get(f"{ROOT}/household").text)

    game = tab.load(record(1))
    for version in range(2, 8):
        tab.bring((FIXTURES / f"database-{version}/companion.db").read_bytes())
    assert (len(ways_back()), tab.get(game).status_code) == (6, 404)
    tab.submit(ways_back()[-1])
    assert tab.version(game) == 1

    for path in tab.folder.glob("backups/*"):
        os.utime(path, (0, path.stat().st_mtime - 31 * DAY))
    tab.submit(f"{ROOT}/household")
    assert len(ways_back()) == len(list(tab.folder.glob("backups/*"))) == 3


def test_a_declined_upload_is_dropped_at_a_later_start(tab, tmp_path):
    backup = (FIXTURES / "database-8/companion.db").read_bytes()
    tab.submit(f"{ROOT}/household", files={"record": backup})
    (upload,) = tab.folder.glob("backups/*.db")
    Tab(tmp_path).close()
    assert upload.exists()
    os.utime(upload, (time.time() - DAY,) * 2)
    Tab(tmp_path).close()
    assert not upload.exists()


def test_three_games_bring_a_reminder_where_the_browser_promises_nothing(tab):
    tab.state.is_storage_kept = False
    finish_games(tab, 2)
    assert REMINDER not in tab.home()
    finish_games(tab, 3)
    assert REMINDER in tab.home()


def test_ten_games_bring_a_reminder_until_a_backup_is_saved(tab):
    finish_games(tab, 9)
    assert REMINDER not in tab.home()
    finish_games(tab, 10)
    assert REMINDER in tab.home()
    receipt = tab.make_backup()
    assert REMINDER in tab.home()
    tab.say_saved(receipt)
    assert REMINDER not in tab.home()


def test_a_backup_does_not_cover_what_came_after_it_was_made(tab):
    receipt = tab.make_backup()
    finish_games(tab, 10)
    assert tab.say_saved(receipt).status_code == 204
    assert REMINDER in tab.home()


@pytest.mark.parametrize("made", ["", "soon", "nan", "1e99"])
def test_a_receipt_with_no_true_time_is_refused(tab, made):
    assert tab.submit(f"{ROOT}/household/backup/saved", {"made": made}).status_code == 400


@pytest.mark.parametrize("path", ["/household/later", "/household/backup/saved"])
def test_the_reminder_s_posts_need_a_tap_id(tab, path):
    fields = {"csrf_token": tab.token(), "made": time.time()}
    assert tab.post(ROOT + path, data=fields).status_code == 400
    assert tab.post(ROOT + path, data=fields | {"tap": "one"}).status_code < 400


def test_a_new_or_changed_deck_brings_a_reminder_and_an_empty_one_does_not(tab):
    tab.submit(f"{ROOT}/decks")
    assert (len(tab.decks), REMINDER in tab.home()) == (0, False)
    for hp in (60, 70):
        type_a_card(tab, hp)
        assert REMINDER in tab.home()
        tab.say_saved(tab.make_backup())
        assert REMINDER not in tab.home()


def test_a_changed_box_brings_a_reminder(tab):
    tab.submit(f"{ROOT}/boxes", {"person": "Red"})
    for _ in range(2):
        assert REMINDER not in tab.home()
        tab.submit(f"{ROOT}/boxes/1/cards/new", {"name": "Fido", "hp": 60})
        assert REMINDER in tab.home()
        tab.say_saved(tab.make_backup())


@pytest.mark.parametrize("choice", [{}, {"add": "yes"}])
def test_decks_that_came_in_a_backup_bring_no_reminder(tab, choice):
    tab.bring((FIXTURES / "database-8/companion.db").read_bytes(), **choice)
    assert any(deck.contents.cards for deck in tab.decks)
    assert REMINDER not in tab.home()


def test_adding_a_backup_leaves_a_typed_deck_at_risk(tab):
    tab.submit(f"{ROOT}/decks")
    type_a_card(tab, 60)
    tab.bring((FIXTURES / "database-8/companion.db").read_bytes(), add="yes")
    assert REMINDER in tab.home()


def test_notes_from_before_decks_were_noted_still_open(tab):
    (tab.folder / "safekeeping.json").write_text('{"backed_up":1700000000.5,"put_off":0}')
    assert "Who is playing?" in tab.home()
    finish_games(tab, 10)
    assert REMINDER in tab.home()


def test_a_form_that_one_worker_drew_is_taken_by_the_next(tmp_path):
    with closing(Tab(tmp_path / "first", "the tab's secret")) as first:
        token = first.token()
    for secret, status in (("the tab's secret", 303), ("another tab's", 400)):
        with closing(Tab(tmp_path / str(status), secret)) as later:
            fields = {"csrf_token": token, "tap": "one"}
            assert later.post(f"{ROOT}/decks", data=fields).status_code == status


def test_one_game_brings_it_after_two_weeks_and_later_quiets_it_for_one(tab, monkeypatch):
    finish_games(tab, 1)
    now = time.time()

    def is_shown_on(day):
        monkeypatch.setattr(safekeeping.time, "time", lambda: now + day * DAY)
        return REMINDER in tab.home()

    assert (is_shown_on(13), is_shown_on(15)) == (False, True)
    tab.submit(f"{ROOT}/household/later")
    assert (is_shown_on(21), is_shown_on(23)) == (False, True)


def test_a_phone_that_has_not_played_is_never_reminded():
    notes = safekeeping.Notes(backed_up=0)
    assert not safekeeping.is_due(notes, [], frozenset(), now=1000 * DAY, is_kept=False)


def test_a_large_change_is_stored_once_and_not_also_in_the_log(tab):
    with tab.bridge.app.extensions["database"].writing() as db:
        db.execute("INSERT INTO pictures VALUES ('a', 1, x'', zeroblob(5000000))")
    assert sum(path.stat().st_size for path in tab.folder.iterdir()) < 6_000_000
