"""Estimating a fair game behind a running server. Run as a module, this is the child."""

import threading
import time
from concurrent.futures import Future

from cachetools import LRUCache

from companion.cards import child
from companion.cards.errors import NoEstimate
from companion.cards.fairness import Estimate, Matchup, estimate
from companion.cards.pool import Pool, done
from companion.rules.d20.settings import MAX_DECK_SIZE

_SECONDS = 1.5  # from starting the child, which leaves room for a page within two
_TIMEOUT = 15
_FEWEST_GAMES_TO_KEEP = 50  # fewer means that the laptop was busy, and may do better next time


class Estimator:
    def __init__(self) -> None:
        self._runner = child.Runner(__name__)
        self._pool = Pool(self._compute, threads=1, backlog=3)
        self._lock = threading.Lock()
        self._known: LRUCache[Matchup, Estimate] = LRUCache(32)

    def estimate(self, matchup: Matchup) -> Future[Estimate]:
        """Returns at once. Every failure is a NoEstimate in the future."""
        if not all(matchup.decks):
            return _refusal("Both decks need at least one Pokémon.")
        if not all(1 <= size <= MAX_DECK_SIZE for size in matchup.sizes):
            return _refusal(f"A deck has 1 to {MAX_DECK_SIZE} cards.")
        with self._lock:
            if known := self._known.get(matchup):
                return done(known)
        return self._pool.submit(matchup) or _refusal("Other decks are being weighed. Try again.")

    def close(self) -> None:
        self._runner.close()

    def _compute(self, matchup: Matchup) -> Estimate:
        answers = list(self._runner.run((matchup, time.time() + _SECONDS), Estimate, _TIMEOUT))
        if not answers:
            raise NoEstimate("The estimate could not be finished. Try again.")
        if answers[0].asked.games >= _FEWEST_GAMES_TO_KEEP:
            with self._lock:
                self._known[matchup] = answers[0]
        return answers[0]


def _refusal(message: str) -> Future[Estimate]:
    future: Future[Estimate] = Future()
    future.set_exception(NoEstimate(message))
    return future


if __name__ == "__main__":
    asked, due = child.receive(tuple[Matchup, float])
    child.answer(estimate(asked, due - time.time()))
