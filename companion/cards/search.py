"""Finding Pokémon by part of a name, by the printed number, or by both."""

import re
from typing import NamedTuple

from companion.cards.database import Database, Listing
from companion.cards.index import Index, Name
from companion.cards.printing import Printing
from companion.cards.spelling import number_key, without_letters
from companion.rules.text import tidy

_MAX_TEXT = 80
_NUMBER = re.compile(
    r"(?:^|(?<=[ #(])|(?=\d+ ?/))(?P<number>[a-z]{0,4}\d{1,3}[a-z]?)"
    r"(?: ?/ ?(?P<size>[a-z]{0,4}\d{0,3}))?(?=$|[ )])",
    re.IGNORECASE | re.ASCII,
)


class Found(NamedTuple):
    cards: tuple[Printing, ...]  # the page that was asked for
    total: int


def search(database: Database, index: Index, text: str, offset: int, limit: int) -> Found:
    text = tidy(text[:_MAX_TEXT])
    numbers = list(_NUMBER.finditer(text))
    if numbers and not index.exactly(text):  # Porygon 2 is a name
        number = numbers[-1]
        text = f"{text[: number.start()]} {text[number.end() :]}".strip(" #()")
        if listings := _by_number(database, index, text, number["number"], number["size"] or ""):
            return Found(database.printings(listings[offset : offset + limit]), len(listings))
    # A number that fits no card may be half typed, so the name alone still answers.
    names = index.ranked(text)
    page = _page(database, names, offset, limit)
    return Found(database.printings(page), sum(name.printings for name in names))


def _by_number(
    database: Database, index: Index, name: str, number: str, size: str
) -> list[Listing]:
    number, size = number_key(number), without_letters(size)
    listings = [each for each in database.numbered(number) if each.category == "Pokemon"]
    if number != without_letters(number):
        # TG05/TG30 counts within its gallery, whose size the catalogue does not always have.
        listings, size = [each for each in listings if each.number == number], ""
    listings.sort(key=lambda each: each.number != number)
    if name:
        ranks = {each.printed: rank for rank, each in enumerate(index.ranked(name))}
        listings = [each for each in listings if each.name in ranks]
        listings.sort(key=lambda each: ranks[each.name])
    if not size:
        return listings
    sizes = {each.id: str(index.sets[each.set_id].size) for each in listings}
    exact = [each for each in listings if sizes[each.id] == size and each.number == number]
    return exact or [each for each in listings if sizes[each.id].startswith(size)]


def _page(database: Database, names: list[Name], offset: int, limit: int) -> list[Listing]:
    page: list[Listing] = []
    for name in names:
        if len(page) >= limit:
            break
        if offset < name.printings:
            page += database.named(name.printed, "Pokemon")[offset:]
        offset = max(0, offset - name.printings)
    return page[:limit]
