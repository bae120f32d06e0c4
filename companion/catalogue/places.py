"""What a text says of a card besides its name: its set, its number and its HP."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.catalogue import spelling
from companion.catalogue.database import CardDatabase, CardListing
from companion.catalogue.index import BESIDE_THE_POINT, Index

_NUMBER = re.compile(r"#?[a-z]{0,4}\d{1,3}[a-z]?(?:/[a-z]{0,4}\d{1,3})?|#[a-z]+|#?[!?]", re.I)
_WORD = re.compile(r"\[[^][]*\]|[^][\s]+")
_HP = re.compile(
    r"(?<!\S)(?:(?P<before>\d{1,2}0) ?(?:hp|pv|kp|ps)"
    r"|(?:hp|pv|kp|ps):? ?(?P<after>\d{1,2}0))(?!\S)",
    re.I,
)
_JOINED = re.compile(r"(\S+)-([^\s-]+)|([a-z]{2,3})(\d{1,3})", re.I)  # base1-28, SVI084
_MOST_WORDS = 7


class Place(NamedTuple):
    """Where a card is to be found, as far as a text says."""

    set_name: str = ""  # or its code, as it was written
    number: str = ""  # "58", "#58", "58/102" or "GG05"
    hp: int = 0

    @property
    def has_size(self) -> bool:
        """Say whether the number gives the size of its set, which all but names the set."""
        return self.number.partition("/")[2].isdecimal()


def words(text: str) -> list[str]:
    """Split a text into words. Square brackets hold one, so that it is all name or all set."""
    return _WORD.findall(text)


def is_number(word: str) -> bool:
    """Say whether a word could be a card's number."""
    return bool(_NUMBER.fullmatch(word))


class Places:
    """Reads places in texts, and finds the cards at them."""

    def __init__(self, database: CardDatabase, index: Index) -> None:
        self._database, self._index = database, index

    def readings(self, text: str) -> list[Place]:
        """Return each place that a text can mean, the likeliest first. Its set may not exist."""
        if not (found := _HP.search(text)):
            return list(self._without_hp(text))
        hp, rest = int(found["before"] or found["after"]), _HP.sub("", text, count=1)
        places = [place._replace(hp=hp) for place in self._without_hp(rest)]
        # HP is also the code of Holon Phantoms.
        is_also_a_set = found["after"] and not rest.strip()
        return [*self._without_hp(text), *places] if is_also_a_set else places

    def is_known(self, place: Place) -> bool:
        """Say whether a place's set exists, or it names none."""
        return not place.set_name or bool(self._index.sets_called(place.set_name))

    def fitting(self, listings: Sequence[CardListing], place: Place) -> list[CardListing]:
        """Return those of the cards that are at this place."""
        found = list(listings)
        if place.set_name:
            has_letters = place.number.lstrip("#")[:1].isalpha()
            sets = self._index.sets_called(place.set_name, with_galleries=has_letters)
            found = [each for each in found if each.set_id in sets]
        if place.number:
            found = self._numbered(found, place.number)
        if place.hp:
            ids = {card.id for card in self._database.printings(found) if card.hp == place.hp}
            found = [each for each in found if each.id in ids]
        return found

    def at_the_end(
        self, text_words: Sequence[str]
    ) -> Iterator[tuple[str, Place, list[CardListing]]]:
        """Yield each place that the last words give, with the name before it and its cards."""
        with_size = []
        for start in range(max(len(text_words) - _MOST_WORDS, 0), len(text_words)):
            name = " ".join(text_words[:start])
            for place in self.readings(" ".join(text_words[start:])):
                if place.number and place.set_name and self.is_known(place):
                    yield name, place, self._at(place)
                elif place.has_size and not place.set_name:
                    with_size.append((name, place))
        yield from ((name, place, self._at(place)) for name, place in with_size)

    def _at(self, place: Place) -> list[CardListing]:
        found = self.fitting(self._database.numbered(place.number.partition("/")[0]), place)
        if not place.has_size:
            return found
        # Newer cards print 004/165 where older ones print 4/165.
        alike = {card.id for card in self._database.printings(found) if card.number == place.number}
        return sorted(found, key=lambda each: each.id not in alike)

    def _without_hp(self, text: str) -> Iterator[Place]:
        parts = [part for word in words(text) for part in self._unbracketed(word)]
        parts = words(BESIDE_THE_POINT.sub("", " ".join(parts)))
        if not parts:
            yield Place()
            return
        before, last = " ".join(parts[:-1]), parts[-1]
        if is_number(last):
            yield Place(before, last)
            if "-" in before:  # GEN-RC 5 is card RC5 of GEN
                code, _, gallery = before.rpartition("-")
                yield Place(code, gallery + last)
        if len(parts) > 1 and is_number(parts[0]):
            yield Place(" ".join(parts[1:]), parts[0])
        joined = _JOINED.fullmatch(parts[0]) if len(parts) == 1 else None
        if joined and self._index.sets_called(joined[1] or joined[3]):
            yield Place(joined[1] or joined[3], joined[2] or joined[4])
        yield Place(" ".join(parts))
        if not is_number(last) and self._index.sets_called(before):
            yield Place(before, last)  # a few numbers are letters, as with the Unown

    def _unbracketed(self, word: str) -> list[str]:
        """A set keeps its brackets, so that the 2 of [Base Set 2] is never a card's number."""
        is_set = word.startswith("[") and self._index.sets_called(word)
        return [word] if is_set else word.strip("[]").split()

    def _numbered(self, listings: list[CardListing], printed: str) -> list[CardListing]:
        number, _, size = spelling.number_key(printed).partition("/")
        if size.isdecimal():
            listings = [x for x in listings if str(self._index.sets[x.set_id].size) == size]
        exact = [each for each in listings if each.number == number]
        return exact or [
            x for x in listings if number and spelling.without_letters(x.number) == number
        ]
