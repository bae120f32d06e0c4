"""Knockouts and the prizes that they earn."""

from companion.rules.core import other
from companion.rules.official import events, table
from companion.rules.official.pokemon import Fallen
from companion.rules.official.slots import Slot
from companion.rules.official.state import State


def resolve(state: State) -> State:
    for player in (other(state.turn), state.turn):
        for slot, pokemon in state.sides[player].in_play.items():
            if not pokemon.hp_left:
                state = _knock_out(state, player, slot)
    return state


def _knock_out(state: State, player: int, slot: Slot) -> State:
    pokemon = state.pokemon(player, slot)
    # With no blow to blame, it lost a Tool or was changed for a card with fewer HP.
    fallen = Fallen(pokemon, state.turn_number, pokemon.felled_by or "by_hand")
    state = state.tell(events.KnockedOut(state.spot(player, slot), fallen.cause))
    state = state.with_side(player, discard=(*state.sides[player].discard, fallen))
    state = table.remove(state, player, slot)
    return _take_prizes(state, other(player), pokemon.card.prizes_given(state.edition))


def _take_prizes(state: State, player: int, earned: int) -> State:
    count = min(earned, state.sides[player].prizes_left)
    if not count:
        return state
    left = state.sides[player].prizes_left - count
    return state.with_side(player, prizes_left=left).tell(events.PrizesTaken(player, count, left))
