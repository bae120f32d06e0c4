import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.db.database import Database
from companion.db.errors import StorageError
from companion.db.files import FILE_NAME
from companion.db.migrations import MIGRATIONS
from tests.d20_records import identify, record
from tests.serving import run
from tests.visitor import Visitor, text_of

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and modes")
LONG_MOVE = identify(0, 50, 10, 20, 30, 40, name="x" * 40)


def change(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as other, other:
        other.execute(statement)


def tap_until_refused(parent, game):
    for version in range(200):
        if (response := parent.tap(game, LONG_MOVE, version)).status_code != 200:
            return version, response
    raise AssertionError("every move was saved")


def test_a_full_disk_refuses_a_move_whole_and_play_goes_on_once_there_is_room(parent, laptop):
    game = parent.start()
    with laptop.database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")  # SQLite's own stand-in for a full disk
        saved, refusal = tap_until_refused(parent, game)
        db.execute("PRAGMA max_page_count = 100000")
    assert "disk is full, so nothing was saved" in text_of(refusal)
    assert parent.version(game) == len(parent.record(game)["moves"]) == saved
    assert parent.tap(game, LONG_MOVE, saved).status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_write_that_the_system_cuts_short_leaves_no_half_move(server):
    import resource

    with closing(Visitor.of_server(server)) as parent:
        game = parent.start()
        room = (server.data_dir / f"{FILE_NAME}-wal").stat().st_size + 50_000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, room))
        saved, refusal = tap_until_refused(parent, game)
        assert "nothing was saved" in text_of(refusal)
        server.kill()
        server.start()
        assert len(parent.record(game)["moves"]) == saved > 0


def test_a_database_that_turns_read_only_says_so(parent, laptop):
    game = parent.start()
    with laptop.database.reading() as db:
        db.execute("PRAGMA query_only = ON")
    assert "cannot be written to" in text_of(parent.tap(game, "throw"))
    assert parent.version(game) == 0


@posix_only
@pytest.mark.parametrize("has_database", [False, True])
def test_a_read_only_folder_is_a_clear_error(has_database):
    # Root may write anywhere, so it becomes an ordinary user once the code is loaded.
    script = (
        "import os, companion.cli, companion.commands.serve, encodings.idna\n"
        "os.geteuid() or os.setuid(65534)\n"
        "companion.cli.main(['--host', '127.0.0.1', '--port', '0', '--no-browser'])"
    )
    with tempfile.TemporaryDirectory() as folder:
        if has_database:
            Database(Path(folder)).close()
        Path(folder).chmod(0o555)
        environment = os.environ | {"COMPANION_DATA_DIR": folder}
        done = subprocess.run(
            [sys.executable, "-c", script],
            env=environment,
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "cannot be written to" in done.stderr


@pytest.mark.parametrize(
    "damage",
    [
        'UPDATE moves SET move = \'{{"do": "ro\' WHERE game = {}',
        'UPDATE moves SET move = \'{{"do": "swap"}}\' WHERE game = {}',
        "UPDATE moves SET move = CAST(x'ff00fe' AS TEXT) WHERE game = {}",
        "DELETE FROM moves WHERE game = {}",
        "UPDATE games SET settings = '[]' WHERE number = {}",
        "UPDATE games SET family = 'chess' WHERE number = {}",
    ],
)
def test_one_damaged_game_breaks_no_other_page_and_can_be_deleted(parent, laptop, damage):
    whole, damaged = (parent.load(record(20, sizes=(size, 1))) for size in (1, 2))
    change(laptop.database.folder, damage.format("(SELECT max(number) FROM games)"))
    assert "This game is damaged" in parent.get(damaged).text
    for path in ("/", "/scoreboard", "/games", "/household/backup", whole):
        assert parent.get(path).status_code == 200
    parent.submit(damaged.replace("/g/", "/games/") + "/delete")
    assert parent.get(damaged).status_code == 404


def test_a_damaged_kind_or_date_breaks_no_list(parent, laptop):
    parent.load(record(20, sizes=(1, 1)))
    damage = "UPDATE games SET kind = CAST(x'ff41' AS TEXT), last_played = 1e300"
    change(laptop.database.folder, damage)
    assert "no date" in parent.get("/scoreboard").text


def empty_after_use(folder):
    (folder / FILE_NAME).write_bytes(b"")
    (folder / f"{FILE_NAME}-wal").write_bytes(b"the newest moves")


def scribble(folder):
    data = (folder / FILE_NAME).read_bytes()
    (folder / FILE_NAME).write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (scribble, "companion restore"),
        (
            lambda folder: (folder / FILE_NAME).write_text("not a database " * 99),
            "companion restore",
        ),
        (empty_after_use, "companion restore"),
        (lambda folder: os.truncate(folder / FILE_NAME, 9000), "companion restore"),
        (lambda folder: change(folder, "PRAGMA user_version = 999"), "Upgrade this one"),
        (lambda folder: change(folder, "PRAGMA application_id = 7"), "another program"),
    ],
)
def test_an_unusable_database_is_refused_with_advice_and_left_alone(tmp_path, spoil, advice):
    Database(tmp_path).close()
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    done = run("--host", "127.0.0.1", "--port", 0, "--no-browser", "--data-dir", tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert advice in done.stderr
    assert (tmp_path / FILE_NAME).read_bytes() == before


def layout(path):
    with closing(sqlite3.connect(path)) as db:
        has_notes = bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'notes'").fetchone())
        return db.execute("PRAGMA user_version").fetchone()[0], has_notes


def open_with_one_more_step(folder, step):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("companion.db.migrations.MIGRATIONS", (*MIGRATIONS, step))
        Database(folder).close()


def test_a_migration_backs_up_first(tmp_path):
    Database(tmp_path).close()
    open_with_one_more_step(tmp_path, "CREATE TABLE notes (text)")
    (backup,) = (tmp_path / "backups").iterdir()
    assert layout(backup) == (len(MIGRATIONS), False)
    assert layout(tmp_path / FILE_NAME) == (len(MIGRATIONS) + 1, True)
    with pytest.raises(StorageError, match="newer companion"):
        Database(tmp_path)


def test_a_migration_that_fails_changes_nothing(tmp_path):
    Database(tmp_path).close()
    with pytest.raises(sqlite3.OperationalError):
        open_with_one_more_step(tmp_path, "CREATE TABLE notes (text); DROP TABLE missing")
    assert layout(tmp_path / FILE_NAME) == (len(MIGRATIONS), False)


def test_commits_reach_the_disk(laptop):
    with laptop.database.reading() as db:
        modes = [
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
        ]
    assert modes == ["wal", 2]
