"""The people who play, and the two of them who are seated for the next game."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.db import deleted, ids
from companion.db.things import DefaultName, Help, PortablePerson
from companion.rules.core import COLOURS, EMBLEMS, ROBOT_FACES, SEATS, Colour, Emblem, Face
from companion.rules.text import as_json, name_key

NEW = 0  # the id of a person who is not stored yet
COLUMNS = "id, name, colour, emblem, deck, help, default_name"
ROBOT_ROWS = "(SELECT id FROM players WHERE emblem LIKE 'robot-_')"  # to leave out of standings

Said = set[tuple[int, int]]  # the younger, and the older


class Person(Struct, frozen=True):
    """Someone who plays."""

    id: int
    name: str
    colour: Colour
    emblem: Face
    deck_id: int | None = None  # their usual deck
    help: Help = Help.NOT_ASKED
    default_name: DefaultName = DefaultName.NONE

    @property
    def is_robot(self) -> bool:
        return self.emblem in ROBOT_FACES

    @property
    def stars(self) -> int:
        """A robot's strength, from 1 up. A person has 0."""
        return ROBOT_FACES.index(self.emblem) + 1 if self.is_robot else 0

    @property
    def emblem_in_records(self) -> Emblem | None:
        return next((each for each in EMBLEMS if each == self.emblem), None)


Pair = tuple[Person, Person]


class DeckChoice(NamedTuple):
    """A saved deck, as far as a person's page shows it."""

    id: int
    name: str
    size: int


class NameTaken(Exception):
    """Another person has that name."""


class UnknownPerson(Exception):
    """Nobody here has that id. They may have been removed or merged."""


def from_row(row: sqlite3.Row) -> Person:
    """Make a person from a row that holds COLUMNS."""
    level = next((each for each in Help if each == row["help"]), Help.NOT_ASKED)
    default = next((each for each in DefaultName if each == row["default_name"]), DefaultName.NONE)
    return replace(Person(*row), help=level, default_name=default)


def every(db: sqlite3.Connection) -> list[Person]:
    """List the people who are here. Whoever played last comes first."""
    return _select(db, "WHERE name_key IS NOT NULL ORDER BY last_played DESC, id")


def find(db: sqlite3.Connection, person_id: int) -> Person | None:
    """Return a person who is here, or None."""
    return next(iter(_select(db, "WHERE id = ? AND name_key IS NOT NULL", person_id)), None)


def get(db: sqlite3.Connection, person_id: int) -> Person:
    """Return a person who is here. Raises UnknownPerson."""
    if person := find(db, person_id):
        return person
    raise UnknownPerson


def named(db: sqlite3.Connection, name: str) -> Person | None:
    """Return the person who has this name, or None."""
    return next(iter(_select(db, "WHERE name_key = ?", name_key(name))), None)


def with_default_name(db: sqlite3.Connection, default: DefaultName) -> Person | None:
    """Return who goes by this name of the app's, or None. One with no number comes first."""
    clause = "WHERE default_name = ? AND name_key IS NOT NULL ORDER BY length(name), name"
    return next(iter(_select(db, clause, default)), None)


def release_default_names(db: sqlite3.Connection) -> list[tuple[Person, bool]]:
    """Free every name that the app gave. List who needs a `rename`, and whether they are here."""
    here = {each.id for each in every(db)}
    found = _select(db, "WHERE default_name != '' ORDER BY length(name), name")
    db.execute("UPDATE players SET name_key = NULL WHERE default_name != ''")
    return [(each, each.id in here) for each in found]


def rename(db: sqlite3.Connection, person_id: int, name: str, *, is_here: bool) -> None:
    """Reword a name. Nobody chose it, so it does not count as a change that other devices take."""
    query = "UPDATE players SET name = ?, name_key = ? WHERE id = ?"
    db.execute(query, (name, name_key(name) if is_here else None, person_id))


def of_game(db: sqlite3.Connection, person_ids: Sequence[int]) -> Pair:
    """Return a game's two people, even if they have been removed since."""
    first, second = (_select(db, "WHERE id = ?", each)[0] for each in person_ids)
    return first, second


def newcomer(others: Sequence[Person], name: str = "") -> Person:
    """Make up someone new, with the colour and the face that the fewest others have."""
    colours = Counter(each.colour for each in others)
    emblems = Counter(each.emblem for each in others)
    return Person(
        NEW, name, min(COLOURS, key=colours.__getitem__), min(EMBLEMS, key=emblems.__getitem__)
    )


def save(db: sqlite3.Connection, person: Person) -> Person:
    """Add or change a person. A deck that was deleted meanwhile is dropped."""
    if (namesake := named(db, person.name)) and namesake.id != person.id:
        raise NameTaken
    before = _parts(find(db, person.id))
    cursor = db.execute(
        """
        INSERT INTO players (id, uid, name, name_key, colour, emblem, deck, help, default_name)
        VALUES (?, ?, ?, ?, ?, ?, (SELECT id FROM decks WHERE id = ?), ?, ?)
        ON CONFLICT (id) DO UPDATE SET
            name = excluded.name, name_key = excluded.name_key,
            colour = excluded.colour, emblem = excluded.emblem, deck = excluded.deck,
            help = excluded.help, default_name = excluded.default_name
        """,
        (
            *(person.id or None, ids.new(), person.name, name_key(person.name)),
            *(person.colour, person.emblem, person.deck_id, person.help, person.default_name),
        ),
    )
    if person.id == NEW:
        person = replace(person, id=cursor.lastrowid)
    parts = [part for part, value in _parts(person).items() if value != before.get(part)]
    ids.note_change(db, "players", person.id, parts)
    return person


def remove(db: sqlite3.Connection, person_id: int) -> None:
    """Remove a person and free their name. Their row stays, for their games and their id."""
    if find(db, person_id):
        deleted.keep(db, PortablePerson, person_id)
        db.execute("UPDATE players SET name_key = NULL WHERE id = ?", (person_id,))
        db.execute("DELETE FROM lineup WHERE person = ?", (person_id,))
        ids.note_change(db, "players", person_id, ["is_removed"])


def permanent_id(db: sqlite3.Connection, person_id: int) -> str:
    """Return the id that backups and records know a person by."""
    return str(db.execute("SELECT uid FROM players WHERE id = ?", (person_id,)).fetchone()[0])


def by_permanent_id(db: sqlite3.Connection) -> dict[str, int]:
    """Return whom each permanent id means today, those of merged people included."""
    rows = db.execute(
        "SELECT value, players.id FROM players, json_each(other_ids) WHERE json_valid(other_ids)"
        " UNION ALL SELECT uid, id FROM players"
    )
    return dict(map(tuple, rows))


def deck_choices(db: sqlite3.Connection) -> list[DeckChoice]:
    """List the decks that could be someone's usual one."""
    rows = db.execute(
        "SELECT id, name, ("
        " SELECT CAST(total(json_extract(value, '$.count')) AS INTEGER)"
        " FROM json_each(cards, '$.cards') WHERE type = 'object'"
        ") FROM decks WHERE json_valid(cards) ORDER BY name COLLATE NOCASE, id"
    )
    return [DeckChoice(*row) for row in rows]


def seated(db: sqlite3.Connection) -> list[Person | None]:
    """List who is in each seat, with None for an empty one."""
    clause = "JOIN lineup ON person = id WHERE seat = ?"
    return [next(iter(_select(db, clause, seat)), None) for seat in SEATS]


def seat(db: sqlite3.Connection, place: int, person_id: int) -> None:
    """Seat a person. If they had the other seat, they leave it empty."""
    db.execute("INSERT OR REPLACE INTO lineup (seat, person) VALUES (?, ?)", (place, person_id))


def unseat_all(db: sqlite3.Connection) -> None:
    """Leave both seats empty."""
    db.execute("DELETE FROM lineup")


def ages_said(db: sqlite3.Connection) -> Said:
    """Return who was said to be younger than whom. Removed people count, as links in between."""
    rows = db.execute(
        "SELECT players.id, value FROM players, json_each(elders) WHERE json_valid(elders)"
    ).fetchall()
    known = by_permanent_id(db) if rows else {}
    return {(younger, known[older]) for younger, older in rows if older in known}


def set_ages_said(db: sqlite3.Connection, said: Said) -> None:
    """Save who is younger than whom, in place of all that was said before."""
    for person_id in {younger for younger, _ in said ^ ages_said(db)}:
        elders = (permanent_id(db, older) for each, older in said if each == person_id)
        query = "UPDATE players SET elders = ? WHERE id = ?"
        db.execute(query, (as_json(sorted(elders)), person_id))
        ids.note_change(db, "players", person_id, ["elders"])


def count_games(db: sqlite3.Connection, person_id: int) -> int:
    """Count a person's games, finished or not."""
    query = "SELECT count(*) FROM games WHERE ? IN (player0, player1)"
    return int(db.execute(query, (person_id,)).fetchone()[0])


def has_played_since(db: sqlite3.Connection, person_id: int, when: float) -> bool:
    """Say whether a person has begun a game, or moved in one, since a time."""
    query = "SELECT 1 FROM games WHERE ? IN (player0, player1) AND last_played > ?"
    return bool(db.execute(query, (person_id, when)).fetchone())


def _parts(person: Person | None) -> dict[str, object]:
    """Those that change one by one, under the names that a snapshot has for them."""
    if person is None:
        return {"help": Help.NOT_ASKED}
    looks, deck = (person.colour, person.emblem), person.deck_id
    return {"name": person.name, "looks": looks, "deck": deck, "help": person.help}


def _select(db: sqlite3.Connection, clause: str, *values: object) -> list[Person]:
    return [from_row(row) for row in db.execute(f"SELECT {COLUMNS} FROM players {clause}", values)]
