"""Every limit on use, each well above what a club needs. docs/hosting.md lists them."""

import time
from collections import deque
from threading import Lock

REQUEST_BYTES = 2_100_000  # the largest record, and its form
REQUEST_SECONDS = 15
FORM_BYTES = 100_000  # around a file
PHOTO_BYTES = 30_000_000
PHOTO_SECONDS = 120
BACKUP_BYTES = 500_000_000  # the page neither takes nor makes a larger one
BACKUP_SECONDS = 60 * 60
PACKED_PICTURE_BYTES = 30_000_000
BUFFERED_BYTES = 64_000_000  # of all unfinished uploads together, but for the household's backups
KEPT_DAYS = 30
PASS_SECONDS = 24 * 60 * 60
GAMES_PER_DAY = 10_000
GUEST_GAMES_PER_DAY = 500
MOVES_PER_GAME = 10_000
STREAMS = 4_000
STREAMS_PER_GAME = 1_000
GUEST_SHARE_OF_STREAMS = 1 / 4
GUESS_SECONDS = 600
GUESSES_PER_ADDRESS = 10
GUESSES_IN_ALL = 100


class Allowance:
    """At most `most` uses in any span of `seconds`."""

    def __init__(self, most: int, seconds: float) -> None:
        self._uses: deque[float] = deque(maxlen=most)
        self._seconds = seconds
        self._lock = Lock()

    def take(self) -> bool:
        with self._lock:
            now = time.monotonic()
            if len(self._uses) == self._uses.maxlen and now - self._uses[0] < self._seconds:
                return False
            self._uses.append(now)
            return True
