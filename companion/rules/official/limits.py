"""The rules that card text can set aside. Each function gives those that stand in the way."""

from collections.abc import Iterable, Iterator

from companion.rules.core import SEATS, IllegalMove
from companion.rules.official import actions, attacks, energy, moves, setup
from companion.rules.official.cards import UNKNOWN_PARENT, Card
from companion.rules.official.editions import Slot
from companion.rules.official.names import is_ex, is_parent, name_key
from companion.rules.official.pokemon import Condition, Pokemon
from companion.rules.official.state import State


class Limit(IllegalMove):
    """A refusal that the same move with `overrule` passes."""


def broken_by(state: State, move: moves.AnyMove) -> tuple[str, ...]:
    """For a move that is otherwise sound."""
    if isinstance(move, moves.TurnMove):
        return tuple(_in_turn(state, move))
    match move:
        case moves.Mulligan():
            return tuple(_on_mulligan(state, move))
        case moves.Place():
            return tuple(_on_placing(state, move))
        case moves.Replace() if state.phase == "setup":
            return tuple(_on_being_basic(move.card))
        case moves.SetCondition(on=True):
            return tuple(_on_conditions(state, [move.condition]))
    return ()


def on_attaching(state: State) -> Iterator[str]:
    if state.used.energy:
        yield "You can only attach one Energy each turn."


def on_trainer(state: State, kind: moves.TrainerKind, name: str = "") -> Iterator[str]:
    if kind == "item":
        return
    if not state.edition.has_supporters_and_stadiums:
        yield f"These rules have no {kind.capitalize()} cards."
    elif kind in state.used.trainers:
        yield f"You can only play one {kind.capitalize()} each turn."
    if kind == "supporter" and _is_limited_turn(state):
        yield "The player who starts cannot play a Supporter in their first turn."
    is_same = name and name_key(name) == name_key(state.stadium or "")
    if kind == "stadium" and state.edition.stadium_must_differ and is_same:
        yield "A Stadium with that name is in play already."


def on_tool(state: State, slot: Slot) -> Iterator[str]:
    if not state.edition.has_tools:
        yield "Tools are only counted by today’s rules."
    elif state.pokemon(state.turn, slot).tools:
        yield "A Pokémon can only hold one Tool."


def on_using_again(state: State, move: moves.Attack | moves.Power) -> Iterator[str]:
    used = attacks.once_used_by(state, move)
    if used and used in state.sides[state.turn].spent:
        yield f"You can only use one {attacks.ONCE_NAMES[used]} in a game."


def on_evolving(state: State, slot: Slot) -> Iterator[str]:
    if state.turn_number <= len(SEATS):
        yield "Nobody can evolve a Pokémon on their first turn."
    elif state.pokemon(state.turn, slot).played_on == state.turn_number:
        yield "A Pokémon cannot evolve in the turn when it was played or evolved."


def on_rare_candy(was: Card, card: Card) -> Iterator[str]:
    """A card does not name the Basic of its line, so the screen has to check that."""
    if was.is_evolution or card.stage not in ("stage2", None):
        yield "Only a Stage 2 can skip a stage, and only onto a Basic Pokémon."


def on_attacking(state: State, slot: Slot) -> Iterator[str]:
    if _is_limited_turn(state):
        yield "The player who starts cannot attack in their first turn."
    yield from _on_moving(state.pokemon(state.turn, slot), "attack")


def on_retreating(state: State, move: moves.Retreat) -> Iterator[str]:
    pokemon = state.pokemon(state.turn, state.active(state.turn, move.active))
    yield from _on_moving(pokemon, "retreat")
    most = state.edition.retreats_per_turn
    if most is not None and state.used.retreats >= most:
        yield "You have used your retreat for this turn."
    if pokemon.failed_retreat_on == state.turn_number:
        yield "A Confused Pokémon only gets one try at retreating each turn."
    if state.settings.track_energy:
        cost, paid = pokemon.card.retreat, actions.retreat_payment(state, move)
        if len(energy.units(paid)) < cost:
            yield f"This Pokémon must discard {cost} Energy to retreat."
        elif len(energy.payment(cost, paid)) < len(paid):
            yield f"That is too much Energy: this retreat only costs {cost}."


def _in_turn(state: State, move: moves.TurnMove) -> Iterator[str]:
    match move:
        case moves.Attach():
            yield from on_attaching(state)
        case moves.Trainer():
            yield from on_trainer(state, move.kind, move.name)
        case moves.Tool():
            yield from on_tool(state, move.slot)
        case moves.Power():
            yield from on_using_again(state, move)
        case moves.Evolve():
            yield from on_evolving(state, move.slot)
            was = state.pokemon(state.turn, move.slot).card
            if move.rare_candy:
                yield from on_rare_candy(was, move.card)
            else:
                yield from _on_lineage(state, was, move.card)
        case moves.Retreat():
            yield from on_retreating(state, move)
        case moves.Attack():
            yield from on_attacking(state, state.active(state.turn, move.attacker))
            yield from on_using_again(state, move)
            yield from _on_conditions(state, move.inflicts + move.self_inflicts)


def _is_limited_turn(state: State) -> bool:
    return state.edition.first_turn_is_limited and state.turn_number == 1


def _on_mulligan(state: State, move: moves.Mulligan) -> Iterator[str]:
    most = setup.most_draws(state, move.player)
    if move.draws is not None and move.draws > most:
        yield f"After a mulligan the other player draws no more than {most} extra."


def _on_placing(state: State, move: moves.Place) -> Iterator[str]:
    if state.phase != "setup" and move.player != state.turn:
        yield "You can only put down a Pokémon in your own turn."
    yield from _on_being_basic(move.card)


def _on_being_basic(card: Card) -> Iterator[str]:
    if card.is_evolution:
        yield "Only a Basic Pokémon can be put down by itself. An Evolution goes on top of one."


def _on_lineage(state: State, was: Card, card: Card) -> Iterator[str]:
    if card.evolves_from:
        if not was.name or is_parent(was.name, card.evolves_from, state.edition):
            return
        if card.evolves_from == UNKNOWN_PARENT:
            yield f"The app does not know what that card evolves from. Does it say {was.name}?"
        else:
            yield f"That card evolves from {card.evolves_from}, not from {was.name}."
    elif was.evolves_into and card.name:
        if not was.grows_into(card, state.edition):
            yield f"{was.name} only evolves into {' or '.join(was.evolves_into)}."
    elif card.stage and not card.is_evolution and was.stage != "baby":
        yield "A Basic Pokémon goes on the Bench, not on top of another Pokémon."
    elif state.edition.has_ex and is_ex(was.name) and not _could_be_its_mega(state, card):
        yield "A Pokémon-ex does not evolve like the Pokémon without ex in its name."


def _could_be_its_mega(state: State, card: Card) -> bool:
    """Today a Pokémon-EX does evolve, into one that is an EX as well."""
    return state.edition.has_rule_boxes and is_ex(card.name)


def _on_moving(pokemon: Pokemon, action: str) -> Iterator[str]:
    for condition in ("asleep", "paralyzed"):
        if condition in pokemon.conditions:
            yield f"A Pokémon that is {condition.capitalize()} cannot {action}."


def _on_conditions(state: State, conditions: Iterable[Condition]) -> Iterator[str]:
    if "burned" in conditions and not state.edition.has_burn:
        yield "In these rules a Pokémon cannot be Burned."
