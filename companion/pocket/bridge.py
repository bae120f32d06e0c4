"""Turns a browser's requests into WSGI calls. browser/worker.js is its only caller."""

import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Response, get_flashed_messages, request
from werkzeug.datastructures import Headers
from werkzeug.test import EnvironBuilder, run_wsgi_app

from companion.backups import backup_files
from companion.db.errors import StorageError
from companion.language import _, phrase
from companion.photos.reading import Job
from companion.pocket.extras import ExtraWanted, as_news
from companion.pocket.host import TabState, open_app
from companion.web import replies

_NOT_SAVED = {
    "full": phrase(
        "This phone has no room left, so that was not saved. Free some space and try again."
    ),
    "refused": phrase("The browser would not store that, so it was not saved. Try again."),
}
_WHY_NOT_SAVED = "companion.why_not_saved"  # in the WSGI environment


class Reply(NamedTuple):
    """A response, in the shape that the worker passes on."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes


class _CookieJar:
    """Keeps cookies in a file, since a service worker's replies cannot set them.

    They hold only the device's choices, and its place in the guide.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._cookies: dict[str, str] = json.loads(path.read_text()) if path.exists() else {}

    def header(self) -> str:
        return "; ".join(self._cookies.values())

    def take_from(self, headers: Headers) -> None:
        for cookie in headers.getlist("Set-Cookie"):
            pair = cookie.partition(";")[0]
            self._cookies[pair.partition("=")[0]] = pair
            self._path.write_text(json.dumps(self._cookies))
        headers.remove("Set-Cookie")


def _say_not_saved() -> Response | None:
    why = request.environ.get(_WHY_NOT_SAVED)
    return replies.notice(_NOT_SAVED[why], 507, _("Not saved")) if why else None


class Bridge:
    """The app on the data folder as it stands. Close it before the folder is loaded again."""

    def __init__(self, folder: str, root: str, tab: TabState) -> None:
        self._root, self._tab = root, tab
        self._opened = ExitStack()
        self.app = self._opened.enter_context(open_app(Path(folder), tab))
        self._jar = _CookieJar(Path(folder, "cookies.json"))
        self.app.before_request(_say_not_saved)

    def answer(self, method: str, target: str, headers: Mapping[str, str], body: bytes) -> Reply:
        """Answer a request. `target` is the path within the app, with its query.

        Raises ExtraWanted, with everything as it was before.
        """
        self._tab.reader.errands.clear()  # of a request that could not be stored
        notices = list(self._tab.session.get("_flashes", ()))
        try:
            reply = self._call(self._environ(method, target, headers, body))
        except ExtraWanted:
            self._tab.session["_flashes"] = notices
            raise
        if method == "POST" and target.startswith("/household"):
            # Each is as large as the database, and the browser loads them all at every start.
            backup_files.drop_old_copies(self.app.extensions["database"])
        return reply

    def hear(self, job: Sequence[str], news: str | bytes) -> Reply:
        """Take in the photo reader's news."""
        self._tab.reader.errands.clear()
        with suppress(StorageError):  # the draft then says that its reading was cut short
            self._tab.reader.hear(self.app.extensions["database"], Job(*job), as_news(news))
        return Reply(204, [], b"")

    def refuse(self, why: str, target: str, headers: Mapping[str, str]) -> Reply:
        """Say that a change was not stored, in place of the answer that told of it."""
        environ = self._environ("GET", target, headers, b"")
        with self.app.request_context(environ):
            get_flashed_messages()  # reading drops them, and they tell of that change
        return self._call(environ | {_WHY_NOT_SAVED: why})

    def close(self) -> None:
        """Close the database."""
        self._opened.close()

    def _call(self, environ: WSGIEnvironment) -> Reply:
        chunks, status, headers = run_wsgi_app(self.app, environ, buffered=True)
        self._jar.take_from(headers)
        return Reply(int(status[:3]), list(headers), b"".join(chunks))

    def _environ(
        self, method: str, target: str, headers: Mapping[str, str], body: bytes
    ) -> WSGIEnvironment:
        sent = Headers(headers)
        sent["Cookie"] = self._jar.header()
        sent["Accept-Language"] = self._tab.languages.latest  # which a new household takes
        return EnvironBuilder(
            target, base_url=self._root, method=method, headers=sent, data=bytes(body)
        ).get_environ()
