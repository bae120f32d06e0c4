"""Reads each request's body before a thread is spent on it, so a stalled phone blocks nobody."""

import asyncio
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from companion import limits
from companion.server.asgi import App, Message, Receive, Scope, Send, refuse

_TOO_LARGE = 413, "That is too large to send. Nothing was changed."
_TOO_BUSY = 503, "Too much is being sent at once. Try again in a moment."
_TOO_SLOW = 408, "That took too long to arrive. Nothing was changed."
_ALWAYS_WELCOME_BYTES = 16_000  # moves get through even while uploads fill the buffer


class _Refused(Exception):
    pass


class WholeBodies:
    def __init__(self, app: App) -> None:
        self._app = app
        self._buffered = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()
        try:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                arrived = await self._read(scope, receive, body)
        except TimeoutError:
            await refuse(send, *_TOO_SLOW)
        except _Refused as refusal:
            await refuse(send, *refusal.args)
        else:
            if arrived:
                await self._pass_on(scope, bytes(body), send)
        finally:
            self._buffered -= len(body)

    async def _read(self, scope: Scope, receive: Receive, body: bytearray) -> bool:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limits.REQUEST_BYTES:
            raise _Refused(*_TOO_LARGE)
        while (message := await receive())["type"] == "http.request":
            body += message["body"]
            self._buffered += len(message["body"])
            if len(body) > limits.REQUEST_BYTES:
                raise _Refused(*_TOO_LARGE)
            if len(body) > _ALWAYS_WELCOME_BYTES and self._buffered > limits.BUFFERED_BYTES:
                raise _Refused(*_TOO_BUSY)
            if not message.get("more_body"):
                return True
        return False

    async def _pass_on(self, scope: Scope, body: bytes, send: Send) -> None:
        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        # WSGI reads no further than Content-Length, which a chunked request lacks.
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % len(body)))
        await self._app({**scope, "headers": headers, "body": body}, receive, send)


def with_body_at_hand(app: WSGIApplication) -> WSGIApplication:
    """Spares each tap a trip to the event loop and back, for a body that is here already."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = BytesIO(environ["asgi.scope"]["body"])
        return app(environ, start_response)

    return wrapped
