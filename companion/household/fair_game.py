"""Asking how even a game between two saved decks is, without holding up other games."""

from concurrent.futures import Future
from threading import BoundedSemaphore
from typing import Protocol

from companion.cards.errors import NoEstimate
from companion.cards.fairness import Estimate, Matchup
from companion.rules.d20.settings import Settings

_BUSY = "Other decks are being weighed. Try again in a moment."
_TOO_SLOW = "Weighing the decks took the laptop too long. Try again in a moment."
_PATIENCE_SECONDS = 5
_waiting_threads = BoundedSemaphore(2)  # all the others stay free for moves


class Estimates(Protocol):
    def estimate(self, matchup: Matchup) -> Future[Estimate]:
        """Returns at once. Every failure is a NoEstimate in the future."""


def weigh(settings: Settings, estimates: Estimates) -> Estimate:
    """Raises NoEstimate."""
    near, far = settings.players
    if not (near.deck and far.deck):
        raise NoEstimate("Pick a saved deck for each player, to see who is likely to win.")
    if not _waiting_threads.acquire(blocking=False):
        raise NoEstimate(_BUSY)
    try:
        return estimates.estimate(Matchup.of(settings)).result(_PATIENCE_SECONDS)
    except TimeoutError:
        raise NoEstimate(_TOO_SLOW) from None
    finally:
        _waiting_threads.release()
