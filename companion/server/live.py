"""The live stream: each game's newest screen, pushed to every device that shows it."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from companion import limits
from companion.games import DamagedGame, Game, UnknownGame
from companion.server.asgi import Receive, Send, refuse, start_reply
from companion.store.errors import StorageError
from companion.web.screens import Screen

HEARTBEAT_SECONDS = 4  # static/js/live.js gives a stream up after two missed beats
_HEAD_START_SECONDS = 0.005
_HEARTBEAT = b"event: beat\ndata:\n\n"


class _Viewer:
    """Holds only the newest screen, so a slow phone skips ahead and nothing piles up."""

    def __init__(self, stamp: str) -> None:
        self.stamp = stamp  # of the screen that the device has
        self.unsent: bytes | None = None
        self.revision = -1
        self.leaving = False
        self.wake = asyncio.Event()

    def show(self, screen: Screen) -> None:
        if screen.revision > self.revision:
            if screen.stamp != self.stamp:
                self.unsent = screen.event
                self.wake.set()
            self.revision, self.stamp = screen.revision, screen.stamp

    def leave(self) -> None:
        self.leaving = True
        self.wake.set()


class Live:
    def __init__(
        self, find: Callable[[str], Game], draw: Callable[[Game], Screen], most_streams: int
    ) -> None:
        self._find, self._draw = find, draw
        self._room = most_streams
        self._viewers: defaultdict[str, set[_Viewer]] = defaultdict(set)
        self._loop = asyncio.get_running_loop()

    def publish(self, game: Game) -> None:
        """Called on the thread that made the move. It lets the streams go before its own reply."""
        if game.id in self._viewers:
            sent = threading.Event()
            self._loop.call_soon_threadsafe(self._show, game.id, self._draw(game), sent)
            sent.wait(_HEAD_START_SECONDS)

    def publish_all(self) -> None:
        """After a change that any screen may show. Called on any thread, and returns at once."""
        asyncio.run_coroutine_threadsafe(self._redraw(), self._loop)

    def end_streams(self) -> None:
        """Devices that are still there connect again, and get the screen as it is then."""
        for viewers in self._viewers.values():
            for viewer in viewers:
                viewer.leave()

    async def stream(self, game_id: str, stamp: str, receive: Receive, send: Send) -> None:
        if self._room <= 0 or len(self._viewers.get(game_id, ())) >= limits.STREAMS_PER_GAME:
            return await refuse(send, 503, "Too many devices are connected.")
        # Joining before the first screen is drawn leaves no gap for a move to fall into.
        viewer = _Viewer(stamp)
        self._viewers[game_id].add(viewer)
        self._room -= 1
        hang_up = asyncio.create_task(_until_disconnected(receive, viewer))
        try:
            viewer.show(await self._screen(game_id))
        except (UnknownGame, DamagedGame):
            await refuse(send, 404, "There is no such game.")
        except StorageError as error:
            await refuse(send, 503, str(error))
        else:
            await _feed(viewer, send)
        finally:
            hang_up.cancel()
            self._room += 1
            self._viewers[game_id].remove(viewer)
            if not self._viewers[game_id]:
                del self._viewers[game_id]

    async def _redraw(self) -> None:
        for game_id in list(self._viewers):
            try:
                screen = await self._screen(game_id)
            except (UnknownGame, DamagedGame, StorageError):
                screen = None  # its devices will ask why
            for viewer in self._viewers.get(game_id, ()):
                if screen:
                    viewer.show(screen)
                else:
                    viewer.leave()

    async def _screen(self, game_id: str) -> Screen:
        return await asyncio.to_thread(lambda: self._draw(self._find(game_id)))

    def _show(self, game_id: str, screen: Screen, sent: threading.Event) -> None:
        for viewer in self._viewers.get(game_id, ()):
            viewer.show(screen)
        self._loop.call_soon(sent.set)  # in line behind the streams that have just woken


async def _feed(viewer: _Viewer, send: Send) -> None:
    await start_reply(send, 200, b"text/event-stream", (b"x-accel-buffering", b"no"))
    while not viewer.leaving:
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
