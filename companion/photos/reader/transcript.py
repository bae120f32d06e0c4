"""The print that has been found in a photo, and as much of it as has been read."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.photos.reader.layout import telling_part
from companion.photos.reader.shapes import Box, Line, Outline

if TYPE_CHECKING:
    from companion.photos.reader.ocr import Scanner

_MARGIN = 0.03  # of a card, for an outline that is slightly off
_CERTAIN = 0.97
_CLEARLY_BETTER = 0.15

Choice = Callable[[Outline, list[Box]], list[Box]]


class Transcript:
    """Remembers each line of one photo, so that none is read more often than it must be."""

    def __init__(self, scanner: "Scanner") -> None:
        self._scanner = scanner
        self._found: dict[Box, Line | None] = {}  # by the box as it was found, whichever way up

    async def look(self, area: Box, pixel_count: float) -> list[Box]:
        """Find the print in an area, and read none of it yet. It replaces what was unread there."""
        boxes = await self._scanner.find(area, pixel_count)
        self._found = dict.fromkeys(boxes) | {
            box: line for box, line in self._found.items() if line or not area.holds(box.centre)
        }
        return boxes

    async def skim(self, box: Box) -> Line:
        """Read a line without knowing which way up it is."""
        line = self._found[box] = await self._scanner.read_either_way(box)
        return line

    async def read(self, card: Outline, choose: Choice) -> list[Line]:
        """Read the chosen print on a card. Return that, and whatever was read there before."""
        centre, way, _, height = card.box
        near = (box for box in self._found if abs(box.centre - centre) < height)  # saves time
        boxes = {box.facing(way): box for box in near if card.holds(box.centre, _MARGIN)}
        lines = [
            line
            for upright, box in boxes.items()
            if (line := self._found[box]) and line.box.runs_with(upright)
        ]
        for upright in choose(card, list(boxes)):
            earlier = self._found[boxes[upright]]
            if earlier in lines or any(_is_certain_of(line, upright) for line in lines):
                continue
            line = await self._scanner.read(telling_part(card, upright))
            # Print that reads better another way up belongs to a card that overlaps this one.
            if not earlier or earlier.confidence - line.confidence < _CLEARLY_BETTER:
                self._found[boxes[upright]] = line
                lines.append(line)
        return lines


def _is_certain_of(line: Line, box: Box) -> bool:
    """Whether it has the same words, read well. A number always deserves a second reading."""
    is_same = all(abs(line.box.at(x, 0.5) - box.at(x, 0.5)) < box.height / 2 for x in (0, 1))
    return is_same and line.confidence >= _CERTAIN and not any(map(str.isdigit, line.text))
