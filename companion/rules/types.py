"""The types that Pokémon and Energy come in."""

from typing import Literal, get_args

from companion.language import Phrase, pphrase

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
TYPE_NAMES: dict[str, Phrase] = {
    "Grass": pphrase("type", "Grass"),
    "Fire": pphrase("type", "Fire"),
    "Water": pphrase("type", "Water"),
    "Lightning": pphrase("type", "Lightning"),
    "Psychic": pphrase("type", "Psychic"),
    "Fighting": pphrase("type", "Fighting"),
    "Darkness": pphrase("type", "Darkness"),
    "Metal": pphrase("type", "Metal"),
    "Fairy": pphrase("type", "Fairy"),
    "Dragon": pphrase("type", "Dragon"),
    "Colorless": pphrase("type", "Colorless"),
}
