"""Card numbers that a spreadsheet took for dates: 4/64 becomes Apr-64, and 5/12 becomes 12-May."""

import re
from datetime import date

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = "|".join(_MONTHS)
SHORT = re.compile(rf"({_MONTH})[- ](\d\d)|(\d\d?)[- ]({_MONTH})", re.I | re.ASCII)
_WHOLE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[ T]00:00:00)?")
_LITERALS = re.compile(r'\[.*?\]|".*?"')
_FIRST_YEAR_OF_CARDS = 1999


def as_shown(day: date, number_format: str) -> str:
    """As Excel writes it into a CSV file."""
    shown, month = _LITERALS.sub("", number_format).lower(), _MONTHS[day.month - 1]
    if "y" in shown and "d" not in shown:
        return f"{month}-{day.year % 100:02}"
    if "d" in shown and "y" not in shown:
        return f"{day.day}-{month}"
    return f"{day.year:04}-{day.month:02}-{day.day:02}"


def as_card_number(cell: str) -> str:
    """What was typed, if the cell is a date. Like any number, it must then fit the card's name."""
    if short := SHORT.fullmatch(cell):
        month = _MONTHS.index((short[1] or short[4]).title()) + 1
        return f"{month}/{int(short[2])}" if short[1] else _smaller_first(month, int(short[3]))
    if whole := _WHOLE.fullmatch(cell):
        year, month, day = map(int, whole.groups())
        # No set has just one card, so the first of a month was typed as a month and a year.
        is_month = day == 1 and (year < _FIRST_YEAR_OF_CARDS or month < year % 100)
        return f"{month}/{year % 100}" if is_month else _smaller_first(month, day)
    return cell


def _smaller_first(month: int, day: int) -> str:
    """Countries differ in which comes first, but a card's number is seldom above its set's size."""
    return f"{min(month, day)}/{max(month, day)}"
