"""From each sheet, be it a list or a table, to lines that name one card each."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.catalogue.database import Database
from companion.catalogue.index import Index
from companion.decks.decklist import habits, headers, lines, rows, tables, ticks, titles
from companion.decks.decklist.columns import Columns, check_answer, names_cards
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.groups import Groups
from companion.decks.decklist.lines import Line
from companion.decks.decklist.outcomes import Outcomes
from companion.decks.decklist.results import Column, UnclearColumns
from companion.decks.decklist.splitting import Splitter
from companion.decks.decklist.tables import Table
from companion.decks.decklist.workbook import Sheet
from companion.rules.d20.settings import MAX_DECK_SIZE

_SAMPLE_LINES = 200
_CARDS_IN_A_LONG_ROW = 5


class Page(NamedTuple):
    sheet: Sheet
    table: Table | None  # None for a list


class Found(NamedTuple):
    title: str | None
    lines: list[Line]
    notes: tuple[str, ...]


def page_of(sheet: Sheet, most_rows: int) -> Page:
    return Page(sheet, tables.find(sheet.text, most_rows))


class Sheets:
    def __init__(self, database: Database, index: Index, outcomes: Outcomes) -> None:
        self._database, self._index, self._outcomes = database, index, outcomes
        self._groups, self._splitter = Groups(index, outcomes), Splitter(index, outcomes)

    def read(self, pages: list[Page], answer: Sequence[Column]) -> Found:
        """Raises UnclearColumns."""
        used = pages if len(pages) == 1 else [page for page in pages if self._holds_cards(page)]
        with_rows = [page.table for page in used if page.table and page.table.rows]
        columns = iter(self._columns(with_rows, answer))
        found_titles, card_lines = [], []
        for sheet, table in used:
            if table and table.rows:
                title, every = self._of_table(table, next(columns))
            else:
                title, every = self._of_list("" if table else sheet.text)
            if lines.heading(sheet.name) or self._groups.is_heading(sheet.name):
                every.insert(0, Line(sheet.name))
            found_titles.append(title)
            card_lines += self._one_for_each_card(every)
        title = found_titles[0] if len(used) == 1 else None
        return Found(title, card_lines, _notes(pages, used))

    def _holds_cards(self, page: Page) -> bool:
        """Other sheets hold notes, sums and wishes."""
        sheet, table = page
        if sheet.is_hidden or ticks.is_a_wish(sheet.name):
            return False
        if table and names_cards(headers.columns(table.header)):
            return True
        if table:
            cells = [cell for row in table.rows[:_SAMPLE_LINES] for cell in row]
        else:
            cells = list(self._groups.unfolded(sheet.text.splitlines()[:_SAMPLE_LINES]))
        texts = (ticks.without_mark(lines.visible(cell)) for cell in cells)
        cards = (text for text in texts if not self._groups.is_heading(text))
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
        answers = _shared_out(answer, asked) if asked else {}
        return [settled.get(place) or answers[kind] for place, kind in enumerate(kinds)]

    def _of_table(self, table: Table, columns: Sequence[Column]) -> tuple[str | None, list[Line]]:
        # Above a table stand its title and notes, unless they are cards with counts.
        above = [text for text in table.above if not lines.is_decoration(text)]
        cards = [text for text in above if 0 < (card_line(text[:100]).copies or 0) <= MAX_DECK_SIZE]
        cards += [] if table.header else [text for text in above if self._index.exactly(text)]
        notes = (titles.plain(text) for text in above if text not in cards)
        title = next((text for text in notes if ": " not in text), None)  # not "Exported: Monday"
        return title, [*map(Line, cards), *rows.as_lines(table, columns, self._index)]

    def _of_list(self, text: str) -> tuple[str | None, list[Line]]:
        texts = list(self._groups.unfolded(map(lines.visible, text.splitlines())))
        title = titles.take(texts, self._outcomes, self._splitter)
        if title and self._groups.is_heading(title):
            is_one_of_several = any(map(self._groups.is_heading, texts))
            return None if is_one_of_several else title, list(map(Line, [title, *texts]))
        return title, list(map(Line, texts))

    def _one_for_each_card(self, every: list[Line]) -> list[Line]:
        cards = list(ticks.ticked(list(self._groups.cards(every))))
        if len(cards) == 1 and len(row := self._splitter.cards(cards[0])) >= _CARDS_IN_A_LONG_ROW:
            cards = row  # a whole list on one line may be numbered too
        cards = habits.without_running_numbers(cards, lines.stated_totals(every))
        cards = [part for line in cards for part in self._splitter.cards(line)]
        cards = list(ticks.doubting_hollow(cards))  # those that shared a line
        return list(
            map(self._groups.in_its_set, habits.with_trailing_counts(cards, self._outcomes))
        )


def _shared_out(
    answer: Sequence[Column], asked: dict[object, tuple[Table, UnclearColumns]]
) -> dict[object, Sequence[Column]]:
    questions = [question for _, question in asked.values()]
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


def _notes(pages: list[Page], used: list[Page]) -> tuple[str, ...]:
    notes = []
    if len(used) > 1:
        notes.append(f"These sheets were read: {_names(used)}.")
    if others := [page for page in pages if page not in used]:
        notes.append(f"Left out as hidden, a wish list or without cards: {_names(others)}.")
    return tuple(notes)


def _names(pages: list[Page]) -> str:
    """Few enough for a notice, which travels in a cookie."""
    names = [f"“{page.sheet.name[:31]}”" for page in pages]
    return ", ".join(names[:8] + ["…"] * (len(names) > 8))
