"""Estimating a fair game behind a running server."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor

from cachetools import LRUCache

from companion.catalogue.errors import NoEstimate
from companion.d20.fairness import Estimate, Matchup, estimate
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.server.worker import JobFailed, OnProgress, Worker, ignore_progress

_SECONDS = 1.5  # from starting the child, which leaves room for a page within two
_TIMEOUT = 15
_FEWEST_GAMES_TO_KEEP = 50  # fewer means that the laptop was busy, and may do better next time
_UNFINISHED = "The estimate could not be finished. Try again."


class Estimator:
    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._worker = Worker(preload=__name__, unfinished=_UNFINISHED, job_seconds=_TIMEOUT)
        self._lock = threading.Lock()
        self._known: LRUCache[Matchup, Estimate] = LRUCache(32)

    def estimate(self, matchup: Matchup) -> Future[Estimate]:
        """Queue an estimate, and return at once. Every failure is a NoEstimate in the future."""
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
        """End the estimate that is running, and drop those that wait."""
        self._queue.shutdown(wait=False, cancel_futures=True)
        self._worker.close()

    def _compute(self, matchup: Matchup) -> Estimate:
        try:
            found = self._worker.run(_estimate, ignore_progress, matchup, time.time() + _SECONDS)
        except JobFailed as error:
            raise NoEstimate(str(error)) from None
        if found.asked.games >= _FEWEST_GAMES_TO_KEEP:
            with self._lock:
                self._known[matchup] = found
        return found


def _estimate(_on_progress: OnProgress, matchup: Matchup, deadline: float) -> Estimate:
    return estimate(matchup, deadline - time.time())
