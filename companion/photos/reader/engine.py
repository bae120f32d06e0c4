"""Reading the cards in a photo."""

from functools import partial

from companion.catalogue.catalogue import Catalogue
from companion.photos.reader import Crop, DetectedCard, Progress, Reading, Report, crops, edges
from companion.photos.reader.detail import Detail
from companion.photos.reader.identifying import CardIdentifier, IdentifiedCard
from companion.photos.reader.lexicon import Lexicon
from companion.photos.reader.ocr import Models, Scanner
from companion.photos.reader.pixels import Picture, Pixels
from companion.photos.reader.search import OnStep, Search
from companion.photos.reader.shapes import Outline
from companion.photos.reader.transcript import Transcript

_SHORTEST_SIDE = 48  # pixels; no card could be read in less
_NOTICEABLE = 0.03  # of the whole work


class Engine:
    """The photo reader, for one photo at a time.

    It notices a replaced catalogue, and raises NoCatalogue.
    """

    def __init__(self, catalogue: Catalogue, models: Models) -> None:
        self._catalogue, self._models = catalogue, models
        self._loaded = Lexicon(catalogue)

    async def cards_in(self, photo: Picture) -> tuple[DetectedCard, ...]:
        """Return the cards in a photo, row by row."""
        cards = await self._search(Pixels(photo), _unheard)
        return tuple(_as_detected(card, photo) for card in cards)

    async def read(self, photo: Picture, report: Report) -> Reading:
        """Return the cards in a photo with their pictures, and report each as it is found."""
        pixels = Pixels(photo)
        reporter = _Reporter(pixels, report)
        cards = await self._search(pixels, reporter.note)
        preview, size = await crops.preview(pixels)
        ids = {card_id for card in cards for card_id in (*card.candidates, *card.reprints)}
        with self._catalogue.reading() as (database, _):
            printings = {each: found for each in ids if (found := database.printing(each))}
        return Reading(
            preview=preview,
            size=size,
            detected_cards=tuple(_as_detected(card, photo) for card in cards),
            crops=await reporter.crops_of(cards),
            middle=await crops.middle(pixels),
            printings=printings,
        )

    async def _search(self, pixels: Pixels, on_step: OnStep) -> list[IdentifiedCard]:
        lexicon = self._lexicon()
        if min(pixels.whole[2:]) < _SHORTEST_SIDE:
            return []
        transcript = Transcript(Scanner(self._models, pixels))
        identifier = CardIdentifier(lexicon, transcript, partial(edges.fit, pixels))
        return _in_rows(
            await Search(lexicon, transcript, Detail(pixels), identifier, on_step).run()
        )

    def _lexicon(self) -> Lexicon:
        with self._catalogue.reading() as (_, index):
            if self._loaded.index is not index:
                self._loaded = Lexicon(self._catalogue)
        return self._loaded


class _Reporter:
    """Cuts each card out once, and reports only what is worth drawing."""

    def __init__(self, pixels: Pixels, report: Report) -> None:
        self._pixels, self._report = pixels, report
        self._crops: dict[Outline, Crop] = {}
        self._share = 0.0
        self._shown: tuple[bytes, ...] = ()

    async def crops_of(self, cards: list[IdentifiedCard]) -> tuple[Crop, ...]:
        for card in cards:
            if card.outline not in self._crops:
                self._crops[card.outline] = await crops.card(self._pixels, card.outline)
        return tuple(self._crops[card.outline] for card in cards)

    async def note(self, share: float, cards: list[IdentifiedCard]) -> None:
        shown = tuple(crop.jpeg for crop in await self.crops_of(cards))
        if shown != self._shown or share >= self._share + _NOTICEABLE:
            self._report(Progress(share, None if shown == self._shown else shown))
            self._share, self._shown = share, shown


async def _unheard(_share: float, _cards: list[IdentifiedCard]) -> None:
    pass


def _in_rows(cards: list[IdentifiedCard]) -> list[IdentifiedCard]:
    waiting = sorted(cards, key=lambda card: card.outline.box.centre.imag)
    ordered: list[IdentifiedCard] = []
    while waiting:
        first = waiting[0].outline.box
        row_end = first.centre.imag + first.width * 0.6
        row = [card for card in waiting if card.outline.box.centre.imag <= row_end]
        ordered += sorted(row, key=lambda card: card.outline.box.centre.real)
        waiting = waiting[len(row) :]
    return ordered


def _as_detected(card: IdentifiedCard, photo: Picture) -> DetectedCard:
    width, height = photo.size
    a, b, c, d = ((each.real / width, each.imag / height) for each in card.outline)
    return DetectedCard(
        corners=(a, b, c, d),
        category=card.category,
        candidates=card.candidates,
        reprints=card.reprints,
        sure=card.sure,
        name=card.name,
        hp=next(iter(card.clues.hp), None),
        damage=card.clues.damage,
        is_foreign=card.is_foreign,
        english_name=card.english_name,
    )
