"""What the lines on one card amount to, judged by where on it they lie."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.photos.reader import wording
from companion.photos.reader.shapes import Line, Outline

# Fractions of a card's height, and of its width.
HEADING_END, BANNER_END = 0.17, 0.27  # the oldest Trainers have their name below a banner
ATTACKS_START, ATTACKS_END = 0.42, 0.9
FOOT_START = 0.88
HP_START, DAMAGE_START = 0.62, 0.8
_LEGIBLE = 0.75
_SAME_ROW = 0.03


class Clues(NamedTuple):
    titles: tuple[str, ...] = ()
    hp: tuple[int, ...] = ()  # each reading of it, the lowest first, as misreadings add digits
    attack_lines: tuple[str, ...] = ()
    damage: tuple[int, ...] = ()  # from top to bottom
    evolves_from: str | None = None
    numbers: tuple[str, ...] = ()
    is_foreign: bool = False
    has_small_print: bool = False
    is_from_close_look: bool = False


def gather(outline: Outline, lines: Iterable[Line]) -> Clues:
    lines = sorted(lines, key=lambda line: -line.confidence)
    heading = _between(outline, lines, -HEADING_END, HEADING_END)
    body = _between(outline, lines, ATTACKS_START, ATTACKS_END)
    earlier = [wording.evolves_from(line.text) for line in heading]
    hp = (wording.hit_points(line.text) for line in _at_right(outline, heading, HP_START))
    return Clues(
        titles=tuple(
            wording.title(line.text)
            for line, name in zip(heading, earlier, strict=True)
            if not name and is_title(outline, line, heading)
        ),
        hp=tuple(sorted(set(filter(None, hp)))),
        attack_lines=tuple(line.text for line in body),
        damage=_damage(outline, body),
        evolves_from=next(filter(None, earlier), None),
        numbers=tuple(filter(None, (wording.printed_number(line.text) for line in lines))),
        is_foreign=any(wording.is_foreign(x.text) for x in lines if x.confidence >= _LEGIBLE),
        has_small_print=any(wording.is_small_print(line.text) for line in lines),
    )


def is_title(outline: Outline, line: Line, heading: list[Line]) -> bool:
    """Whether it is large print at the left, unlike the name in "Evolves from Charmander"."""
    tallest = max(each.box.height for each in heading)
    return line.box.height > tallest / 2 and outline.place(line.box.at(0, 0.5))[0] < 0.5


def _between(outline: Outline, lines: list[Line], top: float, bottom: float) -> list[Line]:
    return [line for line in lines if top <= outline.place(line.box.centre)[1] <= bottom]


def _at_right(outline: Outline, lines: list[Line], start: float) -> list[Line]:
    legible = (x for x in lines if x.confidence >= _LEGIBLE or wording.says_hp(x.text))
    return [line for line in legible if outline.place(line.box.at(1, 0.5))[0] >= start]


def _damage(outline: Outline, body: list[Line]) -> tuple[int, ...]:
    rows: dict[float, int] = {}
    for line in _at_right(outline, body, DAMAGE_START):
        down = outline.place(line.box.centre)[1]
        is_new = all(abs(down - row) > _SAME_ROW for row in rows)
        if is_new and (damage := wording.damage(line.text)):
            rows[down] = damage
    return tuple(rows[row] for row in sorted(rows))
