"""The live stream: each game's newest screen, pushed to every device that shows it."""

import asyncio
import math
import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from hmac import compare_digest
from typing import Any, NamedTuple

from flask import Flask, Request

from companion import limits
from companion.db.errors import StorageError
from companion.games import guests
from companion.games.replay import DamagedGame, Game, UnknownGame
from companion.games.table import Screen, Screens
from companion.server.asgi import Receive, Scope, Send
from companion.server.laptop import Laptop

HEARTBEAT_SECONDS = 4  # static/js/live.js gives a stream up after two missed beats
_HEAD_START_SECONDS = 0.005
_HEARTBEAT = b"event: beat\ndata:\n\n"


class _Update(NamedTuple):
    """A game's screen, and the secrets that let a device see it at that moment."""

    screen: Screen
    secrets: tuple[str, str]


class _Permission(NamedTuple):
    """What let a device in. Its stream ends once the secret is replaced, or the time is up."""

    secret: str
    expires: float = math.inf  # only a guest's does

    @property
    def is_guest(self) -> bool:
        return self.expires < math.inf

    @property
    def has_expired(self) -> bool:
        return time.time() >= self.expires


class _Viewer:
    """One device's stream. It holds only the newest screen, so a slow phone skips ahead."""

    def __init__(self, fingerprint: str, permission: _Permission) -> None:
        self.permission = permission
        self.fingerprint = fingerprint  # of the screen that the device has
        self.unsent: bytes | None = None
        self.revision = -1
        self.leaving = False
        self.wake = asyncio.Event()

    def show(self, update: _Update) -> None:
        screen = update.screen
        if self.permission.has_expired or self.permission.secret not in update.secrets:
            self.leave()
        elif screen.revision > self.revision:
            if screen.fingerprint != self.fingerprint:
                self.unsent = screen.event
                self.wake.set()
            self.revision, self.fingerprint = screen.revision, screen.fingerprint

    def leave(self) -> None:
        self.leaving = True
        self.wake.set()


class Streams:
    """Every open stream, by game. Make it on the event loop that will serve them."""

    def __init__(self, laptop: Laptop, app: Flask, most: int) -> None:
        self._laptop, self._app = laptop, app
        self._screens: Screens = app.extensions["screens"]
        self._room = most
        self._guests_room = int(most * limits.GUEST_SHARE_OF_STREAMS)
        self._viewers: defaultdict[str, set[_Viewer]] = defaultdict(set)
        self._loop = asyncio.get_running_loop()

    def publish(self, game: Game) -> None:
        """Send a game's screen to its viewers.

        Call it on the thread that made the move, whose own reply then lets the streams go first.
        """
        if game.id in self._viewers:
            sent = threading.Event()
            self._loop.call_soon_threadsafe(self._show, game.id, self._draw(game), sent)
            sent.wait(_HEAD_START_SECONDS)

    def publish_all(self) -> None:
        """Have every watched game drawn and sent again. Any thread may call it, and never waits."""
        asyncio.run_coroutine_threadsafe(self._redraw(), self._loop)

    def end_all(self) -> None:
        """End every stream. Devices that are still there connect again, and get a fresh screen."""
        for viewers in self._viewers.values():
            for viewer in viewers:
                viewer.leave()

    async def serve(self, game_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request for a game's stream, until the device leaves or is sent away."""
        permission = await asyncio.to_thread(self._permission, scope, game_id)
        if not permission:
            return await _refuse(send, 403, "This link is closed.")
        if not self._has_room(game_id, permission):
            return await _refuse(send, 503, "Too many devices are connected.")
        viewer = _Viewer(scope["query_string"].decode("latin-1").removeprefix("has="), permission)
        # Joining before the first screen is drawn leaves no gap for a move to fall into.
        self._add(game_id, viewer)
        hang_up = asyncio.create_task(_until_disconnected(receive, viewer))
        try:
            viewer.show(await self._load_and_draw(game_id))
        except (UnknownGame, DamagedGame):
            await _refuse(send, 404, "There is no such game.")
        except StorageError as error:
            await _refuse(send, 503, str(error))
        else:
            await _feed(viewer, send)
        finally:
            hang_up.cancel()
            self._remove(game_id, viewer)

    def _secrets(self) -> tuple[str, str]:
        return self._laptop.keys.sign_in_token, self._laptop.keys.guest_secret

    def _permission(self, scope: Scope, game_id: str) -> _Permission | None:
        token, guest_secret = self._secrets()  # first, so that a renewal meanwhile ends the stream
        session = _session(self._app, scope)
        if compare_digest(session.get("household", ""), token):
            return _Permission(token)
        found = guests.opening(
            self._laptop.database, guest_secret, game_id, session.get("passes", ())
        )
        return _Permission(guest_secret, found.issued + limits.PASS_SECONDS) if found else None

    def _has_room(self, game_id: str, permission: _Permission) -> bool:
        viewers = self._viewers.get(game_id, ())
        if permission.is_guest:
            guests_here = sum(viewer.permission.is_guest for viewer in viewers)
            most_guests = limits.STREAMS_PER_GAME * limits.GUEST_SHARE_OF_STREAMS
            if self._guests_room <= 0 or guests_here >= most_guests:
                return False
        return self._room > 0 and len(viewers) < limits.STREAMS_PER_GAME

    def _add(self, game_id: str, viewer: _Viewer) -> None:
        self._viewers[game_id].add(viewer)
        self._room -= 1
        self._guests_room -= viewer.permission.is_guest

    def _remove(self, game_id: str, viewer: _Viewer) -> None:
        self._room += 1
        self._guests_room += viewer.permission.is_guest
        self._viewers[game_id].remove(viewer)
        if not self._viewers[game_id]:
            del self._viewers[game_id]

    async def _redraw(self) -> None:
        for game_id in list(self._viewers):
            try:
                update = await self._load_and_draw(game_id)
            except (UnknownGame, DamagedGame, StorageError):
                update = None  # its devices will ask why
            for viewer in self._viewers.get(game_id, ()):
                if update:
                    viewer.show(update)
                else:
                    viewer.leave()

    def _draw(self, game: Game) -> _Update:
        return _Update(self._screens.draw(game), self._secrets())

    async def _load_and_draw(self, game_id: str) -> _Update:
        return await asyncio.to_thread(lambda: self._draw(self._laptop.games.get(game_id)))

    def _show(self, game_id: str, update: _Update, sent: threading.Event) -> None:
        for viewer in self._viewers.get(game_id, ()):
            viewer.show(update)
        self._loop.call_soon(sent.set)  # in line behind the streams that have just woken


def _session(app: Flask, scope: Scope) -> Mapping[str, Any]:
    """Read the session from its cookie, since a stream is no Flask view."""
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    request = Request({"HTTP_COOKIE": cookies.decode("latin-1")})
    return app.session_interface.open_session(app, request) or {}


async def _feed(viewer: _Viewer, send: Send) -> None:
    await _start_reply(send, 200, b"text/event-stream", (b"x-accel-buffering", b"no"))
    while not (viewer.leaving or viewer.permission.has_expired):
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
