"""What things on an official table are called, and their drawings in official/art.svg."""

from companion.rules.official.cards import Card
from companion.rules.official.energy import Energy
from companion.rules.official.pokemon import Condition, Pokemon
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
    return card.name or "Pokémon"


def creature(card: Card) -> int:
    """The creature that stands for a card. With no name, its HP is all that tells it apart."""
    return art.number_of(card.name or str(card.hp))


def is_low(pokemon: Pokemon) -> bool:
    return pokemon.hp_left * 3 <= pokemon.card.hp


def mood(pokemon: Pokemon) -> str:
    if "asleep" in pokemon.conditions:
        return "asleep"
    return "hurt" if is_low(pokemon) else "awake"
