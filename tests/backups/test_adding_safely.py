"""The page, the command, old and damaged backups, and failures half way."""

import errno
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion import limits
from companion.backups import backup_files
from companion.backups.news import LEFT_OUT
from companion.db.errors import DamagedDatabase, FolderReplaced, StorageError, Unwritable
from tests.backups.homes import NOTHING, Home
from tests.d20_records import record
from tests.games.evening import go_on, win
from tests.people.pages import add
from tests.server.streams import screens
from tests.serving import run
from tests.visitor import text_of

OLD_DATABASES = sorted((Path(__file__).parent.parent / "fixtures").glob("*/companion.db"))


def everything(home):
    with home.database.reading() as db:
        return [line for line in db.iterdump() if not line.startswith('INSERT INTO "taps"')]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "names"), [((), ["Dad", "Dad 2"]), (("--same-people",), ["Dad"])]
)
def test_the_command_keeps_namesakes_apart_unless_told(home, away, tmp_path, options, names):
    for side in (home, away):
        add(side, "Dad")
    (file := tmp_path / "away.db").write_bytes(away.backup())
    done = run("restore", "--add", file, *options, "--data-dir", home.folder, check=True)
    assert (home.names(), "added as someone else" in done.stdout) == (names, not options)


def test_the_command_adds_while_serving(server, served_parent, away, tmp_path):
    game = served_parent.load(record(1))
    away.add_from(served_parent.get("/household/backup").content)
    away.play(game, 2)
    (file := tmp_path / "away.db").write_bytes(away.backup())
    own, command = served_parent.start(), ("restore", "--add", file, "--data-dir", server.data_dir)
    with screens(served_parent, game) as boards:
        next(boards)
        assert run(*command).stdout == "Changed:\n  The moves of Mia 20–20 Dad\n"
        assert list(boards) == []
    assert served_parent.version(game) == 2
    served_parent.play(own, "throw")
    assert run(*command).stdout == "Nothing was missing.\n"
    file.write_bytes(b"hello")
    assert "not a whole companion backup" in run(*command).stderr


@pytest.mark.parametrize("old", OLD_DATABASES, ids=lambda path: path.parent.name)
def test_a_backup_of_any_version_adds_what_it_would_restore(
    away, tmp_path, compiled_templates, old
):
    (tmp_path / "old").mkdir()
    shutil.copy(old, tmp_path / "old")
    with closing(Home.open(tmp_path / "old", compiled_templates)) as upgraded:
        language = re.search(r'<html lang="(\w+)"', upgraded.get("/").text)[1]
        away.submit("/language", {"language": language})  # default names follow it
        assert LEFT_OUT not in away.add_from(old.read_bytes())
        assert "left out" not in away.told
        for seen in (Home.game_paths, Home.logs, Home.scores, Home.decks):
            assert seen(away) == seen(upgraded)
        upgraded.rename("Mia", "Amelia")
        for name in upgraded.decks():
            upgraded.put_in(name, "A")
        assert upgraded.add_from(old.read_bytes()) == away.add_from(old.read_bytes()) == NOTHING


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'x' WHERE game = FIRST AND version = 2",
        "UPDATE moves SET move = x'ff' WHERE game = FIRST AND version = 2",
        "DELETE FROM moves WHERE game = FIRST AND version = 2",
        *(
            f"UPDATE games SET {change} WHERE number = FIRST"
            for change in (
                *("settings = '[]'", "family = 'chess'", "id = '../x'", "id = x'00'"),
                *("player0 = player1", "version = 1e99"),
                *("last_played = 'soon'", "last_played = 1e300", "series = 'a;\nb'"),
                *("timer = '7'", """gift = '{"seat":0,"shields":5}'"""),
            )
        ),
    ],
)
def test_a_damaged_game_is_left_out_and_the_rest_is_added(home, away, damage):
    game = home.load(record(1))
    away.add_from(home)
    away.play(game, 2)
    other = away.load(record(3))
    home.add_from(away.backup(damage.replace("FIRST", "(SELECT min(number) FROM games)")))
    assert home.told.endswith("Games that are damaged, and left out: 1.")
    assert (home.version(game), home.version(other)) == (1, 1)


def test_a_game_that_is_damaged_here_is_mended(home):
    game, backup = win(home, home.load(record(1)), 0), home.backup()
    home.run("UPDATE moves SET move = 'x' WHERE version = 2")
    home.add_from(backup)
    assert (home.version(game), home.scores()["Mia"]) == (3, (1, 1))


@pytest.mark.parametrize(
    "oddity",
    [
        "UPDATE players SET colour = '\"><b>', emblem = x'00', deck = 'x', last_played = 'x'",
        "UPDATE players SET name = char(8203), help = 'x'",
        "UPDATE players SET name = hex(zeroblob(500))",
        "UPDATE games SET over = 'x', winner = 9, score0 = 'x', kind = x'00', cup = 77",
        "UPDATE games SET rematch_id = (SELECT min(id) FROM games AS g WHERE g.id != games.id)",
        "UPDATE results SET killshots = 'x', player = 77, game = 'x'",
        "UPDATE decks SET cards = 'x'",
        "UPDATE decks SET cards = replace(cards, '\"count\":1', '\"count\":99999999999')",
        "UPDATE decks SET name = x'ff00';UPDATE decks SET versions = 'x'",
        "UPDATE lineup SET person = 'x' || seat",
        "UPDATE games SET decides = id, timed_seconds = x'00'",
        "INSERT INTO saved_cards SELECT number, 9, 1, 1 FROM games",
        "INSERT INTO deletions VALUES ('x', 'x'); INSERT INTO recently_deleted VALUES (1, 1, 1)",
        "INSERT INTO cups (cards, rules, uid) VALUES (6, 'x', 'm'), (6, '{}', 'o')",
        "DELETE FROM lineup; UPDATE players SET changed = 'x', other_ids = '7'",
    ],
)
def test_odd_rows_lose_no_game_and_break_no_page(home, away, oddity):
    first = win(away, away.load(record()), 0)
    win(away, go_on(away, first, "rematch"), 0)
    away.add_deck("Sparks", "A")
    home.add_from(odd := away.backup(oddity))
    assert home.logs() == away.logs()
    assert sorted(home.scores().values()) == [(0, 2), (2, 2)]
    home.add_from(odd)
    assert home.told.startswith("Nothing was")
    assert home.submit(f"{home.game_paths()[0]}/rematch").status_code == 303
    for path in ("/", "/people", "/scoreboard", "/decks", "/options", *home.game_paths()):
        assert home.get(path).status_code == 200


def test_a_failure_at_the_last_step_adds_nothing_and_can_be_tried_again(home, away, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    away.load(record(1))
    question = home.submit("/household", files={"record": away.backup()}).headers["location"]
    before = everything(home)
    with monkeypatch.context() as patch:
        patch.setattr(backup_files, "unpack_pictures", fill_the_disk)
        assert "Nothing was saved" in text_of(home.submit(question, {"add": "yes"}))
    assert everything(home) == before
    assert "is added" in text_of(home.submit(question, {"add": "yes"}, follow_redirects=True))


@pytest.mark.parametrize(
    "error", [Unwritable("--data-dir"), FolderReplaced(), DamagedDatabase(), ValueError()]
)
def test_a_host_that_is_no_laptop_never_speaks_of_one(home, monkeypatch, error):
    def fail(_database):
        raise error

    pages = [home.get("/household"), home.get("/nowhere")]
    monkeypatch.setattr(limits, "BACKUP_BYTES", 1)
    pages.append(home.submit("/household", files={"record": b"x" * 200_000}))
    assert pages[-1].status_code == 413
    monkeypatch.setattr(backup_files, "make", fail)
    pages.append(home.get("/household/backup"))
    assert pages[-1].status_code == (507 if isinstance(error, StorageError) else 500)
    for page in pages:  # the words alone, since a random token may spell "QR"
        assert not re.search("laptop|computer|command|data-dir|QR|Stop the", text_of(page))
