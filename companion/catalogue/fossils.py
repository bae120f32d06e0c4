"""Fossils and dolls: the Trainers that are played as if they were Basic Pokémon.

The catalogue has only their names, so their HP and prizes are listed here.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from companion.catalogue import spelling
from companion.catalogue.languages import english_id

_SHORTEST_SEARCH = 3
_LIKENESS_OF_A_SLIP = 0.88


class Fossil(NamedTuple):
    """All printings of a name that play alike."""

    id: str  # the catalogue's, of one of them
    name: str
    hp: int
    gives_prize: bool = True
    sets: str = ""  # to tell it from another of its name
    english_name: str = ""  # where it is printed under another


ALL = (
    Fossil("base3-62", "Mysterious Fossil", 10, False, "Fossil, Legendary Collection, Sandstorm"),
    Fossil("ex12-79", "Mysterious Fossil", 50, False, "Legend Maker…"),
    Fossil("ex2-90", "Claw Fossil", 40, False, "EX sets"),
    Fossil("dp6-138", "Claw Fossil", 40, True, "Legends Awakened"),
    Fossil("ex2-92", "Root Fossil", 40, False, "EX sets"),
    Fossil("dp6-139", "Root Fossil", 40, True, "Legends Awakened"),
    Fossil("dp2-116", "Armor Fossil", 50),
    Fossil("dp2-117", "Skull Fossil", 50),
    Fossil("dp5-84", "Old Amber", 50),
    Fossil("dp5-89", "Dome Fossil", 50),
    Fossil("dp5-91", "Helix Fossil", 50),
    Fossil("sm5-134", "Unidentified Fossil", 60),
    Fossil("swsh3-167", "Rare Fossil", 70),
    Fossil("sv03.5-152", "Antique Dome Fossil", 60),
    Fossil("sv03.5-153", "Antique Helix Fossil", 60),
    Fossil("sv03.5-154", "Antique Old Amber", 60),
    Fossil("sv07-129", "Antique Cover Fossil", 60),
    Fossil("sv07-130", "Antique Root Fossil", 60),
    Fossil("sv10.5w-079", "Antique Plume Fossil", 60),
    Fossil("me03-068", "Antique Jaw Fossil", 60),
    Fossil("me03-069", "Antique Sail Fossil", 60),
    Fossil("me05-072", "Antique Armor Fossil", 60),
    Fossil("me05-073", "Antique Skull Fossil", 60),
    Fossil("base1-70", "Clefairy Doll", 10, False),
    Fossil("xy4-102", "Robo Substitute", 30, False),
    Fossil("sm12-197", "Lillie’s Poké Doll", 30, False),
    Fossil("sv04-175", "Snorlax Doll", 120, False),
)
BY_ID = {each.id: each for each in ALL}


def called(name: str) -> list[Fossil]:
    """Return the fossils with this name, however it is typed."""
    key = spelling.key(name).removesuffix("teamflaregear")  # the catalogue's Robo Substitute
    return [each for each in ALL if spelling.key(each.name) == key]


def prizes(name: str, card_id: str | None = None) -> set[int]:
    """Return the prizes that a fossil's knockout may give.

    That is both 0 and 1 where its printings differ, and neither for a Pokémon.
    """
    meant = [known] if (known := BY_ID.get(english_id(card_id or ""))) else called(name)
    return {int(each.gives_prize) for each in meant}


def search(text: str, among: Sequence[Fossil] = ALL) -> list[Fossil]:
    """Return the fossils that a text may mean. A set or a number may follow a whole name."""
    typed = [word for word in spelling.words(text) if not word.isdecimal()]
    if len("".join(typed)) < _SHORTEST_SEARCH:
        return []

    def fits(name: str) -> bool:
        words = spelling.words(name)
        is_begun = all(any(word.startswith(each) for word in words) for each in typed)
        return is_begun or typed[: len(words)] == words

    return [each for each in among if fits(each.name)] or _misspelt("".join(typed), among)


def _misspelt(key: str, among: Sequence[Fossil]) -> list[Fossil]:
    keys = [spelling.key(each.name) for each in among]
    closest = get_close_matches(key, keys, n=1, cutoff=_LIKENESS_OF_A_SLIP)
    return [each for each, its_key in zip(among, keys, strict=True) if its_key in closest]
