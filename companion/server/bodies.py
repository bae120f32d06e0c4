"""Reads each request's body before a thread is spent on it, so a stalled phone blocks nobody."""

import asyncio
from collections.abc import Callable, Iterable
from http import HTTPStatus
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, abort, request

from companion import limits
from companion.server.asgi import App, Message, Receive, Scope, Send, refuse

_TOO_SLOW, _TOO_LARGE, _TOO_BUSY = 408, 413, 503
_ALWAYS_WELCOME_BYTES = 16_000  # moves get through even while uploads fill the buffer


class _Refused(Exception):
    pass


class WholeBodies:
    """A refused request goes to `explain`, with no body and the status as its scope's `refused`."""

    def __init__(
        self,
        app: App,
        explain: App | None = None,
        takes_a_backup: Callable[[Scope], bool] = lambda _: False,
    ) -> None:
        self._app, self._explain, self._takes_a_backup = app, explain, takes_a_backup
        self._buffered = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()
        most, seconds = limits.REQUEST_BYTES, limits.REQUEST_SECONDS
        if self._takes_a_backup(scope):
            most, seconds = limits.UPLOAD_BYTES, limits.UPLOAD_SECONDS
        try:
            async with asyncio.timeout(seconds):
                arrived = await self._read(scope, receive, body, most)
        except TimeoutError:
            await self._refuse(scope, _TOO_SLOW, send)
        except _Refused as refusal:
            await self._refuse(scope, refusal.args[0], send)
        else:
            if arrived:
                await _pass_on(self._app, scope, bytes(body), send)
        finally:
            self._buffered -= len(body)

    async def _read(self, scope: Scope, receive: Receive, body: bytearray, most: int) -> bool:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
            raise _Refused(_TOO_LARGE)
        while (message := await receive())["type"] == "http.request":
            body += message["body"]
            self._buffered += len(message["body"])
            if len(body) > most:
                raise _Refused(_TOO_LARGE)
            if len(body) > _ALWAYS_WELCOME_BYTES and self._buffered > limits.BUFFERED_BYTES:
                raise _Refused(_TOO_BUSY)
            if not message.get("more_body"):
                return True
        return False

    async def _refuse(self, scope: Scope, status: int, send: Send) -> None:
        if self._explain:
            await _pass_on(self._explain, {**scope, "refused": status}, b"", send)
        else:
            await refuse(send, status, HTTPStatus(status).phrase)


async def _pass_on(app: App, scope: Scope, body: bytes, send: Send) -> None:
    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    # WSGI reads no further than Content-Length, which a chunked request lacks.
    framing = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    headers.append((b"content-length", b"%d" % len(body)))
    await app({**scope, "headers": headers, "body": body}, receive, send)


def explain_refusals(app: Flask) -> None:
    """Has the app answer a refused request with its own page, before it looks at anything else."""

    @app.url_value_preprocessor
    def stop(_endpoint: str | None, _values: object) -> None:
        if status := request.environ["asgi.scope"].get("refused"):
            abort(status)


def with_body_at_hand(app: WSGIApplication) -> WSGIApplication:
    """Spares each tap a trip to the event loop and back, for a body that is here already."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = BytesIO(environ["asgi.scope"]["body"])
        return app(environ, start_response)

    return wrapped
