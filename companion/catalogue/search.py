"""Finding Pokémon by part of a name, a printed number, a set, or several of these."""

import re
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from companion.catalogue import languages
from companion.catalogue.database import CardDatabase, CardListing
from companion.catalogue.index import Index, Name
from companion.catalogue.printing import Printing
from companion.catalogue.spelling import namesake_key, number_key, without_letters
from companion.rules.text import tidy

MAX_TEXT = 80
_MOST_NAMESAKES = 500
_MOST_GUESSES = 24
_NUMBER = re.compile(
    r"(?:^|(?<=[ #(])|(?=\d+ ?/))(?P<number>[a-z]{0,4}\d{1,3}[a-z]?)"
    r"(?: ?/ ?(?P<size>[a-z]{0,4}\d{0,3}))?(?=$|[ )])",
    re.IGNORECASE | re.ASCII,
)


class Found(NamedTuple):
    """One page of a search's matches, and how many there are in all."""

    cards: tuple[Printing, ...]  # the page that was asked for
    total: int


def search(
    database: CardDatabase, index: Index, text: str, offset: int, limit: int, each_language: bool
) -> Found:
    """Return one page of the Pokémon that a text may mean, best first."""
    text, language = _split_language(database, index, tidy(text[:MAX_TEXT]))
    name, number, size = _split_number(index, text)
    name, sets = _split_set(index, name)
    listings: list[CardListing] = []
    if number:
        listings = _by_number(database, index, name, number, size)
    elif sets or language:
        listings = _page(database, index.ranked(name), 0, _MOST_NAMESAKES)
    listings = [each for each in listings if each.set_id in sets or not sets]
    listings = listings or _whatever_the_name(database, index, text)
    if language:
        versions = (x for each in listings for x in database.versions(each))
        listings = list(dict.fromkeys(x for x in versions if x.language == language)) or listings
    elif each_language and number and (size or sets):
        listings = _in_each_language(database, listings, is_named=bool(name))
    if listings:
        return Found(database.printings(listings[offset : offset + limit]), len(listings))
    # A number that fits no card may be half typed, so the name alone still answers.
    names = index.ranked(name)
    page = _page(database, names, offset, limit)
    return Found(database.printings(page), sum(each.printings for each in names))


def _split_language(database: CardDatabase, index: Index, text: str) -> tuple[str, str]:
    """The "fr" of "pikachu fr", but not the "de" of a half-typed "vulpix de alola"."""
    rest, language = languages.take_mark(text) if database.languages else (text, "")
    return (rest, language) if language and not index.holding(text) else (text, "")


def _in_each_language(
    database: CardDatabase, cards: list[CardListing], *, is_named: bool
) -> list[CardListing]:
    """The cards, and then their versions in other languages."""
    others = (database.namesakes(x, x.name) if is_named else database.versions(x) for x in cards)
    return list(dict.fromkeys([*cards, *chain.from_iterable(others)]))


def _whatever_the_name(database: CardDatabase, index: Index, text: str) -> list[CardListing]:
    """The cards at a set and a number, beside a name that may be in another language."""
    from companion.catalogue import places  # its patterns would slow every start

    words = places.words(re.sub(r" ?/ ?", "/", re.sub("[()]", " ", text)))
    if words and "/" in words[0]:
        words.append(words.pop(0))
    for name, _, listings in places.Places(database, index).at_the_end(words):
        if pokemon := [each for each in listings if each.category == "Pokemon"]:
            if names := index.exactly(name):
                # It is more likely the number that is wrong, unless its language lacks this card.
                english = {
                    x for each in names for x in database.english_names(each.printed, each.category)
                }
                return [each for each in pokemon if each.name in english]
            pokemon = [database.versions(each)[0] for each in pokemon]
            guesses = _page(database, index.ranked(name), 0, _MOST_GUESSES)
            return list(dict.fromkeys(pokemon + guesses))
    return []


def _split_number(index: Index, text: str) -> tuple[str, str, str]:
    """The rest of the text, then the 58 and the 102 of 58/102."""
    numbers = list(_NUMBER.finditer(text))
    if not numbers or index.exactly(text):  # Porygon 2 is a name
        return text, "", ""
    found = numbers[-1]
    rest = f"{text[: found.start()]} {text[found.end() :]}".strip(" #()")
    return rest, found["number"], found["size"] or ""


def _split_set(index: Index, text: str) -> tuple[str, set[str]]:
    """The name and the sets in "pikachu base set", but not in "pikachu ex"."""
    words = text.split()
    for end in range(1, len(words)):
        name, sets = " ".join(words[:end]), index.sets_called(" ".join(words[end:]))
        if sets and index.exactly(name) and not index.begins_a_name(text):
            return name, sets
    return text, set()


def _by_number(
    database: CardDatabase, index: Index, name: str, number: str, size: str
) -> list[CardListing]:
    number, size = number_key(number), without_letters(size)
    listings = [each for each in database.numbered(number) if each.category == "Pokemon"]
    if number != without_letters(number):
        # TG05/TG30 counts within its gallery, whose size the catalogue does not always have.
        listings, size = [each for each in listings if each.number == number], ""
    listings.sort(key=lambda each: each.number != number)
    sizes = {each.set_id: str(index.sets[each.set_id].size) for each in listings}
    listings = [each for each in listings if sizes[each.set_id].startswith(size)]
    if name:
        listings = _so_named(database, listings, index.ranked(name))
    else:
        listings = [database.versions(each)[0] for each in listings]
    exact = [each for each in listings if sizes[each.set_id] == size and each.number == number]
    return exact or listings


def _so_named(
    database: CardDatabase, cards: list[CardListing], names: list[Name]
) -> list[CardListing]:
    """Those that have one of the names, in its order and its language."""
    ranks: dict[str, int] = {}
    for rank, name in enumerate(names):
        ranks.setdefault(namesake_key(name.printed), rank)
    ranked = []
    for card in cards:
        keys = ((namesake_key(each.name), each) for each in database.versions(card))
        if fitting := [(ranks[key], each) for key, each in keys if key in ranks]:
            ranked.append(min(fitting, key=itemgetter(0)))
    return [card for _, card in sorted(ranked, key=itemgetter(0))]


def _page(database: CardDatabase, names: list[Name], offset: int, limit: int) -> list[CardListing]:
    page: list[CardListing] = []
    for name in names:
        if len(page) >= limit:
            break
        if offset < name.printings:
            page += database.named(name.printed, "Pokemon")[offset:]
        offset = max(0, offset - name.printings)
    return page[:limit]
