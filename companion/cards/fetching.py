"""HTTP requests that are bounded in time and in size. Importing this loads httpx."""

import asyncio
import ssl
from functools import cache
from typing import NamedTuple

import httpx
import truststore

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class FetchFailed(Exception):
    """No whole reply came. The message continues "The card service ..."."""


class BadAddress(Exception):
    pass


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


class Untrusted(FetchFailed):
    """Something answered, with a certificate that this computer does not accept."""


@cache  # they take megabytes
def _certificates() -> ssl.SSLContext:
    """The system's, since a school or an antivirus that inspects traffic puts its own there."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _is_about_a_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


class Fetcher:
    """Talks to one host, and follows no redirects."""

    def __init__(self, base: str, *, silence: float, deadline: float, max_bytes: int) -> None:
        self._deadline, self._max_bytes = deadline, max_bytes
        self._base = base.strip().rstrip("/")
        try:
            url = httpx.URL(self._base)
            if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
                raise BadAddress(f"{base} is not an address that starts with http:// or https://.")
            self._client = httpx.AsyncClient(
                timeout=silence,
                verify=_certificates(),
                trust_env=url.host not in _LOOPBACK,  # a proxy's loopback is not ours
                headers={"User-Agent": "d20-companion"},
            )
        except (httpx.InvalidURL, ValueError, ImportError) as error:
            raise BadAddress(f"The address {base}, or the proxy for it, is unusable.") from error

    async def aclose(self) -> None:
        await self._client.aclose()

    async def request(self, path: str, json: object = None) -> Reply:
        """GET, or POST where there is `json`."""
        try:
            # httpx times each read, so a reply that trickles in would never time out.
            async with asyncio.timeout(self._deadline):
                return await self._exchange(path, json)
        except (TimeoutError, httpx.TimeoutException) as error:
            raise FetchFailed("took too long to answer") from error
        except (httpx.ConnectError, httpx.ProxyError, UnicodeError) as error:
            if _is_about_a_certificate(error):
                raise Untrusted("showed a certificate that this computer does not trust") from error
            raise FetchFailed("could not be reached") from error
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise FetchFailed("broke off its reply") from error

    async def _exchange(self, path: str, json: object) -> Reply:
        method = "GET" if json is None else "POST"
        async with self._client.stream(method, self._base + path, json=json) as reply:
            body = bytearray()
            async for chunk in reply.aiter_bytes():
                body += chunk
                if len(body) > self._max_bytes:
                    raise FetchFailed("sent far more than was asked for")
            return Reply(reply.status_code, reply.headers, bytes(body))
