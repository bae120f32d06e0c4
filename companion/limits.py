"""Every limit on use, each well above what a club needs. docs/hosting.md lists them."""

import time
from collections import deque
from threading import Lock

REQUEST_BYTES = 2_100_000  # the largest record, and its form
REQUEST_SECONDS = 15  # for a small body to arrive, or for a large one to stay silent
FORM_BYTES = 100_000  # a small body, or the form around a file
UPLOADS = 64  # larger bodies that are read at once
PHOTO_BYTES = 30_000_000
BACKUP_BYTES = 500_000_000  # the page neither takes nor makes a larger one
PACKED_PICTURE_BYTES = 30_000_000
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

DECK_NAME_LETTERS = 40
BOX_CARDS = 5_000  # different ones, and as many lines as a list may have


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
