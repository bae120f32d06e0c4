import os
import subprocess
import sys
from pathlib import Path


def test_a_game_is_played_with_no_socket_thread_file_lock_or_child_process(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "tests.web.bare_host", tmp_path],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    paths, text = done.stdout.split("\n", 1)
    assert {"/options", "/people", "/scoreboard", "/household/backup"} <= set(paths.split())
    for left_off in ("Add a phone", "Share", "Get the cards", "A fair game", "Renew the key"):
        assert left_off not in text
