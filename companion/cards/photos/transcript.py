"""All the print that has been found in a photo. Reading is slow, so most is never read."""

from statistics import median

from companion.cards.photos import clues
from companion.cards.photos.scanner import Scanner
from companion.cards.photos.shapes import Box, Line, Outline

# A line's length, in its own heights.
_SHORTEST_NUMBER, _SHORTEST_WORD, _LONGEST_NAME, _LONGEST_HEADING = 0.7, 1.7, 7.5, 13
_MARGIN = 0.03
_THINNEST = 0.05  # of a card's width: anything less is small print


class Transcript:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._boxes: list[Box] = []
        self._lines: dict[Box, Line] = {}  # by the box as it was found, whichever way up

    def look(self, area: Box, pixel_count: float) -> list[Box]:
        """Find the print in an area, and read none of it yet."""
        found = self._scanner.find(area, pixel_count)
        self._boxes += found
        return found

    def forget(self) -> None:
        self._boxes, self._lines = [], {}

    def drop_unread(self, area: Box) -> None:
        self._boxes = [x for x in self._boxes if x in self._lines or not area.holds(x.centre)]

    def skim(self, box: Box) -> Line:
        self._lines[box] = self._scanner.read_either_way(box)
        return self._lines[box]

    def on(self, card: Outline, *, long_lines: bool = False) -> list[Line]:
        """The lines on a card, now that it is known which way up they are."""
        frame, lines = card.box, []
        for box in self._boxes:
            if not card.holds(box.centre, _MARGIN):
                continue
            upright, known = box.facing(frame.way), self._lines.get(box)
            if known and known.box.runs_with(upright):
                lines.append(known)
            elif wanted := _worth_reading(card, upright, long_lines):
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


def _worth_reading(card: Outline, box: Box, long_lines: bool) -> Box | None:
    """The box, or the part of it that matters."""
    down, length = card.place(box.centre)[1], _length(box)
    is_small = box.height < _THINNEST * card.box.width
    if length < _SHORTEST_NUMBER or down > clues.ATTACKS_END or (is_small and not long_lines):
        return None
    if down <= clues.BANNER_END:
        return box if long_lines or length <= _LONGEST_HEADING else None
    if down < clues.ATTACKS_START:
        return None
    if length <= _LONGEST_NAME:
        return box
    return box.part(0, 0, _LONGEST_NAME / length, 1) if long_lines else None


def _length(box: Box) -> float:
    return box.width / box.height
