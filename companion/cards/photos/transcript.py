"""All the print that has been found in a photo. Reading is slow, so most is never read."""

from statistics import median

from companion.cards.photos import clues
from companion.cards.photos.scanner import Scanner
from companion.cards.photos.shapes import Box, Line, Outline

# A line's length, in its own heights.
_SHORTEST_WORD, _LONGEST_NAME, _LONGEST_HEADING = 1.7, 7.5, 13
_MARGIN = 0.03
_THINNEST = 0.04  # of a card's width: anything less is small print


class Transcript:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._boxes: list[Box] = []
        self._lines: dict[Box, Line] = {}  # by the box as it was found, whichever way up

    @property
    def lines(self) -> list[Line]:
        return list(self._lines.values())

    def look(self, area: Box, pixel_count: float) -> list[Box]:
        """Find the print in an area, and read none of it yet."""
        found = self._scanner.find(area, pixel_count)
        self._boxes += found
        return found

    def forget(self) -> None:
        self._boxes, self._lines = [], {}

    def skim(self, box: Box) -> None:
        if box not in self._lines:
            self._lines[box] = self._scanner.read_either_way(box)

    def on(self, card: Outline, *, thoroughly: bool = False) -> list[Line]:
        """The lines on a card, now that it is known which way up they are."""
        frame, lines = card.box, []
        for box in self._boxes:
            if not card.holds(box.centre, _MARGIN):
                continue
            upright, known = box.facing(frame.way), self._lines.get(box)
            if known and known.box.runs_with(upright):
                lines.append(known)
            elif wanted := _worth_reading(card, upright, thoroughly):
                line = self._scanner.read(wanted)
                # Print that reads better another way up belongs to a card that overlaps.
                if not known or line.confidence > known.confidence - 0.15:
                    self._lines[box] = line
                    lines.append(line)
        return lines

    def read_foot(self, card: Outline, boxes: list[Box]) -> None:
        """Read whatever is short enough, and near enough to a side, to be a printed number."""
        for box in boxes:
            upright = box.facing(card.box.way)
            is_at_side = abs(card.place(box.centre)[0] - 0.5) > 0.15
            if is_at_side and _SHORTEST_WORD < _length(upright) < _LONGEST_NAME:
                self._lines[box] = self._scanner.read(upright)


def large_print(boxes: list[Box]) -> list[Box]:
    """Those that may hold a name."""
    usual = median(box.height for box in boxes) if boxes else 0
    return [
        box
        for box in boxes
        if box.height >= usual * 0.9
        and _length(box) >= _SHORTEST_WORD
        and _length(box) <= (_LONGEST_HEADING if box.height > usual * 1.2 else _LONGEST_NAME)
    ]


def _worth_reading(card: Outline, box: Box, thoroughly: bool) -> Box | None:
    """The box, or the part of it that matters."""
    across, down = card.place(box.centre)
    is_large = box.height >= _THINNEST * card.box.width
    if _length(box) < 0.7 or not (is_large or thoroughly):
        return None
    if down <= clues.HEADING_END:
        return box if thoroughly or across >= clues.HP_START else None
    if not clues.ATTACKS_START <= down <= clues.ATTACKS_END:
        return None
    if _length(box) < _SHORTEST_WORD * 1.5 and across >= clues.DAMAGE_START:
        return box
    if not thoroughly or _length(box) < _SHORTEST_WORD:
        return None
    return box.part(0, 0, min(_LONGEST_NAME / _length(box), 1), 1)


def _length(box: Box) -> float:
    return box.width / box.height
