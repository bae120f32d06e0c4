"""Filling an empty Active place from the Bench."""

from companion.rules.core import IllegalMove, other
from companion.rules.official import events, moves
from companion.rules.official.state import State
from companion.rules.official.waits import Promotion


def possible(state: State, player: int) -> Promotion | None:
    side = state.sides[player]
    empty = side.vacated or [slot for slot in state.edition.active_slots if not side.at(slot)]
    return Promotion(player, empty[0], side.benched) if empty and side.benched else None


def owed(state: State) -> Promotion | None:
    """The promotion that must come next. The player whose turn it is goes last."""
    for player in (other(state.turn), state.turn):
        if state.sides[player].vacated and (promotion := possible(state, player)):
            return promotion
    return None


def promote(state: State, move: moves.Promote) -> State:
    player, pokemon = move.player, state.pokemon(move.player, move.slot)
    if (promotion := possible(state, player)) is None:
        raise IllegalMove("There is no empty Active place to move up to.")
    if (first := owed(state)) and first.player != player:
        raise IllegalMove("The other player picks a new Active Pokémon first.")
    state = state.with_place(player, move.slot, None).with_place(player, promotion.to, pokemon)
    state = state.with_side(player, vacated=state.sides[player].vacated[1:])
    return state.tell(events.Promoted(state.spot(player, promotion.to)))
