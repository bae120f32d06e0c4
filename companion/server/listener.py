"""The listening socket."""

import errno
import socket
import sys
from contextlib import suppress

DEFAULT_PORTS = range(2020, 2040)  # macOS holds Flask's usual 5000
_WINDOWS_EACCES = 10013


class CannotListen(Exception):
    pass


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


def raise_open_file_limit(wanted: int) -> int:
    """Each phone holds a socket, and macOS starts a process with room for 256. Gives the room."""
    if sys.platform == "win32":
        return 512  # all that select() can watch
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def _is_reserved(error: OSError) -> bool:
    """Windows sets whole ranges of ports aside for Hyper-V and WSL."""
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
