import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.db.database import Database
from companion.db.files import FILE_NAME
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.games.play import Games
from tests.d20_records import record
from tests.server.streams import screens
from tests.serving import run
from tests.visitor import Visitor, text_of, version_in


def kept_file(done):
    assert done.returncode == 0, done.stderr
    return Path(re.search(r"kept in (.*)", done.stdout)[1])


def test_backup_and_restore_work_while_serving_and_keep_what_they_replace(server, tmp_path):
    folder, backup = ("--data-dir", server.data_dir), tmp_path / "saved.db"
    with closing(Visitor.of_server(server)) as parent:
        game = parent.load(record(20))
        assert run("backup", backup, *folder).returncode == 0
        parent.play(game, 1, 1)
        later_game = parent.start()

        with screens(parent, game) as boards:
            assert version_in(next(boards)) == 3
            kept = kept_file(run("restore", backup, *folder))
            assert list(boards) == []  # the stream ends, so that phones fetch the restored table
        assert (parent.version(game), parent.get(later_game).status_code) == (1, 404)
        parent.play(game, 2)

        kept_file(run("restore", kept, *folder))
        assert (parent.version(game), parent.get(later_game).status_code) == (3, 200)


def test_the_download_holds_games_players_and_decks_but_no_key(parent, laptop, tmp_path):
    parent.load(record(20, sizes=(1, 1)))
    with laptop.database.writing() as db:
        decks_store.add(db, "Favourites", Contents())
    download = parent.get("/household/backup").content
    assert laptop.keys.household.encode() not in download
    (tmp_path / "download.db").write_bytes(download)
    assert run("restore", tmp_path / "download.db", "--data-dir", tmp_path / "new").returncode == 0
    with closing(Database(tmp_path / "new")) as restored, restored.reading() as db:
        assert [deck.name for deck in decks_store.every(db)] == ["Favourites"]
        assert db.execute("SELECT count(*) FROM games JOIN players").fetchone()[0] == 2


def test_restore_rescues_a_corrupt_database_and_keeps_its_bytes(parent, tmp_path):
    (backup := tmp_path / "saved.db").write_bytes(parent.get("/household/backup").content)
    (folder := tmp_path / "broken").mkdir()
    (folder / FILE_NAME).write_bytes(b"ruined" * 500)
    assert kept_file(run("restore", backup, "--data-dir", folder)).read_bytes() == b"ruined" * 500
    Database(folder).close()


@pytest.mark.parametrize(
    "spoil", [lambda _: b"", lambda _: b"hello" * 99, lambda data: data[:9000]]
)
def test_a_bad_backup_changes_nothing(parent, laptop, tmp_path, spoil):
    game = parent.load(record(20, sizes=(1, 1)))
    (bad := tmp_path / "bad.db").write_bytes(spoil(parent.get("/household/backup").content))
    done = run("restore", bad, "--data-dir", laptop.database.folder)
    assert (done.returncode, "not a whole companion backup" in done.stderr) == (1, True)
    assert "Mia wins" in text_of(parent.get(game))


def test_a_damaged_database_is_not_moved_from_under_its_server(server, served_parent, tmp_path):
    (backup := tmp_path / "saved.db").write_bytes(served_parent.get("/household/backup").content)
    server.stop()
    server.start()
    with (server.data_dir / FILE_NAME).open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 4096)
    assert (
        "stop the companion first" in run("restore", backup, "--data-dir", server.data_dir).stderr
    )
    server.stop()
    assert kept_file(run("restore", backup, "--data-dir", server.data_dir)).exists()


def test_the_database_of_a_server_that_died_restores_whole(server, served_parent, tmp_path):
    game = served_parent.load(record(1, 2, 3))
    server.kill()
    run("restore", server.data_dir / FILE_NAME, "--data-dir", tmp_path / "new", check=True)
    with closing(Database(tmp_path / "new")) as rescued:
        assert Games(rescued).get(game.removeprefix("/g/")).version == 3


def test_backup_never_overwrites_and_names_a_file_itself(laptop, tmp_path):
    folder = ("--data-dir", laptop.database.folder)
    assert run("backup", *folder, cwd=tmp_path).returncode == 0
    (made,) = tmp_path.glob("companion-backup-*.db")
    assert "exists already" in run("backup", made, *folder).stderr
    assert (
        "nothing to back up"
        in run("backup", "--data-dir", tmp_path / "none", cwd=laptop.database.folder).stderr
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
@pytest.mark.parametrize("was_killed", [False, True])
def test_a_read_only_folder_is_backed_up_whole(server, served_parent, was_killed):
    game = served_parent.load(record(1, 2, 3))
    server.kill() if was_killed else server.stop()
    # Root may write anywhere, so it becomes an ordinary user once the code is loaded.
    script = (
        "import os, companion.cli, companion.backups.backup_files\n"
        "os.geteuid() or os.setuid(65534)\n"
        "companion.cli.main()"
    )
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as disk:
        for part in server.data_dir.glob(f"{FILE_NAME}*"):
            if not part.name.endswith("-shm"):
                Path(shutil.copy(part, folder)).chmod(0o444)
        Path(folder).chmod(0o555)
        Path(disk).chmod(0o777)
        command = [sys.executable, "-c", script, "backup", disk, "--data-dir", folder]
        subprocess.run(command, check=True, timeout=60)
        (made,) = Path(disk).iterdir()
        made.rename(Path(disk, FILE_NAME))
        with closing(Database(Path(disk))) as saved:
            assert Games(saved).get(game.removeprefix("/g/")).version == 3
