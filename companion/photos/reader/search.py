"""The search of one photo: a glance, a finer survey if it needs one, and then the gaps."""

import math
from collections.abc import Callable, Iterable, Iterator
from statistics import median
from typing import TypeVar

from companion.photos.reader import leads
from companion.photos.reader.choosing import large_print
from companion.photos.reader.detail import Detail
from companion.photos.reader.findings import Findings
from companion.photos.reader.leads import Lead
from companion.photos.reader.lexicon import Lexicon
from companion.photos.reader.pixels import Pixels
from companion.photos.reader.shapes import Box, Line
from companion.photos.reader.study import Study
from companion.photos.reader.transcript import Transcript
from companion.photos.reader.verdicts import Verdict

# How many pixels the finding model is shown. Its time and its memory rise in step with them.
_GLANCE, _SURVEY, _GAP_LOOK = 300_000, 1_600_000, 300_000
# A card's width in those pixels, at which its name is mostly found, and its attacks too.
_NAMES_SHOW, _ATTACKS_SHOW = 170, 260
_GAP_SIDE = 1.9  # card widths: room for a card that lies any way round
_SMALL_CARD = 1 / 11  # of the photo's longer side
_MOST_GAPS, _CARDS_PER_EMPTY_GAP = 24, 3  # a patterned cloth looks like gaps without end
_SEVERAL_LINES, _CLEAR, _WORD = 3, 0.9, 5
_USUAL_LINE = 0.07  # its height, in widths of a card
_GLANCED, _SURVEYED, _SKIMMED, _FOLLOWED = 0.08, 0.25, 0.5, 0.9

Progress = Callable[[float], None]
T = TypeVar("T")


class Search:
    def __init__(
        self, lexicon: Lexicon, pixels: Pixels, transcript: Transcript, progress: Progress
    ) -> None:
        self._lexicon, self._transcript, self._progress = lexicon, transcript, progress
        self._whole, self._detail = pixels.whole, Detail(pixels)
        self._study, self._findings = Study(lexicon, pixels, transcript), Findings()

    def run(self) -> list[Verdict]:
        scale = math.sqrt(_GLANCE / self._whole.width / self._whole.height)
        boxes = large_print(self._transcript.look(self._whole, _GLANCE))
        lines = list(map(self._transcript.skim, boxes))
        found = leads.find(self._lexicon, lines)
        self._progress(_GLANCED)
        width = _card_width(found) or _width_by_print(lines)
        if not found or width * scale < _NAMES_SHOW:
            found = self._survey(width)
        for lead in self._counted(found, _SKIMMED, _FOLLOWED):
            self._follow(lead)
        if width * scale < _ATTACKS_SHOW:
            self._look_in_gaps()
        return self._findings.cards

    def _survey(self, card_width: float) -> list[Lead]:
        area = self._detail.extent()
        needed = area.width * area.height * (_ATTACKS_SHOW / max(card_width, 1)) ** 2
        boxes = large_print(self._transcript.look(area, min(max(needed, _GLANCE), _SURVEY)))
        return self._leads(self._counted(boxes, _SURVEYED, _SKIMMED))

    def _look_in_gaps(self) -> None:
        """Faint print shows only from nearer, so look wherever one more card might lie."""
        empty_gaps = 0
        for _ in self._counted(list(range(_MOST_GAPS)), _FOLLOWED, 1):
            cards = [card.outline.box for card in self._findings.cards]
            for card in cards:
                self._detail.rule_out(card.grown(1.08))
            small = max(self._whole.width, self._whole.height) * _SMALL_CARD
            width = median(card.width for card in cards) if cards else small
            centre = self._detail.gap(cards, width)
            if centre is None or empty_gaps >= 1 + len(cards) // _CARDS_PER_EMPTY_GAP:
                return
            gap = Box(centre, cards[0].way if cards else 1, width, width)
            boxes = self._transcript.look(gap.grown(_GAP_SIDE), _GAP_LOOK)
            unclaimed = [x for x in boxes if not any(card.holds(x.centre) for card in cards)]
            for lead in self._leads(large_print(unclaimed)):
                self._follow(lead)
            self._detail.rule_out(gap)
            empty_gaps += len(self._findings.cards) <= len(cards)

    def _leads(self, boxes: Iterable[Box]) -> list[Lead]:
        return leads.find(self._lexicon, [self._transcript.skim(box) for box in boxes])

    def _follow(self, lead: Lead) -> None:
        if not self._findings.explain(lead) and (card := self._study.follow(lead)):
            self._findings.add(card)

    def _counted(self, steps: list[T], start: float, end: float) -> Iterator[T]:
        for done, step in enumerate(steps):
            self._progress(start + (end - start) * done / len(steps))
            yield step


def _card_width(found: list[Lead]) -> float:
    """Of the smallest card, going by the most telling kind of lead."""
    return min((lead.guesses[0].width for lead in found if lead.kind == found[0].kind), default=0)


def _width_by_print(lines: list[Line]) -> float:
    """Of a card with print this large, or 0 where too little was legible to tell."""
    heights = [x.box.height for x in lines if x.confidence >= _CLEAR and len(x.text) >= _WORD]
    return median(heights) / _USUAL_LINE if len(heights) >= _SEVERAL_LINES else 0
