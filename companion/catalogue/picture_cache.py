"""Pictures on disk: the least recently used go first, and those of saved decks stay."""

import hashlib
import os
import re
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

FOLDER = "pictures"  # in the data folder
MEDIA_TYPES = {".webp": "image/webp", ".png": "image/png", ".jpg": "image/jpeg"}
_SIGNATURES = {
    ".webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    ".png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    ".jpg": re.compile(rb"\xff\xd8\xff"),
}


def suffix_of(content: bytes) -> str | None:
    """Return the file suffix for a picture, or None where the content is no picture."""
    return next((each for each, start in _SIGNATURES.items() if start.match(content)), None)


def small_picture(data_dir: Path, card_id: str) -> bytes | None:
    """Read a card's picture from a data folder's cache, even while a server is using it."""
    for suffix in MEDIA_TYPES:
        with suppress(OSError):
            content = (data_dir / FOLDER / (_stem(card_id) + suffix)).read_bytes()
            if suffix_of(content):
                return content
    return None


class PictureCache:
    """A folder of pictures, trimmed to a size. Those of the cards that `in_use` names stay."""

    def __init__(
        self, folder: Path, max_bytes: int, in_use: Callable[[], Iterable[str]] = tuple
    ) -> None:
        self._folder, self._max_bytes, self._in_use = folder, max_bytes, in_use
        self._lock = threading.Lock()

    def find(self, card_id: str) -> Path | None:
        """Return the file of a card's picture, if it is here, and note that it was used."""
        stem = _stem(card_id)
        for suffix in MEDIA_TYPES:
            path = self._folder / (stem + suffix)
            with suppress(OSError):
                if path.stat().st_size:
                    with suppress(OSError):
                        os.utime(path)  # many disks do not record reads
                    return path
        return None

    def add(self, card_id: str, content: bytes) -> Path | None:
        """Save a picture and return its file, or None if it is no picture. Raises OSError."""
        if (suffix := suffix_of(content)) is None:
            return None
        path = self._folder / (_stem(card_id) + suffix)
        with self._lock:
            self._write(path, content)
            self._trim(spare=path)
        return path

    def _write(self, path: Path, content: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f"{os.getpid()}.part"
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def _trim(self, spare: Path) -> None:
        pictures = []
        with os.scandir(self._folder) as entries:
            for entry in entries:
                if f".{entry.name.partition('.')[2]}" in MEDIA_TYPES:
                    status = entry.stat()
                    pictures.append((status.st_mtime_ns, status.st_size, entry.name))
        if sum(size for _, size, _ in pictures) <= self._max_bytes:
            return
        staying = {_stem(card_id) for card_id in self._in_use()}
        loose = [each for each in pictures if each[2].partition(".")[0] not in staying]
        excess = sum(size for _, size, _ in loose) - self._max_bytes
        for _, size, name in sorted(loose):
            if excess <= 0:
                break
            if name != spare.name:
                with suppress(OSError):  # Windows keeps a file that is being sent
                    (self._folder / name).unlink()
                    excess -= size


def _stem(card_id: str) -> str:
    # Ids hold signs that file systems refuse, and may differ only in case.
    # "low" is TCGdex's word for the size, and the files in a family's folder have it.
    return f"{hashlib.sha256(card_id.encode(errors='replace')).hexdigest()[:24]}-low"
