"""Runs the Flask app and the live stream under uvicorn, until Ctrl-C."""

import asyncio
import gc
import logging
import re
import socket
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing, suppress
from threading import Thread
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware

from companion import limits
from companion.server import connections
from companion.server.asgi import App, Receive, Scope, Send
from companion.server.awake import StayAwake
from companion.server.bodies import Room, WholeBodies, explain_refusals, with_body_at_hand
from companion.server.door import Door
from companion.server.laptop import Laptop
from companion.server.listener import raise_open_file_limit
from companion.server.live import Live
from companion.server.mount import within
from companion.server.patrol import Alarms, patrol
from companion.web import your_data
from companion.web.app import create_app
from companion.web.cards import uploads

STREAM_PATH = re.compile(r"/g/([\w-]+)/live")
THREADS = 10
_PATROL_SECONDS = 2
_OWN_FILES = 64  # the listener, the database, pictures on their way
_GRACE_SECONDS = 2  # at Ctrl-C: longer than the slowest reply, a fair game. Then posts are cut off
_LEAVING_SECONDS = 0.5


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, live: Live, threads: Executor) -> None:
        super().__init__(config)
        self._live, self._threads = live, threads

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._live.end_streams()  # uvicorn waits for every reply to end, and these never do
        logging.getLogger("uvicorn.error").disabled = True  # it calls each cut-off post an error
        await super().shutdown(sockets)
        # A thread that replies just as the loop stops would wait for it for ever.
        leaving = Thread(target=self._threads.shutdown, kwargs={"cancel_futures": True})
        leaving.start()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LEAVING_SECONDS):
                while leaving.is_alive():
                    await asyncio.sleep(0.01)


def configure(
    app: Any, trusted_proxy: str | None = None, most_connections: int | None = None
) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        interface="asgi3",
        http=connections.at_most(most_connections) if most_connections else "httptools",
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


def run(
    services: Laptop,
    listener: socket.socket,
    trusted_proxy: str | None,
    on_new_address: Callable[[], None],
    on_new_key: Callable[[], None] = lambda: None,
    on_trouble: Callable[[str], None] = lambda _: None,
) -> None:
    alarms = Alarms(on_new_address, on_new_key, on_trouble)
    # Windows' default loop closes the listening socket for good after one failed accept.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with closing(StayAwake()) as awake, runner:
        services.games.watchers.append(awake.notice)
        runner.run(_serve(services, listener, trusted_proxy, alarms))


def _room_for(path: str, scope: Scope, door: Door) -> Room | None:
    if uploads.PATH.fullmatch(path):
        return Room(limits.PHOTO_BYTES + limits.FORM_BYTES, limits.PHOTO_SECONDS)
    if path == your_data.blueprint.url_prefix and door.is_household(scope):
        return Room(limits.BACKUP_BYTES + limits.FORM_BYTES, limits.BACKUP_SECONDS, is_on_disk=True)
    return None


async def _serve(
    services: Laptop,
    listener: socket.socket,
    trusted_proxy: str | None,
    alarms: Alarms,
) -> None:
    flask_app = create_app(services)
    explain_refusals(flask_app)
    sockets = raise_open_file_limit(2 * limits.STREAMS + 2000)
    # Half of the sockets are left for taps, so that full streams never lock a player out.
    most_streams = min(limits.STREAMS, sockets // 2)
    door = Door(services, flask_app)
    live = Live(services.games.get, flask_app.extensions["screens"].draw, door, most_streams)
    services.games.watchers.append(live.publish)
    services.games.watchers_of_all.append(live.publish_all)
    threaded = WSGIMiddleware(cast(Any, with_body_at_hand(flask_app)), workers=THREADS)
    wsgi = cast(App, threaded)
    root = services.reach.path
    pages = WholeBodies(
        wsgi, wsgi, lambda scope: _room_for(within(root, scope["path"]), scope, door)
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        path = within(root, scope["path"])
        if scope["method"] == "GET" and (found := STREAM_PATH.fullmatch(path)):
            await live.stream(found[1], scope, receive, send)
        else:
            await pages(scope, receive, send)

    gc.freeze()  # what is loaded by now stays, so later collections can pass it by
    gc.enable()
    patrolling = asyncio.create_task(patrol(services, live, alarms, _PATROL_SECONDS))
    config = configure(app, trusted_proxy, sockets - _OWN_FILES)
    await _Server(config, live, threaded.executor).serve([listener])
    patrolling.cancel()
