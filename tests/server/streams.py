"""Raw connections to a server on loopback."""

import socket
from contextlib import ExitStack, contextmanager


def connect(server, sent=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(sent)
    return connection


def cookie_header(visitor):
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
    return f"Cookie: {cookies}\r\n"


def half_a_post(server, path="/start", length=1000, headers=""):
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\n{headers}Content-Length: {length}\r\n"
    return connect(server, f"{head}\r\nab".encode())


@contextmanager
def stalled(server, visitor, game, count):
    """That many each of half-sent posts, half-sent headers, and streams that nobody reads."""
    with ExitStack() as held:
        for _ in range(count):
            held.enter_context(half_a_post(server, game))
            held.enter_context(connect(server, b"GET / HTTP/1.1\r\nHo"))
            stream = connect(
                server, f"GET {game}/live HTTP/1.1\r\n{cookie_header(visitor)}\r\n".encode()
            )
            assert b" 200 " in held.enter_context(stream).recv(100)
        yield


@contextmanager
def screens(visitor, game, **query):
    """The boards that a game's live stream carries, one by one."""

    def boards(lines):
        event = []
        for line in lines:
            if line:
                event.append(line)
                continue
            if event[0].startswith("id:"):
                yield "\n".join(part.removeprefix("data:") for part in event[1:])
            event = []

    with visitor.stream("GET", f"{game}/live", params=query) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield boards(response.iter_lines())
