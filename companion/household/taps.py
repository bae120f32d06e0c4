"""A tap counts once: its id is stored in the same transaction as what it changed."""

from __future__ import annotations  # before Python 3.13, Lock is no class

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Lock
from weakref import WeakValueDictionary

import msgspec

from companion.rules.text import as_json
from companion.store import taps
from companion.store.database import Database


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    """Enough of a reply to give it again: a game's table, or else an address to go to."""

    game_id: str | None = None
    address: str = ""
    notices: tuple[str, ...] = ()
    # Where the tap signed its device in. Stored answers call it "badge".
    sign_in_token: str | None = msgspec.field(default=None, name="badge")


@dataclass
class Tap:
    earlier: Answer | None = None  # if this is a repeat
    answer: Answer | None = None  # the caller sets it once the tap has succeeded


class Taps:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._under_way: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._lock = Lock()

    @contextmanager
    def making(self, tap_id: str) -> Iterator[Tap]:
        """The block is one transaction. A tap that wrote nothing is not kept."""
        with self._turn_of(tap_id), self._database.as_one() as batch:
            yield (tap := Tap(self.answer_to(tap_id)))
            if tap.answer and batch.has_written:
                with self._database.reading() as db:  # the batch's transaction is open
                    taps.add(db, tap_id, as_json(tap.answer), time.time())

    def count_this_one(self) -> None:
        """For a tap whose change lies outside the database."""
        with self._database.writing():
            pass

    def note(self, digest: str) -> None:
        """For a change that two different taps could both ask for. `answer_to` then knows of it."""
        with self._database.writing() as db:
            taps.add(db, digest, as_json(Answer()), time.time())

    def answer_to(self, tap_id: str) -> Answer | None:
        with self._database.reading() as db, suppress(msgspec.DecodeError):
            if stored := taps.answer_to(db, tap_id):
                return msgspec.json.decode(stored, type=Answer)
        return None

    def _turn_of(self, tap_id: str) -> Lock:
        """A repeat that overtakes the first tap's reply waits for its outcome."""
        with self._lock:
            return self._under_way.setdefault(tap_id, Lock())
