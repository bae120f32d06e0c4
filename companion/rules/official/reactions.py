"""Weakness and Resistance that the app does not know, and has to be told."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from companion.language import phrase
from companion.rules.core import IllegalMove, other
from companion.rules.official import events, moves
from companion.rules.official.cards import Card, Reaction
from companion.rules.official.editions import ActiveSlot, Slot
from companion.rules.official.pokemon import Pokemon, Spot
from companion.rules.official.state import State, Told
from companion.rules.types import Type


class Doubt(NamedTuple):
    spot: Spot
    to: Type


def tell(state: State, move: moves.TellReaction) -> State:
    spot = state.spot(move.player, move.slot)
    if not spot.card.weakness_unknown:
        raise IllegalMove(phrase("The app knows that card’s Weakness already."))
    others = (each for each in state.told if (each.card, each.to) != (spot.card, move.to))
    state = replace(state, told=(*others, Told(spot.card, move.to, move.reaction)))
    return state.tell(events.ReactionTold(spot, move.to, move.reaction))


def carry_over(state: State, was: Card, card: Card) -> State:
    """Keep what was said of a card when one of its numbers is corrected."""
    kept = tuple(replace(each, card=card) for each in state.told if each.card == was)
    return replace(state, told=(*(each for each in state.told if each.card != card), *kept))


def as_told(state: State, player: int, slot: Slot) -> Pokemon:
    """The Pokémon, with the Weakness and Resistance that the players have read out."""
    pokemon = state.pokemon(player, slot)
    if not pokemon.card.weakness_unknown:
        return pokemon

    def types(reaction: Reaction) -> tuple[Type, ...]:
        return tuple(x.to for x in state.told if (x.card, x.reaction) == (pokemon.card, reaction))

    card = replace(pokemon.card, weakness=types("weak"), resistance=types("resists"))
    return replace(pokemon, card=card)


def doubts(state: State, attacker: ActiveSlot, targets: tuple[Slot, ...]) -> Iterator[Doubt]:
    """What must be asked before this Pokémon's damage can be worked out."""
    pokemon, opponent = state.pokemon(state.turn, attacker), other(state.turn)
    spots = [state.spot(opponent, x) for x in state.sides[opponent].actives if x in targets]
    if "confused" in pokemon.conditions and state.edition.confusion_uses_weakness:
        spots.append(state.spot(state.turn, attacker))
    for spot in spots:
        answered = {each.to for each in state.told if each.card == spot.card}
        if spot.card.weakness_unknown:
            yield from (Doubt(spot, kind) for kind in pokemon.card.types if kind not in answered)
