"""Retreating: paying, and changing places."""

from msgspec.structs import replace

from companion.rules.core import IllegalMove
from companion.rules.official import energy, moves, table
from companion.rules.official.energy import Energy
from companion.rules.official.state import State


def payment(state: State, move: moves.Retreat) -> tuple[Energy, ...]:
    """The Energy cards that a retreat discards."""
    if move.discard is not None:
        return move.discard
    pokemon = state.pokemon(state.turn, state.active(state.turn, move.active))
    cost = pokemon.card.retreat if state.settings.track_energy else 0
    return energy.payment(cost, pokemon.energy, energy.special(state.edition))


def declare(state: State, move: moves.Retreat) -> State:
    player, slot = state.turn, state.active(state.turn, move.active)
    if state.sides[player].at(move.to) is None:
        raise IllegalMove("To retreat, pick a Pokémon on your Bench to change places with.")
    state = table.discard_energy(state, player, slot, payment(state, move), "retreat")
    state = state.with_used(retreats=state.used.retreats + 1)
    is_confused = "confused" in state.pokemon(player, slot).conditions
    if is_confused and state.edition.confused_retreat_flips:
        return replace(state, held=move)
    return table.switch(state, player, slot, move.to, retreat=True)


def after_coin(state: State, move: moves.Retreat, heads: bool) -> State:
    slot = state.active(state.turn, move.active)
    if heads:
        return table.switch(state, state.turn, slot, move.to, retreat=True)
    return state.with_pokemon(state.turn, slot, failed_retreat_on=state.turn_number)
