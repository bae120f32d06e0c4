"""A tap counts once: its id and its answer are stored in the same transaction as its change."""

from __future__ import annotations  # before Python 3.13, Lock is no class

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from sqlite3 import Connection
from threading import Lock
from weakref import WeakValueDictionary

import msgspec

from companion.db.database import Database
from companion.rules.text import as_json

KEPT_SECONDS = 7 * 24 * 60 * 60

_under_way: WeakValueDictionary[str, Lock] = WeakValueDictionary()
_under_way_lock = Lock()


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    """Enough of a reply to give it again: a game's table, or else an address to go to."""

    game_id: str | None = None
    address: str = ""
    notices: tuple[str, ...] = ()
    # Where the tap signed its device in. Stored answers call it "badge".
    sign_in_token: str | None = msgspec.field(default=None, name="badge")


@dataclass
class Tap:
    """A tap that is being made."""

    earlier: Answer | None = None  # if this is a repeat
    answer: Answer | None = None  # the caller sets it once the tap has succeeded


@contextmanager
def making(database: Database, tap_id: str) -> Iterator[Tap]:
    """Run the block as one transaction, and store the tap's answer if it wrote anything.

    A repeat that overtakes the first tap's reply waits for its outcome.
    """
    with _under_way_lock:
        turn = _under_way.setdefault(tap_id, Lock())
    with turn, database.one_transaction() as batch:
        with database.reading() as db:
            tap = Tap(answer_to(db, tap_id))
        yield tap
        if tap.answer and batch.db:
            add(batch.db, tap_id, tap.answer)


def answer_to(db: Connection, tap_id: str) -> Answer | None:
    """Return how a tap was answered, or None if it has not been made."""
    row = db.execute("SELECT answer FROM taps WHERE id = ?", (tap_id,)).fetchone()
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(row["answer"], type=Answer) if row else None
    return None


def add(db: Connection, tap_id: str, answer: Answer) -> None:
    """Store an answer under a hex digest. Each clears its old neighbours, so no tap clears all."""
    now = time.time()
    db.execute(
        "DELETE FROM taps WHERE id BETWEEN :start AND :start || 'g' AND made < :oldest",
        {"start": tap_id[:2], "oldest": now - KEPT_SECONDS},
    )
    query = "INSERT INTO taps (id, answer, made) VALUES (?, ?, ?)"
    db.execute(query, (tap_id, as_json(answer), now))
