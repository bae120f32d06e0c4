"""Lines of print that give a card away, such as a name or an HP, and where that card would lie."""

import math
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from rapidfuzz import fuzz

from companion.photos.reader import layout, vocabulary, wording
from companion.photos.reader.lexicon import LEAST_LIKENESS, Attacks, Lexicon
from companion.photos.reader.shapes import CARD_SHAPE, Box, Line

CLEAR_NAME = 82
_LEGIBLE = 0.6
_SHORTEST_TITLE, _LONG_TITLE, _SHORTEST_ATTACK = 3, 12, 6
# In widths of a card: the height of a name's box, and the width of one of its letters.
_TITLE_HEIGHT, _TITLE_LETTER = 0.09, 0.033
_ATTACK_SIZE = 0.8  # beside a name's
_TITLE_TO_HP = 0.73  # from the start of one to the end of the other


class Kind(IntEnum):
    """What an anchor's line seems to be, the most telling first."""

    NAME_AND_HP = auto()
    NAME = auto()
    TRAINER_OR_ENERGY = auto()
    LABEL = auto()
    WORDS_AND_HP = auto()
    HP = auto()
    ASIAN_NAME = auto()
    ATTACK = auto()
    BLUR_AND_HP = auto()  # a name in letters that the models do not know, perhaps


class Anchor(NamedTuple):
    """A line that suggests a card, with guesses at that card's place."""

    kind: Kind
    line: Line
    guesses: tuple[Box, ...]  # several, where layouts differ


def find(
    lexicon: Lexicon, lines: list[Line], languages: frozenset[str] = frozenset()
) -> list[Anchor]:
    """Return the anchors among these lines, the most telling first.

    Attacks count in English and in these `languages`.
    """
    attacks = lexicon.attacks_in(languages)
    legible = [line for line in lines if line.confidence >= _LEGIBLE]
    anchors = [anchor for line in legible for anchor in _anchors(lexicon, attacks, line, legible)]
    anchors += [anchor for line in lines for anchor in _blurs(line, legible)]
    return sorted(anchors, key=lambda anchor: (anchor.kind, -anchor.line.box.height))


def label(text: str) -> str | None:
    """Return "trainer" or "energy", if this is the word in a card's banner."""
    banners, word = vocabulary.BANNERS, text.upper().replace("É", "E").replace("Í", "I")
    if not text.isupper():
        return "trainer" if text.istitle() and banners.get(word) == "trainer" else None
    return next((kind for each, kind in banners.items() if fuzz.ratio(each, word) >= 76), None)


def _anchors(
    lexicon: Lexicon, attacks: list[Attacks], line: Line, lines: list[Line]
) -> Iterator[Anchor]:
    title, box = wording.title(line.text), line.box
    if wording.says_hp(line.text) and not title:
        yield Anchor(Kind.HP, line, (_card(box, 1, 0.92, 0.075, box.height / 0.105),))
    is_asian = layout.has_asian_name(line)
    if sum(map(str.isalpha, title)) < _SHORTEST_TITLE and not is_asian:
        return
    # Those are on every Pokémon, and "resistance" is much like "Resistance Gym".
    if wording.evolves_from(line.text) or wording.key(title) in vocabulary.BOTTOM_ROW:
        return
    width = _card_width(line)
    hp = _hp_beside(line, lines, width)
    likeness = lexicon.names["Pokemon"].likeness(title)
    is_name = likeness >= (CLEAR_NAME if len(title) < _LONG_TITLE else LEAST_LIKENESS)
    is_attack = any(wording.key(title) in each for each in attacks)  # its damage looks like an HP
    if hp and (is_name or not is_attack or wording.says_hp(hp.text)):
        kind = Kind.NAME_AND_HP if is_name else Kind.WORDS_AND_HP
        yield Anchor(kind, line, (_card_under(box, hp.box, width),))
    elif is_name:
        yield Anchor(Kind.NAME, line, (_card(box, 0, 0.16, 0.075, width),))
    elif is_asian:
        yield Anchor(
            Kind.ASIAN_NAME, line, (_card(box, 0, 0.18, 0.075, box.height / _TITLE_HEIGHT),)
        )
    if label(line.text):
        # The banner is small and at the right on new cards, and spans old ones.
        small, wide = _card(box, 1, 0.95, 0.045, box.width / 0.32), box.width / 0.55
        yield Anchor(Kind.LABEL, line, (small, _card(box, 0.5, 0.5, 0.1, wide)))
    elif max(lexicon.names[x].likeness(line.text) for x in ("Trainer", "Energy")) >= CLEAR_NAME:
        guesses = (_card(box, 0, 0.07, down, width) for down in (0.1, 0.2))
        yield Anchor(Kind.TRAINER_OR_ENERGY, line, tuple(guesses))
    if is_attack and len(title) >= _SHORTEST_ATTACK:
        guesses = (_card(box, 0.5, 0.45, down, width / _ATTACK_SIZE) for down in (0.6, 0.7, 0.8))
        yield Anchor(Kind.ATTACK, line, tuple(guesses))


def _blurs(line: Line, legible: list[Line]) -> Iterator[Anchor]:
    """Nothing tells which way up such a line is, but for an HP beside it."""
    if line.confidence >= _LEGIBLE and len(wording.key(line.text)) >= _SHORTEST_TITLE:
        return
    width, others = line.box.height / _TITLE_HEIGHT, [x for x in legible if x is not line]
    for box in (line.box, line.box.turned(2)):
        turned = Line(box, "", 0)
        if hp := _hp_beside(turned, others, width):
            yield Anchor(Kind.BLUR_AND_HP, turned, (_card_under(box, hp.box, width),))


def _card_width(line: Line) -> float:
    box = line.box
    letter = max(box.width - box.height / 2, box.height) / len(line.text)
    by_height = box.height / _TITLE_HEIGHT
    return math.sqrt(by_height * min(letter / _TITLE_LETTER, by_height * 1.2))


def _hp_beside(title: Line, lines: list[Line], width: float) -> Line | None:
    if wording.hit_points(title.text):
        return title
    start = title.box.at(0, 0.5)
    beside = {}
    for line in lines:
        offset = (line.box.at(1, 0.5) - start) / title.box.way / width
        is_in_row = 0.45 < offset.real < 1.15 and abs(offset.imag) < 0.09
        if is_in_row and line.box.runs_with(title.box) and wording.hit_points(line.text):
            beside[offset.real] = line
    return beside[min(beside)] if beside else None


def _card_under(title: Box, hp: Box, width: float) -> Box:
    span = abs(hp.at(1, 0.5) - title.at(0, 0.5))
    width = (width + 2 * span / _TITLE_TO_HP) / 3
    row = title._replace(centre=title.at(0, 0.5) + title.way * span / 2)
    return _card(row, 0.5, 0.54, 0.075, width)


def _card(line: Box, along: float, across: float, down: float, width: float) -> Box:
    """The card on which the point so far along the line is so far across and down."""
    card = Box(0, line.way, width, width * CARD_SHAPE)
    return card._replace(centre=line.at(along, 0.5) - card.at(across, down))
