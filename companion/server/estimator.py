"""Estimating a fair game behind a running server."""

import threading
import time
from concurrent.futures import Future
from functools import partial

from cachetools import LRUCache

from companion.catalogue.errors import NoEstimate
from companion.d20.fairness import Estimate, Matchup, estimate
from companion.language import Words, phrase
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.server.worker import Job, Worker

_SECONDS = 1.5  # from starting the child, which leaves room for a page within two
_TIMEOUT = 15
_FEWEST_GAMES_TO_KEEP = 50  # fewer means that the laptop was busy, and may do better next time
_UNFINISHED = phrase("The estimate could not be finished. Try again.")


class Estimator(Worker):
    """The worker that estimates games. It remembers its latest answers."""

    def __init__(self) -> None:
        super().__init__(
            preload=__name__, error=NoEstimate, unfinished=_UNFINISHED, job_seconds=_TIMEOUT
        )
        self._lock = threading.Lock()
        self._answers: LRUCache[Matchup, Future[Estimate]] = LRUCache(32)

    def estimate(self, matchup: Matchup) -> Future[Estimate]:
        """Queue an estimate, and return at once. Every failure is a NoEstimate in the future."""
        if not all(matchup.decks):
            return _refusal(phrase("Both decks need at least one Pokémon."))
        if not all(1 <= size <= MAX_DECK_SIZE for size in matchup.sizes):
            return _refusal(phrase("A deck has 1 to {most} cards.", most=MAX_DECK_SIZE))
        with self._lock:
            answer = self._answers.get(matchup)
            if answer is None or _is_worth_another_try(answer):
                answer = self.submit(partial(_estimate, matchup, _SECONDS))
                self._answers[matchup] = answer
        return answer


def _refusal(reason: Words) -> Future[Estimate]:
    answer: Future[Estimate] = Future()
    answer.set_exception(NoEstimate(reason))
    return answer


def _is_worth_another_try(answer: Future[Estimate]) -> bool:
    if not answer.done():
        return False
    return answer.exception() is not None or answer.result().asked.games < _FEWEST_GAMES_TO_KEEP


def _estimate(matchup: Matchup, seconds: float, job: Job) -> Estimate:
    return estimate(matchup, job.began + seconds - time.time())
