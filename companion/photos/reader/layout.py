"""Where things are printed on a card: which lines are worth reading, and what they then mean.

Reading a line costs time in step with its length, so few are chosen.
"""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from companion.photos.reader import wording
from companion.photos.reader.shapes import Box, Line, Outline

# Fractions of a card's height, and of its width.
HEADING_END, BANNER_END = 0.17, 0.27  # the oldest Trainers have their name below a banner
ATTACKS_START, ATTACKS_END = 0.42, 0.9
FOOT_START = 0.88
HP_START, DAMAGE_START = 0.62, 0.8
_FAINT, _LEGIBLE, _CLEAR, _CERTAIN = 0.6, 0.75, 0.93, 0.97
_ASIAN = frozenset({"ja", "ko", "zh"})
_LONGEST_LOGO = 2  # letters, as in ex
_SAME_ROW = 0.03

# A line's length, in its own heights.
_NUMBER, _SHORT_WORD, _WORD, _SHORT_NAME, _NAME, _HEADING = 0.7, 1.2, 1.7, 5.5, 7.5, 13
_SMALL_PRINT = 0.05  # a line's height, in widths of its card
_MOST_ATTACK_LINES = 5
_WEAKNESS_START = 0.85
_WEAKNESS_ROW_START = 0.8  # with room for the oldest cards, and for an outline that is slightly off


class Clues(NamedTuple):
    """What has been read on one card."""

    titles: tuple[str, ...] = ()
    hp: tuple[int, ...] = ()  # each reading of it, the lowest first, as misreadings add digits
    attack_lines: tuple[str, ...] = ()
    damage: tuple[int, ...] = ()  # from top to bottom
    faint_damage: tuple[int, ...] = ()  # of those, the ones that were not read clearly
    clear_names: tuple[str, ...] = ()  # the attack lines that are a name, read beyond doubt
    evolves_from: str | None = None
    numbers: tuple[str, ...] = ()
    languages: frozenset[str] = frozenset()  # that its wording may be in, if that tells any
    has_small_print: bool = False
    is_from_close_look: bool = False


def large_print(boxes: list[Box]) -> list[Box]:
    """Choose the lines that may hold a name, before it is known where the cards are."""
    usual = median(box.height for box in boxes) if boxes else 0

    def longest(size: float) -> float:
        return _HEADING if size > 1.2 else _NAME if size > 1.05 else _SHORT_NAME

    large = (box for box in boxes if box.height >= 0.9 * usual)
    return [box for box in large if _WORD <= _length(box) <= longest(box.height / usual)]


def headline_print(card: Outline, boxes: list[Box]) -> list[Box]:
    """Choose a card's name and HP, and its attacks' names and damage. The boxes are upright."""
    large = [box for box in boxes if box.height >= _SMALL_PRINT * card.box.width]
    heading = _boxes_between(card, large, -HEADING_END, BANNER_END)
    body = _boxes_between(card, large, ATTACKS_START, _WEAKNESS_START)
    damage = [box for box in body if card.place(box.centre)[0] >= DAMAGE_START]
    names = [box for box in body if box not in damage and _SHORT_WORD <= _length(box) <= _NAME]
    return [
        *(box for box in heading if _SHORT_WORD <= _length(box) <= _HEADING),
        *(box for box in damage if _length(box) >= _NUMBER),
        *_tallest(names),
    ]


def run_on_print(card: Outline, boxes: list[Box]) -> list[Box]:
    """Choose the long lines.

    An old card's attack shares one with its rules, and a long name fills one.
    """
    heading = _boxes_between(card, boxes, -HEADING_END, BANNER_END)
    body = _boxes_between(card, boxes, ATTACKS_START, ATTACKS_END)
    return _tallest([box for box in heading if _length(box) >= _WORD]) + _tallest(
        [box for box in body if _length(box) > _SHORT_NAME]
    )


def weakness_print(card: Outline, boxes: list[Box]) -> list[Box]:
    """Choose the row of Weakness and retreat, which tells a Pokémon from a name on a note."""
    row = _boxes_between(card, boxes, _WEAKNESS_ROW_START, 1)
    return _tallest([box for box in row if _WORD <= _length(box) <= _NAME])


def number_print(card: Outline, boxes: list[Box]) -> list[Box]:
    """Choose the lines in the bottom corners, where the card's number is."""
    foot = _boxes_between(card, boxes, FOOT_START, 1.1)
    at_sides = (box for box in foot if abs(card.place(box.centre)[0] - 0.5) > 0.15)
    return [box for box in at_sides if _WORD <= _length(box) <= _NAME]


def telling_part(card: Outline, box: Box) -> Box:
    """Return the part worth reading: all of a heading, but only the start of a line of rules."""
    is_heading = card.place(box.centre)[1] <= BANNER_END
    return box if is_heading else box.part(0, 0, min(_NAME / _length(box), 1), 1)


def gather_clues(outline: Outline, lines: Iterable[Line]) -> Clues:
    """Return what the lines on a card amount to, judged by where on it they lie."""
    lines = sorted(lines, key=lambda line: -line.confidence)
    heading = _lines_between(outline, lines, -HEADING_END, HEADING_END)
    body = _lines_between(outline, lines, ATTACKS_START, ATTACKS_END)
    earlier = [wording.evolves_from(line.text) for line in heading]
    hp = (wording.hit_points(line.text) for line in _at_right(outline, heading, HP_START))
    titles = [
        line
        for line, name in zip(heading, earlier, strict=True)
        if not name and _is_title(outline, line, heading)
    ]
    damage = _damage(outline, body)
    return Clues(
        titles=tuple(wording.title(line.text) for line in titles),
        hp=tuple(sorted(set(filter(None, hp)))),
        attack_lines=tuple(line.text for line in body),
        damage=tuple(points for points, _ in damage),
        faint_damage=tuple(points for points, line in damage if line.confidence < _CLEAR),
        clear_names=tuple(
            x.text for x in body if x.confidence >= _CERTAIN and wording.is_like_a_name(x.text)
        ),
        evolves_from=next(filter(None, earlier), None),
        numbers=tuple(filter(None, (wording.printed_number(line.text) for line in lines))),
        languages=_languages(lines, titles),
        has_small_print=any(wording.is_small_print(line.text) for line in lines),
    )


def is_readable_title(line: Line) -> bool:
    """Say whether a line is fit to name a card. Korean comes out as faint nonsense in Chinese."""
    if wording.is_asian(line.text):
        return line.confidence >= _CLEAR
    return line.confidence >= _LEGIBLE and len(line.text) > _LONGEST_LOGO


def has_asian_name(line: Line) -> bool:
    """Say whether a line clearly holds a Japanese or a Chinese name."""
    return line.confidence >= _CLEAR and wording.is_asian_name(wording.title(line.text))


def _languages(lines: list[Line], titles: list[Line]) -> frozenset[str]:
    """Where no wording tells them, a title's letters may."""
    if told := wording.languages([line.text for line in lines if line.confidence >= _LEGIBLE]):
        return told
    legible = [wording.title(line.text) for line in titles if line.confidence >= _FAINT]
    has_latin = any(len(wording.key(each)) > _LONGEST_LOGO for each in legible)
    return _ASIAN if any(map(wording.is_asian, legible)) and not has_latin else frozenset()


def _boxes_between(card: Outline, boxes: list[Box], top: float, bottom: float) -> list[Box]:
    return [box for box in boxes if top <= card.place(box.centre)[1] <= bottom]


def _tallest(boxes: list[Box]) -> list[Box]:
    return sorted(boxes, key=lambda box: -box.height)[:_MOST_ATTACK_LINES]


def _length(box: Box) -> float:
    return box.width / box.height


def _is_title(outline: Outline, line: Line, heading: list[Line]) -> bool:
    """Whether it is large print at the left, unlike the name in "Evolves from Charmander"."""
    tallest = max(each.box.height for each in heading)
    return line.box.height > tallest / 2 and outline.place(line.box.at(0, 0.5))[0] < 0.5


def _lines_between(outline: Outline, lines: list[Line], top: float, bottom: float) -> list[Line]:
    return [line for line in lines if top <= outline.place(line.box.centre)[1] <= bottom]


def _at_right(outline: Outline, lines: list[Line], start: float) -> list[Line]:
    legible = (x for x in lines if x.confidence >= _LEGIBLE or wording.says_hp(x.text))
    return [line for line in legible if outline.place(line.box.at(1, 0.5))[0] >= start]


def _damage(outline: Outline, body: list[Line]) -> list[tuple[int, Line]]:
    rows: dict[float, tuple[int, Line]] = {}
    for line in _at_right(outline, body, DAMAGE_START):
        down = outline.place(line.box.centre)[1]
        is_new = all(abs(down - row) > _SAME_ROW for row in rows)
        if is_new and (damage := wording.damage(line.text)):
            rows[down] = damage, line
    return [rows[row] for row in sorted(rows)]
