"""Where the server listens, and how many connections it takes."""

import asyncio
import errno
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from companion.db.errors import explained
from companion.server.network import ServerLocation

DEFAULT_PORTS = range(2020, 2040)  # macOS holds Flask's usual 5000
_WINDOWS_EACCES = 10013


class CannotListen(Exception):
    """No port could be opened. The message is for whoever ran the command."""


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on the port that was asked for, or else on the first free default."""
    for candidate in DEFAULT_PORTS if port is None else (port,):
        try:
            return _bind(host, candidate)
        except OSError as error:
            if error.errno != errno.EADDRINUSE and not (port is None and _is_reserved(error)):
                reason = error.strerror or error
                raise CannotListen(f"Cannot listen on {host}:{candidate}: {reason}.") from None
    busy = "Every default port" if port is None else f"Port {port}"
    raise CannotListen(f"{busy} is in use. Choose another with --port.")


def note_location(folder: Path, location: ServerLocation) -> None:
    """Write down in the data folder where its server listens."""
    with explained():
        (folder / "server.json").write_bytes(msgspec.json.encode(location))


def last_location(folder: Path) -> ServerLocation | None:
    """Read where the data folder's server listens, or last did. None if it never has."""
    try:
        return msgspec.json.decode((folder / "server.json").read_bytes(), type=ServerLocation)
    except (OSError, msgspec.DecodeError):
        return None


def raise_open_file_limit(wanted: int) -> int:
    """Make room for that many sockets, and return the room there is. macOS starts with 256."""
    if sys.platform == "win32":
        return 512  # all that select() can watch
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def capped_protocol(most: int) -> type[asyncio.Protocol]:
    """Make an HTTP protocol for uvicorn that keeps at most so many connections open.

    Past 512 sockets, the event loop on Windows would exit. uvicorn's own limit only refuses
    requests, and lets silent connections pile up.
    """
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


def _is_reserved(error: OSError) -> bool:
    """Say whether the port is one that Windows sets aside for Hyper-V and WSL."""
    return error.errno in (errno.EACCES, _WINDOWS_EACCES)


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio only turns off Nagle's 40 ms delay on sockets that name their protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform != "win32":  # there it would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener
