"""Beginning and ending a turn, and the walk through the conditions between two turns."""

from msgspec.structs import replace

from companion.language import phrase
from companion.rules.core import SEATS, IllegalMove, other
from companion.rules.official import events, knockouts, table, winning
from companion.rules.official.damage import Working
from companion.rules.official.editions import ActiveSlot
from companion.rules.official.events import Cure
from companion.rules.official.pokemon import BURN_DAMAGE, Condition
from companion.rules.official.state import Check, State, Used
from companion.rules.official.waits import Coin

_CHECK_ORDER: tuple[Condition, ...] = ("poisoned", "burned", "asleep", "paralyzed")


def begin(state: State, player: int) -> State:
    must_draw = state.turn_number > 0 or state.edition.first_player_draws
    deck, number = state.sides[player].deck, state.turn_number + 1
    state = replace(state, phase="turn", turn=player, turn_number=number, used=Used())
    state = state.tell(events.TurnBegan(player, number, drew=must_draw and deck > 0))
    if not must_draw:
        return state
    return state.with_side(player, deck=deck - 1) if deck else winning.cannot_draw(state, player)


def end(state: State, *, passed: bool) -> State:
    """An attack's knockouts come first, because one that wins leaves no walk between turns."""
    state = winning.judge(knockouts.resolve(replace(state, phase="between")))
    if state.over:
        return state
    return replace(state, checks=_checks(state)).tell(events.TurnEnded(state.turn, passed))


def settle(state: State) -> State:
    """Carry on until the game needs a player again."""
    if state.over or state.held or state.phase in ("setup", "toss", "choice"):
        return state
    state = _walk(state)
    if state.checks:
        return state
    state = winning.judge(knockouts.resolve(state))
    if state.over or knockouts.owed_promotion(state):
        return state
    for player in SEATS:
        state = state.with_side(player, vacated=())
    return begin(state, other(state.turn)) if state.phase == "between" else state


def coin_for_check(state: State) -> Coin:
    check, partner = state.checks[0], _partner(state)
    return Coin(
        check.player,
        "burned" if check.condition == "burned" else "asleep",
        state.spot(check.player, check.slot),
        instead=state.spot(partner.player, partner.slot) if partner else None,
    )


def after_coin(state: State, heads: bool) -> State:
    check = state.checks[0]
    state = replace(state, checks=state.checks[1:])
    if check.condition == "burned" and not state.edition.burn_hurts_first:
        return state if heads else _hurt(state, check)
    if not heads:
        return state
    cure: Cure = "woke" if check.condition == "asleep" else "wore_off"
    return table.cure(state, check.player, check.slot, cure, [check.condition])


def check_first(state: State, slot: ActiveSlot) -> State:
    partner = _partner(state) if state.checks else None
    if partner is None:
        raise IllegalMove(
            phrase("You only pick the order when both your Pokémon need the same coin.")
        )
    if partner.slot != slot:
        return state
    return replace(state, checks=(partner, state.checks[0], *state.checks[2:]))


def _checks(state: State) -> tuple[Check, ...]:
    """Every step that could apply. Which do is decided on the way, as cards may be adjusted."""
    return tuple(
        Check(condition, player, slot, is_damage)
        for condition in _CHECK_ORDER
        for player in (state.turn, other(state.turn))
        for is_damage in _parts(state, condition)
        for slot in state.edition.active_slots
    )


def _walk(state: State) -> State:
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
    return table.cure(state, check.player, check.slot, "wore_off", ["paralyzed"])
