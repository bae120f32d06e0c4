"""Knockouts, the prizes that they earn, and filling the empty place from the Bench."""

from companion.language import phrase
from companion.rules.core import IllegalMove, other
from companion.rules.official import events, moves, table
from companion.rules.official.editions import Slot
from companion.rules.official.pokemon import Fallen
from companion.rules.official.state import State
from companion.rules.official.waits import Promotion


def resolve(state: State) -> State:
    for player in (other(state.turn), state.turn):
        for slot, pokemon in state.sides[player].in_play.items():
            if not pokemon.hp_left:
                state = _knock_out(state, player, slot)
    return state


def possible_promotion(state: State, player: int) -> Promotion | None:
    side = state.sides[player]
    empty = side.vacated or [slot for slot in state.edition.active_slots if not side.at(slot)]
    return Promotion(player, empty[0], side.benched) if empty and side.benched else None


def owed_promotion(state: State) -> Promotion | None:
    """The promotion that must come next. The player whose turn it is goes last."""
    for player in (other(state.turn), state.turn):
        if state.sides[player].vacated and (promotion := possible_promotion(state, player)):
            return promotion
    return None


def promote(state: State, move: moves.Promote) -> State:
    player, pokemon = move.player, state.pokemon(move.player, move.slot)
    if (promotion := possible_promotion(state, player)) is None:
        raise IllegalMove(phrase("There is no empty Active place to move up to."))
    if (first := owed_promotion(state)) and first.player != player:
        raise IllegalMove(phrase("The other player picks a new Active Pokémon first."))
    state = state.with_place(player, move.slot, None).with_place(player, promotion.to, pokemon)
    state = state.with_side(player, vacated=state.sides[player].vacated[1:])
    return state.tell(events.Promoted(state.spot(player, promotion.to)))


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
