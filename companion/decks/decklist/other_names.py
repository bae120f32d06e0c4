"""Cards under a name that the catalogue lacks: in another language, or with more or fewer words."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from companion.catalogue import spelling
from companion.catalogue.database import Listing
from companion.catalogue.index import Index, Name
from companion.catalogue.places import Place, Places
from companion.decks.decklist import doubts

_MOST_WORDS_IN_A_SPECIES = 3
_TITLES = frozenset({"ex", "gx", "v", "vmax", "vstar"})  # alike in nearly every language


class Placed(NamedTuple):
    listings: list[Listing]
    doubt: str
    place: Place


class OtherNames:
    def __init__(
        self, index: Index, places: Places, namesakes: Callable[[list[Name]], list[Listing]]
    ) -> None:
        self._index, self._places, self._namesakes = index, places, namesakes
        self._exactly, self._nearly = index.exactly, cache(index.nearly)

    def by_place(self, words: list[str], *, is_named: bool) -> Placed | None:
        """The card at the line's set and number, unless its name says that it is another."""
        if not any(letter.isdecimal() or letter == "#" for letter in "".join(words)):
            return None
        for name, place, listings in self._places.at_the_end(words):
            if listings and (name or not is_named):  # "Mew 3" is not card 3 of the set MEW
                return self._judged(name, place, listings)
        return None

    def pokemon_in(self, words: list[str]) -> list[Name]:
        """The Pokémon that are named anywhere among these words."""
        found, done = [], 0
        for start, word in enumerate(words):
            if start < done or not self._index.has_word(word):
                continue
            for end in range(min(start + _MOST_WORDS_IN_A_SPECIES, len(words)), start, -1):
                names = self._exactly(" ".join(words[start:end]))
                if names and names[0].category == "Pokemon":
                    found.append(names[0])
                    done = end
                    break
        return found

    def _judged(self, name: str, place: Place, listings: list[Listing]) -> Placed | None:
        typed = spelling.words(name)
        if akin := [each for each in listings if self._is_akin(name, each)]:
            return Placed(akin, "", place)
        if self._exactly(name) or self.pokemon_in(typed):
            return None
        pokemon = [each for each in listings if each.category == "Pokemon"]
        if rivals := self._rivals(name, listings):
            return Placed([rivals[0], *pokemon, *rivals[1:]], doubts.NAME_AND_NUMBER, place)
        titles = _TITLES.intersection(typed)
        titled = [each for each in listings if titles.issubset(spelling.words(each.name))]
        if place.set_name and titled == listings and (len(listings) == 1 or not pokemon):
            return Placed(listings, "", place)
        return Placed(pokemon, doubts.ONLY_THE_NUMBER, place) if pokemon else None

    def _is_akin(self, name: str, card: Listing) -> bool:
        """As "Raichu d'Alola" is to Alolan Raichu, or "Dialga LV.X" to Dialga."""
        typed, printed = spelling.words(name), spelling.words(card.name)
        if not typed:
            return False
        if printed[:1] == ["m"]:
            typed = ["m" if word == "mega" else word for word in typed]
        if set(printed) <= set(typed) or set(typed) <= set(printed):
            return True
        if self._exactly(name):
            return False
        species = [each.spaced.split() for each in self.pokemon_in(typed)]
        if species:
            return all(set(each) <= set(printed) for each in species)
        return any(each.printed == card.name for each in self._nearly(name))

    def _rivals(self, name: str, listings: list[Listing]) -> list[Listing]:
        """What a misspelt English name would mean, if it is the number that is wrong."""
        from rapidfuzz.distance import OSA  # a phone lacks it, and only writes lists

        key, sets = spelling.key(name), {each.set_id for each in listings}
        near = [each for each in self._nearly(name) if each.category == "Pokemon"]
        rivals = sorted(self._namesakes(near), key=lambda each: each.set_id not in sets)
        is_one_slip = any(OSA.distance(key, each.key) == 1 for each in near)
        return rivals if is_one_slip or (rivals and rivals[0].set_id in sets) else []
