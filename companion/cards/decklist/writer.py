"""Writing a deck in TCG Live's format, so that it reads back the same."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from companion.cards.catalogue import Catalogue
from companion.cards.decklist import details
from companion.cards.decklist.matching import Matcher
from companion.cards.decklist.results import Entry, SetAside
from companion.cards.errors import NoCatalogue
from companion.cards.printing import Printing
from companion.cards.spelling import number_key


def export(
    entries: Iterable[Entry],
    catalogue: Catalogue,
    title: str | None = None,
    set_aside: Sequence[SetAside] = (),
    open_lines: Iterable[str] = (),
) -> str:
    """A card is spelled out unless the catalogue has it just so."""
    entries = list(entries)
    total = sum(entry.count for entry in entries)
    lines = [f"# {details.without_bars(title)}", ""] if title else []
    cards = [f"{entry.count} {_card(entry.printing, catalogue)}" for entry in entries]
    lines += [f"Pokémon: {total}", *cards, *open_lines, ""]
    for category in ("Trainer", "Energy"):
        if section := [each for each in set_aside if each.category == category]:
            count = sum(each.count for each in section)
            lines += [f"{category}: {count}", *(each.line for each in section), ""]
            total += count
    return "\n".join([*lines, f"Total Cards: {total}", ""])


def _card(card: Printing, catalogue: Catalogue) -> str:
    name, described = details.without_bars(card.name), details.write(card)
    original = catalogue.get(card.id) if card.id else None
    placed = original or card
    if not (card.id and placed.set_code and placed.name == card.name):
        return f"{name} | {described}"
    number = placed.number.partition("/")[0]
    number = number_key(number) if number.isdecimal() else number
    line = f"{name} {placed.set_code} {number}"
    if original and _fits_others(line, catalogue):
        line = f"{name} {placed.set_name} {number}"
    return line if original and details.write(original) == described else f"{line} | {described}"


def _fits_others(line: str, catalogue: Catalogue) -> bool:
    """Codes collide: two sets called TR each have a Dratini 53."""
    with suppress(NoCatalogue), catalogue.reading() as (database, index):
        match = Matcher(database, index).match(line)
        return bool(match and len(match.listings) > 1)
    return False
