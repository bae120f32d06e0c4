"""Playing a move: the new table and what happened, or a refusal."""

from types import UnionType
from typing import assert_never

from msgspec.structs import replace

from companion.rules.core import IllegalMove
from companion.rules.official import (
    actions,
    adjustments,
    between,
    coins,
    limits,
    moves,
    promotion,
    setup,
    turns,
    winning,
)
from companion.rules.official.events import Event, Overruled
from companion.rules.official.state import Phase, State

_SET_UP_ONLY = moves.Mulligan | moves.Start
_IN_SET_UP = _SET_UP_ONLY | moves.Place | moves.TakeBack | moves.Replace | moves.SetDeck
_OPENING: dict[Phase, tuple[type | UnionType, str]] = {
    "setup": (_IN_SET_UP, "Finish setting up and start the game first."),
    "toss": (moves.Flip, "Flip the coin first."),
    "choice": (moves.ChooseFirst, "The winner of the coin must choose who starts."),
}


def play(state: State, move: moves.AnyMove) -> tuple[State, tuple[Event, ...]]:
    if reason := why_not_now(state, move):
        raise IllegalMove(reason)
    # Limits come last, so that `Limit` is only raised for a move that overruling lets through.
    after = turns.settle(_apply(state, move))
    broken = limits.broken_by(state, move)
    if broken and not move.overrule:
        raise limits.Limit(" ".join(broken))
    return replace(after, news=()), (Overruled(broken), *after.news) if broken else after.news


def why_not_now(state: State, move: moves.AnyMove) -> str | None:
    """Why this is not the moment for a move of its kind."""
    if state.over:
        return "The game is over."
    if isinstance(move, moves.Finish):
        return None
    if state.phase in _OPENING:
        wanted, reason = _OPENING[state.phase]
        return None if isinstance(move, wanted) else reason
    if isinstance(move, _SET_UP_ONLY):
        return "The game has started already."
    if state.held:
        return None if isinstance(move, moves.Flip) else "Flip the coin first."
    if not isinstance(move, moves.TurnMove | moves.Place):
        return None
    if state.checks:
        return "Flip the coin first."
    return (
        "A new Active Pokémon must come up from the Bench first." if promotion.owed(state) else None
    )


def _apply(state: State, move: moves.AnyMove) -> State:
    if isinstance(move, moves.TurnMove):
        return actions.act(state, move)
    if isinstance(move, moves.Adjustment):
        return adjustments.adjust(state, move)
    if isinstance(move, _SET_UP_ONLY):
        return setup.start(state) if isinstance(move, moves.Start) else setup.mulligan(state, move)
    match move:
        case moves.Place():
            return actions.place(state, move)
        case moves.Flip():
            return coins.flip(state, move)
        case moves.ChooseFirst():
            return setup.choose_first(state, move)
        case moves.CheckFirst():
            return between.check_first(state, move.slot)
        case moves.Promote():
            return promotion.promote(state, move)
        case moves.Finish():
            return winning.finish_early(state)
        case _:
            assert_never(move)
