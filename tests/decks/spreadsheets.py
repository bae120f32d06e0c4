import io

from openpyxl import Workbook


def workbook(change=None, **sheets):
    """An .xlsx file with these rows on these sheets. `change` may do more to it first."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def counts(deck):
    """Give the copies of each card, of a table that left nothing to ask about."""
    assert deck.unknown + deck.ambiguous == ()
    return {entry.printing.id: entry.count for entry in deck.cards}
