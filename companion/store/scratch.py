"""Folders for files that are not whole yet. Each bears its process's id, for sweeping up."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PREFIX, SUFFIX = "companion-", ".partial"


@contextmanager
def folder(within: Path | None = None) -> Iterator[Path]:
    """Only its owner can read it."""
    with tempfile.TemporaryDirectory(SUFFIX, f"{PREFIX}{os.getpid()}-", within) as made:
        yield Path(made)
