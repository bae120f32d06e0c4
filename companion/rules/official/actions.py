"""What a player does in a turn, retreating included."""

from typing import assert_never

from msgspec.structs import replace

from companion.language import Words, nphrase, phrase
from companion.rules.core import IllegalMove
from companion.rules.official import attacks, energy, events, moves, table, turns
from companion.rules.official.energy import Energy
from companion.rules.official.pokemon import HeldTool, Pokemon
from companion.rules.official.state import State


def act(state: State, move: moves.TurnMove) -> State:
    match move:
        case moves.Attach():
            state = table.attach(state, state.turn, move.slot, move.energy, by_hand=False)
            return state.with_used(energy=True)
        case moves.Evolve():
            return _evolve(state, move)
        case moves.Trainer() | moves.Tool():
            return _play_trainer(state, move)
        case moves.Power():
            name = "" if move.name == moves.UNNAMED_VSTAR_POWER else move.name
            used = events.PowerUsed(state.spot(state.turn, move.slot), name, move.once)
            return attacks.spend_once(state.tell(used), move)
        case moves.Draw():
            return _draw(state, move)
        case moves.CallCoin():
            return replace(state, held=move)
        case moves.Retreat():
            return _retreat(state, move)
        case moves.Attack():
            return attacks.declare(state, move)
        case moves.EndTurn():
            return turns.end(state, passed=True)
        case _:
            assert_never(move)


def place(state: State, move: moves.Place) -> State:
    edition = state.edition
    if move.slot not in edition.slots:
        raise IllegalMove(
            nphrase(
                "These rules have room for {count} Active Pokémon and {bench} on the Bench.",
                "These rules have room for {count} Active Pokémon and {bench} on the Bench.",
                count=len(edition.active_slots),
                bench=len(edition.bench_slots),
            )
        )
    if state.sides[move.player].at(move.slot):
        raise IllegalMove(phrase("There is a Pokémon in that place already."))
    state = state.with_place(move.player, move.slot, Pokemon(move.card, state.turn_number))
    return state.tell(events.Placed(state.spot(move.player, move.slot)))


def retreat_payment(state: State, move: moves.Retreat) -> tuple[Energy, ...]:
    """The Energy cards that a retreat discards."""
    if move.discard is not None:
        return move.discard
    pokemon = state.pokemon(state.turn, state.active(state.turn, move.active))
    cost = pokemon.card.retreat if state.settings.track_energy else 0
    return energy.payment(cost, pokemon.energy, energy.special(state.edition))


def after_retreat_coin(state: State, move: moves.Retreat, heads: bool) -> State:
    slot = state.active(state.turn, move.active)
    if heads:
        return table.switch(state, state.turn, slot, move.to, retreat=True)
    return state.with_pokemon(state.turn, slot, failed_retreat_on=state.turn_number)


def _retreat(state: State, move: moves.Retreat) -> State:
    player, slot = state.turn, state.active(state.turn, move.active)
    if state.sides[player].at(move.to) is None:
        raise IllegalMove(phrase("To retreat, pick a Pokémon on your Bench to change places with."))
    state = table.discard_energy(state, player, slot, retreat_payment(state, move), "retreat")
    state = state.with_used(retreats=state.used.retreats + 1)
    is_confused = "confused" in state.pokemon(player, slot).conditions
    if is_confused and state.edition.confused_retreat_flips:
        return replace(state, held=move)
    return table.switch(state, player, slot, move.to, retreat=True)


def _evolve(state: State, move: moves.Evolve) -> State:
    player, was = state.turn, state.pokemon(state.turn, move.slot)
    table.check_room(state, player, move.slot)
    if move.rare_candy:
        state = _count_trainer(state, "item", state.edition.rare_candy)
    beneath = (*was.beneath, was.card)
    state = state.with_pokemon(
        player, move.slot, card=move.card, beneath=beneath, played_on=state.turn_number
    )
    state = state.tell(events.CardChanged(state.spot(player, move.slot), was.card, "evolved"))
    return table.cure(state, player, move.slot, "evolved")


def _play_trainer(state: State, move: moves.Trainer | moves.Tool) -> State:
    if isinstance(move, moves.Tool):
        return _give_tool(state, move)
    if move.kind == "stadium":
        state = replace(state, stadium=move.name)
    return _count_trainer(state, move.kind, move.name)


def _count_trainer(state: State, kind: moves.TrainerKind, name: Words) -> State:
    state = state.with_used(trainers=state.used.trainers | {kind})
    return state.tell(events.TrainerPlayed(state.turn, kind, name))


def _give_tool(state: State, move: moves.Tool) -> State:
    table.check_room(state, state.turn, move.slot)
    tools = (*state.pokemon(state.turn, move.slot).tools, HeldTool(move.name, move.extra_hp))
    state = state.with_pokemon(state.turn, move.slot, tools=tools)
    spot = state.spot(state.turn, move.slot)
    return state.tell(events.ToolChanged(spot, move.name, is_on=True, extra_hp=move.extra_hp))


def _draw(state: State, move: moves.Draw) -> State:
    player = state.turn if move.player is None else move.player
    deck = state.sides[player].deck
    if not deck:
        raise IllegalMove(phrase("There are no cards left in that deck."))
    count = min(move.count, deck)
    return state.with_side(player, deck=deck - count).tell(events.Drew(player, count))
