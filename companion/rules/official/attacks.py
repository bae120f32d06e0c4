"""Attacking: the damage, the effects that the players enter, and Confusion."""

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.core import IllegalMove, other
from companion.rules.official import conditions, damage, events, moves, table, turns
from companion.rules.official.damage import Working
from companion.rules.official.pokemon import Cause, Spot
from companion.rules.official.slots import ACTIVE_SLOTS, Slot
from companion.rules.official.state import State


class Hit(Struct, frozen=True):
    spot: Spot
    working: Working
    cause: Cause


def hits(state: State, move: moves.Attack) -> tuple[Hit, ...]:
    """The damage that an attack does to each Pokémon: its targets, the Bench, then itself."""
    slot = state.active(state.turn, move.attacker)
    found = [_hit_target(state, move, target) for target in _targets(state, move)]
    found += [_hit_bystander(state, b.player, b.slot, b.damage, "attack") for b in move.bench]
    found.append(_hit_bystander(state, state.turn, slot, move.recoil, "recoil"))
    return tuple(hit for hit in found if hit.working.base)


def declare(state: State, move: moves.Attack) -> State:
    slot = state.active(state.turn, move.attacker)
    state = state.tell(events.Attacked(state.spot(state.turn, slot), move.name))
    # Played out even when Confused, so that a faulty attack is refused before its coin.
    landed = _land(state, move)
    if "confused" in state.pokemon(state.turn, slot).conditions:
        return replace(state, held=move)
    return landed


def after_coin(state: State, move: moves.Attack, heads: bool) -> State:
    if heads:
        return _land(state, move)
    slot = state.active(state.turn, move.attacker)
    working = damage.from_confusion(state.edition, state.pokemon(state.turn, slot))
    return turns.end(table.hurt(state, state.turn, slot, working, "confusion"), passed=False)


def _land(state: State, move: moves.Attack) -> State:
    player, slot = state.turn, state.active(state.turn, move.attacker)
    defenders = [target for target in _targets(state, move) if target in ACTIVE_SLOTS]
    if move.inflicts and not defenders:
        raise IllegalMove("Only an Active Pokémon can have a condition.")
    for hit in hits(state, move):
        state = table.hurt(state, hit.spot.player, hit.spot.slot, hit.working, hit.cause)
    if move.heal:
        state = table.heal(state, player, slot, move.heal)
    state = table.discard_energy(state, player, slot, move.discard, "attack")
    for defender in defenders:
        for condition in move.inflicts:
            state = conditions.inflict(state, other(player), defender, condition, move.poison)
    for condition in move.self_inflicts:
        state = conditions.inflict(state, player, slot, condition, move.poison)
    return turns.end(state, passed=False)


def _targets(state: State, move: moves.Attack) -> tuple[Slot, ...]:
    if move.targets is None:
        return (state.active(other(state.turn)),)
    if len(set(move.targets)) < len(move.targets):
        raise IllegalMove("An attack hits each Pokémon only once.")
    return move.targets


def _hit_target(state: State, move: moves.Attack, slot: Slot) -> Hit:
    opponent = other(state.turn)
    if slot not in ACTIVE_SLOTS:
        return _hit_bystander(state, opponent, slot, move.damage, "attack")
    working = damage.to_defender(
        state.edition,
        move.damage,
        state.pokemon(state.turn, state.active(state.turn, move.attacker)),
        state.pokemon(opponent, slot),
        ignore_weakness=move.ignore_weakness,
        ignore_resistance=move.ignore_resistance,
    )
    return Hit(state.spot(opponent, slot), working, "attack")


def _hit_bystander(state: State, player: int, slot: Slot, base: int, cause: Cause) -> Hit:
    working = damage.to_bystander(state.edition, base, state.pokemon(player, slot))
    return Hit(state.spot(player, slot), working, cause)
