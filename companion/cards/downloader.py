"""Downloading the catalogue behind a running server. Run as a module, this is the child."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from companion.cards import child, hosts
from companion.cards.errors import DownloadFailed


class Status(msgspec.Struct, frozen=True):
    state: Literal["idle", "running", "finished", "failed"] = "idle"
    progress: float = 0  # from 0 to 1
    cards: int = 0  # once finished
    error: str | None = None  # once failed


_STOPPED = Status("failed", error="The download stopped before it was done. Try again.")


class Downloader:
    def __init__(self, data_dir: Path, source: str | None = None) -> None:
        self._arguments = str(data_dir), source or hosts.card_source()
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._thread: threading.Thread | None = None
        self.status = Status()

    def start(self) -> bool:
        """Begin and return at once. False if a download is running already."""
        with self._lock:
            if self.status.state == "running":
                return False
            self.status = _STOPPED
            with suppress(OSError):
                self._process = child.start(__name__, *self._arguments)
                self.status = Status("running")
                self._thread = threading.Thread(
                    target=self._follow, args=(self._process,), daemon=True
                )
                self._thread.start()
            return True

    def wait(self, timeout: float) -> Status:
        if self._thread:
            self._thread.join(timeout)
        return self.status

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self.wait(1)

    def _follow(self, process: subprocess.Popen[bytes]) -> None:
        """The child prints its status, a line at a time."""
        latest = self.status
        with process, suppress(msgspec.DecodeError):
            for line in process.stdout or ():
                if (latest := msgspec.json.decode(line, type=Status)).state == "running":
                    self.status = latest
        self.status = _STOPPED if latest.state == "running" else latest


def _main(folder: str, source: str) -> None:
    from companion.cards.download import download

    def report(status: Status) -> None:
        os.write(sys.stdout.fileno(), msgspec.json.encode(status) + b"\n")

    def exit_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    child.step_back()
    threading.Thread(target=exit_with_parent, daemon=True).start()
    try:
        cards = download(Path(folder), source, lambda done: report(Status("running", done)))
    except DownloadFailed as error:
        report(Status("failed", error=str(error)))
    else:
        report(Status("finished", 1, cards))


if __name__ == "__main__":
    _main(*sys.argv[1:])
