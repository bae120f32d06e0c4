"""HTTP requests that are bounded in time and in size. Importing this loads httpx."""

import socket
import ssl
import threading
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import httpx

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_LOADING = threading.Lock()


class FetchFailed(Exception):
    """No whole reply came. The message continues "The card service ..."."""


class BadAddress(Exception):
    pass


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


_load_certificates = cache(httpx.create_ssl_context)


def _certificates() -> ssl.SSLContext:
    # They take megabytes, so threads that start together must not each load their own.
    with _LOADING:
        return _load_certificates()


class Fetcher:
    """Talks to one host from one thread, and follows no redirects."""

    def __init__(self, base: str, *, silence: float, deadline: float, max_bytes: int) -> None:
        self._deadline, self._max_bytes = deadline, max_bytes
        self._base = base.strip().rstrip("/")
        self._socket: socket.socket | None = None
        try:
            url = httpx.URL(self._base)
            if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
                raise BadAddress(f"{base} is not an address that starts with http:// or https://.")
            self._client = httpx.Client(
                timeout=silence,
                verify=_certificates(),
                trust_env=url.host not in _LOOPBACK,  # a proxy's loopback is not ours
                headers={"User-Agent": "d20-companion"},
            )
        except (httpx.InvalidURL, ValueError, ImportError) as error:
            raise BadAddress(f"The address {base}, or the proxy for it, is unusable.") from error

    def close(self) -> None:
        self._client.close()
        self._watch(None)

    def request(self, path: str, json: object = None) -> Reply:
        """GET, or POST where there is `json`."""
        # httpx times each read, so a reply that trickles in would never time out.
        overdue = threading.Event()
        watchdog = threading.Timer(self._deadline, self._cut, [overdue])
        watchdog.daemon = True
        watchdog.start()
        try:
            reply = self._exchange(path, json)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            if overdue.is_set() or isinstance(error, httpx.TimeoutException):
                raise FetchFailed("took too long to answer") from error
            if isinstance(error, httpx.ConnectError | httpx.ProxyError | UnicodeError):
                raise FetchFailed("could not be reached") from error
            raise FetchFailed("broke off its reply") from error
        finally:
            watchdog.cancel()
        if overdue.is_set():
            raise FetchFailed("took too long to answer")
        return reply

    def _exchange(self, path: str, json: object) -> Reply:
        method, url = "GET" if json is None else "POST", self._base + path
        with self._client.stream(
            method, url, json=json, extensions={"trace": self._trace}
        ) as reply:
            body = bytearray()
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > self._max_bytes:
                    raise FetchFailed("sent far more than was asked for")
            return Reply(reply.status_code, reply.headers, bytes(body))

    def _trace(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            # A duplicate, because TLS takes the original over.
            self._watch(details["return_value"].get_extra_info("socket").dup())

    def _watch(self, connection: socket.socket | None) -> None:
        if self._socket:
            self._socket.close()
        self._socket = connection

    def _cut(self, overdue: threading.Event) -> None:
        overdue.set()
        if connection := self._socket:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
