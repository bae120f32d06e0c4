"""A phone, as thin as possible: a full HTTP client would cost more than the server it measures."""

import asyncio
import json
import re
import secrets
import time
from collections.abc import AsyncIterator
from typing import Self
from urllib.parse import urlencode

from tests.server.streams import cookie_header
from tests.visitor import Visitor

_VERSION = re.compile(rb'data-version=\\?"(\d+)')
_KIND_BUTTON = re.compile(rb"then_throw\\\" value='([^']*)")


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def request(self, path: str, headers: str = "", body: str = "") -> tuple[int, bytes]:
        status, head = await self._send(path, headers, body)
        length = re.search(rb"content-length: (\d+)", head)
        return status, await self._reader.readexactly(int(length[1])) if length else b""

    async def listen(self, game: str, cookie: str) -> AsyncIterator[tuple[int, float]]:
        """The version of each screen on a game's stream, and when all of it had arrived."""
        status, _ = await self._send(f"{game}/live", cookie, "")
        while status == 200 and (size := int(await self._reader.readline() or b"0", 16)):
            if found := _VERSION.search(await self._reader.readexactly(size + 2)):
                yield int(found[1]), time.perf_counter()

    def close(self) -> None:
        self._writer.close()

    async def _send(self, path: str, headers: str, body: str) -> tuple[int, bytes]:
        self._writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: table.test\r\n{headers}"
            "Accept-Encoding: gzip\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        return int(head[9:12]), head.lower()


def cookie_of(parent: Visitor) -> str:
    parent.token()
    return cookie_header(parent)


class Player:
    """Taps whatever the table offers: a way to roll, or an answer to its question."""

    def __init__(
        self, connection: Connection, parent: Visitor, game: str, version: int = 0
    ) -> None:
        self.connection, self.game, self.version = connection, game, version
        self._token = parent.token()
        self._headers = cookie_of(parent) + "X-Requested-With: fetch\r\n"
        self._board = b""
        self.moves = 0  # accepted, of which a tap that rolls a new card makes two

    async def tap(self, move: str | None = None) -> bool:
        form = {"csrf_token": self._token, "version": self.version, "tap": secrets.token_hex(16)}
        form |= {"move": move} if move else self._offered()
        status, self._board = await self.connection.request(
            self.game, self._headers, urlencode(form)
        )
        if status == 200:
            self.version += 1
            self.moves += 2 if "then_throw" in form else 1
        return status == 200

    def _offered(self) -> dict[str, str]:
        if kind := _KIND_BUTTON.search(self._board):
            return {"then_throw": kind[1].decode().replace('\\"', '"')}
        if b"kind-answer" in self._board:
            return {"move": json.dumps({"do": "answer", "kind": "two"})}
        if b"verdict" in self._board:
            return {"move": json.dumps({"do": "answer", "enough": self.version % 3 == 0})}
        return {"move": "throw"}
