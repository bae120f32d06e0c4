"""Moments of a game that are worth a word: a run of misses, and catching up."""

from companion.rules.core import other
from companion.rules.d20.state import State
from companion.rules.history import History

_FAR_BEHIND = 2  # cards, which is a lot in a Quick game


def misses_in_a_row(history: History, seat: int) -> int:
    """Count a player's misses since their last hit."""
    count = 0
    for step in reversed(history.steps):
        for struck in step.events:
            if struck.player == seat and struck.hit != "miss":
                return count
            count += struck.player == seat
    return count


def has_just_caught_up(state: State, seat: int) -> bool:
    """Whether the last knockout made the graveyards level, after this player was far behind."""
    own, rival = (state.sides[each].graveyard for each in (seat, other(seat)))
    if len(own) != len(rival):
        return False
    losses = [(each.turn_number, 1) for each in own] + [(each.turn_number, -1) for each in rival]
    behind = 0
    for _, change in sorted(losses, reverse=True):
        behind -= change
        if behind <= 0 or behind >= _FAR_BEHIND:
            break
    return behind >= _FAR_BEHIND
