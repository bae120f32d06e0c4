"""Basic Energy, which lists write in more ways than the catalogue has names for."""

import re
from typing import NamedTuple

from companion.catalogue import spelling

# Its letter in TCG Live, then its words: English, French, German, Spanish, Italian, Portuguese.
_TYPES = {
    "Grass": "g grass leaf plante pflanze pflanzen planta erba grama",
    "Fire": "r fire feu feuer fuego fuoco fogo",
    "Water": "w water eau wasser agua acqua",
    "Lightning": "l lightning electric electrique electrik elektro rayo electrica "
    "lampo raios eletrica",
    "Psychic": "p psychic psy psycho psiquica psico psiche",
    "Fighting": "f fighting combat kampf lucha lotta combattimento luta",
    "Darkness": "d darkness dark obscurite tenebres finsternis unlicht oscura oscuridad "
    "oscurita escuridao noturna",
    "Metal": "m metal steel acier stahl metall metalica metallo",
    "Fairy": "y fairy fee feen hada folletto fada",
}
_BY_LETTER = {words[0]: name for name, words in _TYPES.items()}
_BY_WORD = {word: name for name, words in _TYPES.items() for word in words.split()[1:]}
_SYMBOL = re.compile(rf"[{{\[]([{''.join(_BY_LETTER)}])[}}\]]", re.I)
_ENERGY = frozenset({"energy", "energies", "energie", "energien", "energia", "energias"})
_FILLERS = frozenset({"basic", "basis", "basica", "basicas", "base", "de", "di", "card", "cards"})
_GERMAN_COMPOUND = re.compile(r"(?<=\w\w)(?=energien?\b)", re.I)  # Feuerenergie
_FIRST_BASIC_DARKNESS_AND_METAL = "2007-05"
_LATER_SPECIAL_PRINTINGS = (
    *("dp2-119", "dp2-120", "dp3-129", "dp3-130", "dp5-93", "dp5-95"),
    *("pl2-99", "pl2-100", "hgss3-79", "hgss3-80", "col1-86", "col1-87"),
)


class BasicEnergy(NamedTuple):
    """The start of a line, read as basic Energy."""

    name: str  # "Fire Energy" for "Basic {R} Energy SVE 10"
    rest: str  # "SVE 10". It is basic Energy only if this is no more of a name.


def readings(card: str) -> list[BasicEnergy]:
    """Return each way to take the first words as a type, the word Energy, or both."""
    words = _SYMBOL.sub(lambda found: _BY_LETTER[found[1].lower()], card).split()
    found, said = [], []
    for end, word in enumerate(words, 1):
        said += [each for each in _words(word) if each not in _FILLERS]
        types = [_BY_WORD.get(each) for each in said if each not in _ENERGY]
        if len(types) > 1 or None in types:
            break
        rest = " ".join(words[end:])
        if types:
            found.append(BasicEnergy(f"{types[0]} Energy", rest))
        elif said and not rest:
            found.append(BasicEnergy("Energy", ""))
    return found


def basic_name(name: str) -> str | None:
    """Return basic Energy's plain name, such as "Fire Energy" for "Basic Fire Energy"."""
    return next((each.name for each in readings(name) if not each.rest), None)


def is_type(word: str) -> bool:
    """Say whether a word is a type of Energy, in any of the languages."""
    return bool(type_called(word))


def type_called(word: str) -> str | None:
    """Return the type of Energy that a word names, such as "Fire" for "Feuer"."""
    return _BY_WORD.get(spelling.key(word))


def is_mentioned(card: str) -> bool:
    """Say whether the text has the word Energy, in any of the languages."""
    return not _ENERGY.isdisjoint(_words(card))


def was_special(name: str, released: str, card_id: str) -> bool:
    """Say whether a printing is Special Energy, as Darkness and Metal Energy first were."""
    is_early = bool(released) and released < _FIRST_BASIC_DARKNESS_AND_METAL
    is_early = is_early or card_id in _LATER_SPECIAL_PRINTINGS
    return is_early and name in ("Darkness Energy", "Metal Energy")


def _words(text: str) -> list[str]:
    return spelling.words(_GERMAN_COMPOUND.sub(" ", text))
