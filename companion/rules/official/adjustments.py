"""Changes made by hand, for whatever a card's text does that the app does not know."""

from typing import assert_never

from msgspec.structs import replace

from companion.language import Phrase, phrase
from companion.rules.core import IllegalMove
from companion.rules.official import events, moves, reactions, table
from companion.rules.official.damage import Working
from companion.rules.official.pokemon import Condition
from companion.rules.official.state import State

_DOES_NOT_HAVE: dict[Condition, Phrase] = {
    "asleep": phrase("That Pokémon is not Asleep."),
    "burned": phrase("That Pokémon is not Burned."),
    "confused": phrase("That Pokémon is not Confused."),
    "paralyzed": phrase("That Pokémon is not Paralyzed."),
    "poisoned": phrase("That Pokémon is not Poisoned."),
}


def adjust(state: State, move: moves.Adjustment) -> State:
    if isinstance(move, moves.RemoveStadium):
        if state.stadium is None:
            raise IllegalMove(phrase("There is no Stadium in play."))
        return replace(state, stadium=None).tell(events.StadiumRemoved(state.stadium))
    player, side = move.player, state.sides[move.player]
    match move:
        case moves.SetDeck():
            counted = events.CountSet(player, "deck", side.deck, move.count)
            return state.with_side(player, deck=move.count).tell(counted)
        case moves.SetPrizes():
            counted = events.CountSet(player, "prizes", side.prizes_left, move.count)
            return state.with_side(player, prizes_left=move.count).tell(counted)
        case moves.Switch():
            active = state.active(player, move.active)
            return table.switch(state, player, active, move.to, retreat=False)
        case _:
            return _adjust_card(state, move)


def _adjust_card(state: State, move: moves.CardAdjustment) -> State:
    player, slot = move.player, move.slot
    match move:
        case moves.Damage():
            return table.hurt(state, player, slot, Working(move.amount), "by_hand")
        case moves.Heal():
            return _heal(state, move)
        case moves.AddEnergy():
            return table.attach(state, player, slot, move.energy, by_hand=True)
        case moves.RemoveEnergy():
            return table.discard_energy(state, player, slot, (move.energy,), "by_hand")
        case moves.RemoveTool():
            return _remove_tool(state, move)
        case moves.SetCondition():
            return _set_condition(state, move)
        case _:
            return _change_card(state, move)


def _change_card(state: State, move: moves.CardChange) -> State:
    player, slot = move.player, move.slot
    spot = state.spot(player, slot)
    match move:
        case moves.TellReaction():
            return reactions.tell(state, move)
        case moves.TakeBack():
            return table.remove(state, player, slot).tell(events.TakenBack(spot))
        case moves.Replace():
            state = state.with_pokemon(player, slot, card=move.card)
            if move.keep_answers:
                state = reactions.carry_over(state, spot.card, move.card)
            return state.tell(events.CardChanged(state.spot(player, slot), spot.card, "replaced"))
        case moves.Devolve():
            return _devolve(state, move)
        case _:
            assert_never(move)


def _heal(state: State, move: moves.Heal) -> State:
    if not state.pokemon(move.player, move.slot).damage:
        raise IllegalMove(phrase("That Pokémon has no damage to heal."))
    return table.heal(state, move.player, move.slot, move.amount)


def _remove_tool(state: State, move: moves.RemoveTool) -> State:
    spot, tools = state.spot(move.player, move.slot), state.pokemon(move.player, move.slot).tools
    if not tools:
        raise IllegalMove(phrase("That Pokémon has no Tool."))
    state = state.with_pokemon(move.player, move.slot, tools=tools[:-1])
    tool = tools[-1]
    return state.tell(events.ToolChanged(spot, tool.name, is_on=False, extra_hp=tool.extra_hp))


def _set_condition(state: State, move: moves.SetCondition) -> State:
    if move.on:
        state = table.inflict(state, move.player, move.slot, move.condition, move.poison)
        if move.condition != "paralyzed":
            return state
        # By hand it makes up for the attack just gone, so the owner's present turn counts.
        return state.with_pokemon(move.player, move.slot, paralyzed_on=state.turn_number - 1)
    if move.condition not in state.pokemon(move.player, move.slot).conditions:
        raise IllegalMove(_DOES_NOT_HAVE[move.condition])
    return table.cure(state, move.player, move.slot, "by_hand", [move.condition])


def _devolve(state: State, move: moves.Devolve) -> State:
    player, slot, was = move.player, move.slot, state.pokemon(move.player, move.slot)
    if not was.beneath:
        raise IllegalMove(phrase("That Pokémon has not evolved."))
    state = state.with_pokemon(player, slot, card=was.beneath[-1], beneath=was.beneath[:-1])
    state = state.tell(events.CardChanged(state.spot(player, slot), was.card, "devolved"))
    return table.cure(state, player, slot, "by_hand")
