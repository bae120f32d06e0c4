"""Raw connections to a server on loopback."""

import socket
from contextlib import contextmanager


def connect(server, sent=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(sent)
    return connection


def half_a_post(server, path="/start", length=1000):
    return connect(
        server, f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\nab".encode()
    )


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
