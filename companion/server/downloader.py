"""Downloading the catalogue behind a running server, and the page that asks for it."""

import threading
from pathlib import Path
from typing import Literal, cast

import msgspec
from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from companion.catalogue.catalogue import card_source
from companion.server.worker import JobFailed, OnProgress, Worker
from companion.web import repeats, replies
from companion.web.context import get_catalogue

_UNFINISHED = "The download stopped before it was done. Try again."

blueprint = Blueprint("downloads", __name__, url_prefix="/cards")


class Status(msgspec.Struct, frozen=True):
    state: Literal["idle", "running", "finished", "failed"] = "idle"
    progress: float = 0  # from 0 to 1
    cards: int = 0  # once finished
    error: str | None = None  # once failed


class Downloader:
    def __init__(self, data_dir: Path, source: str | None = None) -> None:
        self._data_dir, self._source = Path(data_dir), source or card_source()
        self._worker = Worker(preload="companion.catalogue.download", unfinished=_UNFINISHED)
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self.status = Status()

    def start(self) -> bool:
        """Begin and return at once. False if a download is running already."""
        with self._lock:
            if self.status.state == "running":
                return False
            self.status = Status("running")
            self._thread = threading.Thread(target=self._follow, daemon=True)
            self._thread.start()
            return True

    def wait(self, timeout: float) -> Status:
        """Give the status once the download has ended, or after that many seconds."""
        if self._thread:
            self._thread.join(timeout)
        return self.status

    def close(self) -> None:
        """Stop a download that is running."""
        self._worker.close()
        self.wait(1)

    def _follow(self) -> None:
        try:
            cards = self._worker.run(_download, self._note, self._data_dir, self._source)
        except JobFailed as error:
            self.status = Status("failed", error=str(error))
        else:
            self.status = Status("finished", 1, cards)

    def _note(self, done: float) -> None:
        self.status = Status("running", done)


@blueprint.app_template_global()
def download_status() -> Status:
    return _downloader().status


@blueprint.get("")
def show() -> ResponseReturnValue:
    download = download_status()
    if replies.is_fetch():
        return replies.json(running=download.state == "running", progress=download.progress)
    return render_template(
        "server/catalogue.html",
        download=download,
        count=get_catalogue().count(),
    )


@blueprint.post("")
def update() -> ResponseReturnValue:
    repeats.count_this_one()
    _downloader().start()
    return replies.go_to(".show")


def _download(on_progress: OnProgress, folder: Path, source: str) -> int:
    from companion.catalogue.download import download  # only the child needs it

    return download(folder, source, on_progress)


def _downloader() -> Downloader:
    return cast(Downloader, current_app.extensions["downloader"])
