"""A kill leaves unfinished files, and the next start or backup sweeps them up."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from companion.db import files
from companion.db.database import Database
from tests.serving import Server, run

pytestmark = pytest.mark.slow

KILLED_HALF_WAY = """
import os, sys
from pathlib import Path
from companion.commands import backups
Path.replace = lambda *_: os._exit(9)
backups.back_up_to(Path(sys.argv[1]), Path(sys.argv[2]))
"""


def unfinished(folder):
    return sorted(path.name for path in folder.rglob("*.partial*"))


@pytest.fixture
def data(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        (database.folder / "backups").mkdir()
        return database.folder


def kill_a_backup(data, target):
    killed = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, data, target], check=False)
    assert (killed.returncode, unfinished(target.parent) != []) == (9, True)


def test_the_next_backup_sweeps_up_but_not_after_one_that_is_running(data, tmp_path):
    kill_a_backup(data, tmp_path / "first.db")
    (tmp_path / "film.partial").touch()
    with files.scratch_folder(tmp_path) as running:
        assert str(os.getpid()) in running.name
        run("backup", tmp_path / "second.db", "--data-dir", data, check=True)
        assert unfinished(tmp_path) == [running.name, "film.partial"]


def test_the_next_start_sweeps_the_data_folder(data, tmp_path):
    kill_a_backup(data, data / "backups" / "before-restore.db")
    with Server(tmp_path) as server:
        assert (server.data_dir, unfinished(data)) == (data, [])
