"""The part of the catalogue that stays in memory: its distinct names and its sets.

A set goes by many names: TCGdex's, and those of deck lists, shops and collection apps.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from companion.catalogue import spelling
from companion.catalogue.database import CardDatabase, CardSet
from companion.catalogue.lookalikes import Lookalikes
from companion.catalogue.printing import Category
from companion.catalogue.translation import OtherName

_LEAST_LIKENESS = 68
_LIKENESS_SPREAD = 20
_SHORTEST_GUESS = 3
_MOST_SLIPS = 2
_MOST_NEAREST = 5
_LONGEST_NAME = 40
_MEGA = ("M ", "M-")

# Codes and names of sets that cannot be worked out from what TCGdex knows.
_ALSO_CALLED = {
    "base1": "Base, Base Set 1, Set de Base, Grundset, Set Base",
    "base2": "JUN, JNG, Dschungel",
    "base3": "FOS, Fossile",
    "base4": "BS2, Base 2",
    "basep": "WP, WBSP, WotC Promo",
    "gym1": "GH",
    "gym2": "GC",
    "neo1": "NG",
    "neo3": "NR",
    "lc": "base6",
    "bog": "bp",
    "ecard1": "E1, EXP, Expedition",
    "ecard2": "E2, AQP",
    "ecard3": "E3, SKR",
    "ex6": "FL, FRLG, RFVF",
    "ex7": "TRR",
    "exu": "UF, ex10, Unseen Forces",
    "dpp": "PR-DP",
    "hgss1": "HGSS",
    "hgssp": "HSP",
    "bw1": "BW",
    "bwp": "PR-BW",
    "sm1": "SM",
    "sm3.5": "sm35",
    "sm7.5": "sm75",
    "sm115": "sm11.5",
    "sma": "HIF",
    "swsh1": "SWSH",
    "swshp": "PR-SW, PR-SWSH, SP, SSP Promo",
    "swsh3.5": "swsh35",
    "swsh4.5": "swsh45",
    "swsh4.5sv": "swsh45sv",
    "cel25cc": "cel25c",
    "svp": "PR-SV",
    "sv03.5": "Pokémon Card 151",
    "sv10.5b": "zsv10.5",
    "sv10.5w": "rsv10.5",
    "mep": "PR-ME",
}
# By the letters that a set's id begins with. Shops write these before its name.
_SERIES = {
    "ex": ("EX",),
    "dp": ("DP", "Diamond & Pearl"),
    "pl": ("Platinum",),
    "hgss": ("HS", "HGSS", "HeartGold SoulSilver"),
    "bw": ("BW", "Black & White"),
    "xy": ("XY",),
    "sm": ("SM", "Sun & Moon"),
    "swsh": ("SWSH", "Sword & Shield"),
    "sv": ("SV", "Scarlet & Violet"),
    "me": ("ME", "Mega Evolution"),
}
# French and German shops number the sets of a series with these letters: EV01, KP01.
_SERIES_ELSEWHERE = {"bw": ("NB",), "sm": ("SL",), "swsh": ("EB",), "sv": ("EV", "KP")}
_AND = re.compile(" (?:&|et|und|y|e) ")
_PROMOS = ("Promo", "Promos", "Promo Cards", "Black Star Promo", "Black Star Promos")
_SERIES_OF_AN_ID = re.compile(rf"({'|'.join(_SERIES)})(?:\d|p$)")
# A card's language, finish, rarity and condition are the same card to both games.
BESIDE_THE_POINT = re.compile(
    r"(?<!\S)(?:EN|FR|DE|IT|ES|PT|PH|RH|MPH|SH|NM|LP|from|reverse|(?:non-?)?holo(?:foil)?|foil"
    r"|brillante?|invers[eé]e?|aus|rare|(?:un)?common|1st edition"
    r"|unlimited|shadowless|[-:●◆★☆]+)(?!\S)",
    re.I,
)
_POINT = re.compile(r"(?<=\d)(?:\.|pt)(?=\d)", re.I)


class Name(NamedTuple):
    """A name that is printed on cards, with the spellings that it is looked up by."""

    printed: str
    category: Category
    printings: int
    spaced: str  # its words, with a space before and after each
    key: str


class Index:
    """Finds names and sets, however they are typed."""

    def __init__(self, database: CardDatabase) -> None:
        self.sets = {each.id: each for each in database.sets()}
        self.has_languages = bool(database.languages)
        self._sets_by_code = _sets_by_code(self.sets, self.has_languages)

        self._by_key: dict[str, list[Name]] = defaultdict(list)
        self._pokemon: list[Name] = []
        english = database.names()
        self.pokemon_count = sum(count for _, category, count in english if category == "Pokemon")
        for printed, category, printings in _with_other_names(english, database.other_names()):
            words = spelling.words(printed)
            name = Name(printed, category, printings, f" {' '.join(words)} ", "".join(words))
            # Lists leave out the bracket of "Boss's Orders (Ghetsis)".
            keys = {name.key, spelling.key(printed.partition(" (")[0])}
            if printed.startswith(_MEGA):
                keys.add(f"mega{name.key[1:]}")
            if " et " in printed:  # families write the & of the other languages
                keys.add(spelling.key(printed.replace(" et ", " & ")))
            for key in keys:
                self._by_key[key].append(name)
            if category == "Pokemon":
                self._pokemon.append(name)
        # Plain and often-printed names first: "char" is more likely Charizard than Charjabug V.
        self._pokemon.sort(key=lambda name: (name.spaced.count(" "), -name.printings, name.key))
        if self.has_languages:  # and those of the household's language before all others
            ours = set(map(spelling.key, database.preferred_names() or (x for x, _, _ in english)))
            self._pokemon.sort(key=lambda name: name.key not in ours)
        self._keys = [name.key for name in self._pokemon]
        self._beginnings = cache(lambda length: Lookalikes([key[:length] for key in self._keys]))

    def sets_called(self, code_or_name: str, *, with_galleries: bool = False) -> set[str]:
        """Return the ids of the sets with this code or name.

        A gallery is a set within a set, with numbers such as TG05.
        """
        ids = self._sets_by_code.get(_set_key(code_or_name), set())
        if not with_galleries:
            return ids
        names = tuple(f"{self.sets[each].name} " for each in ids)
        return ids | {each.id for each in self.sets.values() if each.name.startswith(names)}

    def begins_a_name(self, typed: str) -> bool:
        """Say whether any Pokémon's name begins like this."""
        key = spelling.key(typed)
        return any(each.startswith(key) for each in self._keys)

    def exactly(self, typed: str) -> list[Name]:
        """Return the names of any category that differ only in case, accents and punctuation."""
        names = self._by_key.get(spelling.key(typed), [])
        if len(names) < 2:
            return list(names)

        # The case of the ending tells Pikachu ex from Pikachu EX. It counts for more than a hyphen,
        # unless everything was typed in one case.
        is_case_meant = not (typed.isupper() or typed.islower())

        def distance(name: Name) -> tuple[bool, bool, bool]:
            ends_otherwise = name.printed[-2:] != typed[-2:]
            is_spelt_otherwise = name.printed.lower() != typed.lower()
            return is_case_meant and ends_otherwise, is_spelt_otherwise, ends_otherwise

        return sorted(names, key=lambda name: (name.printed != typed, distance(name)))

    def nearly(self, typed: str) -> list[Name]:
        """Return the closest names of any category, if they are only a slip or two away."""
        key = spelling.key(typed)
        slips = 0 if len(key) < 4 else 1 if len(key) < 8 else _MOST_SLIPS
        closest = self._all_keys.nearest(key, slips)[:_MOST_NEAREST]
        return [name for near in closest for name in self._by_key[near]]

    @cached_property
    def _all_keys(self) -> Lookalikes:
        return Lookalikes(list(self._by_key))

    def has_word(self, typed: str) -> bool:
        """Say whether any Pokémon's name has this word."""
        return any(word in self._by_word for word in spelling.words(typed))

    def holding(self, typed: str) -> list[Name]:
        """Return the Pokémon whose names have all these words, and perhaps more."""
        words = spelling.words(typed)
        if len("".join(words)) < _SHORTEST_GUESS:
            return []
        first, *others = (self._by_word.get(word, []) for word in words)
        return [name for name in first if all(name in each for each in others)]

    @cached_property
    def _by_word(self) -> dict[str, list[Name]]:
        names = defaultdict(list)
        for name in self._pokemon:
            for word in set(name.spaced.split()):
                names[word].append(name)
        names["mega"] += [name for name in names["m"] if name.printed.startswith(_MEGA)]
        return names

    def ranked(self, typed: str) -> list[Name]:
        """Return the Pokémon that someone typing this may mean, best first."""
        words = spelling.words(typed)
        if not words:
            return []
        key, spaced = "".join(words), f" {' '.join(words)} "
        starts = [f" {word}" for word in words]
        found = [name for name in self.exactly(typed) if name.category == "Pokemon"]
        found += [name for name in self._pokemon if spaced in name.spaced and len(key) > 2]
        found += [name for name in self._pokemon if name.key.startswith(key)]
        found += [
            name
            for name in self._pokemon
            if starts[0] in name.spaced and all(start in name.spaced for start in starts)
        ]
        found += self.holding(typed) if words[0] == "mega" else []
        if not found and len(key) >= _SHORTEST_GUESS:
            found = self._alike(key)
        return list(dict.fromkeys(found))

    @cached_property
    def _spellings(self) -> tuple[Lookalikes, Lookalikes, Lookalikes]:
        """Each Pokémon's key, its sound, and its longest word."""
        sounds = [spelling.sound(key) for key in self._keys]
        longest_words = [max(name.spaced.split(" "), key=len) for name in self._pokemon]
        return Lookalikes(self._keys), Lookalikes(sounds), Lookalikes(longest_words)

    def _alike(self, key: str) -> list[Name]:
        keys, sounds, longest_words = self._spellings
        likeness: dict[int, float] = {}
        # The handicaps put a whole name ahead of one that merely holds or begins like the text.
        for text, choices, handicap in (
            (key, keys, 0),
            (spelling.sound(key), sounds, 3),
            (key, longest_words, 6),
            (key, self._beginnings(min(len(key), _LONGEST_NAME)), 10),
        ):
            for place, score in choices.like(text, _LEAST_LIKENESS + handicap):
                likeness[place] = max(likeness.get(place, 0), score - handicap)
        for place, each in enumerate(self._keys):
            if key in each:
                likeness[place] = max(likeness.get(place, 0), 80)
        # The first letter is the one that a child seldom gets wrong.
        for place in likeness:
            likeness[place] += 4 * (self._keys[place][:1] == key[0])
        floor = max(likeness.values(), default=0) - _LIKENESS_SPREAD
        best_first = sorted(likeness, key=lambda place: (-likeness[place], place))
        return [self._pokemon[place] for place in best_first if likeness[place] >= floor]


def _with_other_names(
    english: list[tuple[str, Category, int]], others: list[OtherName]
) -> list[tuple[str, Category, int]]:
    """A name that several languages share is listed once, with the cards of them all."""
    if not others:
        return english
    counts: Counter[tuple[str, Category]] = Counter()
    spellings = {}
    for each in sorted(others, key=lambda each: each.printings):
        counts[each.key, each.category] += each.printings
        spellings[each.key, each.category] = each.name
    names = []
    for name, category, count in english:
        key = spelling.namesake_key(name), category
        spellings.pop(key, None)
        names.append((name, category, count + counts[key]))
    return names + [(name, key[1], counts[key]) for key, name in spellings.items()]


def _sets_by_code(sets: dict[str, CardSet], has_languages: bool) -> dict[str, set[str]]:
    ids: dict[str, set[str]] = defaultdict(set)
    for each in sets.values():
        for called in _names_of_set(each):
            ids[_set_key(called)].add(each.id)
    in_english = set(ids)
    for each in sets.values() if has_languages else ():
        for key in set(map(_set_key, _other_names_of_set(each, sets))) - in_english:
            ids[key].add(each.id)
    return ids


def _other_names_of_set(card_set: CardSet, sets: dict[str, CardSet]) -> Iterator[str]:
    found = _SERIES_OF_AN_ID.match(card_set.id)
    series, names = found[1] if found else "", [name for _, name in card_set.other_names]
    codes = [x + card_set.id.removeprefix(series) for x in _SERIES_ELSEWHERE.get(series, ())]
    yield from codes
    if card_set.name.isdecimal() and (first := sets.get(f"{series}01")):
        names += [f"{name} {card_set.name}" for _, name in first.other_names]
    for name in names:
        yield from (f"{prefix} {name}" for prefix in ("", card_set.id, *codes))
        yield BESIDE_THE_POINT.sub("", name)  # a place loses the "de" of União de Aliados
        if _AND.search(name):
            yield from (_AND.sub(each, name) for each in (" & ", " et ", " und "))


def _names_of_set(card_set: CardSet) -> Iterator[str]:
    name, found = card_set.name, _SERIES_OF_AN_ID.match(card_set.id)
    series = _SERIES[found[1]] if found else ()
    yield from (card_set.id, name, *card_set.codes)
    yield from filter(None, _ALSO_CALLED.get(card_set.id, "").split(", "))
    yield from (f"{prefix} {name}" for prefix in (card_set.id, "Pokémon", *series))
    if name in series:
        yield from (f"{prefix} {name} Base Set" for prefix in ("", card_set.id))
        yield from (f"{prefix} Base Set" for prefix in series)
    if series and name.isdecimal():
        yield f"{series[0]} {series[-1]} {name}"
    if name.endswith("Promos"):
        prefixes = "", *series, " ".join(series)
        yield from (f"{prefix} {promos}" for prefix in prefixes for promos in _PROMOS)


def _set_key(name: str) -> str:
    """The same for "sv03.5" and "sv3pt5", but not for "sm3.5" and "sm35"."""
    return spelling.number_key(spelling.key(_POINT.sub("dot", name)))
