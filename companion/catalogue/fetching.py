"""HTTP requests that are bounded in time and in size. Importing this loads httpx."""

import asyncio
import errno
import socket
import ssl
from functools import cache
from typing import NamedTuple
from urllib.request import getproxies

import httpx
import truststore

from companion.language import Phrase, phrase

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_NO_NETWORK = (errno.ENETDOWN, errno.ENETUNREACH)

_DOWN = phrase("The card service is down, and could not be reached. Try again later.")
_SILENT = phrase("The card service is down: it took too long to answer. Try again later.")
_SLOW = phrase("The card service took too long to answer. Try again later.")
_BROKEN_OFF = phrase("The card service broke off its reply. Try again later.")
_TOO_MUCH = phrase("The card service sent far more than was asked for. Try again later.")
_OFFLINE = phrase(
    "This computer seems to be offline. Check its internet connection, and try again."
)
_DOWN_OR_OFFLINE = phrase(
    "The card service did not answer. If other websites open on this computer, "
    "the service is down, so try again later."
)
_UNTRUSTED = phrase(
    "The card service showed a certificate that this computer does not trust. Try again later. "
    "If that does not help, check the computer's date, and whether an antivirus or this network "
    "inspects secure connections."
)


class FetchFailed(Exception):
    """No whole reply came. The message says whose trouble that is, as far as can be known."""


class BadAddress(Exception):
    """An address, or the proxy for it, cannot be used."""


class Reply(NamedTuple):
    """A whole HTTP reply."""

    status: int
    headers: httpx.Headers
    body: bytes


@cache  # they take megabytes
def _certificates() -> ssl.SSLContext:
    """The system's, since a school or an antivirus that inspects traffic puts its own there."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Fetcher:
    """A client for one host. It follows no redirects."""

    def __init__(self, base: str, *, silence: float, deadline: float, max_bytes: int) -> None:
        self._deadline, self._max_bytes = deadline, max_bytes
        self._base = base.strip().rstrip("/")
        try:
            url = httpx.URL(self._base)
            if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
                raise BadAddress(
                    phrase(
                        "{address} is not an address that starts with http:// or https://.",
                        address=base,
                    )
                )
            is_remote = url.host not in _LOOPBACK  # a proxy's loopback is not ours
            self._has_proxy = is_remote and bool(getproxies().keys() & {url.scheme, "all"})
            self._client = httpx.AsyncClient(
                timeout=silence,
                verify=_certificates(),
                trust_env=is_remote,
                headers={"User-Agent": "d20-companion"},
            )
        except (httpx.InvalidURL, ValueError, ImportError) as error:
            raise BadAddress(
                phrase("The address {address}, or the proxy for it, is unusable.", address=base)
            ) from error

    async def aclose(self) -> None:
        await self._client.aclose()

    async def request(self, path: str, json: object = None) -> Reply:
        """Send a GET, or a POST where there is `json`. Raises FetchFailed."""
        try:
            # httpx times each read, so a reply that trickles in would never time out.
            async with asyncio.timeout(self._deadline):
                return await self._exchange(path, json)
        except (httpx.ConnectTimeout, httpx.ProxyError, UnicodeError) as error:
            raise FetchFailed(_DOWN_OR_OFFLINE) from error
        except httpx.ConnectError as error:
            raise FetchFailed(self._why_not_connected(error)) from error
        except httpx.TimeoutException as error:
            raise FetchFailed(_SILENT) from error
        except TimeoutError as error:
            raise FetchFailed(_SLOW) from error
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise FetchFailed(_BROKEN_OFF) from error

    async def _exchange(self, path: str, json: object) -> Reply:
        method = "GET" if json is None else "POST"
        async with self._client.stream(method, self._base + path, json=json) as reply:
            body = bytearray()
            async for chunk in reply.aiter_bytes():
                body += chunk
                if len(body) > self._max_bytes:
                    raise FetchFailed(_TOO_MUCH)
            return Reply(reply.status_code, reply.headers, bytes(body))

    def _why_not_connected(self, error: httpx.ConnectError) -> Phrase:
        """The system's own errors tell, so no other host is asked whether the internet works."""
        causes = _causes(error)
        if any(isinstance(each, ssl.SSLCertVerificationError) for each in causes):
            return _UNTRUSTED
        if self._has_proxy:  # it may be what failed
            return _DOWN_OR_OFFLINE
        if any(isinstance(each, ConnectionError | ssl.SSLError) for each in causes):
            return _DOWN  # something at its address turned us away
        failed = [each for each in causes if isinstance(each, OSError) and each.errno]
        is_offline = [
            isinstance(each, socket.gaierror) or each.errno in _NO_NETWORK for each in failed
        ]
        return _OFFLINE if failed and all(is_offline) else _DOWN_OR_OFFLINE


def _causes(error: BaseException | None) -> list[BaseException]:
    """An error and all that led to it. A host with several addresses fails once for each."""
    if error is None:
        return []
    if isinstance(error, BaseExceptionGroup):
        return [cause for each in error.exceptions for cause in _causes(each)]
    return [error, *_causes(error.__cause__ or error.__context__)]
