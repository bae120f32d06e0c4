"""Runs the Flask app and the live stream under uvicorn, until Ctrl-C."""

import asyncio
import gc
import logging
import re
import socket
from contextlib import closing, suppress
from threading import Thread

import uvicorn

from companion import limits
from companion.server.asgi import App, Receive, Scope, Send, ThreadedFlask
from companion.server.awake import StayAwake
from companion.server.laptop import Laptop, within
from companion.server.listener import capped_protocol, raise_open_file_limit
from companion.server.live import Streams
from companion.server.watchdog import Alarms, watch

_STREAM_PATH = re.compile(r"/g/([\w-]+)/live")
_WATCHDOG_SECONDS = 2
_OWN_FILES = 64  # the listener, the database, pictures on their way
_GRACE_SECONDS = 2  # at Ctrl-C: longer than the slowest reply, a fair game. Then posts are cut off
_LEAVING_SECONDS = 0.5


class _Server(uvicorn.Server):
    """A server that stops promptly, however many devices are connected."""

    def __init__(self, config: uvicorn.Config, streams: Streams, pages: ThreadedFlask) -> None:
        super().__init__(config)
        self._streams, self._pages = streams, pages

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.end_all()  # uvicorn waits for every reply to end, and these never do
        logging.getLogger("uvicorn.error").disabled = True  # it calls each cut-off post an error
        await super().shutdown(sockets)
        # A thread that replies just as the loop stops would wait for it for ever.
        leaving = Thread(target=self._pages.close)
        leaving.start()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LEAVING_SECONDS):
                while leaving.is_alive():
                    await asyncio.sleep(0.01)


def _configure(app: App, trusted_proxy: str | None, most_connections: int) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        interface="asgi3",
        http=capped_protocol(most_connections),
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,  # addresses hold keys
        server_header=False,
        proxy_headers=trusted_proxy is not None,
        forwarded_allow_ips=trusted_proxy,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        timeout_keep_alive=75,  # longer than a child thinks, so a tap finds its connection open
    )


def run(laptop: Laptop, listener: socket.socket, trusted_proxy: str | None, alarms: Alarms) -> None:
    """Answer requests on the listening socket until Ctrl-C."""
    # Windows' default loop closes the listening socket for good after one failed accept.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with closing(StayAwake()) as awake, runner:
        laptop.games.watchers.append(awake.notice)
        runner.run(_serve(laptop, listener, trusted_proxy, alarms))


async def _serve(
    laptop: Laptop,
    listener: socket.socket,
    trusted_proxy: str | None,
    alarms: Alarms,
) -> None:
    flask_app = laptop.create_app()
    sockets = raise_open_file_limit(2 * limits.STREAMS + 2000)
    # Half of the sockets are left for taps, so that full streams never lock a player out.
    most_streams = min(limits.STREAMS, sockets // 2)
    streams = Streams(laptop, flask_app, most_streams)
    laptop.games.watchers.append(streams.publish)
    laptop.database.watchers.append(streams.publish_all)
    pages = ThreadedFlask(flask_app)
    root = laptop.location.path

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        path = within(root, scope["path"])
        if scope["method"] == "GET" and (found := _STREAM_PATH.fullmatch(path)):
            await streams.serve(found[1], scope, receive, send)
        else:
            await pages(scope, receive, send)

    gc.freeze()  # what is loaded by now stays, so later collections can pass it by
    gc.enable()
    watchdog = asyncio.create_task(watch(laptop, streams, alarms, _WATCHDOG_SECONDS))
    config = _configure(app, trusted_proxy, sockets - _OWN_FILES)
    await _Server(config, streams, pages).serve([listener])
    watchdog.cancel()
