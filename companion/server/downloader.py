"""Downloading the catalogue behind a running server, and the page that asks for it."""

import threading
from concurrent import futures
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, cast

import msgspec
from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue

from companion.catalogue import languages
from companion.catalogue.catalogue import card_source
from companion.catalogue.errors import DownloadFailed
from companion.language import phrase, spoken
from companion.server.worker import Job, Worker
from companion.web import repeats, replies
from companion.web.context import get_catalogue

_UNFINISHED = phrase("The download stopped before it was done. Try again.")

blueprint = Blueprint("downloads", __name__, url_prefix="/cards")


class Status(msgspec.Struct, frozen=True):
    """How the latest download stands."""

    state: Literal["idle", "running", "finished", "failed"] = "idle"
    progress: float = 0  # from 0 to 1
    cards: int = 0  # once finished
    error: str | None = None  # once failed


class Asked(NamedTuple):
    """How a download is to change the catalogue's languages."""

    add: frozenset[str] = frozenset()
    drop: frozenset[str] = frozenset()


_AS_BEFORE = Asked()


class Downloader(Worker):
    """The worker that downloads the catalogue. It knows how the latest download went."""

    def __init__(self, data_dir: Path, source: str | None = None) -> None:
        super().__init__(
            preload="companion.catalogue.download", error=DownloadFailed, unfinished=_UNFINISHED
        )
        self._work = partial(_download, Path(data_dir), source or card_source())
        self._lock = threading.Lock()
        self._latest: Future[int] | None = None
        self._progress = 0.0
        self.asked = _AS_BEFORE  # by the latest download, so that trying again asks the same

    @property
    def status(self) -> Status:
        latest = self._latest
        if latest is None:
            return Status()
        if not latest.done():
            return Status("running", self._progress)
        if error := latest.exception():
            return Status("failed", error=str(error))
        return Status("finished", 1, latest.result())

    def start(self, asked: Asked = _AS_BEFORE) -> bool:
        """Begin a download and return at once. Return False if one is running already."""
        with self._lock:
            if self.status.state == "running":
                return False
            self._progress, self.asked = 0, asked
            self._latest = self.submit(partial(self._work, asked), self._note_progress)
            return True

    def wait(self, timeout: float) -> Status:
        """Return the status once the download has ended, or after that many seconds."""
        if self._latest:
            futures.wait([self._latest], timeout)
        return self.status

    def _note_progress(self, done: float) -> None:
        self._progress = done


@blueprint.app_template_global()
def download_status() -> Status:
    """Return how the latest download stands."""
    return _downloader().status


@blueprint.app_template_global()
def cards_lack_our_language() -> bool:
    """Say whether the cards were fetched without the household's language, and come in it."""
    code = spoken.get().code
    return code in languages.OTHERS and code not in get_catalogue().languages()


@blueprint.get("")
def show() -> ResponseReturnValue:
    """Show the catalogue's page, or tell its script how far the download is."""
    download = download_status()
    if replies.is_fetch():
        return replies.json(running=download.state == "running", progress=download.progress)
    fetched = frozenset(get_catalogue().languages())
    asked = _downloader().asked if download.state == "failed" else _AS_BEFORE
    return render_template(
        "server/catalogue.html",
        download=download,
        count=get_catalogue().count(),
        card_languages=languages.OTHERS,
        fetched=fetched,
        ticked=(fetched | asked.add) - asked.drop,
    )


@blueprint.post("")
def update() -> ResponseReturnValue:
    """Begin a download, with the household's language and those that are ticked.

    A language goes only if the form showed it as fetched, and its tick was taken off.
    """
    repeats.count_this_one()
    add = frozenset([*request.form.getlist("language"), spoken.get().code])
    _downloader().start(Asked(add, frozenset(request.form.getlist("fetched")) - add))
    return replies.go_to(".show")


def _download(folder: Path, source: str, asked: Asked, job: Job) -> int:
    from companion.catalogue.download import download  # only the child needs it

    return download(folder, source, job.on_progress, add=asked.add, drop=asked.drop)


def _downloader() -> Downloader:
    return cast(Downloader, current_app.extensions["downloader"])
