"""Hands requests from the event loop to Flask's threads, so that a stalled phone blocks nobody.

A small body is read whole before a thread is spent on it. A large one goes to threads of its own,
where Flask applies the route's size limit and reads it as it comes.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from io import BytesIO
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import ClientDisconnected, HTTPException, LengthRequired, RequestTimeout

from companion import limits

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]

_THREADS = 10


class ThreadedFlask:
    """A Flask app as an ASGI app."""

    def __init__(self, app: Flask) -> None:
        self._pages = WSGIMiddleware(cast(Any, _with_body_at_hand(app)), workers=_THREADS)
        self._uploads = WSGIMiddleware(cast(Any, app), workers=limits.UPLOADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limits.FORM_BYTES:
            await self._pass_on_as_it_comes(scope, receive, send)
        else:
            await self._pass_on_whole(scope, receive, send)

    def close(self) -> None:
        """Drop the requests that wait, and wait for those that have a thread."""
        for threads in (self._pages, self._uploads):
            threads.executor.shutdown(cancel_futures=True)

    async def _pass_on_whole(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, problem = b"", None
        try:
            body = await _read_small_body(receive)
        except HTTPException as error:
            problem = error

        async def receive_whole() -> Message:
            if problem:
                raise problem  # inside Flask, which answers with its own page
            return {"type": "http.request", "body": body}

        # WSGI reads no further than Content-Length, which a chunked request lacks.
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % (limits.FORM_BYTES if problem else len(body))))
        scope = scope | {"headers": headers, "body": body}
        await cast(App, self._pages)(scope, receive_whole, send)

    async def _pass_on_as_it_comes(self, scope: Scope, receive: Receive, send: Send) -> None:
        given_up: asyncio.Future[Any] = asyncio.Future()

        async def receive_in_time() -> Message:
            part = asyncio.ensure_future(receive())
            await asyncio.wait(
                (part, given_up),
                timeout=limits.REQUEST_SECONDS,
                return_when=asyncio.FIRST_COMPLETED,
            )
            if not part.done():
                part.cancel()
                given_up.cancel()
                raise RequestTimeout
            return part.result()

        try:
            await cast(App, self._uploads)(scope, receive_in_time, send)
        finally:
            given_up.cancel()  # at Ctrl-C, this frees the thread


def _with_body_at_hand(app: WSGIApplication) -> WSGIApplication:
    """Spare a tap the trip to the event loop and back, for a body that has been read already."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if body := environ["asgi.scope"]["body"]:
            environ["wsgi.input"] = BytesIO(body)
        return app(environ, start_response)

    return wrapped


async def _read_small_body(receive: Receive) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message["body"]
                if len(body) > limits.FORM_BYTES:
                    raise LengthRequired  # a browser always states the length
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise RequestTimeout from None
    raise ClientDisconnected
