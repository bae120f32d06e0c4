"""Playing a move: the new table and what happened, or a refusal."""

from types import UnionType
from typing import assert_never

from msgspec.structs import replace

from companion.language import Phrase, phrase
from companion.rules.core import IllegalMove, other
from companion.rules.official import (
    actions,
    adjustments,
    attacks,
    knockouts,
    limits,
    moves,
    setup,
    turns,
    winning,
)
from companion.rules.official.events import Event, Flipped, Overruled
from companion.rules.official.state import Phase, State
from companion.rules.official.waits import Coin

_SET_UP_ONLY = moves.Mulligan | moves.Start
_IN_SET_UP = _SET_UP_ONLY | moves.Place | moves.TakeBack | moves.Replace | moves.SetDeck
_COIN_FIRST = phrase("Flip the coin first.")
_OPENING: dict[Phase, tuple[type | UnionType, Phrase]] = {
    "setup": (_IN_SET_UP, phrase("Finish setting up and start the game first.")),
    "toss": (moves.Flip, _COIN_FIRST),
    "choice": (moves.ChooseFirst, phrase("The winner of the coin must choose who starts.")),
}


def play(state: State, move: moves.AnyMove) -> tuple[State, tuple[Event, ...]]:
    if reason := why_not_now(state, move):
        raise IllegalMove(reason)
    # Limits come last, so that `Limit` is only raised for a move that overruling lets through.
    after = turns.settle(_apply(state, move))
    broken = limits.broken_by(state, move)
    if broken and not move.overrule:
        raise limits.Limit(*broken)
    return replace(after, news=()), (Overruled(broken), *after.news) if broken else after.news


def why_not_now(state: State, move: moves.AnyMove) -> Phrase | None:
    """Why this is not the moment for a move of its kind."""
    if state.over:
        return phrase("The game is over.")
    if isinstance(move, moves.Finish):
        return None
    if state.phase in _OPENING:
        wanted, reason = _OPENING[state.phase]
        return None if isinstance(move, wanted) else reason
    if isinstance(move, _SET_UP_ONLY):
        return phrase("The game has started already.")
    if state.held:
        return None if isinstance(move, moves.Flip) else _COIN_FIRST
    if not isinstance(move, moves.TurnMove | moves.Place):
        return None
    if state.checks:
        return _COIN_FIRST
    if knockouts.owed_promotion(state):
        return phrase("A new Active Pokémon must come up from the Bench first.")
    return None


def awaited_coin(state: State) -> Coin | None:
    player = state.turn
    if state.over:
        return None
    if state.phase == "toss":
        return Coin(player, "first_turn")
    match state.held:
        case moves.Attack(attacker=slot):
            return Coin(player, "confused_attack", state.spot(player, state.active(player, slot)))
        case moves.Retreat(active=slot):
            return Coin(player, "confused_retreat", state.spot(player, state.active(player, slot)))
        case moves.CallCoin():
            return Coin(player, "card")
    return turns.coin_for_check(state) if state.checks else None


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
            return _flip(state, move)
        case moves.ChooseFirst():
            return setup.choose_first(state, move)
        case moves.CheckFirst():
            return turns.check_first(state, move.slot)
        case moves.Promote():
            return knockouts.promote(state, move)
        case moves.Finish():
            return winning.finish_early(state)
        case _:
            assert_never(move)


def _flip(state: State, move: moves.Flip) -> State:
    if (coin := awaited_coin(state)) is None:
        raise IllegalMove(phrase("Nothing needs a coin right now."))
    held = state.held
    state = replace(state, held=None).tell(Flipped(coin, move.heads, move.real))
    if state.phase == "toss":
        return setup.after_toss(state, coin.player if move.heads else other(coin.player))
    match held:
        case moves.Attack():
            return attacks.after_coin(state, held, move.heads)
        case moves.Retreat():
            return actions.after_retreat_coin(state, held, move.heads)
        case moves.CallCoin():
            return state
    return turns.after_coin(state, move.heads)
