"""Attacking: the damage, the effects that the players enter, and Confusion.

The GX attack and the VSTAR Power, which each player may use once in a game, are counted here too.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from companion.language import Phrase, phrase
from companion.rules.core import IllegalMove, other
from companion.rules.official import damage, events, moves, reactions, table, turns
from companion.rules.official.damage import Working
from companion.rules.official.editions import ACTIVE_SLOTS, Slot
from companion.rules.official.names import name_key
from companion.rules.official.pokemon import Cause, Spot
from companion.rules.official.state import State
from companion.rules.types import TYPE_NAMES

_PRINTED_ON_A_VSTAR_ATTACK = "VSTAR Power"  # in the English card's text


class Hit(Struct, frozen=True):
    spot: Spot
    working: Working
    cause: Cause


def hits(state: State, move: moves.Attack) -> tuple[Hit, ...]:
    """The damage that an attack does to each Pokémon: its targets, the Bench, then itself."""
    slot = state.active(state.turn, move.attacker)
    found = [_hit_target(state, move, target) for target in _targets(state, move)]
    found += [_hit_bystander(state, b.player, b.slot, b.damage, "attack") for b in move.bench]
    found = [replace(hit, working=hit.working.without(move.left_out)) for hit in found]
    found.append(_hit_bystander(state, state.turn, slot, move.recoil, "recoil"))
    return tuple(hit for hit in found if hit.working.base)


def doubts(state: State, move: moves.Attack) -> Iterator[reactions.Doubt]:
    """What the players must say before this attack can be worked out."""
    return reactions.doubts(state, state.active(state.turn, move.attacker), _summed(state, move))


def declare(state: State, move: moves.Attack) -> State:
    slot = state.active(state.turn, move.attacker)
    for spot, kind in doubts(state, move):
        raise IllegalMove(_ask_first(spot.card.shown_name, TYPE_NAMES[kind]))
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
    working = damage.from_confusion(state.edition, reactions.as_told(state, state.turn, slot))
    return turns.end(table.hurt(state, state.turn, slot, working, "confusion"), passed=False)


def once_used_by(state: State, move: moves.Attack | moves.Power) -> moves.OnceAGame | None:
    if not state.edition.has_rule_boxes:
        return None
    if move.once or isinstance(move, moves.Power):
        return move.once
    key = name_key(move.name)
    if key.endswith(" gx"):
        return "gx"
    card = state.pokemon(state.turn, state.active(state.turn, move.attacker)).card
    texts = (attack.effect for attack in card.attacks if key == name_key(attack.name))
    return "vstar" if any(_PRINTED_ON_A_VSTAR_ATTACK in text for text in texts) else None


def spend_once(state: State, move: moves.Attack | moves.Power) -> State:
    if (once := once_used_by(state, move)) is None:
        return state
    spent = state.sides[state.turn].spent | {once}
    return state.with_side(state.turn, spent=spent).tell(events.Spent(state.turn, once))


def _ask_first(name: str, kind: Phrase) -> Phrase:
    if name:
        return phrase("Say first whether {card} is weak to {type}.", card=name, type=kind)
    return phrase("Say first whether that card is weak to {type}.", type=kind)


def _land(state: State, move: moves.Attack) -> State:
    player, slot = state.turn, state.active(state.turn, move.attacker)
    defenders = [target for target in _targets(state, move) if target in ACTIVE_SLOTS]
    if move.inflicts and not defenders:
        raise IllegalMove(phrase("Only an Active Pokémon can have a condition."))
    state, standing = spend_once(state, move), _standing(state)
    for hit in hits(state, move):
        state = table.hurt(state, hit.spot.player, hit.spot.slot, hit.working, hit.cause)
    knockouts = state.pokemon(player, slot).knockouts + standing - _standing(state)
    state = state.with_pokemon(player, slot, knockouts=knockouts)
    if move.heal:
        state = table.heal(state, player, slot, move.heal)
    state = table.discard_energy(state, player, slot, move.discard, "attack")
    for defender in defenders:
        for condition in move.inflicts:
            state = table.inflict(state, other(player), defender, condition, move.poison)
    for condition in move.self_inflicts:
        state = table.inflict(state, player, slot, condition, move.poison)
    return turns.end(state, passed=False)


def _standing(state: State) -> int:
    return sum(each.hp_left > 0 for each in state.sides[other(state.turn)].in_play.values())


def _summed(state: State, move: moves.Attack) -> tuple[Slot, ...]:
    """The targets whose Weakness or Resistance the app must know."""
    if not move.damage or (move.ignore_weakness and move.ignore_resistance):
        return ()
    worked_out = {each.slot for each in move.worked_out}
    return tuple(slot for slot in _targets(state, move) if slot not in worked_out)


def _targets(state: State, move: moves.Attack) -> tuple[Slot, ...]:
    if move.targets is None:
        return (state.active(other(state.turn)),)
    if len(set(move.targets)) < len(move.targets):
        raise IllegalMove(phrase("An attack hits each Pokémon only once."))
    return move.targets


def _hit_target(state: State, move: moves.Attack, slot: Slot) -> Hit:
    opponent = other(state.turn)
    if slot not in ACTIVE_SLOTS:
        return _hit_bystander(state, opponent, slot, move.damage, "attack")
    given = next((each.damage for each in move.worked_out if each.slot == slot), None)
    working = damage.to_defender(
        state.edition,
        move.damage if given is None else given,
        state.pokemon(state.turn, state.active(state.turn, move.attacker)),
        reactions.as_told(state, opponent, slot),
    )
    if given is not None:
        working = working.without(("weakness", "resistance"))
    return Hit(state.spot(opponent, slot), working, "attack")


def _hit_bystander(state: State, player: int, slot: Slot, base: int, cause: Cause) -> Hit:
    working = damage.to_bystander(state.edition, base, state.pokemon(player, slot))
    return Hit(state.spot(player, slot), working, cause)
