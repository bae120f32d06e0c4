"""Which coin the game is waiting for, and where its result goes."""

from msgspec.structs import replace

from companion.rules.core import IllegalMove, other
from companion.rules.official import attacks, between, events, moves, retreats, setup
from companion.rules.official.state import State
from companion.rules.official.waits import Coin


def awaited(state: State) -> Coin | None:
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
    return between.coin(state) if state.checks else None


def flip(state: State, move: moves.Flip) -> State:
    if (coin := awaited(state)) is None:
        raise IllegalMove("Nothing needs a coin right now.")
    held = state.held
    state = replace(state, held=None).tell(events.Flipped(coin, move.heads, move.real))
    if state.phase == "toss":
        return setup.after_toss(state, coin.player if move.heads else other(coin.player))
    match held:
        case moves.Attack():
            return attacks.after_coin(state, held, move.heads)
        case moves.Retreat():
            return retreats.after_coin(state, held, move.heads)
        case moves.CallCoin():
            return state
    return between.answer(state, move.heads)
