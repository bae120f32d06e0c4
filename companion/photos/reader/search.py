"""The search of one photo: a glance, a finer survey if it needs one, and then the gaps."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable
from statistics import median
from typing import TYPE_CHECKING, TypeVar

from companion.catalogue.languages import ENGLISH
from companion.photos.reader import anchors
from companion.photos.reader.anchors import Anchor, Kind
from companion.photos.reader.identifying import CardIdentifier, IdentifiedCard
from companion.photos.reader.layout import HEADING_END, large_print
from companion.photos.reader.lexicon import Lexicon
from companion.photos.reader.shapes import Box, Line
from companion.photos.reader.transcript import Transcript

if TYPE_CHECKING:
    from companion.photos.reader.detail import Detail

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

_MIDDLE = 0.6  # of a card: another whose centre lies in this part is the same one

OnStep = Callable[[float, list[IdentifiedCard]], Awaitable[None]]  # the share done, and the cards
T = TypeVar("T")


class Search:
    """Finds every card in one photo."""

    def __init__(
        self,
        lexicon: Lexicon,
        transcript: Transcript,
        detail: "Detail",
        identifier: CardIdentifier,
        on_step: OnStep,
    ) -> None:
        self._lexicon, self._transcript, self._on_step = lexicon, transcript, on_step
        self._whole, self._detail = detail.whole, detail
        self._identifier, self._found = identifier, _FoundCards()

    async def run(self) -> list[IdentifiedCard]:
        """Return the cards, in no order."""
        scale = math.sqrt(_GLANCE / self._whole.width / self._whole.height)
        boxes = large_print(await self._transcript.look(self._whole, _GLANCE))
        lines = [await self._transcript.skim(box) for box in boxes]
        found = self._anchors(lines)
        await self._on_step(_GLANCED, [])
        width = _card_width(found) or _width_by_print(lines)
        if not found or width * scale < _NAMES_SHOW:
            lines = await self._survey(width)
            found = self._anchors(lines)
        async for anchor in self._counted(found, _SKIMMED, _FOLLOWED):
            await self._follow(anchor)
        if self._identifier.languages - {ENGLISH}:  # their attacks count only now
            for anchor in self._anchors(lines):
                if anchor not in found:
                    await self._follow(anchor)
        if width * scale < _ATTACKS_SHOW:
            await self._look_in_gaps()
        return self._found.cards

    async def _survey(self, card_width: float) -> list[Line]:
        area = self._detail.extent()
        needed = area.width * area.height * (_ATTACKS_SHOW / max(card_width, 1)) ** 2
        boxes = large_print(await self._transcript.look(area, min(max(needed, _GLANCE), _SURVEY)))
        counted = self._counted(boxes, _SURVEYED, _SKIMMED)
        return [await self._transcript.skim(box) async for box in counted]

    async def _look_in_gaps(self) -> None:
        """Faint print shows only from nearer, so look wherever one more card might lie."""
        empty_gaps = 0
        async for _ in self._counted(list(range(_MOST_GAPS)), _FOLLOWED, 1):
            cards = [card.outline.box for card in self._found.cards]
            for card in cards:
                self._detail.rule_out(card.grown(1.08))
            small = max(self._whole.width, self._whole.height) * _SMALL_CARD
            width = median(card.width for card in cards) if cards else small
            centre = self._detail.gap(cards, width)
            if centre is None or empty_gaps >= 1 + len(cards) // _CARDS_PER_EMPTY_GAP:
                return
            gap = Box(centre, cards[0].way if cards else 1, width, width)
            boxes = await self._transcript.look(gap.grown(_GAP_SIDE), _GAP_LOOK)
            unclaimed = [x for x in boxes if not any(card.holds(x.centre) for card in cards)]
            lines = [await self._transcript.skim(box) for box in large_print(unclaimed)]
            for anchor in self._anchors(lines):
                await self._follow(anchor)
            self._detail.rule_out(gap)
            empty_gaps += len(self._found.cards) <= len(cards)

    def _anchors(self, lines: list[Line]) -> list[Anchor]:
        return anchors.find(self._lexicon, lines, self._identifier.languages)

    async def _follow(self, anchor: Anchor) -> None:
        if not self._found.covers(anchor) and (card := await self._identifier.identify(anchor)):
            self._found.add(card)

    async def _counted(self, steps: list[T], start: float, end: float) -> AsyncIterator[T]:
        for done, step in enumerate(steps):
            await self._on_step(start + (end - start) * done / len(steps), self._found.cards)
            yield step


class _FoundCards:
    """The cards found so far, each once."""

    def __init__(self) -> None:
        self.cards: list[IdentifiedCard] = []

    def covers(self, anchor: Anchor) -> bool:
        """Say whether an anchor is part of a known card.

        A name with an HP may lie on top of one.
        """
        point = anchor.line.box.centre
        return any(
            anchor.kind != Kind.NAME_AND_HP or card.outline.place(point)[1] < HEADING_END
            for card in self.cards
            if card.outline.holds(point)
        )

    def add(self, card: IdentifiedCard) -> None:
        """Add a card, unless a better reading of it is here already."""
        rivals = [each for each in self.cards if _are_one(card, each) or _are_one(each, card)]
        if all(_merit(card) > _merit(each) for each in rivals):
            self.cards = [each for each in self.cards if each not in rivals] + [card]


def _card_width(found: list[Anchor]) -> float:
    """Of the smallest card, going by the most telling kind of anchor."""
    return min(
        (anchor.guesses[0].width for anchor in found if anchor.kind == found[0].kind), default=0
    )


def _width_by_print(lines: list[Line]) -> float:
    """Of a card with print this large, or 0 where too little was legible to tell."""
    heights = [x.box.height for x in lines if x.confidence >= _CLEAR and len(x.text) >= _WORD]
    return median(heights) / _USUAL_LINE if len(heights) >= _SEVERAL_LINES else 0


def _are_one(card: IdentifiedCard, other: IdentifiedCard) -> bool:
    box, other_box = card.outline.box, other.outline.box
    if card.name == other.name and not card.clues.hp and box.holds(other_box.at(0.5, 0.1)):
        return True  # a graded card's case repeats its name, just above it
    both_have_headings = all(each.candidates and each.clues.hp for each in (card, other))
    are_fanned = both_have_headings and card.name != other.name
    return box.grown(_MIDDLE).holds(other_box.centre) and not are_fanned


def _merit(card: IdentifiedCard) -> tuple[bool, bool, float]:
    return card.sure, bool(card.clues.hp), card.points
