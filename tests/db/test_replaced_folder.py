"""The data folder changes under a running server."""

import os
import shutil
import sys
from contextlib import closing, contextmanager

import pytest

from companion.commands import backups
from companion.db.database import Database
from companion.db.files import FILE_NAME
from companion.games.play import Games
from companion.server.laptop import Laptop
from companion.server.network import ServerLocation
from tests.backups.homes import send_back
from tests.d20_records import identify, record
from tests.serving import wait_for
from tests.visitor import Visitor, text_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it locks files that are open")


@contextmanager
def serving(folder):
    with closing(Laptop.open(folder, ServerLocation("127.0.0.1", 2020))) as laptop:
        yield Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household)


def version_stored(folder, game):
    with closing(Database(folder)) as database:
        return Games(database).get(game.removeprefix("/g/")).version


def swap_the_folder(copy, folder):
    shutil.rmtree(folder)
    shutil.copytree(copy, folder)


def swap_the_database(copy, folder):
    (folder / FILE_NAME).unlink()
    shutil.copy(copy / FILE_NAME, folder)


def copy_over(copy, folder):
    shutil.copytree(copy, folder, dirs_exist_ok=True)


@pytest.mark.parametrize("put_back", [swap_the_folder, swap_the_database, copy_over])
def test_a_copy_put_back_stops_all_saving_and_opens_whole_afterwards(tmp_path, put_back):
    folder, copy = tmp_path / "data", tmp_path / "copy"
    with serving(folder) as parent:
        game = parent.load(record(1))
    shutil.copytree(folder, copy)
    with serving(folder) as parent:
        parent.play(game, 2)
    with serving(folder) as parent:
        parent.play(game, 3)
        put_back(copy, folder)
        for refusal in (parent.tap(game, "throw", 3), parent.submit("/start", {"offer": "usual"})):
            assert (refusal.status_code, "replaced or deleted" in text_of(refusal)) == (507, True)
    assert version_stored(folder, game) == 1
    if put_back is not copy_over:  # which leaves nothing to keep
        (kept,) = folder.glob("backups/before-replacement-*")
        backups.restore_from(folder, kept)
        assert version_stored(folder, game) == 3


def test_a_deleted_folder_stays_deleted_and_its_games_can_still_be_downloaded(tmp_path):
    with serving(folder := tmp_path / "data") as parent:
        game = parent.load(record(1, 2))
        shutil.rmtree(folder)
        assert parent.tap(game, "throw").status_code == 507
        (tmp_path / "rescued.db").write_bytes(parent.get("/household/backup").content)
    assert not folder.exists()
    backups.restore_from(folder, tmp_path / "rescued.db")
    assert version_stored(folder, game) == 2


def test_a_deleted_log_is_noticed_too(parent, laptop):
    game = parent.start()
    (laptop.database.folder / f"{FILE_NAME}-wal").unlink()
    assert parent.tap(game, "throw").status_code == 507


def test_play_goes_on_when_the_folder_is_moved_back(parent, laptop, tmp_path):
    game = parent.start()
    laptop.database.folder.rename(tmp_path / "away")
    assert parent.tap(game, "throw").status_code == 507
    (tmp_path / "away").rename(laptop.database.folder)
    parent.play(game, "throw")


def test_a_new_date_or_moving_the_log_is_no_replacement(parent, laptop, monkeypatch):
    game, path = parent.start(), laptop.database.folder / FILE_NAME
    os.utime(path, (0, 0))
    before = path.read_bytes()
    monkeypatch.setattr("companion.db.database._WAL_BYTES", 0)
    parent.play(game, *[identify(0, 50)] * 3)
    assert path.read_bytes() != before


@pytest.mark.parametrize(("megabytes", "times"), [(0, 25), (5, 3), (32, 1)])
def test_no_restore_is_taken_for_a_replacement(parent, laptop, megabytes, times):
    game = parent.start()
    with laptop.database.writing() as db:
        db.execute("INSERT INTO preferences VALUES ('x', zeroblob(?))", (megabytes * 10**6,))
    backup = parent.get("/household/backup").content
    assert len(backup) > megabytes * 10**6
    for _ in range(times):
        assert "The backup is restored" in text_of(send_back(parent, backup))
        parent.play(game, "throw")


def test_a_large_restore_from_the_command_line_is_none_either(parent, laptop, tmp_path):
    game, folder = parent.start(), laptop.database.folder
    with laptop.database.writing() as db:
        db.execute("INSERT INTO preferences VALUES ('x', zeroblob(6000000))")
    backups.back_up_to(folder, tmp_path / "large.db")
    for _ in range(2):
        backups.restore_from(folder, tmp_path / "large.db")
        parent.play(game, identify(0, 50), identify(1, 50))


def test_the_terminal_says_so_at_once(server, served_parent):
    served_parent.start()
    shutil.rmtree(server.data_dir)
    wait_for(lambda: "replaced or deleted" in server.output)
    assert server.stop() == 0
