"""Which lines are worth reading. Each costs time in step with its length."""

from statistics import median

from companion.photos.reader import clues
from companion.photos.reader.shapes import Box, Outline

# A line's length, in its own heights.
_NUMBER, _SHORT_WORD, _WORD, _SHORT_NAME, _NAME, _HEADING = 0.7, 1.2, 1.7, 5.5, 7.5, 13
_SMALL_PRINT = 0.05  # a line's height, in widths of its card
_MOST_ATTACK_LINES = 5
_WEAKNESS_START = 0.85
_WEAKNESS_ROW_START = 0.8  # with room for the oldest cards, and for an outline that is slightly off


def large_print(boxes: list[Box]) -> list[Box]:
    """Those that may hold a name, before it is known where the cards are."""
    usual = median(box.height for box in boxes) if boxes else 0

    def longest(size: float) -> float:
        return _HEADING if size > 1.2 else _NAME if size > 1.05 else _SHORT_NAME

    large = (box for box in boxes if box.height >= 0.9 * usual)
    return [box for box in large if _WORD <= _length(box) <= longest(box.height / usual)]


def headline_print(card: Outline, boxes: list[Box]) -> list[Box]:
    """A card's name and HP, and its attacks' names and damage. The boxes are upright."""
    large = [box for box in boxes if box.height >= _SMALL_PRINT * card.box.width]
    heading = _between(card, large, -clues.HEADING_END, clues.BANNER_END)
    body = _between(card, large, clues.ATTACKS_START, _WEAKNESS_START)
    damage = [box for box in body if card.place(box.centre)[0] >= clues.DAMAGE_START]
    names = [box for box in body if box not in damage and _SHORT_WORD <= _length(box) <= _NAME]
    return [
        *(box for box in heading if _SHORT_WORD <= _length(box) <= _HEADING),
        *(box for box in damage if _length(box) >= _NUMBER),
        *_tallest(names),
    ]


def run_on_print(card: Outline, boxes: list[Box]) -> list[Box]:
    """Long lines: an old card's attack shares one with its rules, and a long name fills one."""
    heading = _between(card, boxes, -clues.HEADING_END, clues.BANNER_END)
    body = _between(card, boxes, clues.ATTACKS_START, clues.ATTACKS_END)
    return _tallest([box for box in heading if _length(box) >= _WORD]) + _tallest(
        [box for box in body if _length(box) > _SHORT_NAME]
    )


def weakness_print(card: Outline, boxes: list[Box]) -> list[Box]:
    """The row of Weakness, Resistance and retreat, which tells a Pokémon from a name on a note."""
    row = _between(card, boxes, _WEAKNESS_ROW_START, 1)
    return _tallest([box for box in row if _WORD <= _length(box) <= _NAME])


def number_print(card: Outline, boxes: list[Box]) -> list[Box]:
    """The printed number is in one of the bottom corners."""
    foot = _between(card, boxes, clues.FOOT_START, 1.1)
    at_sides = (box for box in foot if abs(card.place(box.centre)[0] - 0.5) > 0.15)
    return [box for box in at_sides if _WORD <= _length(box) <= _NAME]


def telling_part(card: Outline, box: Box) -> Box:
    """All of a heading, but only the start of a line of rules."""
    is_heading = card.place(box.centre)[1] <= clues.BANNER_END
    return box if is_heading else box.part(0, 0, min(_NAME / _length(box), 1), 1)


def _between(card: Outline, boxes: list[Box], top: float, bottom: float) -> list[Box]:
    return [box for box in boxes if top <= card.place(box.centre)[1] <= bottom]


def _tallest(boxes: list[Box]) -> list[Box]:
    return sorted(boxes, key=lambda box: -box.height)[:_MOST_ATTACK_LINES]


def _length(box: Box) -> float:
    return box.width / box.height
