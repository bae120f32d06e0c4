"""The cards, Energy and damage that a player most likely means, so that one tap finds them."""

import re
from collections.abc import Iterable

from companion.catalogue import fossils, lineage
from companion.catalogue.catalogue import Catalogue
from companion.official import attack_text
from companion.official.attack_text import COUNTER
from companion.rules.history import History
from companion.rules.official import damage, limits, moves, queries
from companion.rules.official.cards import UNKNOWN_PARENT, Card, CardAttack
from companion.rules.official.editions import Edition, Slot
from companion.rules.official.energy import Energy
from companion.rules.official.names import is_parent
from companion.rules.official.pokemon import Pokemon
from companion.rules.official.state import State

_LEAST_HP = 30
_MOST_ENERGY = 3
_DAMAGE = re.compile(r"\b(\d{1,3}0) (?:more )?damage(?! counter)( times| for each)?")
_COUNTERS = re.compile(r"\b(\d{1,2}) (?:more )?damage counters?\b([^.]*\bfor each)?")
_SHARED_OUT = "in any way you like"
_TENS = range(0, 100, 10)
_MOST_AMOUNTS = 15


def known_cards(state: State, player: int) -> list[Card]:
    """Return one of each card in the player's saved deck, or named earlier in this game."""
    seen = state.sides[player].everyone
    named = [card for each in seen for card in (*each.beneath, each.card) if card.name]
    cards = dict.fromkeys([*state.settings.players[player].deck, *named])
    return sorted(cards, key=lambda card: card.shown_name)


def basics(state: State, player: int) -> list[Card]:
    """Return the known cards that can be put down by themselves."""
    return [card for card in known_cards(state, player) if not card.is_evolution]


def evolutions(state: State, player: int, of: Card) -> list[Card]:
    """Return the known cards that could evolve from this one.

    They name it, or it names them. Where a name is missing, any could fit.
    """

    def fits(card: Card) -> bool:
        if of.name and card.evolves_from not in (None, UNKNOWN_PARENT):
            return is_parent(of.name, card.evolves_from or "", state.edition)
        return card.is_evolution or of.grows_into(card, state.edition)

    return list(filter(fits, known_cards(state, player)))


def takes_rare_candy(state: State, catalogue: Catalogue, basic: Card, card: Card) -> bool:
    """Say whether a card is the Stage 2 of this Basic, going by the Stage 1 between them."""
    between = card.evolves_from
    if not (basic.name and between) or any(limits.on_rare_candy(basic, card)):
        return False
    if fossils.called(between):  # it is a Stage 1, whose stage the catalogue may have lost
        return False
    at_hand = (
        x for x in known_cards(state, state.turn) if is_parent(x.name, between, state.edition)
    )
    parents = [each.evolves_from for each in at_hand]
    parents += map(lineage.parent, catalogue.named(between))
    if not parents:  # nothing is known of the line, so the players must judge
        return not is_parent(basic.name, between, state.edition)
    return any(is_parent(basic.name, each, state.edition) for each in parents if each)


def with_rare_candy(state: State, catalogue: Catalogue, basic: Card) -> list[Card]:
    """Return the known cards that could skip a stage onto this one."""
    known = known_cards(state, state.turn)
    return [card for card in known if takes_rare_candy(state, catalogue, basic, card)]


def slot_to_evolve(state: State, catalogue: Catalogue) -> Slot:
    """Pick a Pokémon that may evolve, and best of all one whose Evolution is known."""
    in_play, ready = state.sides[state.turn].in_play, queries.allowed(state).evolve

    def promise(slot: Slot) -> tuple[bool, bool, bool]:
        card = in_play[slot].card
        has_next = bool(evolutions(state, state.turn, card))
        return (
            slot in ready,
            has_next,
            not has_next and bool(with_rare_candy(state, catalogue, card)),
        )

    return max(in_play, key=promise)


def hit_points(edition: Edition) -> range:
    """Return the HP that cards of this edition's day can have, for a row of buttons."""
    return range(_LEAST_HP, edition.most_hp + 1, 10)


def energy_for(state: State, player: int, pokemon: Pokemon) -> list[Energy]:
    """Return the Energy that a card asks for or has already.

    One that takes anything gets the deck's types.
    """
    card, in_play = pokemon.card, state.sides[player].in_play.values()
    own = (*(kind for attack in card.attacks for kind in attack.cost), *card.types, *pokemon.energy)
    attached = (energy for each in in_play for energy in each.energy)
    in_deck = (kind for each in known_cards(state, player) for kind in each.types)
    return _coloured(own) or _coloured((*attached, *in_deck)) or ["Colorless"]


def untracked_energy(state: State, card: Card) -> list[Energy]:
    """Return the Special Energy that changes this card's sums, where Energy is not tracked."""
    felt: dict[Energy, bool] = {
        "Darkness": damage.feels_darkness(state.edition, card),
        "Metal": damage.feels_metal(state.edition, card),
    }
    return [each for each in felt if felt[each] and not state.settings.track_energy]


def must_be_asked(attack: CardAttack) -> bool:
    """Say whether the players must give an attack's damage, as it is in its text or missing."""
    if attack.points or attack.damage in (0, "0"):
        return False
    return bool(attack.damage or not attack.effect) or attack_text.read(attack).hurts_defender


def amounts(attack: CardAttack) -> list[int]:
    """Return the damage that an attack is likely to do, for a row of buttons."""
    if attack.points:
        return [attack.points * times for times in range(5)] if "×" in str(attack.damage) else []
    if not attack.name:
        return [each + 10 for each in _TENS]
    if not must_be_asked(attack):
        return []
    named = [(int(points), per) for points, per in _DAMAGE.findall(attack.effect)]
    if attack_text.read(attack).puts_counters:
        named = [(int(count) * COUNTER, per) for count, per in _COUNTERS.findall(attack.effect)]
    found = {points * times for points, per in named for times in range(5 if per else 2)}
    if found and _SHARED_OUT in attack.effect:
        found.update(range(0, max(found), COUNTER)[: _MOST_AMOUNTS - len(found)])
    return sorted(found or _TENS)[:_MOST_AMOUNTS]


def told_before(history: History, card: Card, attack: CardAttack) -> int | None:
    """Return the damage last entered for this attack, if the catalogue lacks its number."""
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
