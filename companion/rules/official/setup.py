"""From shuffling to the first turn."""

from msgspec.structs import replace

from companion.rules.core import IllegalMove, other
from companion.rules.official import events, moves, turns
from companion.rules.official.editions import DECK_SIZE, HAND_SIZE
from companion.rules.official.settings import Settings
from companion.rules.official.state import Side, State


def deal(settings: Settings) -> State:
    side = Side(deck=DECK_SIZE - HAND_SIZE - settings.prizes, prizes_left=settings.prizes)
    return State(settings, (side, side), turn=settings.first or 0)


def mulligan(state: State, move: moves.Mulligan) -> State:
    side, opponent = state.sides[move.player], other(move.player)
    if side.in_play:
        raise IllegalMove(
            "A mulligan is for a hand with no Basic Pokémon, and you have put one down."
        )
    wanted = state.edition.draws_per_mulligan if move.draws is None else move.draws
    draws = min(wanted, state.sides[opponent].deck)
    state = state.with_side(move.player, mulligans=side.mulligans + 1)
    state = state.with_side(opponent, deck=state.sides[opponent].deck - draws)
    return state.tell(events.Mulliganed(move.player, draws))


def start(state: State) -> State:
    if not all(side.actives for side in state.sides):
        raise IllegalMove("Both players need an Active Pokémon before the game starts.")
    if state.settings.first is None:
        return replace(state, phase="toss")
    return turns.begin(state, state.settings.first)
