"""The pictures and short names of the things on an official table."""

from companion.rules.official.cards import Card
from companion.rules.official.energy import Energy
from companion.rules.official.pokemon import Condition

ENERGY_SYMBOLS: dict[Energy, str] = {
    "Grass": "🍃",
    "Fire": "🔥",
    "Water": "💧",
    "Lightning": "⚡\ufe0f",
    "Psychic": "🔮",
    "Fighting": "👊",
    "Darkness": "🌑",
    "Metal": "🔩",
    "Dragon": "🐲",
    "Fairy": "🌸",
    "Colorless": "★",
    "Basic Darkness": "🌑",
    "Basic Metal": "🔩",
    "Double Colorless": "★★",
    "Rainbow": "🌈",
}
CONDITION_SYMBOLS: dict[Condition, str] = {
    "asleep": "💤",
    "confused": "💫",
    "paralyzed": "⚡\ufe0f",
    "poisoned": "☠\ufe0f",
    "burned": "🔥",
}


def card_name(card: Card) -> str:
    return card.name or "Pokémon"
