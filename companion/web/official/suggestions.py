"""The cards and the Energy that a player most likely means, so that one tap finds them."""

from collections.abc import Iterable

from companion.rules.official import queries
from companion.rules.official.cards import Card, name_key
from companion.rules.official.energy import Energy
from companion.rules.official.pokemon import Pokemon
from companion.rules.official.slots import Slot
from companion.rules.official.state import State

_MOST_ENERGY = 3


def known_cards(state: State, player: int) -> list[Card]:
    """One of each card in the player's saved deck, or named earlier in this game."""
    side = state.sides[player]
    seen = [*side.in_play.values(), *(fallen.pokemon for fallen in side.discard)]
    named = [card for each in seen for card in (*each.beneath, each.card) if card.name]
    cards = dict.fromkeys([*state.settings.players[player].deck, *named])
    return sorted(cards, key=lambda card: card.name)


def basics(state: State, player: int) -> list[Card]:
    return [card for card in known_cards(state, player) if not card.is_evolution]


def evolutions(state: State, player: int, of: Card) -> list[Card]:
    """Those that name this card. Where a name is missing, any Evolution could fit."""
    return [
        card
        for card in known_cards(state, player)
        if (
            name_key(card.evolves_from) == name_key(of.name)
            if card.evolves_from and of.name
            else card.is_evolution
        )
    ]


def slot_to_evolve(state: State, player: int) -> Slot:
    """A Pokémon that may evolve, and best of all one whose Evolution is known."""
    in_play, ready = state.sides[player].in_play, queries.allowed(state).evolve
    known = {slot for slot, pokemon in in_play.items() if evolutions(state, player, pokemon.card)}
    return max(in_play, key=lambda slot: (slot in ready, slot in known))


def energy_for(state: State, player: int, pokemon: Pokemon) -> list[Energy]:
    """What the card asks for or has already. One that takes anything gets the deck's types."""
    card, in_play = pokemon.card, state.sides[player].in_play.values()
    own = (*(kind for attack in card.attacks for kind in attack.cost), *card.types, *pokemon.energy)
    attached = (energy for each in in_play for energy in each.energy)
    in_deck = (kind for each in known_cards(state, player) for kind in each.types)
    return _coloured(own) or _coloured((*attached, *in_deck)) or ["Colorless"]


def _coloured(energies: Iterable[Energy]) -> list[Energy]:
    kinds: list[Energy] = [energy for energy in dict.fromkeys(energies) if energy != "Colorless"]
    return kinds[:_MOST_ENERGY]
