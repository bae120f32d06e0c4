"""Which cards a name, a set and a number can mean."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from companion.catalogue import languages, places, spelling
from companion.catalogue.database import CardDatabase, CardListing
from companion.catalogue.index import Index, Name
from companion.catalogue.places import Place, Places
from companion.decks.decklist import doubts
from companion.decks.decklist.doubts import Reason

_MOST_WORDS = 16
_MOST_WORDS_IN_A_NAME = 8
_MOST_WORDS_BEFORE_A_NAME = 5
_CODE = re.compile(r"[a-z\d]{2,8}(?:-[a-z]{2,4})?|\[.*\]", re.I)
_OF_A_PLACE = re.compile(r"[\d#[]|holo|foil|reverse", re.I)
_ONLINE_SYMBOLS = {"{*}": "◇", " male": "♂", " female": "♀"}
_NIDORAN = re.compile(
    r"(?<=nidoran) (?:(mâle|männlich|macho|maschio)|femelle|weiblich|hembra|femmina|f[êe]mea)\b",
    re.I,
)
_ONLINE_SYMBOL = re.compile("|".join(map(re.escape, _ONLINE_SYMBOLS)), re.I | re.ASCII)

_MOST_WORDS_IN_A_SPECIES = 3
NAME_ENDINGS = frozenset({"ex", "gx", "v", "vmax", "vstar"})  # alike in nearly every language


class LineMatch(NamedTuple):
    """The cards that a line can mean."""

    listings: list[CardListing]  # the likeliest first
    doubt: Reason = ""  # what in the line had to be overlooked or guessed
    place: Place = Place()
    language: str = ""  # where the line says which

    @property
    def is_certain(self) -> bool:
        return not self.doubt


class _Split(NamedTuple):
    """The first words taken as a name, and what the others can mean."""

    namesakes: list[CardListing]
    places: list[Place]


class Matcher:
    """Looks up a line's card in the catalogue."""

    def __init__(self, database: CardDatabase, index: Index) -> None:
        self._index, self._places = index, Places(database, index)
        self._named, self._nearly = cache(database.named), cache(index.nearly)
        self._exactly, self._readings = cache(index.exactly), cache(self._places.readings)
        self._other_names = _OtherNames(database, index, self._places, self._namesakes)

    def match(self, card: str) -> LineMatch | None:
        """Return what a line without its count can mean, trying the most exact reading first."""
        rest, language = languages.take_mark(card)
        if not language or self._exactly(card):
            return self._match(card)
        match = self._match(rest)
        return match and match._replace(language=language)

    def _match(self, card: str) -> LineMatch | None:
        card = with_symbols(card)
        words = [word for word in places.words(card) if word not in ("-", ":")]
        if not 0 < len(words) <= _MOST_WORDS:
            return None
        words = self._name_first(words)
        is_nameless = card.startswith("[") and places.is_number(words[-1])  # [Arceus] #3
        splits = [] if is_nameless else self._splits(words, self._exactly)
        if match := self._fitting(splits):
            return match
        if placed := self._other_names.by_place(words, is_named=bool(splits)):
            return placed
        if match := self._name_only(splits):
            return match
        said = spelling.words(card)
        # "Mega Charizard" is part of a name, but "Charizard, Charizard GX" is two.
        if len(set(said)) == len(said) and (longer := self._index.holding(card)):
            return LineMatch(self._namesakes(longer), doubts.PART_OF_A_NAME)
        return self._misspelt(words, is_named=bool(splits))

    def pokemon_in(self, text: str) -> list[LineMatch]:
        """Return each Pokémon that is named among other words, as in "my shiny Gyarados"."""
        names = dict.fromkeys(self._other_names.pokemon_in(places.words(text)[:_MOST_WORDS]))
        return [LineMatch(self._namesakes([name]), doubts.PART_OF_A_NAME) for name in names]

    def first_name(self, card: str) -> str | None:
        """Return the name of the card that the text begins with, whatever follows."""
        splits = self._splits(places.words(card), self._exactly)
        return splits[0].namesakes[0].name if splits else None

    def _namesakes(self, names: list[Name]) -> list[CardListing]:
        once: dict[str, CardListing] = {}  # a card may have two of the names, in two languages
        for each in (x for name in names for x in self._named(name.printed, name.category)):
            once.setdefault(languages.english_id(each.id), each)
        return list(once.values())

    def _name_first(self, words: list[str]) -> list[str]:
        """Turns "63/102 Squirtle" and "Base Set Squirtle" round."""
        if any(self._exactly(" ".join(words[:end])) for end in range(1, 5)):
            return words
        for start in range(min(len(words) - 1, _MOST_WORDS_BEFORE_A_NAME), 0, -1):
            front, rest = words[:start], words[start:]
            text = " ".join(front)
            readings = self._readings(text) if self._may_be_a_place(text) else []
            if not any(any(place) and self._places.is_known(place) for place in readings):
                continue
            if (start == 1 and places.is_number(front[0])) or self._splits(rest, self._exactly):
                is_number_last = places.is_number(rest[-1]) and not places.is_number(front[-1])
                return [*rest[:-1], *front, rest[-1]] if is_number_last else [*rest, *front]
        return words

    def _splits(
        self,
        words: list[str],
        look_up: Callable[[str], list[Name]],
        may_follow: Callable[[str], bool] = lambda _: True,
    ) -> list[_Split]:
        """The longest name comes first."""
        return [
            _Split(self._namesakes(names), self._readings(rest))
            for end in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1)
            if may_follow(rest := " ".join(words[end:]))
            and (names := _names(" ".join(words[:end]), look_up))
        ]

    def _may_be_a_place(self, text: str) -> bool:
        """A quick look, which spares a line of nonsense the slow ones."""
        return not text or bool(_OF_A_PLACE.search(text) or self._index.sets_called(text))

    def _fitting(self, splits: list[_Split]) -> LineMatch | None:
        found: list[LineMatch] = []
        for split in splits:
            found += self._fitting_one(split)
            # "Charizard EX 6" is as much card 6 of Expedition, whose code is EX.
            if found and not _is_bare(split.places[0]):
                break
        if not found:
            return None
        listings = dict.fromkeys(each for match in found for each in match.listings)
        return found[0]._replace(listings=list(listings))

    def _fitting_one(self, split: _Split) -> list[LineMatch]:
        found = []
        for place in split.places:
            # A name with its 58/102 needs no set. Other words are left over, and asked about.
            is_idle = place.has_size and not self._places.is_known(place)
            told = place._replace(set_name="") if is_idle else place
            if listings := self._places.fitting(split.namesakes, told):
                found.append(LineMatch(listings, place=told))
                if not _is_bare(place):  # 151 is as much a set as a number
                    break
        place = split.places[0]
        may_be_hp = _is_bare(place) and int(place.number) > 0 and int(place.number) % 10 == 0
        if may_be_hp:
            as_hp = self._places.fitting(split.namesakes, Place(hp=int(place.number)))
            if as_hp:
                listings = [*(each for match in found for each in match.listings), *as_hp]
                return [LineMatch(listings, doubts.NUMBER_OR_HP.about(number=place.number), place)]
        return found

    def _name_only(self, splits: list[_Split]) -> LineMatch | None:
        """For a known name with a set, a number or HP that it was not printed with."""
        for namesakes, readings in splits:
            place = next(filter(self._places.is_known, readings), readings[0])
            is_known = self._places.is_known(place)
            is_code = place.set_name.startswith("[") or place.number
            is_pokemon = namesakes[0].category == "Pokemon"
            if is_known or (is_code and (is_pokemon or _CODE.fullmatch(place.set_name))):
                parts = (
                    Place(set_name=place.set_name),
                    Place(number=place.number),
                    Place(hp=place.hp),
                )
                fits = [set(self._places.fitting(namesakes, part)) for part in parts]
                ranked = sorted(namesakes, key=lambda each: [each not in fit for fit in fits])
                return LineMatch(
                    ranked, doubts.about_a_place(namesakes[0].name, place, is_known), place
                )
        return None

    def _misspelt(self, words: list[str], *, is_named: bool) -> LineMatch | None:
        splits = self._splits(words, self._nearly, self._may_be_a_place)
        match = self._fitting(splits)
        # A number that fits vouches for the guess at the spelling.
        if match and match.place.number and not is_named:
            return match
        match = match or self._name_only(splits)
        return match and match._replace(doubt=doubts.SPELLING)


class _OtherNames:
    """Finds cards under a name that the catalogue lacks: foreign, longer or shorter."""

    def __init__(
        self,
        database: CardDatabase,
        index: Index,
        places: Places,
        namesakes: Callable[[list[Name]], list[CardListing]],
    ) -> None:
        self._database = database
        self._index, self._places, self._namesakes = index, places, namesakes
        self._exactly, self._nearly = index.exactly, cache(index.nearly)

    def by_place(self, words: list[str], *, is_named: bool) -> LineMatch | None:
        """Return the card at the line's set and number, unless its name says that it is another."""
        if not any(letter.isdecimal() or letter == "#" for letter in "".join(words)):
            return None
        for name, place, listings in self._places.at_the_end(words):
            if listings and (name or not is_named):  # "Mew 3" is not card 3 of the set MEW
                return self._judged(name, place, listings)
        return None

    def pokemon_in(self, words: list[str]) -> list[Name]:
        """Return the Pokémon that are named anywhere among these words."""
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

    def _judged(self, name: str, place: Place, listings: list[CardListing]) -> LineMatch | None:
        typed = spelling.words(name)
        if akin := [x for each in listings if (x := self._akin_version(name, each))]:
            return LineMatch(akin, "", place)
        if self._exactly(name) or self.pokemon_in(typed):
            return None
        listings = [self._database.versions(each)[0] for each in listings]
        pokemon = [each for each in listings if each.category == "Pokemon"]
        if rivals := self._rivals(name, listings):
            return LineMatch([rivals[0], *pokemon, *rivals[1:]], doubts.NAME_AND_NUMBER, place)
        endings = NAME_ENDINGS.intersection(typed)
        so_ending = [each for each in listings if endings.issubset(spelling.words(each.rules_name))]
        if place.set_name and so_ending == listings and (len(listings) == 1 or not pokemon):
            return LineMatch(listings, "", place)
        return LineMatch(pokemon, doubts.ONLY_THE_NUMBER, place) if pokemon else None

    def _akin_version(self, name: str, card: CardListing) -> CardListing | None:
        """The card in the language of the name, or in English if that language lacks it."""
        versions = self._database.versions(card)
        akin = self._database.namesakes(card, name) or [
            each for each in versions if self._is_akin(name, each)
        ]
        is_translated = card.name in self._database.english_names(name, card.category)
        return akin[0] if akin else card if is_translated else None

    def _is_akin(self, name: str, card: CardListing) -> bool:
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
        return any(each.key == spelling.key(card.name) for each in self._nearly(name))

    def _rivals(self, name: str, listings: list[CardListing]) -> list[CardListing]:
        """What a misspelt name would mean, if it is the number that is wrong."""
        from rapidfuzz.distance import OSA  # a phone has it only with the cards

        key, sets = spelling.key(name), {each.set_id for each in listings}
        near = [each for each in self._nearly(name) if each.category == "Pokemon"]
        rivals = sorted(self._namesakes(near), key=lambda each: each.set_id not in sets)
        is_one_slip = any(OSA.distance(key, each.key) == 1 for each in near)
        return rivals if is_one_slip or (rivals and rivals[0].set_id in sets) else []


def with_symbols(card: str) -> str:
    """Put back the signs in a name, which TCG Online and parents spell out."""
    card = _NIDORAN.sub(lambda found: "♂" if found[1] else "♀", card)
    return _ONLINE_SYMBOL.sub(lambda found: _ONLINE_SYMBOLS[found[0].lower()], card)


def _names(text: str, look_up: Callable[[str], list[Name]]) -> list[Name]:
    """Names ignore punctuation, but "Unown #R" is card R of Unown, and not the card Unown R."""
    return [name for name in look_up(text) if " #" not in text or "#" in name.printed]


def _is_bare(place: Place) -> bool:
    """Nothing but digits, which need not be the card's number."""
    return place == Place(number=place.number) and place.number.isdecimal()
