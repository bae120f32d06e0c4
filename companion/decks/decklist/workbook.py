"""An Excel workbook as text: each sheet's rows with tabs, under a line that names the sheet.

So it is read, shown and mended as any pasted table is.
"""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from companion.catalogue.errors import BadDeckList, CardError
from companion.decks.decklist import (
    MAX_LINE,
    MAX_LINES,
    MAX_TABLE_BYTES,
    TABLE_TOO_LARGE,
    TOO_MANY_LINES,
)
from companion.decks.decklist.tables import MOST_COLUMNS, date_as_shown
from companion.language import _, grouped, phrase

_MOST_UNPACKED_BYTES = 15_000_000  # 5,000 rows of twenty columns take about 5 MB
_MOST_SHEETS = 250  # one for every set
_LAST_ROW = 1_048_576  # Excel's
_MOST_OTHER_ROWS = 1_000  # headers, titles and sums
_NO_WORKBOOK = phrase(
    "That file is damaged, or is no .xlsx workbook. Save it as .xlsx or .csv, or paste its rows."
)
_SHEET = re.compile(r"^=== (?P<hidden>Hidden sheet|Sheet): (?P<name>.*) ===\r?$", re.M)


class Sheet(NamedTuple):
    """One sheet of a workbook, as text."""

    name: str
    text: str
    is_hidden: bool = False


def sheets(text: str) -> list[Sheet]:
    """Cut a workbook's text into its sheets. Any other text is one sheet with no name."""
    first, *rest = _SHEET.split(text)
    named = [
        Sheet(name, rows, kind != "Sheet")
        for kind, name, rows in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    ]
    return [Sheet("", first), *named] if first.strip() or not named else named


def as_text(content: bytes) -> str:
    """Return an .xlsx file as text. Raises BadDeckList."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > _MOST_UNPACKED_BYTES:
            raise BadDeckList(_("That workbook unpacks to over 15 MB. Send a part of it."))
        with warnings.catch_warnings(action="ignore"):  # of styles and the like that it drops
            return _text(content)
    except CardError:  # also where a phone could not fetch the library
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part
        raise BadDeckList(_NO_WORKBOOK) from error


def _text(content: bytes) -> str:
    from openpyxl import load_workbook

    def opened(*, data_only: bool) -> closing[Any]:
        stream = io.BytesIO(content)
        return closing(load_workbook(stream, read_only=True, data_only=data_only, keep_links=False))

    written = io.StringIO()
    writer = csv.writer(written, delimiter="\t", lineterminator="\n")
    rows_left = MAX_LINES + _MOST_OTHER_ROWS
    with opened(data_only=True) as values, opened(data_only=False) as formulas:
        if len(values.worksheets) > _MOST_SHEETS:
            raise BadDeckList(
                _("That workbook has over {most} sheets. Send a part of it.", most=_MOST_SHEETS)
            )
        for sheet, as_typed in zip(values.worksheets, formulas.worksheets, strict=True):
            if sheet.sheet_state != "visible":
                written.write(f"=== Hidden sheet: {sheet.title} ===\n")
                continue
            rows = _filled_rows(sheet, as_typed, rows_left)
            rows_left -= sum(map(any, rows))
            if rows:
                written.write(f"=== Sheet: {sheet.title} ===\n")
                writer.writerows(_without_margins(rows))
            if written.tell() > MAX_TABLE_BYTES:
                raise BadDeckList(TABLE_TOO_LARGE)
    return written.getvalue()


def _filled_rows(sheet: Any, as_typed: Any, most: int) -> list[list[str]]:
    rows = []
    for cells, typed in zip(_rows(sheet), _rows(as_typed, values_only=True), strict=True):
        if any(typed) and any(row := list(map(_cell, cells, typed))):
            rows.append(row)
        if len(rows) > most:
            raise BadDeckList(TOO_MANY_LINES.format(most=grouped(MAX_LINES)))
    return rows


def _rows(sheet: Any, *, values_only: bool = False) -> Iterator[tuple[Any, ...]]:
    """The size that a sheet states is often wrong. Blank rows come as one object, over and over."""
    rows = sheet.iter_rows(
        min_row=1, min_col=1, max_row=_LAST_ROW, max_col=MOST_COLUMNS, values_only=values_only
    )
    return (next(alike) for _, alike in groupby(rows, key=id))


def _cell(cell: Any, typed: object) -> str:
    value = cell.value
    if value is None:
        # A formula that no spreadsheet has worked out must not pass for a blank count.
        return "=?" if typed is not None and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, date):
        return date_as_shown(value, cell.number_format)
    if isinstance(value, float):
        return f"{value:.12g}"
    return ", ".join(filter(None, map(str.strip, str(value).splitlines())))[: MAX_LINE + 1]


def _without_margins(rows: list[list[str]]) -> list[list[str]]:
    used = [place for place, cells in enumerate(zip(*rows, strict=True)) if any(cells)]
    return [row[used[0] : used[-1] + 1] for row in rows]
