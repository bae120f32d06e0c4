"""Sweeping up the unfinished files of a companion that was killed."""

import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from companion.store import files, scratch

_SCRATCH = re.compile(rf"{scratch.PREFIX}(\d{{1,9}})-\w+\{scratch.SUFFIX}")


def sweep_data_folder(folder: Path) -> None:
    """Call this while holding the folder, and before writing to it."""
    for place in (folder, folder / files.KEPT_FOLDER, Path(tempfile.gettempdir())):
        sweep(place)
    # Earlier versions left the first kind.
    for path in (
        *folder.glob(f"{files.KEPT_FOLDER}/*.db.partial*"),
        *folder.glob("pictures/*.part"),
    ):
        with suppress(OSError):
            path.unlink()


def sweep(place: Path) -> None:
    """Call this before making any there: in a container, the killed one had this process's id."""
    for path in place.glob(f"{scratch.PREFIX}*{scratch.SUFFIX}"):
        found = _SCRATCH.fullmatch(path.name)
        if found and ((owner := int(found[1])) == os.getpid() or not psutil.pid_exists(owner)):
            shutil.rmtree(path, ignore_errors=True)
