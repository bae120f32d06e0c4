"""Downloading the catalogue behind a running server. Run as a module, this is the child."""

import os
import threading
from pathlib import Path
from typing import Literal

from msgspec import Struct

from companion.cards import child, hosts
from companion.cards.errors import DownloadFailed

_TIMEOUT = 40 * 60  # a backstop behind the download's own limits


class Status(Struct, frozen=True):
    state: Literal["idle", "running", "finished", "failed"] = "idle"
    progress: float = 0  # from 0 to 1
    cards: int = 0  # once finished
    error: str | None = None  # once failed


class Downloader:
    def __init__(self, data_dir: Path, source: str | None = None) -> None:
        self._request = os.fsencode(data_dir), source or hosts.card_source()
        self._runner = child.Runner(__name__)
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._status = Status()

    @property
    def status(self) -> Status:
        return self._status

    def start(self) -> bool:
        """Begin and return at once. False if a download is running already."""
        with self._lock:
            if self._status.state == "running":
                return False
            self._status = Status("running")
            self._thread = threading.Thread(target=self._follow, name="download", daemon=True)
            self._thread.start()
            return True

    def wait(self, timeout: float) -> Status:
        if self._thread:
            self._thread.join(timeout)
        return self._status

    def close(self) -> None:
        self._runner.close()
        self.wait(1)

    def _follow(self) -> None:
        outcome = Status("failed", error="The download stopped before it was done. Try again.")
        try:
            for status in self._runner.run(self._request, Status, _TIMEOUT):
                if status.state == "running":
                    self._status = status
                else:
                    outcome = status
        finally:
            self._status = outcome


def _main() -> None:
    from companion.cards.download import download

    folder, source = child.receive(tuple[bytes, str])
    try:
        cards = download(
            Path(os.fsdecode(folder)), source, lambda done: child.answer(Status("running", done))
        )
    except DownloadFailed as error:
        child.answer(Status("failed", error=str(error)))
    else:
        child.answer(Status("finished", 1, cards))


if __name__ == "__main__":
    _main()
