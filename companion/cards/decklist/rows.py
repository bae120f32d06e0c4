"""Each row of a table as a line of a list, such as `3x Pikachu [Base Set] #58`.

So one reader serves both, and a row that is left open can be mended and exported like any line.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from companion.cards.database import Category
from companion.cards.decklist import MAX_LINE, headers, lines
from companion.cards.decklist.lines import Line
from companion.cards.decklist.results import Column
from companion.cards.decklist.tables import Table, joined
from companion.cards.index import Index

_WHOLE_NUMBER = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0+)? ?(?:[x×]|hp|pcs|cop(?:y|ies))?", re.I)
_AS_TEXT = re.compile(r"""^="(.*)"$|^'(.*)""")  # how a spreadsheet keeps 4/12 from becoming a date
_SHOP_NOTE = re.compile(r" ?\([^()]*\)| \[[^][]*\]| - \S*\d.*| #\S*\d.*")
_LETTERS: dict[str, Category] = {"T": "Trainer", "I": "Trainer", "Su": "Trainer", "St": "Trainer"}
_NOTHING = frozenset({"-", "–", "—", "?", "n/a", "N/A"})


def whole_number(cell: str) -> int | None:
    """3 for "3", "3.0" and "3×"."""
    found = _WHOLE_NUMBER.fullmatch(cell)
    return int(found[1]) if found else None


def as_lines(table: Table, columns: Sequence[Column], index: Index) -> Iterator[Line]:
    """Rows with a count of 0 are cards that the family does not have, and are passed over."""
    used = [place for place, column in enumerate(columns) if column != "other"]
    used.sort(key=lambda place: headers.rank(table.header[place]) if table.header else 0)
    counts = table.column(columns.index("count")) if "count" in columns else []
    needs_counts = bool(table.header) and any(counts)
    for row in table.rows:
        cells: dict[Column, list[str]] = defaultdict(list)
        for place in used:
            if cell := _plain(row[place]):
                cells[columns[place]].append(cell)
        name, count = "".join(cells["name"]), "".join(cells["count"])
        card = _card(cells, index)
        first = _plain(next(filter(None, row), ""))
        if first == name and (lines.heading(name) or lines.is_decoration(name)):
            yield Line(name)
        elif not name and (lines.is_decoration(first) or (not card and first == count)):
            continue  # the sums under the table
        elif not card or (card == f"[{first}]" and not count):
            yield Line(joined(row))
        elif (copies := whole_number(count)) is None:
            yield Line(card, _section(cells), lacks_count=needs_counts or bool(count))
        elif copies:
            yield Line(f"{copies}x {card}", _section(cells))


def _card(cells: dict[Column, list[str]], index: Index) -> str:
    name, sets, number = "".join(cells["name"]), cells["set"], "".join(cells["number"])
    set_of_id, _, number_of_id = "".join(cells["id"]).rpartition("-")
    if index.sets_called(set_of_id):
        sets, number = [set_of_id], number_of_id
    if number and not index.exactly(name):
        name = _SHOP_NOTE.sub("", name)  # Pikachu (Red Cheeks) - 58/102
    hp = whole_number("".join(cells["hp"]))
    parts = name, _set(sets, index), _number(number), f"{hp} HP" if hp else ""
    return " ".join(filter(None, parts))


def _set(written: list[str], index: Index) -> str:
    for text in (*written, *(_SHOP_NOTE.sub("", each) for each in written)):
        if ids := index.sets_called(text):
            return f"[{index.sets[min(ids)].name if len(ids) == 1 else text}]"
    return f"[{written[0].strip('[]')}]" if written else ""


def _number(cell: str) -> str:
    number = re.sub(r"[.,]0+$|^#| ", "", re.sub(r" of ", "/", cell))
    return number if not number or "/" in number else f"#{number}"


def _section(cells: dict[Column, list[str]]) -> Category | None:
    kind = "".join(cells["kind"])
    return _LETTERS.get(kind) or lines.heading(kind)


def _plain(cell: str) -> str:
    cell = _AS_TEXT.sub(r"\1\2", lines.visible(cell[:MAX_LINE])).replace("|", " ")
    return "" if cell in _NOTHING else cell
