"""Turns a browser's requests into WSGI calls. browser/worker.js is its only caller."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from werkzeug.datastructures import Headers
from werkzeug.test import EnvironBuilder, run_wsgi_app

from companion.pocket.host import Pocket, Visit
from companion.web import replies
from companion.web.app import create_app

NOT_SAVED = {
    "full": "This phone has no room left, so that was not saved. Free some space and try again.",
    "refused": "The browser would not store that, so it was not saved. Try again.",
}


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class _Jar:
    """A service worker's replies cannot set cookies. These hold only the device's choices."""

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


class Bridge:
    """The app on the data folder as it stands. Close it before the folder is loaded again."""

    def __init__(self, folder: str, root: str, visit: Visit) -> None:
        self._root = root
        self._host = Pocket(Path(folder), visit)
        self._jar = _Jar(Path(folder, "cookies.json"))
        self.app = create_app(self._host)

    def answer(self, method: str, target: str, headers: Mapping[str, str], body: bytes) -> Reply:
        """`target` is the path within the app, with its query."""
        environ = self._environ(method, target, headers, body)
        chunks, status, answered = run_wsgi_app(self.app, environ, buffered=True)
        self._jar.take_from(answered)
        if method == "POST" and target.startswith("/household"):
            self._host.drop_old_copies()
        return Reply(int(status[:3]), list(answered), b"".join(chunks))

    def refuse(self, why: str, target: str, headers: Mapping[str, str]) -> Reply:
        """In place of an answer whose change the browser did not store."""
        with self.app.request_context(self._environ("GET", target, headers, b"")) as context:
            context.session.pop("_flashes", None)  # they tell of that change
            response = self.app.process_response(replies.notice(NOT_SAVED[why], 507, "Not saved"))
        return Reply(response.status_code, list(response.headers), response.get_data())

    def close(self) -> None:
        self._host.close()

    def _environ(
        self, method: str, target: str, headers: Mapping[str, str], body: bytes
    ) -> WSGIEnvironment:
        return EnvironBuilder(
            target,
            base_url=self._root,
            method=method,
            headers=[*headers.items(), ("Cookie", self._jar.header())],
            data=bytes(body),
        ).get_environ()
