"""Each row of a table as a line of a list, such as `3x Pikachu [Base Set] #58`.

So one reader serves both, and a row that is left open can be mended and exported like any line.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from companion.catalogue import languages
from companion.catalogue.index import Index
from companion.catalogue.printing import Category
from companion.decks.decklist import MAX_LINE, doubts, headers, lines, tables, ticks
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.doubts import Reason
from companion.decks.decklist.lines import Line
from companion.decks.decklist.results import Column
from companion.decks.decklist.tables import Table, joined

_WHOLE_NUMBER = re.compile(
    r"[x×]? ?(\d{1,9})(?:[.,]0+)? ?(?:[x×]|hp|pv|kp|ps|pcs|stk\.?|cop(?:y|ies))?", re.I
)
_AS_TEXT = re.compile(r"""^="(.*)"$|^'(.*)""")  # how a spreadsheet keeps 4/12 from becoming a date
_SHOP_NOTE = re.compile(r" ?\([^()]*\)| \[[^][]*\]| - .*| #\S*\d.*")
_LETTERS: dict[str, Category] = {"T": "Trainer", "I": "Trainer", "Su": "Trainer", "St": "Trainer"}
_NOTHING = frozenset({"-", "–", "—", "?", "n/a", "N/A"})
_SMALL_NUMBER = re.compile(r"\([x×]?(\d{1,2})[x×]?\)")  # it may be a count

Cells = dict[Column, list[str]]


def whole_number(cell: str) -> int | None:
    """Return the number in a cell: 3 for "3", "3.0" and "3×"."""
    found = _WHOLE_NUMBER.fullmatch(cell)
    return int(found[1]) if found else None


def as_lines(table: Table, columns: Sequence[Column], index: Index) -> Iterator[Line]:
    """Yield a line for each row.

    Rows that are not ticked, or have a count of 0, are left out: the family lacks those cards.
    """
    used = [place for place, column in enumerate(columns) if column != "other"]
    used.sort(key=lambda place: headers.rank(table.header[place]) if table.header else 0)
    filled = {column for at, column in enumerate(columns) if any(table.column(at))}
    counts = table.column(columns.index("count")) if "count" in columns else []
    # Under "Have" or among ticks a blank says no. Among counts it may have been forgotten.
    is_ticked = "owned" in filled or any(map(ticks.in_a_cell, counts))
    needs_counts = bool(table.header) and "count" in filled
    marks = [row[at] for row in table.rows for at in used if columns[at] == "owned"]
    crosses = ticks.unclear_crosses(marks)
    other_counts = [
        at
        for at, cell in enumerate(table.header or ())
        if columns[at] == "other" and headers.counts_a_finish(cell)
    ]
    spoken = [at for at, cell in enumerate(table.header) if headers.names_the_language(cell)]
    for row in table.rows:
        cells: Cells = defaultdict(list)
        for place in used:
            is_queried = columns[place] == "owned" and row[place] == "?"
            if cell := "?" if is_queried else _plain(row[place]):
                cells[columns[place]].append(cell)
        name, count = "".join(cells["name"]), "".join(cells["count"])
        card = _card(cells, index)
        unclear = [at for at in other_counts if whole_number(row[at])]
        said = _plain(row[spoken[0]]) if spoken else ""
        language = languages.labelled(said)
        card = _in_language(card, language, index)
        first = _plain(next(filter(None, row), ""))
        if first == name and (lines.heading(name) or lines.is_decoration(name)):
            yield Line(name)
        elif not name and (lines.is_decoration(first) or (not card and first == count)):
            continue  # the sums under the table
        elif not card or (card == f"[{first}]" and not count):
            yield Line(joined(row))
        elif unclear:
            doubt = _about_a_cell(table.header[unclear[0]], row[unclear[0]])
            yield _line(card, count, cells, needs_counts)._replace(count_doubt=doubt)
        elif not _is_lacking(cells, is_ticked=is_ticked):
            owned = sum(whole_number(cell) or 0 for cell in cells["owned"])
            count = count or str(owned or "")
            line = _line(card, count, cells, needs_counts and not cells["owned"])
            doubt = _about_its_tick(cells["owned"], crosses) if "owned" in filled else ""
            if said and not (language or doubt):  # such as Japanese, which no catalogue has
                doubt = _about_a_cell(table.header[spoken[0]], said)
            yield line._replace(count_doubt=doubt)


def _in_language(card: str, language: str, index: Index) -> str:
    goes_without_saying = language == languages.ENGLISH and not index.has_languages
    return f"{card} {language.upper()}" if card and language and not goes_without_saying else card


def _about_a_cell(header: str, cell: str) -> Reason:
    return doubts.UNUSED.about(words=f"{header}: {cell[:40]}")


def _about_its_tick(marks: list[str], crosses: set[str]) -> Reason:
    for mark in marks:
        if mark in crosses or (ticks.in_a_cell(mark) is None and whole_number(mark) is None):
            return doubts.CROSSED.about(words=mark[:40])
    return "" if marks else doubts.NOT_TICKED


def _is_lacking(cells: Cells, *, is_ticked: bool) -> bool:
    if any(map(ticks.in_a_cell, cells["missing"])):
        return True
    if cells["owned"] and all(map(_says_no, cells["owned"])):
        return True
    return any(map(_says_no, cells["count"])) or (is_ticked and not cells["owned"] + cells["count"])


def _says_no(cell: str) -> bool:
    return whole_number(cell) == 0 or ticks.in_a_cell(cell) is False


def _line(card: str, count: str, cells: Cells, needs_count: bool) -> Line:
    name = "".join(cells["name"])
    notes = [note for note in _SHOP_NOTE.findall(name) if not _SMALL_NUMBER.search(note)]
    shop_words = card_line(" ".join(["1x", *cells["set"][:1], *notes])).card.replace("[", "")
    line = Line(card, _section(cells), is_row=True, shop_words=shop_words.replace("]", ""))
    if copies := whole_number(count):
        return line._replace(text=f"{copies}x {card}")
    is_unclear = any(ticks.in_a_cell(x) is None for x in cells["count"])
    return line._replace(lacks_count=is_unclear or (needs_count and not count))


def _card(cells: Cells, index: Index) -> str:
    name, sets, number = "".join(cells["name"]), cells["set"], "".join(cells["number"])
    set_of_id, _, number_of_id = "".join(cells["id"]).rpartition("-")
    if index.sets_called(set_of_id):
        sets, number = [set_of_id], number_of_id
    small = _SMALL_NUMBER.search(name)
    is_its_count = small and not cells["count"] and small[1] != number.partition("/")[0].lstrip("0")
    if number and not (is_its_count or index.exactly(name)):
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
    number = re.sub(r"[.,]0+$|^#| ", "", re.sub(r" of ", "/", tables.as_card_number(cell)))
    return number if not number or "/" in number else f"#{number}"


def _section(cells: Cells) -> Category | None:
    kind = "".join(cells["kind"])
    return _LETTERS.get(kind) or lines.heading(kind)


def _plain(cell: str) -> str:
    cell = _AS_TEXT.sub(r"\1\2", lines.visible(cell[:MAX_LINE])).replace("|", " ")
    return "" if cell in _NOTHING else cell
