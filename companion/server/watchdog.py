"""The watchdog, which notices what changes behind the server's back."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from companion.server.laptop import Laptop
from companion.server.live import Live
from companion.store.errors import FolderReplaced, StorageError


class Alarms(NamedTuple):
    """What the terminal is told of."""

    new_address: Callable[[], None]
    new_key: Callable[[], None]
    trouble: Callable[[str], None]


class _Snapshot(NamedTuple):
    origin: str
    key: str
    guest_secret: str
    changes: int
    trouble: str | None


async def watch(services: Laptop, live: Live, alarms: Alarms, seconds: float) -> None:
    """Look every so many seconds, and tell the terminal and the streams of what has changed."""
    known = _look(services)
    while True:
        await asyncio.sleep(seconds)
        with suppress(OSError, StorageError):
            now = await asyncio.to_thread(_look, services)
            if now.key != known.key:
                alarms.new_key()
            elif now.origin != known.origin:
                alarms.new_address()
            if now.trouble and not known.trouble:
                alarms.trouble(now.trouble)
            if now.changes != known.changes:  # a restore, say
                live.end_streams()
            elif (now.key, now.guest_secret) != (known.key, known.guest_secret):
                live.publish_all()  # which sends away whoever is no longer let in
            known = now


def _look(services: Laptop) -> _Snapshot:
    trouble = None
    try:
        services.database.check_folder()
    except FolderReplaced as error:
        trouble = str(error)
    if services.household.photos:
        services.household.photos.forget_old()
    services.household.recently_deleted.forget_expired()
    keys = services.keys
    changes = services.database.outside_changes()
    return _Snapshot(services.reach.origin(), keys.household, keys.guest_secret, changes, trouble)
