"""The walk through the conditions between two turns."""

from msgspec.structs import replace

from companion.rules.core import IllegalMove, other
from companion.rules.official import conditions, table
from companion.rules.official.damage import Working
from companion.rules.official.events import Cure
from companion.rules.official.pokemon import BURN_DAMAGE, Condition
from companion.rules.official.slots import ActiveSlot
from companion.rules.official.state import Check, State
from companion.rules.official.waits import Coin

ORDER: tuple[Condition, ...] = ("poisoned", "burned", "asleep", "paralyzed")


def checks(state: State) -> tuple[Check, ...]:
    """Every step that could apply. Which do is decided on the way, as cards may be adjusted."""
    return tuple(
        Check(condition, player, slot, is_damage)
        for condition in ORDER
        for player in (state.turn, other(state.turn))
        for is_damage in _parts(state, condition)
        for slot in state.edition.active_slots
    )


def walk(state: State) -> State:
    """Take steps until one needs a coin, or none is left."""
    steps = state.checks
    for index, check in enumerate(steps):
        if not _applies(state, check):
            continue
        if check.is_damage:
            state = _hurt(state, check)
        elif check.condition == "paralyzed":
            state = _wear_off(state, check)
        else:
            return replace(state, checks=steps[index:])
    return replace(state, checks=())


def coin(state: State) -> Coin:
    check, partner = state.checks[0], _partner(state)
    return Coin(
        check.player,
        "burned" if check.condition == "burned" else "asleep",
        state.spot(check.player, check.slot),
        instead=state.spot(partner.player, partner.slot) if partner else None,
    )


def answer(state: State, heads: bool) -> State:
    check = state.checks[0]
    state = replace(state, checks=state.checks[1:])
    if check.condition == "burned" and not state.edition.burn_hurts_first:
        return state if heads else _hurt(state, check)
    if not heads:
        return state
    cure: Cure = "woke" if check.condition == "asleep" else "wore_off"
    return conditions.cure(state, check.player, check.slot, cure, [check.condition])


def check_first(state: State, slot: ActiveSlot) -> State:
    partner = _partner(state) if state.checks else None
    if partner is None:
        raise IllegalMove("You only pick the order when both your Pokémon need the same coin.")
    if partner.slot != slot:
        return state
    return replace(state, checks=(partner, state.checks[0], *state.checks[2:]))


def _parts(state: State, condition: Condition) -> tuple[bool, ...]:
    """For each part of a condition's check, whether it is damage."""
    if condition == "burned" and state.edition.burn_hurts_first:
        return True, False
    return (condition == "poisoned",)


def _hurt(state: State, check: Check) -> State:
    if check.condition == "burned":
        return table.hurt(state, check.player, check.slot, Working(BURN_DAMAGE), "burn")
    poison = Working(state.pokemon(check.player, check.slot).poison)
    return table.hurt(state, check.player, check.slot, poison, "poison")


def _applies(state: State, check: Check) -> bool:
    pokemon = state.sides[check.player].at(check.slot)
    return pokemon is not None and check.condition in pokemon.conditions


def _partner(state: State) -> Check | None:
    """The same step for the same player's other Active Pokémon, if it is still to come."""
    first = state.checks[0]
    for check in state.checks[1:2]:
        if replace(check, slot=first.slot) == first and _applies(state, check):
            return check
    return None


def _wear_off(state: State, check: Check) -> State:
    is_fresh = state.pokemon(check.player, check.slot).paralyzed_on == state.turn_number
    if check.player != state.turn or is_fresh:
        return state
    return conditions.cure(state, check.player, check.slot, "wore_off", ["paralyzed"])
