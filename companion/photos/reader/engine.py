"""Reading the cards in a photo."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.index import Index
from companion.photos.reader import DetectedCard, edges
from companion.photos.reader.identifying import CardIdentifier, IdentifiedCard
from companion.photos.reader.matching import Lexicon
from companion.photos.reader.ocr import Models, Scanner
from companion.photos.reader.pixels import Detail, Pixels
from companion.photos.reader.search import Search
from companion.photos.reader.transcript import Transcript

_SHORTEST_SIDE = 48  # pixels; no card could be read in less


class Engine:
    """The photo reader, for one thread at a time.

    It notices a replaced catalogue, and raises NoCatalogue.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._loaded: tuple[Index, Lexicon] | None = None
        self._lexicon()
        self._models = Models()

    def read(
        self, photo: Image.Image, progress: Callable[[float], None] = lambda _: None
    ) -> tuple[DetectedCard, ...]:
        """Return the cards in a photo from `open_photo`, row by row. Progress rises from 0 to 1."""
        progress(0)
        lexicon, cards = self._lexicon(), []
        if min(photo.size) >= _SHORTEST_SIDE:
            pixels = Pixels(photo)
            transcript = Transcript(Scanner(self._models, pixels))
            identifier = CardIdentifier(lexicon, transcript, partial(edges.fit, pixels))
            cards = Search(lexicon, transcript, Detail(pixels), identifier, progress).run()
        progress(1)
        return tuple(_as_detected(card, photo) for card in _in_rows(cards))

    def _lexicon(self) -> Lexicon:
        with self._catalogue.reading() as (database, index):
            if not self._loaded or self._loaded[0] is not index:
                self._loaded = index, Lexicon(database)
            return self._loaded[1]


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


def _as_detected(card: IdentifiedCard, photo: Image.Image) -> DetectedCard:
    a, b, c, d = ((each.real / photo.width, each.imag / photo.height) for each in card.outline)
    return DetectedCard(
        corners=(a, b, c, d),
        category=card.category,
        candidates=card.candidates,
        sure=card.sure,
        name=card.name,
        hp=next(iter(card.clues.hp), None),
        damage=card.clues.damage,
    )
