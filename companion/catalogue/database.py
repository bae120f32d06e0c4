"""The catalogue's SQLite file. It is written once, and replaced rather than changed."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion.catalogue.languages import ENGLISH, OTHERS, english_id, id_in, language_of
from companion.catalogue.printing import Category, Printing
from companion.catalogue.spelling import namesake_key, number_key, without_letters
from companion.catalogue.translation import (
    OtherName,
    Translation,
    other_names,
    translated,
    with_names_mended,
)
from companion.language import Phrase, phrase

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
        key TEXT, category TEXT, english TEXT, name TEXT NOT NULL, printings INTEGER NOT NULL,
        PRIMARY KEY (key, category, english)
    ) WITHOUT ROWID;
"""
_ADD_TRANSLATION = """
    INSERT OR IGNORE INTO translations
    SELECT :language, rowid, coalesce(nullif(:name, name), ''), :attacks,
        CASE :picture WHEN replace(picture, '/en/', '/' || :language || '/') THEN ''
            ELSE :picture END
    FROM cards WHERE id = :card_id
"""
_TRANSLATIONS = """
    SELECT id, language, coalesce(nullif(t.name, ''), cards.name), attacks,
        CASE t.picture WHEN '' THEN replace(cards.picture, '/en/', '/' || language || '/')
            ELSE t.picture END
    FROM translations t JOIN cards ON cards.rowid = card
"""
_LISTINGS = "SELECT id, name, category, set_id, number FROM cards"
SET_CODES = phrase("set codes")
POKEMON, TRAINERS, ENERGY = phrase("Pokémon"), phrase("Trainers"), phrase("Energy cards")
_STOCK = {
    POKEMON: "category = 'Pokemon'",
    TRAINERS: "category = 'Trainer'",
    ENERGY: "category = 'Energy'",
    phrase("cards with attacks"): "json_extract(CAST(printing AS TEXT), '$.attacks') IS NOT NULL",
    phrase("cards with pictures"): "picture IS NOT NULL",
}


class CardSet(msgspec.Struct, frozen=True, omit_defaults=True):
    """A set of cards, such as Base Set."""

    id: str
    name: str
    released: str = ""
    size: int = 0  # the 102 of 58/102
    codes: tuple[str, ...] = ()  # the one to write in a deck list comes first
    other_names: tuple[tuple[str, str], ...] = ()  # each after its language

    @property
    def names(self) -> list[str]:
        return [self.name, *(name for _, name in self.other_names)]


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

    @property
    def language(self) -> str:
        return language_of(self.id)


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
    cards = connection.execute("SELECT id, name, category FROM cards")
    english = {each: (name, category) for each, name, category in cards}
    translations = list(with_names_mended(translations, english))
    rows = (each._asdict() | {"attacks": "\n".join(each.attacks)} for each in translations)
    connection.executemany(_ADD_TRANSLATION, rows)
    connection.execute("INSERT INTO languages SELECT DISTINCT language FROM translations")
    names = other_names(translations, english)
    connection.executemany("INSERT INTO other_names VALUES (?, ?, ?, ?, ?)", names)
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
        self._wanted = preferred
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

    def stock(self) -> dict[Phrase, int]:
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

    @property
    def preferred(self) -> str:
        """The language that was asked for if it was fetched, and else English."""
        return self._wanted if self._wanted in self.languages else ENGLISH

    @cached_property
    def by_preference(self) -> tuple[str, ...]:
        """All languages: the preferred one, English, and then the rest."""
        return tuple(dict.fromkeys((self.preferred, ENGLISH, *self.languages)))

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

    def other_names(self) -> list[OtherName]:
        """Return the names that cards have in place of their English one."""
        rows = self._connection.execute("SELECT * FROM other_names") if self.languages else ()
        return list(map(OtherName._make, rows))

    def preferred_names(self) -> list[str]:
        """Return the names that Pokémon have in the preferred language, unless that is English."""
        query = """
            SELECT DISTINCT coalesce(nullif(t.name, ''), cards.name)
            FROM translations t JOIN cards ON cards.rowid = card
            WHERE language = ? AND category = 'Pokemon'
        """
        is_english = self.preferred == ENGLISH
        rows = () if is_english else self._connection.execute(query, (self.preferred,))
        return [name for (name,) in rows]

    def english_names(self, name: str, category: Category) -> list[str]:
        """Return the English names that this one stands in place of, the most printed first."""
        if not self.languages:
            return []
        query = """
            SELECT english FROM other_names WHERE key = ? AND category = ? ORDER BY printings DESC
        """
        return [each for (each,) in self._connection.execute(query, (namesake_key(name), category))]

    def named(self, name: str, category: Category) -> list[CardListing]:
        """Return the cards with this name in any language, the likeliest first.

        Each comes once, in the first by preference of the languages that call it so.
        """
        if self.preferred == ENGLISH:
            groups = [self._in_english(name, category)]
        else:
            groups = [self._called(name, self._in_english(name, category))]
        for english in self.english_names(name, category):
            groups.append(self._called(name, self._in_english(english, category)))
        if len(groups) > 1:  # the German Bianca is the English Whitney
            rank = self.by_preference.index
            groups.sort(key=lambda group: min((rank(each.language) for each in group), default=0))
        return [each for group in groups for each in group]

    def _in_english(self, name: str, category: Category) -> list[CardListing]:
        query = f"{_LISTINGS} WHERE name = ? AND category = ? ORDER BY rowid"
        return [CardListing(*row) for row in self._connection.execute(query, (name, category))]

    def _called(self, name: str, cards: list[CardListing]) -> list[CardListing]:
        return [first for card in cards for first in self.namesakes(card, name)[:1]]

    def namesakes(self, card: CardListing, name: str) -> list[CardListing]:
        """Return a card in each language that calls it by this name, by preference."""
        key = namesake_key(name)
        return [x for x in self.versions(card) if x.name == name or namesake_key(x.name) == key]

    def versions(self, card: CardListing) -> list[CardListing]:
        """Return a card in each language that has it, by preference."""
        if not self.languages:
            return [card]
        query = """
            SELECT language, t.name FROM cards CROSS JOIN translations t ON card = cards.rowid
            WHERE id = ? AND language IN (SELECT language FROM languages)
        """
        names = {ENGLISH: "", **dict(self._connection.execute(query, (english_id(card.id),)))}
        english = card.rules_name
        return [
            card._replace(
                id=id_in(card.id, language),
                name=names[language] or english,
                english_name=names[language] and english,
            )
            for language in self.by_preference
            if language in names
        ]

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
        """Return the Pokémon with this name, in each language besides English."""
        query = f"""
            {_TRANSLATIONS} WHERE language IN (SELECT language FROM languages) AND card IN (
                SELECT rowid FROM cards
                WHERE name IN (SELECT value FROM json_each(?)) AND category = 'Pokemon'
            )
        """
        names = msgspec.json.encode([name, *self.english_names(name, "Pokemon")]).decode()
        rows = self._connection.execute(query, (names,)) if self.languages else ()
        key, found = namesake_key(name), (_translation(*row) for row in rows)
        return [each for each in found if each.name == name or namesake_key(each.name) == key]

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
        call = partial(self.usual_name, found.language)
        return translated(english, found, set_names.get(found.language), call)

    def usual_name(self, language: str, english: str) -> str:
        """Return what most cards with an English name are called in a language."""
        query = """
            SELECT t.name FROM cards CROSS JOIN translations t ON card = cards.rowid
            WHERE language = ? AND cards.name IN (?, ?) GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
        """
        spellings = english.replace("-EX", " EX"), english.replace(" EX", "-EX")  # it has both
        row = self._connection.execute(query, (language, *spellings)).fetchone()
        return (row and row[0]) or english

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
