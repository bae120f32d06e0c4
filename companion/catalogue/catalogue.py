"""The downloaded cards, for any number of threads to read, and where they come from."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import product
from pathlib import Path

import msgspec

from companion.catalogue import fossils
from companion.catalogue.database import FILE_NAME, CardDatabase, CardListing
from companion.catalogue.errors import NoCatalogue
from companion.catalogue.fossils import Fossil
from companion.catalogue.index import Index
from companion.catalogue.languages import ENGLISH, id_in
from companion.catalogue.printing import Category, Printing
from companion.catalogue.search import Found, search
from companion.language import spoken
from companion.rules.text import tidy

PAGE_SIZE = 24
_DAMAGE = (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError)

DEFAULT_SOURCE = "https://api.tcgdex.net/v2"


class Catalogue:
    """The cards in a data folder.

    It reads nothing until it is asked, and notices when any process replaces the file. A name
    that several languages share means the card in the language that is being spoken.
    """

    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / FILE_NAME
        self._lock = threading.Lock()
        self._file_status: tuple[int, int, int] | None = None
        self._indexes: dict[str, Index] | None = None  # by preferred language. None if damaged

    def exists(self) -> bool:
        """Say whether there is a file, without the cost of reading it."""
        return self._path.is_file()

    def count(self) -> int:
        """Count the Pokémon. A missing or damaged catalogue has none."""
        with suppress(NoCatalogue), self.reading() as (_, index):
            return index.pokemon_count
        return 0

    def languages(self) -> tuple[str, ...]:
        """Return the languages that were fetched besides English."""
        with suppress(NoCatalogue), self.reading() as (database, _):
            return database.languages
        return ()

    def search(
        self, text: str, offset: int = 0, limit: int = PAGE_SIZE, *, each_language: bool = False
    ) -> Found:
        """Return one page of matches, best first. Raises NoCatalogue.

        With `each_language`, a card that is asked for by its whole number comes once for each.
        """
        with self.reading() as (database, index):
            return search(database, index, text, max(offset, 0), max(limit, 0), each_language)

    def get(self, card_id: str) -> Printing | None:
        """Return the Pokémon with this id, if there is one."""
        with suppress(NoCatalogue), self.reading() as (database, _):
            return database.printing(tidy(card_id))
        return None

    def named(self, name: str) -> tuple[Printing, ...]:
        """Return every printing of the Pokémon with this name."""
        with suppress(NoCatalogue), self.reading() as (database, index):
            names = (each.printed for each in index.exactly(name))
            return database.printings(x for each in names for x in database.named(each, "Pokemon"))
        return ()

    def meant_by(self, name: str, category: Category) -> CardListing | None:
        """Return the likeliest card with a typed name, if there are languages to choose from."""
        with suppress(NoCatalogue), self.reading() as (database, index):
            for each in index.exactly(name) if database.languages else ():
                if each.category == category:
                    return database.named(each.printed, category)[0]
        return None

    def in_english(self, name: str, category: Category = "Pokemon") -> str:
        """Return the English name of the cards with this name. An unknown one stays as it is."""
        card = self.meant_by(name, category)
        return (card and card.english_name) or name

    def in_language_of(self, name: str, english: tuple[str, ...]) -> tuple[str, ...]:
        """Return what some Pokémon are called in the language of the one with this name."""
        card = self.meant_by(name, "Pokemon") if english else None
        if card and card.language != ENGLISH:
            with suppress(NoCatalogue), self.reading() as (database, _):
                return tuple(database.usual_name(card.language, each) for each in english)
        return english

    def fossils(self) -> list[Fossil]:
        """Return the fossils and dolls: in English, and under their names in other languages."""
        found = list(fossils.ALL)
        with suppress(NoCatalogue), self.reading() as (database, _):
            for language, each in product(database.languages, fossils.ALL):
                if other := database.translation(id_in(each.id, language)):
                    found.append(
                        each._replace(id=other.id, name=other.name, english_name=each.name)
                    )
        return found

    def picture_path(self, card_id: str) -> str | None:
        """Return where the picture host keeps this card's pictures, if it has any."""
        with suppress(NoCatalogue), self.reading() as (database, _):
            return database.picture(tidy(card_id))
        return None

    @contextmanager
    def reading(self) -> Iterator[tuple[CardDatabase, Index]]:
        """Open the file, with the index that belongs to it. Raises NoCatalogue."""
        database, index = self._open()
        with closing(database):
            try:
                yield database, index
            except _DAMAGE as error:
                with self._lock:
                    if index in (self._indexes or {}).values():
                        self._indexes = None
                raise NoCatalogue from error

    def _open(self) -> tuple[CardDatabase, Index]:
        with self._lock:
            try:
                database, status = self._connect()
            except (OSError, sqlite3.Error) as error:
                self._file_status = self._indexes = None
                raise NoCatalogue from error
            try:
                if status != self._file_status:
                    self._file_status, self._indexes = status, {}
                    database.check()
                if self._indexes is not None and database.preferred not in self._indexes:
                    self._indexes[database.preferred] = Index(database)
            except _DAMAGE:
                self._indexes = None
            if self._indexes is None:
                database.close()
                raise NoCatalogue
            return database, self._indexes[database.preferred]

    def _connect(self) -> tuple[CardDatabase, tuple[int, int, int]]:
        status = self._read_status()
        database = CardDatabase(self._path, spoken.get().code)
        if (later := self._read_status()) == status:
            return database, status
        database.close()  # replaced in between, so it could be either file
        return CardDatabase(self._path, spoken.get().code), later

    def _read_status(self) -> tuple[int, int, int]:
        status = self._path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size


def card_source() -> str:
    """Return the address of the TCGdex API."""
    return os.environ.get("COMPANION_CARD_SOURCE") or DEFAULT_SOURCE
