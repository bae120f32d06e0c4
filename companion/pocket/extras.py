"""The app's side of the parts that a phone fetches when wanted, such as the cards."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from pathlib import Path
from typing import Literal

import msgspec

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import CardDatabase, CardListing
from companion.catalogue.errors import BadPhoto, NoCatalogue
from companion.catalogue.index import Index
from companion.catalogue.printing import Category
from companion.language import ENGLISH, _, phrase, spoken
from companion.photos.reader import Progress, Reading
from companion.photos.reading import Job, News, Reader

CARDS_FOLDER = Path("/cards")  # beside the data folder, so that it is neither stored nor backed up
CARDS_LIBRARIES = ("rapidfuzz", "ftfy", "openpyxl")

# By the names that browser/reader.js gives them.
_TROUBLES = {
    "unfetched": phrase("The photo reader is not on this phone yet. Find a signal, and try again."),
    "old": phrase("This browser cannot run the photo reader. Nothing was lost."),
    "stopped": phrase(
        "The photo reader stopped, perhaps because the memory ran out. Nothing was lost."
    ),
    "unreadable": phrase(
        "This browser cannot open that file as a picture. Use the camera, or choose a JPEG."
    ),
}


class ExtraWanted(BaseException):
    """The request must be made again, once the tab has tried to load an extra.

    It is no Exception, so that it passes every handler, and undoes what was begun.
    """


class Extras:
    """Asks the tab for an extra: "cards", or a language by its code."""

    def __init__(self) -> None:
        self.tried: Collection[str] = ()  # for this request
        self.wanted = ""  # by the latest ExtraWanted

    def want(self, name: str) -> None:
        """Raise ExtraWanted for a missing extra, unless the tab has just tried to fetch it."""
        if name not in self.tried:
            self.wanted = name
            raise ExtraWanted


class PhoneCatalogue(Catalogue, MetaPathFinder):
    """The site's catalogue. Whatever first needs it, or a library of its part, has it fetched."""

    def __init__(self, extras: Extras, megabytes: int) -> None:
        super().__init__(CARDS_FOLDER)
        self.megabytes = megabytes  # of both parts, which a site without cards lacks
        self._extras = extras

    def exists(self) -> bool:
        return bool(self.megabytes)

    @contextmanager
    def reading(self) -> Iterator[tuple[CardDatabase, Index]]:
        self._want()
        with super().reading() as opened:
            yield opened

    def meant_by(self, name: str, category: Category) -> CardListing | None:
        """In an English household, a typed name is no reason to fetch the cards."""
        is_worth_it = super().exists() or spoken.get() != ENGLISH
        return super().meant_by(name, category) if name and is_worth_it else None

    def find_spec(self, name: str, *_given: object, **_named: object) -> None:
        """Take up an import that has failed. For that, put this last in `sys.meta_path`."""
        if name in CARDS_LIBRARIES:
            self._want()

    def _want(self) -> None:
        if super().exists():
            return
        if self.megabytes:
            self._extras.want("cards")
        raise NoCatalogue


class PhoneReader(Reader):
    """Leaves errands for the tab, which reads in a worker of its own and sends news back."""

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        self._catalogue = catalogue
        self.errands: list[tuple[Job, bytes] | Literal["wake"]] = []

    def why_off(self) -> str:
        if self._catalogue.exists():
            return ""
        return _("This copy of the app was built without the list of all cards, so it knows none.")

    def wake(self) -> None:
        self.errands.append("wake")

    def check(self, content: bytes) -> None:
        if not content:
            raise BadPhoto(_("That file is empty. Take the photo again."))

    def start(self, job: Job, content: bytes) -> None:
        self.errands.append((job, content))


def as_news(sent: str | bytes) -> News:
    """Return the tab's news from the name of a trouble, or what pocket/reading.py packed."""
    if isinstance(sent, str):
        return _TROUBLES[sent]
    news: News = msgspec.msgpack.decode(sent, type=Progress | Reading)
    return news
