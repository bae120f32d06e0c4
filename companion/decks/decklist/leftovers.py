"""The words of a line that say nothing about the card it was taken for.

However a card was found, this looks at the line afresh. So no way of matching can drop a word.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations

from companion.catalogue import languages, spelling
from companion.catalogue.index import Index
from companion.catalogue.places import Place, Places, is_number
from companion.decks.decklist.counts import NUMBER_WORDS
from companion.decks.decklist.lines import Line
from companion.decks.decklist.matching import NAME_ENDINGS, LineMatch, with_symbols
from companion.rules.types import TYPES

# A card's finish, rarity, condition, language and kind are the same card to both games.
_HARMLESS = """
    reverse rev non holo holos holofoil holographic foil normal regular cosmos cracked ice stamped
    ph rh mph sh unlimited shadowless first edition ed promo prerelease staff full alt alternate art
    rare common uncommon ultra secret hyper special illustration rainbow gold
    near mint lightly moderately heavily played damaged excellent good condition nm lp mp
    en fr de pt english french german italian spanish portuguese
    prime legend delta species star basic type pokemon trainer item supporter stadium
    card cards from set hp pv kp ps
    carte cartes karte karten carta cartas aus brillante brillant inverse inversee commune peu
    selten haufig comun rara comum dresseur objet stade entrenador allenatore treinador
    von vom der des du la le del di da
"""
_HARMLESS_WORDS = frozenset([*_HARMLESS.split(), *map(str.lower, TYPES), "electric"])
_HARMLESS_PHRASE = re.compile(
    r"\b(?:1st ed\w*|(?:lv|niv|liv)\.? ?(?:x|\d+)|team plasma|\w+ ball pattern|double rare"
    r"|stage ?[12]|(?:psa|cgc|bgs) ?\d+(?:\.5)?)\b"
    r"|[$€£] ?\d+(?:[. ]\d\d)?|\d+(?:[. ]\d\d)? ?[$€£]",
    re.I,
)
_OF_A_COUNT = frozenset(
    """
    twice thrice double doubles pair couple dozen few some several lots many more another both each
    no none zero spare spares extra duplicate duplicates dupes copies times
    doublon doublons fois plusieurs doppelt zweimal dreimal mehrere repetida repetidas veces varias
    doppia doppie doppioni volte vezes
    """.split()  # noqa: SIM905
).union(NUMBER_WORDS)
_LINKING_WORDS = 3
_TOKEN = re.compile(r"\d+|\D+")
_CODE = re.compile(r"(?=.*[A-Z])[A-Z\d-]{2,8}")
BRACKETED_CODE = re.compile(
    r"\[[A-Z][A-Z\d.:-]{1,7}\](?= #?\w*\d)|(?<=\d )\[[A-Z][A-Z\d.-]{1,5}\]$"
)
BRACKETED = re.compile(r"\[[^][]*\]")
_WHO_IS_PICTURED = re.compile(r"\([^()]*\)")
_NAMES_TRIED = 12


class Leftovers:
    """Finds the words of a line that its match does not account for."""

    def __init__(self, index: Index, places: Places) -> None:
        self._index, self._places, self._unused = index, places, cache(unused)

    def of(self, line: Line, card: str, match: LineMatch) -> str:
        """Return those words, for whichever of the match's names leaves the fewest."""
        place = match.place
        if not self._places.is_known(place):
            place = place._replace(set_name=self.new_set(place))
        if match.doubt and not is_number(place.number):  # only an Unown's number is a word
            place = place._replace(number="")
        # Square brackets hold a set. An unknown one is asked about, unless the number is enough.
        brackets = BRACKETED_CODE.findall(card)
        if match.doubt:
            brackets += [each for each in BRACKETED.findall(card) if not may_be_a_count(each)]
        best = match.listings[0]
        its_set = self._index.sets[best.set_id]
        # Among other words, its own set may not have been seen as one.
        sets = [*its_set.names, *its_set.codes] if match.is_certain and place.has_size else []
        if best.category == "Trainer" and best.english_name:  # Ordres du Boss (Ghetis)
            brackets += [
                each for each in _WHO_IS_PICTURED.findall(line.text) if not may_be_a_count(each)
            ]
        excused = " ".join([line.shop_words, *brackets, *sets])
        card = languages.take_mark(card)[0] if match.language else card
        card, is_pokemon = with_symbols(card), best.category == "Pokemon"
        names = dict.fromkeys(each.name for each in match.listings[:_NAMES_TRIED])
        left = (self._unused(card, name, place, excused, is_pokemon=is_pokemon) for name in names)
        return min(left, key=len)

    def new_set(self, place: Place) -> str:
        """Return the code before a number, which is taken for a set newer than the catalogue."""
        is_code = _CODE.fullmatch(place.set_name) and not self._index.exactly(place.set_name)
        return place.set_name if is_code and place.number else ""


def unused(
    card: str, name: str, place: Place, excused: str = "", *, is_pokemon: bool = True
) -> str:
    """Return the words of `card` that are not this name, this place, or harmless.

    A name may be misspelt or translated, so as many words may stand in for those that it lacks.
    """
    lacking = Counter(_tokens(name))
    known = Counter(_tokens(f"{place.set_name} {place.number} {place.hp or ''} {excused}"))
    words = _HARMLESS_PHRASE.sub(" ", card).split()
    left: list[str] = []
    for word in words:
        tokens = Counter(_tokens(word))
        rest = tokens - lacking - known
        known -= tokens - lacking
        lacking -= tokens
        if not _HARMLESS_WORDS.issuperset(rest):
            left.append(word)
    missing = [token for token in lacking.elements() if token not in NAME_ENDINGS]
    if left and missing:
        # A species is one word in every language. Longer names gain words: Ball de la Team Rocket.
        spare = min(len(spelling.words(name)) - 1, 2) if is_pokemon else _LINKING_WORDS
        left = _beside_the_name(left, missing, len(missing) + spare)
    return " ".join(left)


def may_be_a_count(words: str) -> bool:
    """Say whether there is a number or a word such as "twice" among them."""
    return any(token.isdecimal() or token in _OF_A_COUNT for token in _tokens(words))


def _beside_the_name(left: list[str], missing: list[str], room: int) -> list[str]:
    from rapidfuzz.distance import OSA  # a phone has it only with the cards

    places = [at for at, word in enumerate(left) if not any(map(str.isdecimal, word))]
    if len(places) > room:
        runs = (places[start:end] for start, end in combinations(range(len(places) + 1), 2))
        lacked = "".join(missing)
        places = min(runs, key=lambda run: OSA.distance(lacked, _key(left[at] for at in run)))
    return [word for at, word in enumerate(left) if at not in places]


def _key(words: Iterable[str]) -> str:
    return spelling.key("".join(words))


def _tokens(text: str) -> list[str]:
    """Letters and digits apart, since SVI084 is also written SVI 84."""
    parts = (part for word in spelling.words(text) for part in _TOKEN.findall(word))
    return [part.lstrip("0") or "0" if part.isdecimal() else part for part in parts]
