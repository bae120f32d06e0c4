"""Reading a whole list, table or workbook. Every line ends up somewhere in the result."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadDeckList
from companion.catalogue.printing import Printing
from companion.decks.decklist import limits, lines, splitting, workbook
from companion.decks.decklist.lines import Line
from companion.decks.decklist.outcomes import Outcome, Outcomes
from companion.decks.decklist.results import (
    Ambiguous,
    Column,
    DeckList,
    Entry,
    SetAside,
    Unknown,
    merged,
)
from companion.decks.decklist.sheets import Page, Sheets, page_of
from companion.rules.d20.settings import MAX_DECK_SIZE

_ZIP = b"PK\x03\x04"
_DOCUMENTS = (b"%PDF", b"{\\rtf")  # these need not hold a zero byte, as other files do
_NOT_TEXT = (
    "That file is not plain text or an .xlsx workbook. "
    "Save it as .xlsx, or as .csv or .txt in UTF-8, or paste its rows."
)
_COLLECTION = re.compile(rf"^{lines.COLLECTION_HEADING}\r?$", re.M)


def read(
    content: bytes | str,
    catalogue: Catalogue,
    most_lines: int | None = None,
    columns: Sequence[Column] = (),
) -> DeckList:
    """Read an uploaded file or pasted text. Raises BadDeckList or NoCatalogue.

    Past `most_lines` that could be cards, it is refused before any is looked up.
    `columns` answers UnclearColumns.
    """
    most_lines = most_lines or limits.MAX_LINES
    text = as_text(content)
    # Repairing so much takes time. Twice the lines leaves room for notes within a table's cells.
    filled = sum(bool(line.strip(',;\t "')) for line in text.splitlines())
    if filled > 2 * limits.MAX_LINES and len(text) > limits.MAX_BYTES:
        raise BadDeckList(f"That is over 100 KB and {limits.MAX_LINES:,} lines. Send a part of it.")
    deck, *owned = _COLLECTION.split(lines.repaired(text), maxsplit=1)
    pages = _pages(deck, most_lines, limits.MAX_BYTES)
    # An exported collection is a list, but may be as long as the table that it came from.
    owned_pages = [_pages(text, most_lines, limits.MAX_TABLE_BYTES) for text in owned]
    listed = _read(pages, catalogue, most_lines, columns)
    if not owned_pages:
        return listed
    title = listed.title or _title_alone(deck)
    collection = _read(owned_pages[0], catalogue, most_lines)
    return replace(DeckList() if _title_alone(deck) else listed, title=title, collection=collection)


def _title_alone(deck: str) -> str | None:
    """All that is exported of a deck for which nothing has been chosen yet."""
    found = re.fullmatch(r"# (.+)", deck.strip())
    return found[1] if found else None


def as_text(content: bytes | str) -> str:
    """Raises BadDeckList for what cannot be a list, a table or a workbook."""
    if _size(content) > limits.MAX_TABLE_BYTES:
        raise BadDeckList(limits.TABLE_TOO_LARGE)
    if isinstance(content, str):
        return content
    if content.startswith(_ZIP):
        return workbook.as_text(content)
    from ftfy import guess_bytes  # not needed until a list is read

    try:
        text, _ = guess_bytes(content)
        text.encode()  # half of a surrogate pair could be neither stored nor shown
    except UnicodeError as error:
        raise BadDeckList(_NOT_TEXT) from error
    if "\0" in text or content.startswith(_DOCUMENTS):
        raise BadDeckList(_NOT_TEXT)
    return text


def _size(content: bytes | str) -> int:
    return len(content.encode(errors="replace") if isinstance(content, str) else content)


def _pages(text: str, most_lines: int, most_list_bytes: int) -> list[Page]:
    pages = [page_of(sheet, most_lines) for sheet in workbook.sheets(text)]
    lists = "\n".join(page.sheet.text for page in pages if not page.table)
    if _size(lists) > most_list_bytes:
        raise BadDeckList(limits.TOO_LARGE)
    rows = sum(len(page.table.rows) for page in pages if page.table)
    room = most_lines - rows
    if room < 0 or lines.has_more_cards_than(room, lists) or splitting.cards_in_rows(lists) > room:
        raise BadDeckList(limits.TOO_MANY_LINES.format(most=most_lines))
    return pages


def _read(
    pages: list[Page], catalogue: Catalogue, most_lines: int, columns: Sequence[Column] = ()
) -> DeckList:
    with catalogue.reading() as (database, index):
        outcomes = Outcomes(database, index)
        found = Sheets(database, index, outcomes).read(pages, columns)
        if len(found.lines) > most_lines:
            raise BadDeckList(limits.TOO_MANY_LINES.format(most=most_lines))
        every = list(_capped(found.lines, outcomes))
    return DeckList(
        title=found.title,
        cards=merged(each for each in every if isinstance(each, Entry)),
        ambiguous=tuple(each for each in every if isinstance(each, Ambiguous)),
        set_aside=tuple(each for each in every if isinstance(each, SetAside)),
        unknown=tuple(each for each in every if isinstance(each, Unknown)),
        notes=found.notes,
    )


def _capped(card_lines: list[Line], outcomes: Outcomes) -> Iterator[Outcome]:
    outcomes.note_habits(card_lines)
    copies: Counter[Printing] = Counter()
    for line in card_lines:
        outcome = outcomes.of(line)
        if isinstance(outcome, Entry | Ambiguous):
            card = outcome.printing if isinstance(outcome, Entry) else outcome.candidates[0]
            if copies[card] + outcome.count > MAX_DECK_SIZE:
                outcome = Unknown(line.text, f"That makes over {MAX_DECK_SIZE} of one card.")
            else:
                copies[card] += outcome.count
        yield outcome
