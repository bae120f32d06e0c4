"""The watchdog, which notices what changes behind the server's back."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from companion.backups import recently_deleted
from companion.db.errors import FolderReplaced, StorageError
from companion.photos import store as drafts_store
from companion.server.laptop import Laptop
from companion.server.live import Streams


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


async def watch(laptop: Laptop, streams: Streams, alarms: Alarms, seconds: float) -> None:
    """Look every so many seconds, and tell the terminal and the streams of what has changed."""
    known = _look(laptop)
    while True:
        await asyncio.sleep(seconds)
        with suppress(OSError, StorageError):
            now = await asyncio.to_thread(_look, laptop)
            if now.key != known.key:
                alarms.new_key()
            elif now.origin != known.origin:
                alarms.new_address()
            if now.trouble and not known.trouble:
                alarms.trouble(now.trouble)
            if now.changes != known.changes:  # a restore, say
                streams.end_all()
            elif (now.key, now.guest_secret) != (known.key, known.guest_secret):
                streams.publish_all()  # which sends away whoever is no longer let in
            known = now


def _look(laptop: Laptop) -> _Snapshot:
    """Discard what has waited too long, and return how things stand."""
    trouble = None
    try:
        laptop.database.check_folder()
    except FolderReplaced as error:
        trouble = str(error)
    drafts_store.forget_spent(laptop.database)
    recently_deleted.forget_expired(laptop.database)
    keys = laptop.keys
    changes = laptop.database.outside_changes()
    return _Snapshot(laptop.location.origin(), keys.household, keys.guest_secret, changes, trouble)
