"""What things on an official table are called, and their drawings in official/art.svg."""

from companion.rules.official.cards import Card
from companion.rules.official.editions import ACTIVE_SLOTS, EDITION_LABELS, TODAY, Edition, Slot
from companion.rules.official.energy import Energy
from companion.rules.official.names import rule_box
from companion.rules.official.pokemon import Condition, Pokemon
from companion.rules.official.state import Side
from companion.web import art

ENERGY_SYMBOLS: dict[Energy, str] = {
    "Grass": "energy-grass",
    "Fire": "energy-fire",
    "Water": "energy-water",
    "Lightning": "energy-lightning",
    "Psychic": "energy-psychic",
    "Fighting": "energy-fighting",
    "Darkness": "energy-darkness",
    "Metal": "energy-metal",
    "Dragon": "energy-dragon",
    "Fairy": "energy-fairy",
    "Colorless": "energy-colorless",
    "Basic Darkness": "energy-darkness",
    "Basic Metal": "energy-metal",
    "Double Colorless": "energy-double",
    "Rainbow": "energy-rainbow",
}
CONDITION_SYMBOLS: dict[Condition, str] = {
    "asleep": "condition-asleep",
    "confused": "condition-confused",
    "paralyzed": "condition-paralyzed",
    "poisoned": "condition-poisoned",
    "burned": "condition-burned",
}


def card_name(card: Card) -> str:
    """Return a card's name, or "Pokémon" for one that has none."""
    return card.name or "Pokémon"


def name_parts(card: Card) -> tuple[str, str]:
    """Split a name into what may be cut short, and the "ex" or "V" that may not."""
    name = card_name(card)
    ending = rule_box(name)
    return name.removesuffix(ending), ending


def place_name(side: Side, slot: Slot) -> str:
    """Return a place such as "Bench 2" for a Pokémon with a namesake in play, or else ""."""
    names = {each: pokemon.card.name for each, pokemon in side.in_play.items()}
    if list(names.values()).count(names[slot]) < 2:
        return ""
    if slot not in ACTIVE_SLOTS:
        return f"Bench {slot[-1]}"
    return f"Active {slot[-1]}" if len(side.actives) > 1 else "Active"


def target_name(side: Side, slot: Slot) -> str:
    """Return a Pokémon's name, with its place if it has a namesake in play."""
    name, place = card_name(side.in_play[slot].card), place_name(side, slot)
    return f"{name} ({place})" if place else name


def rules_name(edition: Edition) -> str:
    """Return what a sentence calls an edition, such as "the 1999 rules"."""
    return "today’s rules" if edition is TODAY else f"the {EDITION_LABELS[edition.name]} rules"


def energies(edition: Edition) -> list[Energy]:
    """Return the Energy cards to offer. Today, plain Darkness and Metal are the basic cards."""
    return [each for each in ENERGY_SYMBOLS if not (edition is TODAY and "Basic" in each)]


def energy_name(energy: Energy, edition: Edition) -> str:
    """Return what an Energy card is called in this edition."""
    is_special = energy in ("Darkness", "Metal") and edition is not TODAY
    return f"Special {energy}" if is_special else energy


def creature(card: Card) -> int:
    """Pick the creature that stands for a card. With no name, its HP tells it apart."""
    return art.number_of(card.name or str(card.hp))


def is_low(pokemon: Pokemon) -> bool:
    """Say whether a Pokémon is down to a third of its HP."""
    return pokemon.hp_left * 3 <= pokemon.hp


def mood(pokemon: Pokemon) -> str:
    """Return the face that a Pokémon's creature makes."""
    if "asleep" in pokemon.conditions:
        return "asleep"
    return "hurt" if is_low(pokemon) else "awake"
