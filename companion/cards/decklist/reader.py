"""Reading a whole deck list or table. Every line ends up somewhere in the result."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.cards import decklist
from companion.cards.catalogue import Catalogue
from companion.cards.database import Database
from companion.cards.decklist import lines, rows, tables, titles
from companion.cards.decklist.columns import Columns, names_cards, unclear
from companion.cards.decklist.counts import card_line
from companion.cards.decklist.lines import Line
from companion.cards.decklist.outcomes import Outcome, Outcomes
from companion.cards.decklist.results import (
    Ambiguous,
    Column,
    DeckList,
    Entry,
    SetAside,
    Unknown,
    merged,
)
from companion.cards.errors import BadDeckList
from companion.cards.index import Index
from companion.cards.printing import Printing
from companion.rules.d20.settings import MAX_DECK_SIZE

_NOT_TEXT = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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
    text = lines.repaired(as_text(content))
    most_lines = most_lines or decklist.MAX_LINES
    table = tables.find(text, most_lines)
    if not table and _size(content) > decklist.MAX_BYTES:
        raise BadDeckList(decklist.TOO_LARGE)
    if len(table.rows) > most_lines if table else lines.has_more_cards_than(most_lines, text):
        raise BadDeckList(decklist.TOO_MANY_LINES.format(most=most_lines))
    with catalogue.reading() as (database, index):
        outcomes = Outcomes(database, index)
        if table and table.rows:
            title, card_lines = _of_table(table, columns, database, index)
        else:
            texts = [] if table else [lines.visible(line) for line in text.splitlines()]
            title, card_lines = titles.take(texts, outcomes), list(map(Line, texts))
        return _gather(title, list(_capped(lines.in_sections(card_lines), outcomes)))


def as_text(content: bytes | str) -> str:
    """Raises BadDeckList for what cannot be a list or a table."""
    if _size(content) > decklist.MAX_TABLE_BYTES:
        raise BadDeckList(decklist.TABLE_TOO_LARGE)
    if isinstance(content, str):
        return content
    if content.startswith(_OFFICE_FILES):
        raise BadDeckList(
            "That file is not plain text. Save it as .csv or .txt, or paste its rows."
        )
    if content.startswith(_NOT_TEXT):
        raise BadDeckList("That file is not plain text. Save the list as .txt, or paste it.")
    # Decoding so much takes a second. Twice the lines leaves room for notes within a table's cells.
    filled = sum(bool(line.strip(b',;\t "\0')) for line in content.splitlines())
    if filled > 2 * decklist.MAX_LINES and len(content) > decklist.MAX_BYTES:
        raise BadDeckList(
            f"That is over 100 KB and {decklist.MAX_LINES:,} lines. Send a part of it."
        )
    from ftfy import guess_bytes

    return guess_bytes(content)[0]


def _size(content: bytes | str) -> int:
    return len(content.encode(errors="replace") if isinstance(content, str) else content)


def _of_table(
    table: tables.Table, columns: Sequence[Column], database: Database, index: Index
) -> tuple[str | None, list[Line]]:
    if columns:
        _check_answer(table, columns)
    columns = columns or Columns(table, database, index).settled()
    # Above a table stand its title and notes, unless they are cards with counts.
    above = [text for text in table.above if not lines.is_decoration(text)]
    cards = [text for text in above if 0 < (card_line(text[:100]).copies or 0) <= MAX_DECK_SIZE]
    cards += [] if table.header else [text for text in above if index.exactly(text)]
    notes = (titles.plain(text) for text in above if text not in cards)
    title = next((text for text in notes if ": " not in text), None)  # not "Exported: Monday"
    return title, [*map(Line, cards), *rows.as_lines(table, columns, index)]


def _check_answer(table: tables.Table, columns: Sequence[Column]) -> None:
    width = len(table.header or table.rows[0])
    if len(columns) != width:
        raise unclear(table, [None] * width, f"The table has {width} columns.")
    if any(columns.count(each) > 1 for each in columns if each not in ("set", "other")):
        raise unclear(table, columns, "Two columns cannot hold the same thing.")
    if not names_cards(columns):
        raise unclear(table, columns, "One column must hold the names.")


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


def _gather(title: str | None, outcomes: list[Outcome]) -> DeckList:
    return DeckList(
        title=title,
        cards=merged(each for each in outcomes if isinstance(each, Entry)),
        ambiguous=tuple(each for each in outcomes if isinstance(each, Ambiguous)),
        set_aside=tuple(each for each in outcomes if isinstance(each, SetAside)),
        unknown=tuple(each for each in outcomes if isinstance(each, Unknown)),
    )
