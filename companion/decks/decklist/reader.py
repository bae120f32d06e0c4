"""Reading a whole list, table or workbook. Every line ends up somewhere in the result."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import CardDatabase
from companion.catalogue.errors import BadDeckList
from companion.catalogue.index import Index
from companion.catalogue.languages import OTHERS
from companion.catalogue.printing import Printing
from companion.decks.decklist import (
    MAX_BYTES,
    MAX_LINES,
    MAX_TABLE_BYTES,
    TABLE_TOO_LARGE,
    TOO_LARGE,
    TOO_MANY_LINES,
    bare_numbers,
    doubts,
    headers,
    headings,
    lines,
    rows,
    splitting,
    tables,
    ticks,
    workbook,
)
from companion.decks.decklist.columns import Columns, check_answer, names_cards
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.headings import Headings
from companion.decks.decklist.lines import Line
from companion.decks.decklist.outcomes import Outcome, Outcomes
from companion.decks.decklist.results import (
    Ambiguous,
    Column,
    DeckEntry,
    DeckList,
    SetAside,
    UnclearColumns,
    Unknown,
    merged,
)
from companion.decks.decklist.splitting import Splitter
from companion.decks.decklist.tables import Table
from companion.decks.decklist.workbook import Sheet
from companion.language import _, grouped, phrase
from companion.rules.d20.settings import MAX_DECK_SIZE

_ZIP = b"PK\x03\x04"
_DOCUMENTS = (b"%PDF", b"{\\rtf")  # these need not hold a zero byte, as other files do
_NOT_TEXT = phrase(
    "That file is not plain text or an .xlsx workbook. "
    "Save it as .xlsx, or as .csv or .txt in UTF-8, or paste its rows."
)
# Before there were boxes, an exported deck carried its collection.
_BOX_HEADINGS = f"{lines.BOX_HEADING}|=== Collection ==="
_BOX = re.compile(rf"(?<![^\r\n])[ \t]*(?:{_BOX_HEADINGS})[ \t]*(?![^\r\n])")

_SAMPLE_LINES = 200
_CARDS_IN_A_LONG_ROW = 5


class SheetTable(NamedTuple):
    """A sheet, with the table that it holds."""

    sheet: Sheet
    table: Table | None  # None for a list


class SheetLines(NamedTuple):
    """What all sheets come to: a line for each card."""

    title: str | None
    lines: list[Line]
    notes: tuple[str, ...]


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
    most_lines = most_lines or MAX_LINES
    text = as_text(content)
    # Repairing so much takes time. Twice the lines leaves room for notes within a table's cells.
    filled = sum(bool(line.strip(',;\t "')) for line in text.splitlines())
    if filled > 2 * MAX_LINES and len(text) > MAX_BYTES:
        raise BadDeckList(
            _("That is over 100 KB and {most} lines. Send a part of it.", most=grouped(MAX_LINES))
        )
    deck, *owned = _BOX.split(lines.repaired(text), maxsplit=1)
    pages = _pages(deck, most_lines, MAX_BYTES)
    # An exported box is a list, but may be as long as the table that it came from.
    owned_pages = [_pages(text, most_lines, MAX_TABLE_BYTES) for text in owned]
    listed = _read(pages, catalogue, most_lines, columns)
    if not owned_pages:
        return listed
    title = listed.title or _title_alone(deck)
    box = _read(owned_pages[0], catalogue, most_lines, is_a_box=True)
    return replace(DeckList() if _title_alone(deck) else listed, title=title, box=box)


def as_text(content: bytes | str) -> str:
    """Return a file's text. Raises BadDeckList for what is no list, table or workbook."""
    if _size(content) > MAX_TABLE_BYTES:
        raise BadDeckList(TABLE_TOO_LARGE)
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


def _title_alone(deck: str) -> str | None:
    """All that stands above an exported box."""
    found = re.fullmatch(r"# (.+)", deck.strip())
    return found[1] if found else None


def _size(content: bytes | str) -> int:
    return len(content.encode(errors="replace") if isinstance(content, str) else content)


def _pages(text: str, most_lines: int, most_list_bytes: int) -> list[SheetTable]:
    pages = [
        SheetTable(sheet, tables.find(sheet.text, most_lines)) for sheet in workbook.sheets(text)
    ]
    lists = "\n".join(page.sheet.text for page in pages if not page.table)
    if _size(lists) > most_list_bytes:
        raise BadDeckList(TOO_LARGE)
    rows = sum(len(page.table.rows) for page in pages if page.table)
    room = most_lines - rows
    if room < 0 or lines.has_more_cards_than(room, lists) or splitting.cards_in_rows(lists) > room:
        raise BadDeckList(TOO_MANY_LINES.format(most=grouped(most_lines)))
    return pages


def _read(
    pages: list[SheetTable],
    catalogue: Catalogue,
    most_lines: int,
    columns: Sequence[Column] = (),
    *,
    is_a_box: bool = False,
) -> DeckList:
    with catalogue.reading() as (database, index):
        outcomes = Outcomes(database, index, is_a_box=is_a_box)
        found = Sheets(database, index, outcomes).read(pages, columns)
        if len(found.lines) > most_lines:
            raise BadDeckList(TOO_MANY_LINES.format(most=grouped(most_lines)))
        every = list(_capped(found.lines, outcomes))
    return DeckList(
        title=found.title,
        cards=merged(each for each in every if isinstance(each, DeckEntry)),
        ambiguous=tuple(each for each in every if isinstance(each, Ambiguous)),
        set_aside=tuple(each for each in every if isinstance(each, SetAside)),
        unknown=tuple(each for each in every if isinstance(each, Unknown)),
        notes=(*found.notes, *_about_languages(outcomes.not_fetched)),
    )


def _capped(card_lines: list[Line], outcomes: Outcomes) -> Iterator[Outcome]:
    outcomes.note_numbers_first(card_lines)
    outcomes.note_language(card_lines)
    copies: Counter[Printing] = Counter()
    for line in card_lines:
        outcome = outcomes.of(line)
        if isinstance(outcome, DeckEntry | Ambiguous):
            card = outcome.printing if isinstance(outcome, DeckEntry) else outcome.candidates[0]
            if copies[card] + outcome.count > MAX_DECK_SIZE:
                outcome = Unknown(line.text, doubts.TOO_MANY.about(number=MAX_DECK_SIZE))
            else:
                copies[card] += outcome.count
        yield outcome


class Sheets:
    """Turns each sheet, be it a list or a table, into lines that name one card each."""

    def __init__(self, database: CardDatabase, index: Index, outcomes: Outcomes) -> None:
        self._database, self._index, self._outcomes = database, index, outcomes
        self._headings, self._splitter = Headings(index, outcomes), Splitter(index, outcomes)

    def read(self, pages: list[SheetTable], answer: Sequence[Column]) -> SheetLines:
        """Return the lines of the sheets that hold cards. Raises UnclearColumns."""
        used = pages if len(pages) == 1 else [page for page in pages if self._holds_cards(page)]
        with_rows = [page.table for page in used if page.table and page.table.rows]
        columns = iter(self._columns(with_rows, answer))
        found_titles, card_lines = [], []
        for sheet, table in used:
            if table and table.rows:
                title, every = self._of_table(table, next(columns))
            else:
                title, every = self._of_list("" if table else sheet.text)
            if lines.heading(sheet.name) or self._headings.is_heading(sheet.name):
                every.insert(0, Line(sheet.name))
            found_titles.append(title)
            card_lines += self._one_for_each_card(every)
        title = found_titles[0] if len(used) == 1 else None
        return SheetLines(title, card_lines, _notes(pages, used))

    def _holds_cards(self, page: SheetTable) -> bool:
        """Other sheets hold notes, sums and wishes."""
        sheet, table = page
        if sheet.is_hidden or ticks.is_a_wish(sheet.name):
            return False
        if table and names_cards(headers.columns(table.header)):
            return True
        if table:
            cells = [cell for row in table.rows[:_SAMPLE_LINES] for cell in row]
        else:
            cells = list(self._headings.on_own_lines(sheet.text.splitlines()[:_SAMPLE_LINES]))
        texts = (ticks.without_mark(lines.visible(cell)) for cell in cells)
        cards = (text for text in texts if not self._headings.is_heading(text))
        return any(
            self._is_a_card(line) for text in cards for line in self._splitter.cards(Line(text))
        )

    def _is_a_card(self, line: Line) -> bool:
        return not lines.heading(line.text) and self._outcomes.is_one_card(line.text)

    def _columns(self, found: list[Table], answer: Sequence[Column]) -> list[Sequence[Column]]:
        """One question covers all unclear tables, and those with one header are asked once."""
        if answer and len(found) == 1:
            return [check_answer(found[0], answer)]
        kinds = [tuple(table.header) or place for place, table in enumerate(found)]
        settled: dict[int, Sequence[Column]] = {}
        asked: dict[object, tuple[Table, UnclearColumns]] = {}
        for place, table in enumerate(found):
            try:
                settled[place] = Columns(table, self._database, self._index).settled()
            except UnclearColumns as question:
                asked.setdefault(kinds[place], (table, question))
        answers = _answers_by_table(answer, asked) if asked else {}
        return [settled.get(place) or answers[kind] for place, kind in enumerate(kinds)]

    def _of_table(self, table: Table, columns: Sequence[Column]) -> tuple[str | None, list[Line]]:
        # Above a table stand its title and notes, unless they are cards with counts.
        above = [text for text in table.above if not lines.is_decoration(text)]
        cards = [text for text in above if 0 < (card_line(text[:100]).copies or 0) <= MAX_DECK_SIZE]
        cards += [] if table.header else [text for text in above if self._index.exactly(text)]
        notes = (headings.plain_title(text) for text in above if text not in cards)
        title = next((text for text in notes if ": " not in text), None)  # not "Exported: Monday"
        return title, [*map(Line, cards), *rows.as_lines(table, columns, self._index)]

    def _of_list(self, text: str) -> tuple[str | None, list[Line]]:
        texts = list(self._headings.on_own_lines(map(lines.visible, text.splitlines())))
        title = headings.take_title(texts, self._outcomes, self._splitter)
        if title and self._headings.is_heading(title):
            is_one_of_several = any(map(self._headings.is_heading, texts))
            return None if is_one_of_several else title, list(map(Line, [title, *texts]))
        return title, list(map(Line, texts))

    def _one_for_each_card(self, every: list[Line]) -> list[Line]:
        cards = list(ticks.ticked(list(self._headings.cards(every))))
        if len(cards) == 1 and len(row := self._splitter.cards(cards[0])) >= _CARDS_IN_A_LONG_ROW:
            cards = row  # a whole list on one line may be numbered too
        cards = bare_numbers.without_running_numbers(cards, lines.stated_totals(every))
        cards = [part for line in cards for part in self._splitter.cards(line)]
        cards = list(ticks.doubting_hollow(cards))  # those that shared a line
        return list(
            map(self._headings.in_its_set, bare_numbers.with_trailing_counts(cards, self._outcomes))
        )


def _answers_by_table(
    answer: Sequence[Column], asked: dict[object, tuple[Table, UnclearColumns]]
) -> dict[object, Sequence[Column]]:
    questions = [question for _table, question in asked.values()]
    samples = [cells for question in questions for cells in question.samples]
    if len(answer) != len(samples):
        likely = [column for question in questions for column in question.likely]
        raise UnclearColumns(questions[0].cause, samples, likely)
    answers, rest = {}, answer
    for kind, (table, question) in asked.items():
        width = len(question.samples)
        try:
            answers[kind], rest = check_answer(table, rest[:width]), rest[width:]
        except UnclearColumns as error:
            raise UnclearColumns(error.cause, samples, answer) from error
    return answers


def _notes(pages: list[SheetTable], used: list[SheetTable]) -> tuple[str, ...]:
    notes = []
    if len(used) > 1:
        notes.append(_("These sheets were read: {sheets}.", sheets=_sheet_names(used)))
    if others := [page for page in pages if page not in used]:
        notes.append(
            _(
                "Left out as hidden, a wish list or without cards: {sheets}.",
                sheets=_sheet_names(others),
            )
        )
    return tuple(notes)


def _about_languages(not_fetched: set[str]) -> Iterator[str]:
    if not_fetched:
        yield _(
            "English cards were taken instead of these, which the app lacks: {languages}.",
            languages=", ".join(name for code, name in OTHERS.items() if code in not_fetched),
        )


def _sheet_names(pages: list[SheetTable]) -> str:
    """Few enough for a notice, which travels in a cookie."""
    names = [_("“{name}”", name=page.sheet.name[:31]) for page in pages]
    return ", ".join(names[:8] + ["…"] * (len(names) > 8))
