"""The catalogue's SQLite file. It is written once, and replaced rather than changed."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from companion.catalogue.languages import ENGLISH, OTHERS, english_id, id_in, language_of
from companion.catalogue.printing import Printing
from companion.catalogue.spelling import number_key, without_letters
from companion.catalogue.translation import Translation, translated

FILE_NAME = "catalogue.sqlite3"
_FORMAT = 1
_REPLACE_ATTEMPTS = 50
_SCHEMA = f"""
    PRAGMA journal_mode = OFF;
    PRAGMA user_version = {_FORMAT};
    CREATE TABLE sets (id TEXT PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE cards (
        id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, category TEXT NOT NULL, set_id TEXT NOT NULL,
        number TEXT NOT NULL, digits TEXT NOT NULL, picture TEXT, printing BLOB
    );
    CREATE INDEX cards_by_name ON cards (name, category);
    CREATE INDEX cards_by_digits ON cards (digits);
"""
# A catalogue of English cards alone has none of these. A phone downloads the file and holds it in
# memory, so a card is its rowid, and a name or a picture that follows from the English one is "".
_LANGUAGES_SCHEMA = """
    CREATE TABLE languages (language TEXT PRIMARY KEY);
    CREATE TABLE translations (
        language TEXT, card INTEGER, name TEXT NOT NULL, attacks TEXT NOT NULL, picture TEXT,
        PRIMARY KEY (language, card)
    ) WITHOUT ROWID;
    CREATE TABLE other_names (
        name TEXT, category TEXT, english TEXT, printings INTEGER NOT NULL,
        PRIMARY KEY (name, category, english)
    ) WITHOUT ROWID;
"""
_ADD_TRANSLATION = """
    INSERT OR IGNORE INTO translations
    SELECT :language, rowid, iif(name = :name, '', :name), :attacks,
        iif(replace(picture, '/en/', '/' || :language || '/') = :picture, '', :picture)
    FROM cards WHERE id = :card_id
"""
_LIST_OTHER_NAMES = """
    INSERT INTO other_names
    SELECT t.name, category, cards.name, count(DISTINCT card)
    FROM translations t JOIN cards ON cards.rowid = card WHERE t.name != '' GROUP BY 1, 2, 3
"""
_TRANSLATIONS = """
    SELECT id, language, iif(t.name = '', cards.name, t.name), attacks,
        iif(t.picture = '', replace(cards.picture, '/en/', '/' || language || '/'), t.picture)
    FROM translations t JOIN cards ON cards.rowid = card
"""
_LISTINGS = "SELECT id, name, category, set_id, number FROM cards"
SET_CODES = "set codes"
_STOCK = {
    "Pokémon": "category = 'Pokemon'",
    "Trainers": "category = 'Trainer'",
    "Energy cards": "category = 'Energy'",
    "cards with attacks": "json_extract(CAST(printing AS TEXT), '$.attacks') IS NOT NULL",
    "cards with pictures": "picture IS NOT NULL",
}

Category = Literal["Pokemon", "Trainer", "Energy"]


class CardSet(msgspec.Struct, frozen=True, omit_defaults=True):
    """A set of cards, such as Base Set."""

    id: str
    name: str
    released: str = ""
    size: int = 0  # the 102 of 58/102
    codes: tuple[str, ...] = ()  # the one to write in a deck list comes first
    other_names: tuple[tuple[str, str], ...] = ()  # each after its language


class CardListing(NamedTuple):
    """Where a card of any category stands in its set."""

    id: str
    name: str
    category: Category
    set_id: str
    number: str
    english_name: str = ""  # where it is printed under another

    @property
    def rules_name(self) -> str:
        return self.english_name or self.name


class CardRecord(NamedTuple):
    """All that the file holds about one card."""

    listing: CardListing
    printing: Printing | None = None  # Pokémon only
    picture: str | None = None  # a path on the picture host


def write(
    path: Path,
    sets: Iterable[CardSet],
    records: Iterable[CardRecord],
    check: Callable[["CardDatabase"], None] = lambda _: None,
    translations: Sequence[Translation] = (),
) -> None:
    """Replace the file whole, or not at all if `check` raises. Look-ups keep the records' order."""
    draft = path.with_suffix(".part")
    encode = msgspec.json.encode
    rows = (
        (*card[:4], number_key(card.number), without_letters(card.number), picture, body)
        for card, printing, picture in records
        for body in [encode(printing) if printing else None]
    )
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript(_SCHEMA)
            connection.executemany(
                "INSERT INTO sets VALUES (?, ?)", ((each.id, encode(each)) for each in sets)
            )
            connection.executemany("INSERT INTO cards VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
            if translations:
                _add_languages(connection, translations)
            connection.commit()
        with closing(CardDatabase(draft)) as database:
            check(database)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def _add_languages(connection: sqlite3.Connection, translations: Sequence[Translation]) -> None:
    connection.executescript(_LANGUAGES_SCHEMA)
    rows = (each._asdict() | {"attacks": "\n".join(each.attacks)} for each in translations)
    connection.executemany(_ADD_TRANSLATION, rows)
    connection.execute("INSERT INTO languages SELECT DISTINCT language FROM translations")
    connection.execute(_LIST_OTHER_NAMES)
    connection.commit()
    connection.execute("VACUUM")  # the rows came in no order, which leaves pages half empty


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while a search or a virus scanner has the file open.
    for _ in range(_REPLACE_ATTEMPTS):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.1)
    draft.replace(path)


class CardDatabase:
    """The file, opened for one short read.

    Nothing holds it open for longer, so it can always be replaced. Where a card has one name in
    several languages, look-ups give it in the `preferred` one, or else in English.
    """

    def __init__(self, path: Path, preferred: str = ENGLISH) -> None:
        self.preferred = preferred
        # An empty authority keeps a Windows network path (//server/share) from being refused.
        address = path.absolute().as_uri().removeprefix("file://")
        address = address if address.startswith("/") else f"//{address}"
        self._connection = sqlite3.connect(f"file://{address}?immutable=1&mode=ro", uri=True)

    def close(self) -> None:
        self._connection.close()

    def check(self) -> None:
        """Raise sqlite3.DatabaseError if the file is damaged, or of another format."""
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version != _FORMAT:
            raise sqlite3.DatabaseError("not a catalogue of this format")
        if self._connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("not a whole catalogue")

    def stock(self) -> dict[str, int]:
        """Count each thing that an update could lose."""
        counts = (f"count(*) FILTER (WHERE {condition})" for condition in _STOCK.values())
        row = self._connection.execute(f"SELECT {', '.join(counts)} FROM cards").fetchone()
        codes = sum(len(each.codes) for each in self.sets())
        return dict(zip(_STOCK, row, strict=True)) | {SET_CODES: codes}

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The languages that were fetched besides English."""
        if not self._connection.execute("PRAGMA table_info(languages)").fetchall():
            return ()
        fetched = {each for (each,) in self._connection.execute("SELECT language FROM languages")}
        return tuple(each for each in OTHERS if each in fetched)

    def count_translations(self) -> dict[tuple[str, Category], int]:
        """Count the cards of each category in each language besides English."""
        query = """
            SELECT language, category, count(*)
            FROM translations JOIN cards ON cards.rowid = card GROUP BY 1, 2
        """
        rows = self._connection.execute(query) if self.languages else ()
        return {(language, category): count for language, category, count in rows}

    def sets(self) -> list[CardSet]:
        """Return every set."""
        rows = self._connection.execute("SELECT body FROM sets")
        return [msgspec.json.decode(body, type=CardSet) for (body,) in rows]

    def names(self) -> list[tuple[str, Category, int]]:
        """Return each English name, with its category and how often it was printed."""
        query = "SELECT name, category, count(*) FROM cards GROUP BY name, category"
        return self._connection.execute(query).fetchall()

    def other_names(self) -> list[tuple[str, Category, int]]:
        """Return each name that cards have in place of their English one, as `names` does."""
        query = "SELECT name, category, sum(printings) FROM other_names GROUP BY name, category"
        return self._connection.execute(query).fetchall() if self.languages else []

    def english_names(self, name: str, category: Category) -> list[str]:
        """Return the English names that this one stands in place of, the most printed first."""
        query = """
            SELECT english FROM other_names WHERE name = ? AND category = ? ORDER BY printings DESC
        """
        rows = self._connection.execute(query, (name, category)) if self.languages else ()
        return [english for (english,) in rows]

    def named(self, name: str, category: Category) -> list[CardListing]:
        """Return the cards with exactly this name in any language, the likeliest first.

        Each comes once, in one of the languages that call it so.
        """
        names = [name, *self.english_names(name, category)]
        places = ", ".join("?" * len(names))
        query = f"{_LISTINGS} WHERE name IN ({places}) AND category = ? ORDER BY rowid"
        cards = (CardListing(*row) for row in self._connection.execute(query, (*names, category)))
        called = (next((x for x in self.versions(card) if x.name == name), None) for card in cards)
        return list(filter(None, called))

    def versions(self, card: CardListing) -> Iterator[CardListing]:
        """Yield a card in each language that has it: the preferred one, English, then the rest."""
        english = card._replace(id=english_id(card.id), name=card.rules_name, english_name="")
        for language in dict.fromkeys((self.preferred, ENGLISH, *self.languages)):
            if language == ENGLISH:
                yield english
            elif found := self.translation(id_in(card.id, language)):
                english_name = "" if found.name == english.name else english.name
                yield english._replace(id=found.id, name=found.name, english_name=english_name)

    def translation(self, card_id: str) -> Translation | None:
        """Return the names of the card with this id, if it is in a language besides English."""
        if (language := language_of(card_id)) not in self.languages:
            return None
        query = f"{_TRANSLATIONS} WHERE id = ? AND language = ?"
        row = self._connection.execute(query, (english_id(card_id), language)).fetchone()
        return _translation(*row) if row else None

    def translations_in(self, language: str) -> list[Translation]:
        """Return every card's names in a language that was fetched besides English."""
        rows = self._connection.execute(f"{_TRANSLATIONS} WHERE language = ?", (language,))
        return [_translation(*row) for row in rows]

    def translations_named(self, name: str) -> list[Translation]:
        """Return the Pokémon with exactly this name, in each language besides English."""
        query = f"""
            {_TRANSLATIONS} WHERE language IN (SELECT language FROM languages)
                AND cards.name IN (SELECT value FROM json_each(?)) AND category = 'Pokemon'
            ORDER BY card
        """
        names = msgspec.json.encode([name, *self.english_names(name, "Pokemon")]).decode()
        rows = self._connection.execute(query, (names,)) if self.languages else ()
        return [found for row in rows if (found := _translation(*row)).name == name]

    def everything(self) -> Iterator[tuple[CardListing, bytes | None]]:
        """Yield each English card with its printing as JSON, by name, then the likeliest first."""
        query = """
            SELECT id, name, category, set_id, number, printing FROM cards
            ORDER BY name, category, rowid
        """
        for row in self._connection.execute(query):
            yield CardListing(*row[:-1]), row[-1]

    def numbered(self, number: str) -> list[CardListing]:
        """Return the English cards with this number, whatever letters stand before it."""
        query = f"{_LISTINGS} WHERE digits = ? ORDER BY rowid"
        rows = self._connection.execute(query, (without_letters(number),))
        return [CardListing(*row) for row in rows]

    def printing(self, card_id: str) -> Printing | None:
        """Return the Pokémon with this id, if there is one."""
        query = "SELECT printing, set_id FROM cards WHERE id = ?"
        row = self._connection.execute(query, (english_id(card_id),)).fetchone()
        english = msgspec.json.decode(row[0], type=Printing) if row and row[0] else None
        if not english or language_of(card_id) == ENGLISH:
            return english
        if not (found := self.translation(card_id)):
            return None
        (body,) = self._connection.execute("SELECT body FROM sets WHERE id = ?", row[1:]).fetchone()
        set_names = dict(msgspec.json.decode(body, type=CardSet).other_names)
        return translated(english, found, set_names.get(found.language))

    def printings(self, listings: Iterable[CardListing]) -> tuple[Printing, ...]:
        """Return the Pokémon among these cards."""
        return tuple(found for listing in listings if (found := self.printing(listing.id)))

    def picture(self, card_id: str) -> str | None:
        """Return a card's path on the picture host, or else that of the English card."""
        if (found := self.translation(card_id)) and found.picture:
            return found.picture
        query = "SELECT picture FROM cards WHERE id = ?"
        row = self._connection.execute(query, (english_id(card_id),)).fetchone()
        return row[0] if row else None


def _translation(
    card_id: str, language: str, name: str, attacks: str, picture: str | None
) -> Translation:
    return Translation(
        card_id, language, name, tuple(attacks.split("\n")) if attacks else (), picture
    )
