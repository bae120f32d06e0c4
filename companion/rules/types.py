"""The types that Pokémon and Energy come in."""

from typing import Literal, get_args

Type = Literal[
    "Grass",
    "Fire",
    "Water",
    "Lightning",
    "Psychic",
    "Fighting",
    "Darkness",
    "Metal",
    "Dragon",
    "Fairy",
    "Colorless",
]
TYPES: tuple[Type, ...] = get_args(Type)
