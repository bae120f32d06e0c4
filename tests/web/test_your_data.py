"""Restoring from a phone, and closing old links."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion import limits
from companion.rules.d20 import engine
from tests.d20_records import FINISH, UNDO, record
from tests.routes import every_request
from tests.serving import run
from tests.visitor import FETCH, text_of
from tests.web.people import add, form_on, names

FIXTURES = Path(__file__).parent.parent / "fixtures"


def upload(parent, content):
    return parent.submit("/household", files={"record": content}, follow_redirects=True)


def changed(parent, tmp_path, statement):
    """A backup, after something else has been at it."""
    (path := tmp_path / "changed.db").write_bytes(parent.get("/household/backup").content)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)
    return path.read_bytes()


def test_a_backup_is_restored_after_asking_and_that_can_be_undone(parent):
    game = parent.load(record(1))
    backup = parent.get("/household/backup").content
    parent.play(game, 2)
    later_game = parent.start()

    question = upload(parent, backup)
    assert re.search("Here now 2 games .* In the backup 1 game 2 people", text_of(question))
    assert parent.version(game) == 2
    assert "is restored" in text_of(parent.submit(question.url.path, follow_redirects=True))
    assert (parent.version(game), parent.get(later_game).status_code) == (1, 404)
    assert add(parent, "Bo") == "/people/5"  # 3 and 4 played the later game
    assert "no longer waiting" in text_of(parent.get(question.url.path))

    (way_back,) = re.findall(r'href="(/household/restore/[^"]+)', parent.get("/household").text)
    parent.submit(way_back)
    assert (parent.version(game), parent.get(later_game).status_code) == (2, 200)


@pytest.mark.parametrize("version", sorted(path.parent.name for path in FIXTURES.glob("*/*.db")))
def test_a_backup_from_any_version_is_taken(parent, version):
    parent.submit(upload(parent, (FIXTURES / version / "companion.db").read_bytes()).url.path)
    assert "Mia" in names(parent)
    parent.play(parent.start(), "throw")


def test_the_question_restores_only_the_file_that_it_was_about(parent):
    first = upload(parent, parent.get("/household/backup").content)
    game = parent.start()
    upload(parent, parent.get("/household/backup").content)
    assert (parent.submit(first.url.path).status_code, parent.get(game).status_code) == (404, 200)


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("PRAGMA user_version = 99", "newer companion"),
        ("PRAGMA application_id = 7", "another program"),
        ("DROP TABLE decks", "not a whole companion backup"),
        ("DROP TABLE decks; CREATE TABLE decks (id, name, cards)", "not a whole companion backup"),
        ("PRAGMA user_version = 1", "not a whole companion backup"),
    ],
)
def test_a_bad_backup_is_refused_beside_the_box(parent, services, tmp_path, statement, problem):
    response = upload(parent, changed(parent, tmp_path, statement))
    assert (response.status_code, problem in text_of(response)) == (422, True)
    assert not list(services.database.folder.glob("backups/*"))


def test_a_backup_that_was_cut_short_is_refused(parent):
    content = parent.get("/household/backup").content
    assert "not a whole companion backup" in text_of(upload(parent, content[:9000]))


def test_large_files_are_taken_or_explained_on_a_real_page(served_parent, tmp_path):
    parent = served_parent
    padding = "INSERT INTO preferences VALUES ('padding', hex(randomblob(1500000)))"
    assert "Use this backup?" in text_of(upload(parent, changed(parent, tmp_path, padding)))
    assert "A record is at most 2 MB" in text_of(upload(parent, b"x" * 3_000_000))
    too_large = upload(parent, b"x" * (limits.UPLOAD_BYTES + 1))
    assert (too_large.status_code, "over 30 MB" in text_of(too_large)) == (413, True)
    elsewhere = parent.submit("/decks/import", files={"file": b"x" * 3_000_000})
    assert (elsewhere.status_code, "<h1>Too large</h1>" in elsewhere.text) == (413, True)


@pytest.mark.parametrize("more", [{}, {"note": float("nan")}])
def test_a_record_that_is_too_long_is_refused_before_any_move_is_played(parent, monkeypatch, more):
    played = []
    monkeypatch.setattr(engine, "_end_turn", lambda state: played.append(1) or state)
    written = record(*[{"do": "pass"}] * (limits.MOVES_PER_GAME + 2), **more)
    assert "at most 10,000 moves" in text_of(upload(parent, json.dumps(written).encode()))
    assert played == []


def test_renewing_leaves_the_links_open_unless_asked(parent, stranger):
    game = parent.start()
    form_on(parent, "/household/renew").send()
    stranger.play(game, "throw")


def test_closed_links_shut_out_guests_and_still_work_for_the_household(app, parent, stranger):
    game = parent.load(record(20, sizes=(1, 1)))
    rematch = stranger.submit(f"{game}/rematch").headers["location"]
    form_on(parent, "/household/renew").send(close_links="y")

    for rule, method, path in every_request(app, game_id=game.removeprefix("/g/")):
        if "game_id" in rule.arguments and not rule.build_only:
            refusal = stranger.submit(path) if method == "POST" else stranger.get(path)
            assert (refusal.status_code, "link was closed" in refusal.text) == (403, True), rule
    assert stranger.tap(game, UNDO, 1).status_code == stranger.get(rematch).status_code == 403

    assert "Mia wins" in text_of(parent.get(game))
    parent.play(rematch, 1, FINISH)
    shared = re.search(r"table.test(/g/[\w-]+)", parent.get(f"{game}/share", headers=FETCH).text)[1]
    assert shared != game
    assert stranger.submit(f"{shared}/rematch", follow_redirects=True).status_code == 200


def test_the_command_closes_links_while_serving(server, served_parent):
    game, folder = served_parent.start(), ("--data-dir", server.data_dir)
    assert "link --close-links" in run("link", "--renew", *folder).stdout
    served_parent.play(game, "throw")  # as a guest, now
    run("link", "--close-links", *folder, check=True)
    assert served_parent.get(game).status_code == 403
    assert served_parent.get(f"{game}/live").status_code == 404
