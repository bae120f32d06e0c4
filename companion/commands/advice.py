"""Commands to suggest, written so that they can be pasted into this terminal."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from companion.commands.options import chosen_data_dir


def program() -> str:
    """The README's install leaves `companion` off the PATH, and `uv run` adds it only for us."""
    beside_python = shutil.which("companion", path=Path(sys.executable).parent)
    on_path = None if "UV" in os.environ else shutil.which("companion")
    if not beside_python:
        return _joined(sys.executable, "-m", "companion")
    if on_path and Path(on_path).samefile(beside_python):
        return "companion"
    return _joined(beside_python)


def command(words: str) -> str:
    folder = chosen_data_dir()
    return f"{program()} {words}" + (f" --data-dir {_joined(str(folder))}" if folder else "")


def _joined(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
