"""Finding a table in a text, cutting it into cells, and undoing a spreadsheet's dates."""

import csv
import io
import re
from collections import Counter
from datetime import date
from typing import NamedTuple

from companion.catalogue.errors import BadDeckList
from companion.decks.decklist import TOO_MANY_LINES, headers, lines
from companion.language import _, grouped

_SEPARATORS = "\t;,"
_EXCEL_HINT = re.compile(r'\A\s*"?sep=.?"?[,;]*[\r\n]+', re.I)
_WIDE_GAP = re.compile(r" {2,}")
_DIGIT = re.compile(r"[x×]?\d[\d.,/]*[x×]?")
_BARE_NUMBER = re.compile(r"\d+(?:[.,]0+)?")
_COUNTED_CARD = re.compile(r"\W*\d+[x×]? [^\W\d]{3}.*|.* [x×]\d+")
_SAMPLE_LINES = 30
_SAMPLE_LETTERS = 30_000
MOST_COLUMNS = 100

Row = list[str]


# A spreadsheet takes some card numbers for dates: 4/64 becomes Apr-64, and 5/12 becomes 12-May.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = "|".join(_MONTHS)
SHORT_DATE = re.compile(rf"({_MONTH})[- ](\d\d)|(\d\d?)[- ]({_MONTH})", re.I | re.ASCII)
_WHOLE_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[ T]00:00:00)?")
_LITERALS = re.compile(r'\[.*?\]|".*?"')
_FIRST_YEAR_OF_CARDS = 1999


class Table(NamedTuple):
    """A table's cells."""

    above: list[str]  # the lines before its header, such as a title
    header: Row  # empty if it has none
    rows: list[Row]  # all of one width

    def column(self, place: int) -> list[str]:
        """Return a column's cells, without its header."""
        return [row[place] for row in self.rows]


def find(text: str, most_rows: int) -> Table | None:
    """Return the text's table, or None for a list. Raises BadDeckList, soon after `most_rows`."""
    text = _EXCEL_HINT.sub("", text)
    sample = [line for line in text[:_SAMPLE_LETTERS].splitlines() if line.strip()][:_SAMPLE_LINES]
    # Bars also spell out a card, and gaps come by chance, so these need a header.
    for separator in (*_SEPARATORS, "|"):
        if header := _header([_cells(line, separator) for line in sample]):
            return _with_header(_rows(text, separator, most_rows), header)
    if header := _header([_cells(_WIDE_GAP.sub("\t", line.strip()), "\t") for line in sample]):
        aligned = "\n".join(_WIDE_GAP.sub("\t", line.strip()) for line in text.splitlines())
        return _with_header(_rows(aligned, "\t", most_rows), header)
    for separator in _SEPARATORS:
        rows = [_cells(line, separator) for line in sample]
        if _is_even(rows) and any(_needs_a_column(cell) for row in rows for cell in row):
            return _without_header(_rows(text, separator, most_rows))
    return None


def joined(row: Row) -> str:
    """Return a row as one line of text."""
    return lines.visible(" ".join(row))


def _needs_a_column(cell: str) -> bool:
    """Anything else says by itself what it is."""
    return bool(_BARE_NUMBER.fullmatch(cell) or SHORT_DATE.fullmatch(cell))


def _cells(line: str, separator: str) -> Row:
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in row[:MOST_COLUMNS]]


def _rows(text: str, separator: str, most: int) -> list[Row]:
    # Strictly, since a quote that is never closed would swallow the rows after it.
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    last_line = 0
    try:
        for row in reader:
            if "".join(row).strip("-:= "):
                rows.append([cell.strip() for cell in row[:MOST_COLUMNS]])
            if len(rows) > most + _SAMPLE_LINES:
                raise BadDeckList(TOO_MANY_LINES.format(most=grouped(most)))
            last_line = reader.line_num
    except csv.Error as error:
        message = _(
            'Line {number} of the table has a quotation mark (") out of place.',
            number=last_line + 1,
        )
        raise BadDeckList(message) from error
    return rows


def _header(sample: list[Row]) -> Row | None:
    """The first row that names two columns, or else a first row that names one."""
    wide = [row for row in sample if _filled(row) > 1]
    for least, rows in ((2, wide), (1, wide[:1] if _is_even(sample) else [])):
        for row in rows:
            known = set(headers.columns(row)) - {"other", "kind", "missing"}
            if len(known) >= least and not any(map(_DIGIT.fullmatch, row)):
                return row
    return None


def _is_even(sample: list[Row]) -> bool:
    """Whether most lines have the same cells, and none of these is a line of a list in itself."""
    rows = [row for row in sample if not _is_no_card(row)]
    widths = Counter(len(row) for row in rows if _filled(row) > 1)
    if not widths or any(_COUNTED_CARD.fullmatch(row[0]) or "|" in "".join(row) for row in rows):
        return False
    is_all_wide = widths.total() == len(rows) and len(widths) <= 2
    return (
        is_all_wide or max(widths.values()) > len(rows) / 2 or max(widths.values()) == len(rows) - 1
    )


def _with_header(rows: list[Row], header: Row) -> Table | None:
    if header not in rows:  # it was part of a cell of several lines
        return None
    start = rows.index(header)
    below = [row for row in rows[start:] if row != header]
    table = Table([joined(row) for row in rows[:start]], header, _padded(below, len(header)))
    return _stacked(table)


def _stacked(table: Table) -> Table:
    """Tables that stand side by side under the same headers are one."""
    header = table.header
    first = next(filter(None, header))
    starts = [place for place, cell in enumerate(header) if cell == first]
    second_start = starts[1] if len(starts) > 1 else len(header)
    width = max(place for place in range(second_start) if header[place]) + 1 - starts[0]
    blocks = [header[start : start + width] for start in starts]
    if len(blocks) < 2 or blocks.count(blocks[0]) < len(blocks):
        return table
    rows = (row[start : start + width] for start in starts for row in table.rows)
    return Table(table.above, blocks[0], [row for row in rows if any(row)])


def _without_header(rows: list[Row]) -> Table:
    has_a_title = len(rows) > 1 and _filled(rows[0]) == 1 and _filled(rows[1]) > 1
    above = [joined(rows.pop(0))] if has_a_title else []
    return Table(above, [], _padded(rows, max(map(len, rows), default=0)))


def _is_no_card(row: Row) -> bool:
    return lines.is_decoration(text := joined(row)) or bool(lines.heading(text))


def _padded(rows: list[Row], width: int) -> list[Row]:
    return [row + [""] * (width - len(row)) for row in rows]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def date_as_shown(day: date, number_format: str) -> str:
    """Return a date as Excel writes it into a CSV file."""
    shown, month = _LITERALS.sub("", number_format).lower(), _MONTHS[day.month - 1]
    if "y" in shown and "d" not in shown:
        return f"{month}-{day.year % 100:02}"
    if "d" in shown and "y" not in shown:
        return f"{day.day}-{month}"
    return f"{day.year:04}-{day.month:02}-{day.day:02}"


def as_card_number(cell: str) -> str:
    """Return what was typed, if the cell is a date. Like any number, it must then fit the name."""
    if short := SHORT_DATE.fullmatch(cell):
        month = _MONTHS.index((short[1] or short[4]).title()) + 1
        return f"{month}/{int(short[2])}" if short[1] else _smaller_first(month, int(short[3]))
    if whole := _WHOLE_DATE.fullmatch(cell):
        year, month, day = map(int, whole.groups())
        # No set has just one card, so the first of a month was typed as a month and a year.
        is_month = day == 1 and (year < _FIRST_YEAR_OF_CARDS or month < year % 100)
        return f"{month}/{year % 100}" if is_month else _smaller_first(month, day)
    return cell


def _smaller_first(month: int, day: int) -> str:
    """Countries differ in which comes first, but a card's number is seldom above its set's size."""
    return f"{min(month, day)}/{max(month, day)}"
