"""Restoring from a phone."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion import limits
from companion.rules.d20 import engine
from tests.d20_records import record
from tests.people.pages import add, names
from tests.server.streams import cookie_header, half_a_post
from tests.visitor import text_of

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


@pytest.mark.parametrize("version", sorted(p.parent.name for p in FIXTURES.glob("*/companion.db")))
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
def test_a_bad_backup_is_refused_beside_the_box(parent, laptop, tmp_path, statement, problem):
    response = upload(parent, changed(parent, tmp_path, statement))
    assert (response.status_code, problem in text_of(response)) == (422, True)
    assert not list(laptop.database.folder.glob("backups/*"))


def test_a_backup_that_was_cut_short_is_refused(parent):
    content = parent.get("/household/backup").content
    assert "not a whole companion backup" in text_of(upload(parent, content[:9000]))


def test_large_files_are_taken_or_explained_on_a_real_page(server, served_parent, tmp_path):
    parent = served_parent
    padding = "INSERT INTO preferences VALUES ('padding', hex(randomblob(35000000)))"
    assert "Use this backup?" in text_of(upload(parent, changed(parent, tmp_path, padding)))
    assert "A record is at most 2 MB" in text_of(upload(parent, b"x" * 3_000_000))
    cookie = cookie_header(parent)
    for length, headers in ((limits.BACKUP_BYTES * 2, cookie), (limits.REQUEST_BYTES + 1, "")):
        with half_a_post(server, "/household", length, headers) as connection:
            assert b" 413 " in connection.recv(100)
    elsewhere = parent.submit("/decks/import", files={"file": b"x" * 3_000_000})
    assert (elsewhere.status_code, "<h1>Too large</h1>" in elsewhere.text) == (413, True)


@pytest.mark.parametrize("more", [{}, {"note": float("nan")}])
def test_a_record_that_is_too_long_is_refused_before_any_move_is_played(parent, monkeypatch, more):
    played = []
    monkeypatch.setattr(engine, "_end_turn", lambda state: played.append(1) or state)
    written = record(*[{"do": "pass"}] * (limits.MOVES_PER_GAME + 2), **more)
    assert "at most 10,000 moves" in text_of(upload(parent, json.dumps(written).encode()))
    assert played == []


@pytest.mark.parametrize("content", [b"\xff\xd8\xff\xe0\0\x10JFIF\0", b"PK\3\4", b"2 Pikachu"])
def test_a_photo_or_any_other_file_is_told_for_what_it_is_not(parent, content):
    assert "That file is not a backup or a game’s record" in text_of(upload(parent, content))


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM players WHERE name = 'Dad'",
        "DELETE FROM players",
        "UPDATE games SET player1 = 'x'",
        "UPDATE games SET cup = 7, rematch_id = 'gone'; UPDATE players SET deck = 7",
        "UPDATE players SET colour = 'x', emblem = x'00', name = x'ff00', last_played = 'x'",
        "UPDATE results SET player = 77; INSERT INTO entrants VALUES (7, 7, 0, 0, 0)",
    ],
)
def test_a_backup_that_names_what_it_lacks_is_mended(parent, laptop, tmp_path, statement):
    game = parent.load(record(20, sizes=(1, 1)))
    parent.submit(upload(parent, changed(parent, tmp_path, statement)).url.path)
    assert " wins" in text_of(parent.get(game))
    for path in ("/", "/scoreboard", "/games", "/people", "/cup", "/household/backup"):
        assert parent.get(path, follow_redirects=True).status_code == 200
    with laptop.database.reading() as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_the_page_makes_no_backup_that_it_would_refuse(parent, monkeypatch):
    size = len(backup := parent.get("/household/backup").content)
    monkeypatch.setattr(limits, "BACKUP_BYTES", size)
    assert upload(parent, backup).status_code == parent.get("/household/backup").status_code == 200
    monkeypatch.setattr(limits, "BACKUP_BYTES", size - 1)
    assert "needs the backup command" in text_of(parent.get("/household/backup"))
