"""The people who play, and the two of them who are seated for the next game."""

import sqlite3
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.core import COLOURS, EMBLEMS, MAX_PLAYER_NAME, SEATS, Colour, Emblem, Player
from companion.rules.text import name_key, tidy
from companion.store import marks

NEW = 0  # the id of a person who is not stored yet
COLUMNS = "id, name, colour, emblem, deck, wants_sums"


class Person(Struct, frozen=True):
    id: int
    name: str
    colour: Colour
    emblem: Emblem  # their face
    deck_id: int | None = None  # their usual deck
    wants_sums: bool = False  # they tap the printed numbers, and the app compares them


Pair = tuple[Person, Person]


class NameTaken(Exception):
    pass


def from_row(row: sqlite3.Row) -> Person:
    """The row holds COLUMNS. SQLite has no booleans."""
    return replace(Person(*row), wants_sums=bool(row["wants_sums"]))


def every(db: sqlite3.Connection) -> list[Person]:
    """Whoever played last comes first."""
    return _select(db, "WHERE name_key IS NOT NULL ORDER BY last_played DESC, id")


def find(db: sqlite3.Connection, person_id: int) -> Person | None:
    return next(iter(_select(db, "WHERE id = ? AND name_key IS NOT NULL", person_id)), None)


def named(db: sqlite3.Connection, name: str) -> Person | None:
    return next(iter(_select(db, "WHERE name_key = ?", name_key(name))), None)


def of_game(db: sqlite3.Connection, ids: Sequence[int]) -> Pair:
    """These may have been removed since."""
    first, second = (_select(db, "WHERE id = ?", each)[0] for each in ids)
    return first, second


def newcomer(others: Sequence[Person], name: str = "") -> Person:
    """Someone new, with the colour and the face that the fewest others have."""
    colours = Counter(each.colour for each in others)
    emblems = Counter(each.emblem for each in others)
    return Person(
        NEW, name, min(COLOURS, key=colours.__getitem__), min(EMBLEMS, key=emblems.__getitem__)
    )


def welcome(db: sqlite3.Connection, player: Player) -> Person:
    """The person of a player's name. Only someone new takes the player's colour and emblem."""
    name = tidy(player.name)[:MAX_PLAYER_NAME]
    if known := named(db, name):
        return known
    new = newcomer(every(db), name)
    colour, emblem = player.colour or new.colour, player.emblem or new.emblem
    return save(db, replace(new, colour=colour, emblem=emblem))


def save(db: sqlite3.Connection, person: Person) -> Person:
    """Add or change a person. A deck that was deleted meanwhile is dropped."""
    if (namesake := named(db, person.name)) and namesake.id != person.id:
        raise NameTaken
    cursor = db.execute(
        """
        INSERT INTO players (id, name, name_key, colour, emblem, deck, wants_sums)
        VALUES (?, ?, ?, ?, ?, (SELECT id FROM decks WHERE id = ?), ?)
        ON CONFLICT (id) DO UPDATE SET
            name = excluded.name, name_key = excluded.name_key,
            colour = excluded.colour, emblem = excluded.emblem, deck = excluded.deck,
            wants_sums = excluded.wants_sums
        """,
        (
            *(person.id or None, person.name, name_key(person.name)),
            *(person.colour, person.emblem, person.deck_id, person.wants_sums),
        ),
    )
    if person.id == NEW:
        person = replace(person, id=cursor.lastrowid)
        marks.give_to_person(db, person.id)
    return person


def remove(db: sqlite3.Connection, person_id: int) -> None:
    """Their name is free again. Their row stays for as long as a game seats them."""
    db.execute("UPDATE players SET name_key = NULL WHERE id = ?", (person_id,))
    db.execute("DELETE FROM lineup WHERE person = ?", (person_id,))
    forget_the_removed(db)


def forget_the_removed(db: sqlite3.Connection) -> None:
    db.execute(
        "DELETE FROM players WHERE name_key IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE players.id IN (player0, player1))"
    )


def seated(db: sqlite3.Connection) -> list[Person | None]:
    """The line-up, with None for an empty seat."""
    clause = "JOIN lineup ON person = id WHERE seat = ?"
    return [next(iter(_select(db, clause, seat)), None) for seat in SEATS]


def seat(db: sqlite3.Connection, place: int, person_id: int) -> None:
    """Someone who had the other seat leaves it empty."""
    db.execute("INSERT OR REPLACE INTO lineup (seat, person) VALUES (?, ?)", (place, person_id))


def _select(db: sqlite3.Connection, clause: str, *values: object) -> list[Person]:
    return [from_row(row) for row in db.execute(f"SELECT {COLUMNS} FROM players {clause}", values)]
