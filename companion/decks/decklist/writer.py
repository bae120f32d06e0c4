"""Writing a deck in TCG Live's format, or a box, so that it reads back the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from urllib.parse import unquote

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import CardListing
from companion.catalogue.errors import NoCatalogue
from companion.catalogue.languages import ENGLISH, english_id
from companion.catalogue.printing import Printing
from companion.catalogue.spelling import number_key
from companion.decks.decklist import MAX_LINE, details
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.lines import BOX_HEADING
from companion.decks.decklist.matching import Matcher
from companion.decks.decklist.results import DeckEntry, SetAside
from companion.language import spoken
from companion.rules.d20.settings import MAX_DECK_SIZE


def export(
    entries: Iterable[DeckEntry],
    catalogue: Catalogue,
    title: str | None = None,
    set_aside: Sequence[SetAside] = (),
    open_lines: Sequence[str] = (),
) -> str:
    """Return a deck as a list. A card is spelled out unless the catalogue has it just so."""
    entries = list(entries)
    total = sum(entry.count for entry in entries) + sum(map(_copies, open_lines))
    heading = [f"# {details.without_bars(title)}", ""] if title else []
    marks = _language_marks(entries, [*(each.line for each in set_aside), *open_lines], catalogue)
    cards = [f"{x.count} {_card(x.printing, marks[x.printing.id], catalogue)}" for x in entries]
    lines = [*heading, f"Pokémon: {total}", *cards, *open_lines, ""]
    for category in ("Trainer", "Energy"):
        if section := [each for each in set_aside if each.category == category]:
            count = sum(each.count for each in section)
            lines += [f"{category}: {count}", *(each.line for each in section), ""]
            total += count
    lines += [f"Total Cards: {total}", ""]
    return "\n".join(lines)


def export_box(
    entries: Sequence[DeckEntry], catalogue: Catalogue, title: str, open_lines: Sequence[str] = ()
) -> str:
    """Return a box as a list. Its heading lets it be far longer than a deck's."""
    total = sum(entry.count for entry in entries) + sum(map(_copies, open_lines))
    cards = [_boxed(entry, catalogue) for entry in entries]
    heading = [f"# {details.without_bars(title)}", "", BOX_HEADING, f"Pokémon: {total}"]
    return "\n".join([*heading, *cards, *open_lines, ""])


def open_line(line: str, *, asks_count: bool) -> str:
    """Return an open line as it is exported.

    A doubted count gets a question mark, since only the old list showed why it is in doubt.
    """
    return f"? {line}" if asks_count else line


def _copies(line: str) -> int:
    copies = card_line(line[:MAX_LINE]).copies
    return copies if copies and 0 < copies <= MAX_DECK_SIZE else 1


def _language_marks(
    entries: Sequence[DeckEntry], other_lines: Sequence[str], catalogue: Catalogue
) -> dict[str | None, str]:
    """What follows each card's number: " FR" where its name does not tell its language.

    A list that is all English, in an English household, gets none, so that other apps can read it.
    """
    cards = [entry.printing for entry in entries]
    is_english = spoken.get().code == ENGLISH and all(card.language == ENGLISH for card in cards)
    if is_english and not _names_a_foreign_card(other_lines, catalogue):
        return defaultdict(str)
    marks = {card.id: f" {card.language.upper()}" for card in cards}
    with suppress(NoCatalogue), catalogue.reading() as (database, _index):
        # Without one of the list's languages, nothing tells which names that language shares.
        has_all = all(card.language in database.by_preference for card in cards)
        for card in cards:
            if card.id and has_all:
                listing = CardListing(card.id, card.name, "Pokemon", "", "", card.english_name)
                if len(database.namesakes(listing, card.name)) < 2:
                    marks[card.id] = ""
    return marks


def _names_a_foreign_card(lines: Sequence[str], catalogue: Catalogue) -> bool:
    """One Hyper Ball would make a French list of a deck of Pikachu."""
    with suppress(NoCatalogue), catalogue.reading() as (database, index):
        matcher = Matcher(database, index)
        cards = (card_line(line[:MAX_LINE]).card for line in lines if database.languages)
        matches = filter(None, map(matcher.match, cards))
        return any(match.listings[0].language != ENGLISH for match in matches)
    return False


def _boxed(entry: DeckEntry, catalogue: Catalogue) -> str:
    """By its id where that says it all, which is much quicker for thousands of cards.

    A foreign card is spelled out, or a device without its language would add the English one.
    """
    card = entry.printing
    original = catalogue.get(card.id) if card.id else None
    if card.id and (not card.hp or (card == original and card.language == ENGLISH)):
        return f"{entry.count}x {_by_id(card)}"
    if card.language != ENGLISH:
        return f"{entry.count} {_by_id(card)} | {details.write(card, original)}"
    return f"{entry.count} {_card(card, '', catalogue)}"


def _by_id(card: Printing) -> str:
    card_id = unquote(english_id(card.id or ""))  # exu-%3F is Unown ?
    mark = "" if card.language == ENGLISH else f" {card.language.upper()}"
    return f"{details.without_bars(card.name)} {card_id}{mark}"


def _card(card: Printing, mark: str, catalogue: Catalogue) -> str:
    name = details.without_bars(card.name)
    original = catalogue.get(card.id) if card.id else None
    placed = original or card
    if not (card.id and placed.set_code and placed.name == card.name):
        return f"{name} | {details.write(card)}"
    number = placed.number.partition("/")[0]
    number = number_key(number) if number.isdecimal() else number
    is_as_printed = original and details.write(original) == details.write(card)
    if not is_as_printed and card.language != ENGLISH:
        # Sets share codes, and a device without that language cannot go by the name.
        return f"{_by_id(card)} | {details.write(card, original)}"
    line = f"{name} {placed.set_code} {number}{mark}"
    if original and _fits_others(line, catalogue):
        line = f"{name} {placed.set_name} {number}{mark}"
    return line if is_as_printed else f"{line} | {details.write(card, original)}"


def _fits_others(line: str, catalogue: Catalogue) -> bool:
    """Codes collide: two sets called TR each have a Dratini 53."""
    with suppress(NoCatalogue), catalogue.reading() as (database, index):
        match = Matcher(database, index).match(line)
        return bool(match and len(match.listings) > 1)
    return False
