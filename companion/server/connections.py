"""A cap on open connections. Past 512 sockets, the event loop on Windows would exit."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


def at_most(most: int) -> type[asyncio.Protocol]:
    """uvicorn's own limit counts requests, and lets silent connections pile up."""
    oldest_first: dict[Any, None] = {}

    class Capped(HttpToolsProtocol):
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            oldest_first[self] = None
            if len(oldest_first) > most:
                # A browser replaces an idle connection unasked. This one is idle, if no other is.
                leaving = next(each for each in oldest_first if each.is_idle)
                del oldest_first[leaving]
                leaving.transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            oldest_first.pop(self, None)
            super().connection_lost(exc)

        @property
        def is_idle(self) -> bool:
            return self.cycle is None or self.cycle.response_complete

    return Capped
