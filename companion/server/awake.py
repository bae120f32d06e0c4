"""Keeps the computer from idle sleep while a game is being played."""

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Event, Thread

from companion.games.replay import Game

IDLE_SECONDS = 15 * 60


def _inhibit_sleep() -> AbstractContextManager[object]:
    from wakepy import keep  # slow to import, and not needed until the first move

    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    return keep.running(on_fail="pass")


class StayAwake:
    """Keeps the computer awake from a move until play goes quiet.

    The system is asked on a thread of its own, so that it can never delay or fail a move.
    """

    def __init__(
        self,
        inhibit: Callable[[], AbstractContextManager[object]] = _inhibit_sleep,
        idle_seconds: float = IDLE_SECONDS,
    ) -> None:
        self._inhibit, self._idle_seconds = inhibit, idle_seconds
        self._until = 0.0
        self._played, self._closing = Event(), Event()
        self._thread = Thread(target=self._watch, name="stay-awake", daemon=True)
        self._thread.start()

    def notice(self, _game: Game) -> None:
        """Note that a move was made, and stay awake for a while from now."""
        self._until = time.monotonic() + self._idle_seconds
        self._played.set()

    def close(self) -> None:
        """Let the computer sleep again, and end the thread."""
        self._closing.set()
        self._played.set()
        self._thread.join(timeout=0.5)

    def _watch(self) -> None:
        try:
            while self._played.wait() and not self._closing.is_set():
                with self._inhibit():
                    self._wait_until_idle()
        except Exception as error:  # whatever the system does, the game goes on
            logging.getLogger(__name__).info("Cannot keep the computer awake: %s", error)

    def _wait_until_idle(self) -> None:
        while (seconds_left := self._until - time.monotonic()) > 0:
            if self._closing.wait(seconds_left):
                return
        if not self._closing.is_set():
            self._played.clear()
