"""People, decks, boxes, cups and games as portable values, which name each other by permanent ids.

A backup is read as these, and Recently deleted and the last adding store them as JSON. So a field
may be added, with a default, but renaming a field or a class's tag takes a migration.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum, StrEnum
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion import limits
from companion.db import box_changes
from companion.db.box_changes import Changes, Count
from companion.db.ids import LATEST_TIME, Changed, Id, Time
from companion.rules.core import ROBOT_FACES, Colour, Face
from companion.rules.d20.cup import MOST_PLAYERS
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.settings import MAX_DECK_SIZE

_MOST_MOVES = limits.MOVES_PER_GAME + 1
Millisecond = Annotated[int, Meta(ge=0, le=2000 * LATEST_TIME)]


class Help(IntEnum):
    """How much help a person has in the D20 game. The numbers are stored."""

    NOT_ASKED = 0  # which plays as COMPARE
    FIND_NUMBERS = 1  # they tap the printed numbers, and the app compares them
    JUST_ROLL = 2
    COMPARE = 3


class DefaultName(StrEnum):
    """Which of the app's own names a person goes by. The values are stored, and never shown."""

    NONE = ""  # somebody typed their name
    RED = "Red"
    BLUE = "Blue"
    NICKNAME = "nickname"  # from their colour and face, as every robot's is


class Thing(Struct, frozen=True, kw_only=True):
    """Anything with a permanent id. Each kind has a tag, which is stored with it."""

    id: Id
    other_ids: frozenset[Id] = frozenset()  # of whatever has turned out to be the same thing

    @property
    def ids(self) -> frozenset[str]:
        return self.other_ids | {self.id}


class PortablePerson(Thing, frozen=True, kw_only=True, tag="Person"):
    """A person, who may have been removed."""

    name: str
    default_name: DefaultName = DefaultName.NONE  # it changes only with `name`
    looks: tuple[Colour, Face]
    deck: str | None = None
    help: Help = Help.NOT_ASKED
    elders: frozenset[Id] = frozenset()  # those who were said to be older
    is_removed: bool = False
    last_played: Time = 0
    changed: Changed = {}


# Their ids are the same in every household, so no backup or record ever doubles one.
# Their names depend on the language.
ROBOTS = tuple(
    PortablePerson(
        id=f"companion-{face}",
        name="",
        default_name=DefaultName.NICKNAME,
        looks=("green", face),
        is_removed=True,
    )
    for face in ROBOT_FACES
)
ROBOT_IDS = frozenset(each.id for each in ROBOTS)


class PortableDeck(Thing, frozen=True, kw_only=True, tag="Deck"):
    """A deck, with its cards as JSON."""

    name: str
    default_name: str = ""  # see decks/default_names.py. It changes only with `name`
    cards: str
    versions: tuple[Id, ...] = ()  # one for each change to its cards, and today's is the last
    changed: Changed = {}


class PortableEntrant(Struct, frozen=True):
    """A person's entry in a cup."""

    person: Id
    has_left: bool
    changed: Time


class PortableCup(Thing, frozen=True, kw_only=True, tag="Cup"):
    """A family cup, with its house rules as JSON."""

    cards: Annotated[int, Meta(ge=1, le=MAX_DECK_SIZE)]
    rules: str
    entrants: Annotated[tuple[PortableEntrant, ...], Meta(min_length=1, max_length=MOST_PLAYERS)]
    began: Time
    is_open: bool
    changed: Changed = {}

    def __post_init__(self) -> None:
        msgspec.json.decode(self.rules, type=HouseRules)


class SavedCards(Struct, frozen=True, array_like=True):
    """A note that one seat's cards were saved as a deck, and at which version of the game."""

    seat: Literal[0, 1]
    version: Count
    deck: Id


class PortableGame(Thing, frozen=True, kw_only=True, tag="Game"):
    """A game with its whole log. Settings, moves and timer stay JSON, so reading is quick."""

    number: Millisecond
    series: Id
    seats: tuple[Id, Id]
    family: str  # its ruleset's name
    settings: str
    log: str  # a move to a line
    last_played: Time
    version: Annotated[int, Meta(ge=0, le=_MOST_MOVES)]
    # These three repeat what the log says, to name and find a game without replaying it.
    over: bool
    turns: int
    scores: tuple[int, int]
    origin: Literal["play", "record", "unknown"] = "play"  # the last: its id may be a new one
    ended: Millisecond | None = None  # for the first time
    cup: str | None = None
    decides: str | None = None
    rematch: str | None = None
    gift: str | None = None  # the extra help, as JSON
    timer: str | None = None
    timed: tuple[Annotated[int, Meta(ge=-_MOST_MOVES, le=_MOST_MOVES)], Time] = (0, 0)
    saved: tuple[SavedCards, ...] = ()


Deletable = PortablePerson | PortableDeck | PortableCup | PortableGame


class DeletedThing(Thing, frozen=True, kw_only=True, tag="Binned"):
    """An entry of Recently deleted."""

    made: Time
    thing: Deletable
    owners: tuple[str, ...] = ()  # whose usual deck it was


class Deletion(Thing, frozen=True, kw_only=True, tag="Deletion"):
    """How often an id was deleted or put back. It stays for good: see `ids.note_deletion`."""

    steps: Count


class BoxCard(Thing, frozen=True, kw_only=True, tag="BoxCard"):
    """The copies of one card in a box, or of a list's line that is still open."""

    id: str  # its box and its key
    box: Id  # its owner's permanent id. Any other box is an old collection that nobody has claimed
    key: Id
    card: str  # as JSON
    changes: Changes = ()
    revision: Count = 1  # 0 while only the card's id and name are known, and more once corrected
    is_line: bool = False
    label: str = ""  # the name of that old collection

    @property
    def count(self) -> int:
        return box_changes.count(self.changes)


AnyThing = Deletable | BoxCard | DeletedThing | Deletion
T = TypeVar("T", bound=Thing)


_PEOPLE = """
    SELECT uid AS id, other_ids, changed, name, default_name,
        json_array(colour, emblem) AS looks, help, elders,
        name_key IS NULL AS is_removed, last_played,
        (SELECT uid FROM decks WHERE decks.id = deck) AS deck
    FROM players WHERE {} ORDER BY players.id
"""
_DECKS = """
    SELECT uid AS id, other_ids, changed, name, CAST(default_name AS TEXT) AS default_name,
        CAST(cards AS TEXT) AS cards, versions
    FROM decks WHERE {} ORDER BY decks.id
"""
_CUPS = """
    SELECT uid AS id, other_ids, changed, cards, rules, began, is_open, (
        SELECT json_group_array(
            json_object('person', uid, 'has_left', has_left, 'changed', CAST(changed AS REAL))
        ) FROM (
            SELECT uid, has_left != 0 AS has_left, entrants.changed
            FROM entrants JOIN players ON players.id = person WHERE cup = cups.id ORDER BY place
        )
    ) AS entrants FROM cups WHERE {} ORDER BY cups.id
"""
_GAMES = """
    SELECT games.id, games.other_ids, number, series, family, version, games.last_played, origin,
        ended, decides, rematch_id AS rematch, json_array(first.uid, second.uid) AS seats,
        CAST(settings AS TEXT) AS settings, CAST(gift AS TEXT) AS gift,
        CAST(timer AS TEXT) AS timer, over != 0 AS over, CAST(turns AS INTEGER) AS turns,
        json_array(CAST(score0 AS INTEGER), CAST(score1 AS INTEGER)) AS scores,
        json_array(CAST(timed_turns AS INTEGER), CAST(timed_seconds AS REAL)) AS timed,
        (SELECT uid FROM cups WHERE cups.id = cup) AS cup,
        (
            SELECT coalesce(group_concat(move, char(10)), '')
            FROM (SELECT move FROM moves WHERE game = number ORDER BY moves.version)
        ) AS log,
        (
            SELECT json_group_array(json_array(seat, CAST(saved_cards.version AS INTEGER), uid))
            FROM saved_cards JOIN decks ON decks.id = saved_cards.deck
            WHERE game = number AND seat IN (0, 1)
        ) AS saved
    FROM games
    JOIN players AS first ON first.id = player0 JOIN players AS second ON second.id = player1
    WHERE {} ORDER BY number
"""
_BOX_CARDS = """
    SELECT box || '/' || key AS id, box, key, CAST(card AS TEXT) AS card, changes, revision,
        is_line, label
    FROM box_cards WHERE {} ORDER BY box_cards.id
"""
_JSON_COLUMNS = frozenset(
    (
        *("other_ids", "changed", "looks", "elders", "versions", "entrants"),
        *("seats", "scores", "timed", "saved", "changes"),
    )
)
_QUERIES: dict[type[Thing], str] = {
    PortablePerson: _PEOPLE,
    PortableDeck: _DECKS,
    BoxCard: _BOX_CARDS,
    PortableCup: _CUPS,
    PortableGame: _GAMES,
    Deletion: "SELECT id, steps FROM deletions WHERE {}",
}


def select(
    db: sqlite3.Connection, kind: type[T], where: str = "1", values: Sequence[object] = ()
) -> Iterator[T]:
    """Yield the things of one kind that an SQL condition picks. Damaged rows are left out."""
    for row in db.execute(_QUERIES[kind].format(where), values):
        with suppress(TypeError, RecursionError, msgspec.DecodeError):
            fields = dict(row)
            for name in _JSON_COLUMNS.intersection(fields):
                fields[name] = msgspec.json.decode(fields[name])
            yield msgspec.convert(fields, kind, strict=False)


def deleted_things(db: sqlite3.Connection) -> Iterator[DeletedThing]:
    """Yield the entries of Recently deleted, the latest first. Damaged ones are left out."""
    query = "SELECT CAST(thing AS BLOB) FROM recently_deleted ORDER BY made DESC, id"
    for (written,) in db.execute(query):
        with suppress(ValueError, RecursionError, msgspec.DecodeError):
            yield msgspec.json.decode(written, type=DeletedThing)
