"""The cards, Energy and damage that a player most likely means, so that one tap finds them."""

import re
from collections.abc import Iterable

from companion.rules.history import History
from companion.rules.official import damage, moves, queries
from companion.rules.official.cards import Card, PrintedAttack
from companion.rules.official.energy import Energy
from companion.rules.official.names import is_parent
from companion.rules.official.pokemon import Pokemon
from companion.rules.official.slots import Slot
from companion.rules.official.state import State

_MOST_ENERGY = 3
_MAY_DO_DAMAGE = re.compile(r"damage|as this attack|cop(?:y|ies)\b", re.IGNORECASE)
_AMOUNT = re.compile(r"\b(\d{1,3}0) (?:more )?damage( times| for each)?")
_TENS = range(0, 100, 10)


def known_cards(state: State, player: int) -> list[Card]:
    """One of each card in the player's saved deck, or named earlier in this game."""
    seen = state.sides[player].everyone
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
            is_parent(of.name, card.evolves_from, state.edition)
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


def untracked_energy(state: State, card: Card) -> list[Energy]:
    """The Special Energy that changes this card's sums, in a game that does not track Energy."""
    felt: dict[Energy, bool] = {
        "Darkness": damage.feels_darkness(state.edition, card),
        "Metal": damage.feels_metal(state.edition, card),
    }
    return [each for each in felt if felt[each] and not state.settings.track_energy]


def must_be_asked(attack: PrintedAttack) -> bool:
    """Whether its damage is in its text, or missing, so that no number can be offered as its."""
    if attack.points or attack.damage in (0, "0"):
        return False
    return bool(attack.damage or not attack.effect or _MAY_DO_DAMAGE.search(attack.effect))


def amounts(attack: PrintedAttack) -> list[int]:
    """The damage that an attack is likely to do, for a row of buttons."""
    if attack.points:
        return [attack.points * times for times in range(5)] if "×" in str(attack.damage) else []
    if not attack.name:
        return [each + 10 for each in _TENS]
    if not must_be_asked(attack):
        return []
    named = _AMOUNT.findall(attack.effect)
    found = {int(n) * times for n, per in named for times in (range(5) if per else range(2))}
    return sorted(found or _TENS)[: len(_TENS)]


def told_before(history: History, card: Card, attack: PrintedAttack) -> int | None:
    """For a number that the catalogue lacks, the last one that the players entered."""
    for step in reversed(history.steps if attack.damage == "?" else ()):
        move, before = step.move, step.before
        if not isinstance(move, moves.Attack) or move.name != attack.name:
            continue
        attacker = before.pokemon(before.turn, before.active(before.turn, move.attacker))
        if move.damage and attacker.card == card:
            return move.damage
    return None


def _coloured(energies: Iterable[Energy]) -> list[Energy]:
    kinds: list[Energy] = [energy for energy in dict.fromkeys(energies) if energy != "Colorless"]
    return kinds[:_MOST_ENERGY]
