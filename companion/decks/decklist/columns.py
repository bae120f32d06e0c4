"""Which column of a table is which: by its header, or else by what it holds. In doubt, ask."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from companion.catalogue.database import CardDatabase
from companion.catalogue.index import Index
from companion.catalogue.places import Place, Places
from companion.decks.decklist import headers, lines, tables, ticks
from companion.decks.decklist.counts import RUN_THAT_PROVES
from companion.decks.decklist.results import Column, UnclearColumns
from companion.decks.decklist.rows import whole_number
from companion.decks.decklist.tables import Table, joined
from companion.language import _, ngettext
from companion.rules.d20.settings import MAX_DECK_SIZE

_SAMPLE_ROWS = 60
_SHOWN_ROWS = 3
_ROWS_THAT_PROVE = 3  # so many numbers do not all fit their cards by chance
_PRINTED_NUMBER = re.compile(r"\w+ ?/ ?\w+|#\w+|0\d+|[A-Z]{1,4}\d+")
_WORDY = re.compile(r"[^\W\d]{2}")


def unclear(table: Table, likely: Sequence[Column | None], cause: str) -> UnclearColumns:
    """Return the question about a table's columns, with the first cells of each."""
    shown = [table.header] * bool(table.header) + table.rows[:_SHOWN_ROWS]
    samples = [[lines.visible(row[place][:60]) for row in shown] for place in range(len(likely))]
    return UnclearColumns(cause, samples, likely)


class Columns:
    """Works out what each column of one table holds."""

    def __init__(self, table: Table, database: CardDatabase, index: Index) -> None:
        rows = [row for row in table.rows[:_SAMPLE_ROWS] if sum(map(bool, row)) > 1]
        rows = [row for row in rows if not lines.is_decoration(joined(row))]
        self._table, self._database, self._index = table._replace(rows=rows), database, index
        self._places = Places(database, index)
        self._found: list[Column | None] = list(headers.columns(table.header))
        if not table.header:
            self._found = [None] * len(table.rows[0])

    def settled(self) -> list[Column]:
        """Return what each column holds. Raises UnclearColumns."""
        if self._table.header:
            self._check_the_header()
        else:
            self._go_by_words()
            self._go_by_numbers()
        found = self._found
        if None in found:
            place = found.index(None)
            example = lines.visible(self._cells(place)[0][:40])
            cause = _(
                "It is not clear what column {number} holds, such as “{example}”.",
                number=place + 1,
                example=example,
            )
            raise unclear(self._table, found, cause)
        if not names_cards(found):
            raise unclear(self._table, found, _("It is not clear which column holds the names."))
        return [column or "other" for column in found]

    def _check_the_header(self) -> None:
        found, header = self._found, self._table.header
        if not names_cards(found):
            self._name_the_best([place for place, each in enumerate(found) if each == "other"])
        if "number" in found and headers.is_vague(header[found.index("number")]):
            place = found.index("number")
            if self._is_running(place) and (self._fit(place) < 1 or self._names_have_numbers()):
                found[place] = "other"
            elif self._numbers(place) and not self._is_card_number(place):
                found[place] = None
        self._check_the_ticks()
        if not self._has_counts():  # it may be there under a word that we do not know
            for place, column in enumerate(found):
                is_count = (
                    column == "other" and self._is_small(place) and not self._is_running(place)
                )
                if is_count and set(self._numbers(place)) != {1}:
                    found[place] = None

    def _names_have_numbers(self) -> bool:
        names = (place for place, column in enumerate(self._found) if column == "name")
        return any(self._share(place, lambda cell: "/" in cell) > 0.5 for place in names)

    def _check_the_ticks(self) -> None:
        found = self._found
        for place, cell in enumerate(self._table.header):
            if (
                found[place] == "other"
                and headers.speaks_of_having(cell)
                and self._has_answers(place)
            ):
                found[place] = "owned"
        for place, column in enumerate(found):
            if column in ("owned", "missing") and not (
                self._has_answers(place) or self._numbers(place)
            ):
                found[place] = None if self._may_be_ticks(place) else "other"
            elif column == "missing" and ("count" in found or "owned" in found):
                found[place] = "other"
            elif column == "missing" and self._numbers(place):
                found[place] = None
        if not {"count", "owned", "missing"} & set(found):
            for place, column in enumerate(found):
                is_known = headers.describes_the_card(self._table.header[place])
                if column == "other" and not is_known and self._is_ticks(place):
                    found[place] = None

    def _is_ticks(self, place: int) -> bool:
        answers = [ticks.in_a_cell(cell) for cell in self._cells(place) if cell.strip("-–—")]
        return answers.count(None) < len(answers) / 2

    def _has_answers(self, place: int) -> bool:
        """Without counts, one yes or no is enough. Rows that say otherwise are asked about."""
        if "count" in self._found:
            return self._is_ticks(place)
        return any(ticks.in_a_cell(cell) is not None for cell in self._cells(place))

    def _may_be_ticks(self, place: int) -> bool:
        """Signs, or dates and notes beside only some cards, may well stand for ticks."""
        cells = self._cells(place)
        is_patchy = 0 < len(cells) < len(self._table.rows)
        are_signs = len(set(cells)) > 1 and not any(map(str.isalnum, "".join(cells)))
        return "count" not in self._found and (is_patchy or are_signs)

    def _has_counts(self) -> bool:
        owned = (place for place, column in enumerate(self._found) if column == "owned")
        return "count" in self._found or any(map(self._numbers, owned))

    def _is_card_number(self, place: int) -> bool:
        """Beside a set, a wrong number is caught in its row. Without one it may fit by chance."""
        may_count = not self._has_counts() and self._is_small(place)
        if "set" in self._found:
            return not may_count or self._fit(place) > 0.5
        return not may_count and self._fit(place) >= 0.5

    def _go_by_words(self) -> None:
        found = self._found
        self._name_the_best(range(len(found)))
        for place in (place for place, column in enumerate(found) if column is None):
            if not self._cells(place):
                found[place] = "other"
            elif self._share(place, self._index.sets_called) > 0.5 and not self._is_ticks(place):
                found[place] = "set"
            elif "number" not in found and self._share(place, _is_printed_number) > 0.5:
                found[place] = "number"
        left = [at for at, column in enumerate(found) if column is None and not self._is_ticks(at)]
        wordy = [place for place in left if self._share(place, _WORDY.search) > 0.5]
        if "name" in found:  # a second column of cards must not be passed over
            wordy = [place for place in wordy if self._share(place, self._is_name) <= 0.5]
        if "name" not in found and len(wordy) == 1:
            found[wordy[0]] = "name"
        elif "name" in found and "set" in found:  # then the rest is rarity, condition and the like
            self._found = ["other" if at in wordy else each for at, each in enumerate(found)]

    def _go_by_numbers(self) -> None:
        found = self._found
        if found[0] is None and self._numbers_the_rows(0) and self._fit(0) < 1:
            found[0] = "other"
        left = [at for at, column in enumerate(found) if column is None and self._numbers(at)]
        is_placed = "set" in found and "number" not in found
        small = [at for at in left if self._is_small(at) and not self._is_running(at)]
        counts = [at for at in small if not (is_placed and self._fit(at) > 0.5)]
        if len(counts) == 1:
            found[counts[0]] = "count"
        fitting = [at for at in left if found[at] is None and self._fit(at) > 0.75]
        if len(fitting) == 1 and "number" not in found:
            place = fitting[0]
            numbers = self._numbers(place)
            is_no_count = "count" in found or max(numbers) > MAX_DECK_SIZE
            is_proven = is_placed and len(numbers) >= _ROWS_THAT_PROVE and place not in small
            may_be_hp = not is_placed and all(number % 10 == 0 for number in numbers)
            if (is_no_count or is_proven) and not may_be_hp:
                found[place] = "number"

    def _name_the_best(self, among: Sequence[int]) -> None:
        shares = {place: self._share(place, self._is_name) for place in among}
        if shares and max(shares.values()) >= 0.5:
            self._found[max(shares, key=shares.__getitem__)] = "name"

    def _is_name(self, cell: str) -> bool:
        return bool(self._index.exactly(cell)) and cell != "MEW"

    def _fit(self, place: int) -> float:
        """The share of known cards that were printed with the number in this column."""
        if "name" not in self._found:
            return 1
        fits = []
        for row in self._table.rows:
            cells = dict(zip(self._found[::-1], row[: len(self._found)][::-1], strict=True))
            names, number = self._index.exactly(cells["name"]), whole_number(row[place])
            if names and number is not None:
                namesakes = [x for n in names for x in self._database.named(n.printed, n.category)]
                where = Place(cells.get("set", ""), str(number))
                where = where if self._places.is_known(where) else Place(number=where.number)
                fits.append(bool(self._places.fitting(namesakes, where)))
        return sum(fits) / len(fits) if fits else float(bool(self._table.header))

    def _is_small(self, place: int) -> bool:
        """Whether it looks like counts. Only Energy comes by the dozen."""
        rows = (row for row in self._table.rows if "energ" not in joined(row).lower())
        numbers = [whole_number(row[place]) or 0 for row in rows]
        return bool(self._numbers(place)) and sum(n > 9 for n in numbers) <= len(numbers) / 10

    def _is_running(self, place: int) -> bool:
        numbers = self._numbers(place)
        return len(numbers) >= _ROWS_THAT_PROVE and numbers == list(range(1, len(numbers) + 1))

    def _numbers_the_rows(self, place: int) -> bool:
        """It may begin anywhere, and skip a row that was deleted."""
        steps = [after - before for before, after in pairwise(self._numbers(place))]
        is_long = len(steps) + 1 >= RUN_THAT_PROVES
        return is_long and min(steps) > 0 and steps.count(1) >= 0.75 * len(steps)

    def _numbers(self, place: int) -> list[int]:
        """Empty unless the column is one of whole numbers."""
        numbers = [n for n in map(whole_number, self._cells(place)) if n is not None]
        return numbers if len(numbers) > len(self._cells(place)) / 2 else []

    def _share(self, place: int, is_such: Callable[[str], object]) -> float:
        cells = self._cells(place)
        return sum(bool(is_such(cell[:100])) for cell in cells) / max(len(cells), 1)

    def _cells(self, place: int) -> list[str]:
        return list(filter(None, self._table.column(place)))


def names_cards(columns: Sequence[Column | None]) -> bool:
    """Say whether these columns are enough to tell a row's card."""
    return "name" in columns or "id" in columns or {"set", "number"} <= set(columns)


def check_answer(table: Table, columns: Sequence[Column]) -> Sequence[Column]:
    """Return the columns as they were answered. Raises UnclearColumns if they cannot be right."""
    width = len(table.header or table.rows[0])
    if len(columns) != width:
        cause = ngettext("The table has {count} column.", "The table has {count} columns.", width)
        raise unclear(table, [None] * width, cause)
    if any(columns.count(each) > 1 for each in columns if each not in ("set", "owned", "other")):
        raise unclear(table, columns, _("Two columns cannot hold the same thing."))
    if not names_cards(columns):
        raise unclear(table, columns, _("One column must hold the names."))
    return columns


def _is_printed_number(cell: str) -> bool:
    return bool(_PRINTED_NUMBER.fullmatch(cell) or tables.SHORT_DATE.fullmatch(cell))
