"""Giving and ending conditions."""

from collections.abc import Iterable

from companion.rules.core import IllegalMove
from companion.rules.official import events
from companion.rules.official.pokemon import CONDITIONS, TURNING, Condition
from companion.rules.official.slots import ACTIVE_SLOTS, Slot
from companion.rules.official.state import State


def inflict(state: State, player: int, slot: Slot, condition: Condition, poison: int) -> State:
    if slot not in ACTIVE_SLOTS:
        raise IllegalMove("Only an Active Pokémon can have a condition.")
    if condition in TURNING:
        state = cure(state, player, slot, "replaced", TURNING - {condition})
    if condition == "poisoned":
        state = state.with_pokemon(player, slot, poison=poison)
    if condition == "paralyzed":
        state = state.with_pokemon(player, slot, paralyzed_on=state.turn_number)
    conditions = state.pokemon(player, slot).conditions | {condition}
    strength = poison if condition == "poisoned" else 0
    return state.with_pokemon(player, slot, conditions=conditions).tell(
        events.ConditionBegan(state.spot(player, slot), condition, strength)
    )


def cure(
    state: State, player: int, slot: Slot, how: events.Cure, which: Iterable[Condition] = CONDITIONS
) -> State:
    pokemon = state.pokemon(player, slot)
    left = pokemon.conditions.difference(which)
    for condition in sorted(pokemon.conditions - left):
        state = state.tell(events.ConditionEnded(state.spot(player, slot), condition, how))
    return state.with_pokemon(
        player,
        slot,
        conditions=left,
        poison=pokemon.poison if "poisoned" in left else 0,
        paralyzed_on=pokemon.paralyzed_on if "paralyzed" in left else None,
    )
