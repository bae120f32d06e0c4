"""The page, the command, old and damaged backups, and failures half way."""

import errno
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion import limits
from companion.store.adding import pictures
from companion.store.errors import DamagedDatabase, FolderReplaced, Unwritable
from tests.adding.homes import NOTHING, Home
from tests.d20_records import record
from tests.server.streams import screens
from tests.serving import run
from tests.visitor import text_of
from tests.web.evening import go_on, win

OLD_DATABASES = sorted((Path(__file__).parent.parent / "fixtures").glob("*/companion.db"))


def everything(home):
    with home.host.games.database.reading() as db:
        return [line for line in db.iterdump() if not line.startswith('INSERT INTO "taps"')]


def test_adding_is_the_first_choice_and_the_last_one_can_be_undone(home, away):
    away.load(record(1))
    question = home.submit("/household", files={"record": away.backup()}, follow_redirects=True)
    assert re.findall(r'class="primary">([^<]*)', question.text) == ["Add what is missing"]
    home.add_from(away)
    away.load(record(2))
    home.add_from(away)
    home.add_from(away)
    assert len(list(home.folder.glob("backups/*"))) == 1
    (way_back,) = re.findall(r'href="(/household/restore/[^"]+)', home.get("/household").text)
    assert re.findall(r'class="primary">([^<]*)', home.get(way_back).text) == ["Restore"]
    home.submit(way_back)
    assert len(home.game_paths()) == 1


def test_the_command_adds_while_serving(server, served_parent, away, tmp_path):
    game = served_parent.load(record(1))
    away.add_from(served_parent.get("/household/backup").content)
    away.play(game, 2)
    (file := tmp_path / "away.db").write_bytes(away.backup())
    own, command = served_parent.start(), ("restore", "--add", file, "--data-dir", server.data_dir)
    with screens(served_parent, game) as boards:
        next(boards)
        assert run(*command).stdout == "Brought 1 game up to date.\n"
        assert list(boards) == []
    assert served_parent.version(game) == 2
    served_parent.play(own, "throw")
    assert run(*command).stdout == f"{NOTHING}\n"
    file.write_bytes(b"hello")
    assert "not a whole companion backup" in run(*command).stderr


@pytest.mark.parametrize("old", OLD_DATABASES, ids=lambda path: path.parent.name)
def test_a_backup_of_any_version_adds_what_it_would_restore(
    away, tmp_path, compiled_templates, old
):
    (tmp_path / "old").mkdir()
    shutil.copy(old, tmp_path / "old")
    with closing(Home.open(tmp_path / "old", compiled_templates)) as upgraded:
        assert "Left out" not in away.add_from(old.read_bytes())
        for seen in (Home.game_paths, Home.logs, Home.scores, Home.decks):
            assert seen(away) == seen(upgraded)
        upgraded.rename("Mia", "Amelia")
        for name in upgraded.decks():
            upgraded.put_in(name, "A")
        assert upgraded.add_from(old.read_bytes()) == away.add_from(old.read_bytes()) == NOTHING


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'x' WHERE game = 1 AND version = 2",
        "UPDATE moves SET move = x'ff' WHERE game = 1 AND version = 2",
        "DELETE FROM moves WHERE game = 1 AND version = 2",
        *(
            f"UPDATE games SET {change} WHERE number = 1"
            for change in (
                *("settings = '[]'", "family = 'chess'", "id = '../x'", "id = x'00'"),
                *("player0 = 99", "player0 = player1", "player0 = 'x'", "version = 1e99"),
                *("last_played = 'soon'", "last_played = 1e300", "series = 'a;\nb'"),
                *("timer = '7'", """gift = '{"seat":0,"shields":5}'""", "timed_seconds = x'00'"),
            )
        ),
    ],
)
def test_a_damaged_game_is_left_out_and_the_rest_is_added(home, away, damage):
    game = home.load(record(1))
    away.add_from(home)
    away.play(game, 2)
    other = away.load(record(3))
    assert home.add_from(away.backup(damage)) == "Added 1 game. Left out 1 damaged game."
    assert (home.version(game), home.version(other)) == (1, 1)


def test_a_game_that_is_damaged_here_is_mended(home):
    game, backup = win(home, home.load(record(1)), 0), home.backup()
    home.run("UPDATE moves SET move = 'x' WHERE version = 2")
    assert home.add_from(backup) == "Brought 1 game up to date."
    assert (home.version(game), home.scores()["Mia"]) == (3, (1, 1))


@pytest.mark.parametrize(
    "oddity",
    [
        "UPDATE players SET colour = '\"><b>', emblem = x'00', deck = 'x', last_played = 'x'",
        "UPDATE players SET name = char(8203), wants_sums = 'x'",
        "UPDATE players SET name = hex(zeroblob(500))",
        "UPDATE games SET over = 'x', winner = 9, score0 = 'x', title = x'00', cup = 77",
        "UPDATE games SET rematch_id = (SELECT min(id) FROM games AS g WHERE g.id != games.id)",
        "UPDATE results SET killshots = 'x', player = 77, game = 'x'",
        "UPDATE decks SET cards = 'x'",
        "UPDATE decks SET cards = replace(cards, '\"count\":1', '\"count\":99999999999')",
        "UPDATE decks SET name = x'ff00'; UPDATE deck_marks SET mark = x'00'",
        "UPDATE person_marks SET person = 'x'; UPDATE lineup SET person = 'x' || seat",
        "INSERT INTO closed_links SELECT id, 77 FROM games",
        "INSERT INTO closed_links SELECT id, number FROM games",
        "INSERT INTO deciders VALUES ('x', 1), (1, 1); INSERT INTO saved_cards VALUES (1, 9, 1, 1)",
        "INSERT INTO cups VALUES (1, 6, 'x', 1, 'm'), (2, 999, '{}', 1, 'n'), (3, 6, '{}', 1, 'o')",
    ],
)
def test_odd_rows_lose_no_game_and_break_no_page(home, away, oddity):
    first = win(away, away.load(record()), 0)
    win(away, go_on(away, first, "rematch"), 0)
    away.add_deck("Sparks", "A")
    home.add_from(odd := away.backup(oddity))
    assert home.logs() == away.logs()
    assert sorted(home.scores().values()) == [(0, 2), (2, 2)]
    assert home.add_from(odd).startswith("Nothing was")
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
        patch.setattr(pictures, "add", fill_the_disk)
        assert "Nothing was saved" in text_of(home.submit(question, {"add": "yes"}))
    assert (everything(home), list(home.folder.glob("backups/before-*"))) == (before, [])
    assert "Added 1 game" in text_of(home.submit(question, {"add": "yes"}, follow_redirects=True))


@pytest.mark.parametrize(
    "error", [Unwritable("--data-dir"), FolderReplaced(), DamagedDatabase(), ValueError()]
)
def test_a_host_that_is_no_laptop_never_speaks_of_one(home, monkeypatch, error):
    def fail():
        raise error

    pages = [home.get("/household"), home.get("/nowhere")]
    pages.append(home.submit("/household", files={"record": b"x" * (limits.UPLOAD_BYTES + 1)}))
    monkeypatch.setattr(home.household.archive, "backup", fail)
    for page in (*pages, home.get("/household/backup")):
        assert not re.search("laptop|computer|command|data-dir|QR|Stop the", page.text)
