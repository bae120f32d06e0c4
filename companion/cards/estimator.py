"""Estimating a fair game behind a running server. Run as a module, this is the child."""

import subprocess
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

import msgspec
from cachetools import LRUCache

from companion.cards import child
from companion.cards.errors import NoEstimate
from companion.cards.fairness import Estimate, Matchup, estimate
from companion.rules.d20.settings import MAX_DECK_SIZE

_SECONDS = 1.5  # from starting the child, which leaves room for a page within two
_TIMEOUT = 15
_FEWEST_GAMES_TO_KEEP = 50  # fewer means that the laptop was busy, and may do better next time
_UNFINISHED = "The estimate could not be finished. Try again."


class Estimator:
    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._lock = threading.Lock()
        self._known: LRUCache[Matchup, Estimate] = LRUCache(32)

    def estimate(self, matchup: Matchup) -> Future[Estimate]:
        """Returns at once. Every failure is a NoEstimate in the future."""
        answer: Future[Estimate] = Future()
        with self._lock:
            known = self._known.get(matchup)
        if known:
            answer.set_result(known)
        elif not all(matchup.decks):
            answer.set_exception(NoEstimate("Both decks need at least one Pokémon."))
        elif not all(1 <= size <= MAX_DECK_SIZE for size in matchup.sizes):
            answer.set_exception(NoEstimate(f"A deck has 1 to {MAX_DECK_SIZE} cards."))
        else:
            try:
                return self._queue.submit(self._compute, matchup)
            except RuntimeError:  # closed
                answer.set_exception(NoEstimate(_UNFINISHED))
        return answer

    def close(self) -> None:
        """Start no more children. One that is running stops by itself, when its time is up."""
        self._queue.shutdown(wait=False, cancel_futures=True)

    def _compute(self, matchup: Matchup) -> Estimate:
        failures = (OSError, subprocess.TimeoutExpired, msgspec.DecodeError)
        with suppress(*failures), child.start(__name__, str(time.time() + _SECONDS)) as process:
            try:
                printed, _ = process.communicate(msgspec.json.encode(matchup), _TIMEOUT)
            finally:
                process.kill()
            found = msgspec.json.decode(printed, type=Estimate)
            if found.asked.games >= _FEWEST_GAMES_TO_KEEP:
                with self._lock:
                    self._known[matchup] = found
            return found
        raise NoEstimate(_UNFINISHED)


if __name__ == "__main__":
    child.step_back()
    asked = msgspec.json.decode(sys.stdin.buffer.read(), type=Matchup)
    sys.stdout.buffer.write(msgspec.json.encode(estimate(asked, float(sys.argv[1]) - time.time())))
