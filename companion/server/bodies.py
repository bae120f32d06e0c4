"""Reads each request's body before a thread is spent on it, so a stalled phone blocks nobody."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, abort, request

from companion import limits
from companion.server.asgi import App, Message, Receive, Scope, Send, refuse
from companion.store.errors import Unwritable

_TOO_SLOW, _TOO_LARGE, _TOO_BUSY, _NO_ROOM = 408, 413, 503, 507
_ALWAYS_WELCOME_BYTES = 16_000  # moves get through even while uploads fill the buffer


class _Refused(Exception):
    pass


class Room(NamedTuple):
    most_bytes: int
    seconds: float
    is_on_disk: bool = False


class WholeBodies:
    """A refused request goes to `explain`, with no body and the status as its scope's `refused`."""

    def __init__(
        self,
        app: App,
        explain: App | None = None,
        more_room: Callable[[Scope], Room | None] = lambda _: None,
    ) -> None:
        self._app, self._explain, self._more_room = app, explain, more_room
        self._buffered = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        room = self._more_room(scope) or Room(limits.REQUEST_BYTES, limits.REQUEST_SECONDS)
        size = 0
        with SpooledTemporaryFile(limits.REQUEST_BYTES) if room.is_on_disk else BytesIO() as body:
            try:
                async with asyncio.timeout(room.seconds):
                    async for chunk in _chunks(scope, receive, room.most_bytes):
                        size += len(chunk)
                        self._buffered += 0 if room.is_on_disk else len(chunk)
                        self._check(size, room)
                        body.write(chunk)
                    body.seek(0)
            except ConnectionAbortedError:
                pass
            except TimeoutError:
                await self._refuse(scope, _TOO_SLOW, send)
            except OSError:
                await self._refuse(scope, _NO_ROOM, send)
            except _Refused as refusal:
                await self._refuse(scope, refusal.args[0], send)
            else:
                await _pass_on(self._app, scope, body, size, send)
            finally:
                self._buffered -= 0 if room.is_on_disk else size

    def _check(self, size: int, room: Room) -> None:
        if size > room.most_bytes:
            raise _Refused(_TOO_LARGE)
        is_full = self._buffered > limits.BUFFERED_BYTES and not room.is_on_disk
        if size > _ALWAYS_WELCOME_BYTES and is_full:
            raise _Refused(_TOO_BUSY)

    async def _refuse(self, scope: Scope, status: int, send: Send) -> None:
        if self._explain:
            await _pass_on(self._explain, {**scope, "refused": status}, BytesIO(), 0, send)
        else:
            await refuse(send, status, HTTPStatus(status).phrase)


async def _chunks(scope: Scope, receive: Receive, most: int) -> AsyncIterator[bytes]:
    if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
        raise _Refused(_TOO_LARGE)
    while (message := await receive())["type"] == "http.request":
        yield message["body"]
        if not message.get("more_body"):
            return
    raise ConnectionAbortedError


async def _pass_on(app: App, scope: Scope, body: IO[bytes], size: int, send: Send) -> None:
    async def receive() -> Message:
        return {"type": "http.request", "body": body.read()}

    # WSGI reads no further than Content-Length, which a chunked request lacks.
    framing = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    headers.append((b"content-length", b"%d" % size))
    await app({**scope, "headers": headers, "body": body}, receive, send)


def explain_refusals(app: Flask) -> None:
    """Has the app answer a refused request with its own page, before it looks at anything else."""

    @app.url_value_preprocessor
    def stop(_endpoint: str | None, _values: object) -> None:
        if status := request.environ["asgi.scope"].get("refused"):
            if status == _NO_ROOM:
                raise Unwritable("The computer has no room for that file, so nothing was changed.")
            abort(status)


def with_body_at_hand(app: WSGIApplication) -> WSGIApplication:
    """Spares each tap a trip to the event loop and back, for a body that is here already."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = environ["asgi.scope"]["body"]
        return app(environ, start_response)

    return wrapped
