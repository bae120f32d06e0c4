"""The live stream: each game's newest screen, pushed to every device that shows it."""

import asyncio
import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from hmac import compare_digest
from typing import Any, NamedTuple

from flask import Flask, Request

from companion import limits
from companion.db.errors import StorageError
from companion.games import guests
from companion.games.replay import DamagedGame, Game, UnknownGame
from companion.games.table import Screen
from companion.server.asgi import Receive, Scope, Send
from companion.server.laptop import Laptop

HEARTBEAT_SECONDS = 4  # static/js/live.js gives a stream up after two missed beats
_HEAD_START_SECONDS = 0.005
_HEARTBEAT = b"event: beat\ndata:\n\n"

_News = tuple[Screen, Collection[str]]  # with the secrets that say who may see it


class Ticket(NamedTuple):
    """A stream lasts only as long as what let it in."""

    secret: str
    until: float = math.inf

    @property
    def is_guest(self) -> bool:
        return self.until < math.inf

    def is_good(self, secrets: Collection[str]) -> bool:
        return self.secret in secrets and time.time() < self.until


class Door:
    """Decides who may watch a game. A stream is no Flask view, so it reads the cookie itself."""

    def __init__(self, laptop: Laptop, app: Flask) -> None:
        self._laptop, self._app = laptop, app

    def secrets(self) -> tuple[str, str]:
        return self._laptop.keys.sign_in_token, self._laptop.keys.guest_secret

    def ticket(self, scope: Scope, game_id: str) -> Ticket | None:
        token, guest_secret = self.secrets()  # first, so that a renewal meanwhile ends the stream
        session = self._session(scope)
        if compare_digest(session.get("household", ""), token):
            return Ticket(token)
        found = guests.opening(
            self._laptop.database, guest_secret, game_id, session.get("passes", ())
        )
        return Ticket(guest_secret, found.issued + limits.PASS_SECONDS) if found else None

    def _session(self, scope: Scope) -> Mapping[str, Any]:
        cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
        request = Request({"HTTP_COOKIE": cookies.decode("latin-1")})
        return self._app.session_interface.open_session(self._app, request) or {}


class _Viewer:
    """Holds only the newest screen, so a slow phone skips ahead and nothing piles up."""

    def __init__(self, fingerprint: str, ticket: Ticket) -> None:
        self.ticket = ticket
        self.fingerprint = fingerprint  # of the screen that the device has
        self.unsent: bytes | None = None
        self.revision = -1
        self.leaving = False
        self.wake = asyncio.Event()

    def show(self, screen: Screen, secrets: Collection[str]) -> None:
        if not self.ticket.is_good(secrets):
            self.leave()
        elif screen.revision > self.revision:
            if screen.fingerprint != self.fingerprint:
                self.unsent = screen.event
                self.wake.set()
            self.revision, self.fingerprint = screen.revision, screen.fingerprint

    def leave(self) -> None:
        self.leaving = True
        self.wake.set()


class Live:
    def __init__(
        self,
        find: Callable[[str], Game],
        draw: Callable[[Game], Screen],
        door: Door,
        most_streams: int,
    ) -> None:
        self._find, self._draw, self._door = find, draw, door
        self._room = most_streams
        self._guests_room = int(most_streams * limits.GUEST_SHARE_OF_STREAMS)
        self._viewers: defaultdict[str, set[_Viewer]] = defaultdict(set)
        self._loop = asyncio.get_running_loop()

    def publish(self, game: Game) -> None:
        """Called on the thread that made the move. It lets the streams go before its own reply."""
        if game.id in self._viewers:
            sent = threading.Event()
            news = self._draw(game), self._door.secrets()
            self._loop.call_soon_threadsafe(self._show, game.id, news, sent)
            sent.wait(_HEAD_START_SECONDS)

    def publish_all(self) -> None:
        """After a change that any screen may show. Called on any thread, and returns at once."""
        asyncio.run_coroutine_threadsafe(self._redraw(), self._loop)

    def end_streams(self) -> None:
        """Devices that are still there connect again, and get the screen as it is then."""
        for viewers in self._viewers.values():
            for viewer in viewers:
                viewer.leave()

    async def stream(self, game_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        if not (ticket := await asyncio.to_thread(self._door.ticket, scope, game_id)):
            return await _refuse(send, 403, "This link is closed.")
        if not self._has_room(game_id, ticket):
            return await _refuse(send, 503, "Too many devices are connected.")
        # Joining before the first screen is drawn leaves no gap for a move to fall into.
        viewer = _Viewer(scope["query_string"].decode("latin-1").removeprefix("has="), ticket)
        self._viewers[game_id].add(viewer)
        self._room -= 1
        self._guests_room -= ticket.is_guest
        hang_up = asyncio.create_task(_until_disconnected(receive, viewer))
        try:
            viewer.show(*await self._news(game_id))
        except (UnknownGame, DamagedGame):
            await _refuse(send, 404, "There is no such game.")
        except StorageError as error:
            await _refuse(send, 503, str(error))
        else:
            await _feed(viewer, send)
        finally:
            hang_up.cancel()
            self._room += 1
            self._guests_room += ticket.is_guest
            self._viewers[game_id].remove(viewer)
            if not self._viewers[game_id]:
                del self._viewers[game_id]

    def _has_room(self, game_id: str, ticket: Ticket) -> bool:
        viewers = self._viewers.get(game_id, ())
        if ticket.is_guest:
            guests = sum(viewer.ticket.is_guest for viewer in viewers)
            most_guests = limits.STREAMS_PER_GAME * limits.GUEST_SHARE_OF_STREAMS
            if self._guests_room <= 0 or guests >= most_guests:
                return False
        return self._room > 0 and len(viewers) < limits.STREAMS_PER_GAME

    async def _redraw(self) -> None:
        for game_id in list(self._viewers):
            try:
                news = await self._news(game_id)
            except (UnknownGame, DamagedGame, StorageError):
                news = None  # its devices will ask why
            for viewer in self._viewers.get(game_id, ()):
                if news:
                    viewer.show(*news)
                else:
                    viewer.leave()

    async def _news(self, game_id: str) -> _News:
        return await asyncio.to_thread(
            lambda: (self._draw(self._find(game_id)), self._door.secrets())
        )

    def _show(self, game_id: str, news: _News, sent: threading.Event) -> None:
        for viewer in self._viewers.get(game_id, ()):
            viewer.show(*news)
        self._loop.call_soon(sent.set)  # in line behind the streams that have just woken


async def _feed(viewer: _Viewer, send: Send) -> None:
    await _start_reply(send, 200, b"text/event-stream", (b"x-accel-buffering", b"no"))
    while not viewer.leaving and time.time() < viewer.ticket.until:
        chunk, viewer.unsent = viewer.unsent or _HEARTBEAT, None
        viewer.wake.clear()
        await send({"type": "http.response.body", "body": chunk, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await viewer.wake.wait()
    await send({"type": "http.response.body"})


async def _until_disconnected(receive: Receive, viewer: _Viewer) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    viewer.leave()


async def _start_reply(
    send: Send, status: int, content_type: bytes, *more: tuple[bytes, bytes]
) -> None:
    headers = [
        (b"content-type", content_type + b"; charset=utf-8"),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
        *more,
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _refuse(send: Send, status: int, reason: str) -> None:
    await _start_reply(send, status, b"text/plain")
    await send({"type": "http.response.body", "body": reason.encode()})
