"""Which cards a name, a set and a number can mean."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from companion.cards import spelling
from companion.cards.database import Database, Listing
from companion.cards.index import Index, Name

_MOST_WORDS = 14
_MOST_WORDS_IN_A_NAME = 8
_NUMBER = re.compile(r"#?[a-z]{0,4}\d{1,3}[a-z]?(?:/[a-z]{0,4}\d{1,3})?", re.I)
_CODE = re.compile(r"[a-z][a-z\d]{1,4}(?:-[a-z]{2,4})?|energy", re.I)
_ONLINE_SYMBOLS = {"{*}": "◇", " male": "♂", " female": "♀"}


class Match(NamedTuple):
    listings: list[Listing]  # the likeliest first
    is_certain: bool  # nothing in the line had to be overlooked


class Matcher:
    def __init__(self, database: Database, index: Index) -> None:
        self._database, self._index = database, index
        self._named, self._nearly = cache(database.named), cache(index.nearly)

    def match(self, card: str) -> Match | None:
        for written, symbol in _ONLINE_SYMBOLS.items():
            card = re.sub(re.escape(written), symbol, card, flags=re.I)
        words = [word for word in card.split() if word not in ("-", ":")]
        if len(words) > _MOST_WORDS:
            return None
        if listings := self._fitting(words, self._index.exactly) or self._by_place(words):
            return Match(listings, is_certain=True)
        if listings := self._name_only(words, self._index.exactly):
            return Match(listings, is_certain=False)
        if listings := self._fitting(words, self._nearly):
            # A number that fits vouches for the guess at the spelling.
            return Match(listings, is_certain=bool(_NUMBER.fullmatch(words[-1])))
        if listings := self._name_only(words, self._nearly):
            return Match(listings, is_certain=False)
        return None

    def _readings(
        self, words: list[str], look_up: Callable[[str], list[Name]]
    ) -> Iterator[tuple[list[Listing], list[str]]]:
        """Each way to take the first words as a name, longest first, with the words left over."""
        for end in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
            names = look_up(" ".join(words[:end]))
            if listings := [each for n in names for each in self._named(n.printed, n.category)]:
                yield listings, words[end:]

    def _fitting(self, words: list[str], look_up: Callable[[str], list[Name]]) -> list[Listing]:
        found: list[Listing] = []
        for listings, place in self._readings(words, look_up):
            found += self._at(listings, place)
            # "Charizard EX 6" is as much card 6 of Expedition, whose code is EX.
            if found and not (len(place) == 1 and place[0].isdecimal()):
                break
        return list(dict.fromkeys(found))

    def _name_only(self, words: list[str], look_up: Callable[[str], list[Name]]) -> list[Listing]:
        """For a known name with a set or a number that it was not printed under."""
        for listings, place in self._readings(words, look_up):
            number = place[-1:] if place and _NUMBER.fullmatch(place[-1]) else []
            code = " ".join(place[: len(place) - len(number)])
            sets = self._index.sets_called(code)
            if sets or (number and (not code or _CODE.fullmatch(code))):
                numbered = self._at(listings, number)
                return sorted(listings, key=lambda x: (x.set_id not in sets, x not in numbered))
        return []

    def _by_place(self, words: list[str]) -> list[Listing]:
        """For a card whose name the catalogue has shorter or longer, as it does with LV.X."""
        if len(words) < 3 or not self._index.sets_called(words[-2]):
            return []
        typed = set(spelling.words(" ".join(words[:-2])))
        return [
            each
            for each in self._at(self._database.numbered(words[-1]), words[-2:])
            for printed in [set(spelling.words(each.name))]
            if typed and (printed <= typed or typed <= printed)
        ]

    def _at(self, listings: list[Listing], place: list[str]) -> list[Listing]:
        """Those that fit a set, a number, both or neither."""
        if not place:
            return listings
        *set_words, number = place
        code = " ".join(set_words)
        if not code:
            found = self._numbered(listings, number)
        else:
            found = self._numbered(self._in_set(listings, code), number)
            if not found and "-" in code:  # GEN-RC 5 is card RC5 of GEN
                code, _, gallery = code.rpartition("-")
                found = self._numbered(self._in_set(listings, code), gallery + number)
        return found or self._in_set(listings, " ".join(place))

    def _in_set(self, listings: list[Listing], code: str) -> list[Listing]:
        sets = self._index.sets_called(code)
        return [each for each in listings if each.set_id in sets]

    def _numbered(self, listings: list[Listing], printed: str) -> list[Listing]:
        number, _, size = spelling.number_key(printed).partition("/")
        if size.isdecimal():
            listings = [x for x in listings if str(self._index.sets[x.set_id].size) == size]
        exact = [each for each in listings if each.number == number]
        return exact or [
            x for x in listings if number and spelling.without_letters(x.number) == number
        ]
