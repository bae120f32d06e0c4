"""Basic Energy, which lists write in more ways than the catalogue has names for."""

import re

_TYPES = {
    "Grass": "g|grass|leaf",
    "Fire": "r|fire",
    "Water": "w|water",
    "Lightning": "l|lightning|electric",
    "Psychic": "p|psychic",
    "Fighting": "f|fighting",
    "Darkness": "d|darkness|dark",
    "Metal": "m|metal|steel",
    "Fairy": "y|fairy",
}
_PLACE = r"(?: (?:\S+ )?\S*\d\S*)?"
_SHAPES = {
    f"{name} Energy": re.compile(
        rf"(?:basic )?(?:[{{\[]{letter}[}}\]]|{words}) energ(?:y|ies)(?: cards?)?{_PLACE}", re.I
    )
    for name, spellings in _TYPES.items()
    for letter, _, words in [spellings.partition("|")]
}
_SHAPES["Energy"] = re.compile(r"(?:basic )?energ(?:y|ies)(?: cards?)?", re.I)
_FIRST_BASIC_DARKNESS_AND_METAL = "2007-05"


def basic_name(card: str) -> str | None:
    """The plain name, such as "Fire Energy" for "Basic {R} Energy SVE 10"."""
    return next((name for name, shape in _SHAPES.items() if shape.fullmatch(card)), None)


def was_special(name: str, released: str) -> bool:
    """Darkness and Metal Energy began as Special Energy, limited to four in a deck."""
    is_early = "" < released < _FIRST_BASIC_DARKNESS_AND_METAL
    return is_early and name in ("Darkness Energy", "Metal Energy")
