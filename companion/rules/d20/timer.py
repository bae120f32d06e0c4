"""The bedtime timer. It is no part of a record, and is told the time."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.core import Standing

USUAL_MINUTES = 10
MAX_MINUTES = 120
# In minutes
_ONE_MORE_GAME = 5
_TOO_SHORT_FOR_A_GAME = 2
_ANOTHER_OCCASION = 60

_ROUND = 2  # turns


class Timer(Struct, frozen=True):
    ends_at: float
    minutes_left: int  # as the screen shows them
    last_turn: int | None = None  # set once the time is up

    @classmethod
    def of(cls, minutes: int, now: float) -> "Timer":
        return cls(now + minutes * 60, minutes)

    def at(self, now: float, standing: Standing) -> "Timer":
        """When the time is up, the round that is under way or about to begin is the last."""
        if standing.over or self.last_turn is not None:
            return self
        if now < self.ends_at:
            return replace(self, minutes_left=ceil((self.ends_at - now) / 60))
        return replace(self, minutes_left=0, last_turn=(standing.turns // _ROUND + 1) * _ROUND)

    def handed_on(self, now: float) -> "Timer | None":
        """To the next game, which must neither run on all night nor end at once."""
        left = self.ends_at - now
        if left < -_ANOTHER_OCCASION * 60:
            return None
        if left < _TOO_SHORT_FOR_A_GAME * 60:
            return Timer.of(_ONE_MORE_GAME, now)
        return Timer(self.ends_at, ceil(left / 60))

    def turns_left(self, standing: Standing) -> int | None:
        return None if self.last_turn is None else max(self.last_turn - standing.turns, 0)
