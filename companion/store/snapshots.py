"""People, decks, cups and games as values that name each other by permanent ids.

A backup is read as these, and Recently deleted and the last adding store them as JSON. So a field
may be added, with a default, and never renamed.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion import limits
from companion.cards.deck import Contents
from companion.rules.core import Colour, Emblem
from companion.rules.d20.cup import MOST_PLAYERS
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.store.ids import LATEST_TIME, Changed, Id, Time

_MOST_MOVES = limits.MOVES_PER_GAME + 1
Count = Annotated[int, Meta(ge=0, le=10**9)]
Millisecond = Annotated[int, Meta(ge=0, le=2000 * LATEST_TIME)]


class Thing(Struct, frozen=True, kw_only=True, tag=True):
    id: Id
    other_ids: frozenset[Id] = frozenset()  # of whatever has turned out to be the same thing

    @property
    def ids(self) -> frozenset[str]:
        return self.other_ids | {self.id}


class Person(Thing, frozen=True, kw_only=True):
    name: str
    looks: tuple[Colour, Emblem]
    deck: str | None = None
    wants_sums: bool = False
    elders: frozenset[Id] = frozenset()  # those who were said to be older
    is_removed: bool = False
    last_played: Time = 0
    changed: Changed = {}


class Deck(Thing, frozen=True, kw_only=True):
    name: str
    cards: str
    versions: tuple[Id, ...] = ()  # one for each change to its cards, and today's is the last
    changed: Changed = {}

    def __post_init__(self) -> None:
        contents = self.contents
        if contents.size > MAX_DECK_SIZE or any(each.count < 1 for each in contents.cards):
            raise ValueError("No deck can hold these cards.")

    @property
    def contents(self) -> Contents:
        return msgspec.json.decode(self.cards, type=Contents)


class Entrant(Struct, frozen=True):
    person: Id
    has_left: bool
    changed: Time


class Cup(Thing, frozen=True, kw_only=True):
    cards: Annotated[int, Meta(ge=1, le=MAX_DECK_SIZE)]
    rules: str
    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=1, max_length=MOST_PLAYERS)]
    began: Time
    is_open: bool
    changed: Changed = {}

    def __post_init__(self) -> None:
        msgspec.json.decode(self.rules, type=HouseRules)


class SavedCards(Struct, frozen=True, array_like=True):
    seat: Literal[0, 1]
    version: Count
    deck: Id


class Game(Thing, frozen=True, kw_only=True):
    number: Millisecond
    series: Id
    seats: tuple[Id, Id]
    family: str
    settings: str
    log: str  # a move to a line
    last_played: Time
    version: Annotated[int, Meta(ge=0, le=_MOST_MOVES)]
    # These three repeat what the log says, to name and find a game without playing it through.
    over: bool
    turns: int
    scores: tuple[int, int]
    origin: Literal["play", "record", "unknown"] = "play"  # the last: its id may be a new one
    ended: Millisecond | None = None  # for the first time
    cup: str | None = None
    decides: str | None = None
    rematch: str | None = None
    gift: str | None = None
    timer: str | None = None
    timed: tuple[Annotated[int, Meta(ge=-_MOST_MOVES, le=_MOST_MOVES)], Time] = (0, 0)
    saved: tuple[SavedCards, ...] = ()


class Binned(Thing, frozen=True, kw_only=True):
    """An entry of Recently deleted."""

    made: Time
    thing: Person | Deck | Cup | Game
    owners: tuple[str, ...] = ()  # whose usual deck it was


class Deletion(Thing, frozen=True, kw_only=True):
    """Stays for good. See `ids.note_deletion`."""

    steps: Count


AnyThing = Person | Deck | Cup | Game | Binned | Deletion
T = TypeVar("T", bound=Thing)


@dataclass
class Holdings:
    """Each by its id."""

    people: dict[str, Person] = field(default_factory=dict)
    decks: dict[str, Deck] = field(default_factory=dict)
    cups: dict[str, Cup] = field(default_factory=dict)
    games: dict[str, Game] = field(default_factory=dict)
    binned: dict[str, Binned] = field(default_factory=dict)
    deletions: dict[str, Deletion] = field(default_factory=dict)

    @property
    def shelves(self) -> dict[type[Thing], dict[str, Any]]:
        return {
            Deck: self.decks,
            Person: self.people,
            Cup: self.cups,
            Game: self.games,
            Binned: self.binned,
            Deletion: self.deletions,
        }

    def copy(self) -> "Holdings":
        return Holdings(**{name: dict(shelf) for name, shelf in vars(self).items()})

    def put(self, thing: Thing) -> None:
        self.shelves[type(thing)][thing.id] = thing

    def twin_of(self, thing: T) -> T | None:
        return known_as(self.shelves[type(thing)], thing.id)


def known_as(shelf: dict[str, T], wanted: str | None) -> T | None:
    """Whatever has this id, or has taken it over."""
    if wanted is None or wanted in shelf:
        return shelf.get(wanted or "")
    return next((each for each in shelf.values() if wanted in each.other_ids), None)


_PEOPLE = """
    SELECT uid AS id, other_ids, changed, name, json_array(colour, emblem) AS looks,
        wants_sums, elders, name_key IS NULL AS is_removed, last_played,
        (SELECT uid FROM decks WHERE decks.id = deck) AS deck
    FROM players WHERE {} ORDER BY players.id
"""
_DECKS = """
    SELECT uid AS id, other_ids, changed, name, CAST(cards AS TEXT) AS cards, versions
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
_JSON_COLUMNS = frozenset(
    (
        *("other_ids", "changed", "looks", "elders", "versions", "entrants"),
        *("seats", "scores", "timed", "saved"),
    )
)
_QUERIES: dict[type[Thing], str] = {
    Person: _PEOPLE,
    Deck: _DECKS,
    Cup: _CUPS,
    Game: _GAMES,
    Deletion: "SELECT id, steps FROM deletions WHERE {}",
}


def read(db: sqlite3.Connection, games_where: str = "1", values: Sequence[object] = ()) -> Holdings:
    """Rows that the companion would never write are left out."""
    people = _by_id(select(db, Person))
    games = select(db, Game, games_where, values)
    return Holdings(
        people=people,
        decks=_by_id(select(db, Deck)),
        cups=_by_id(select(db, Cup)),
        games=_by_id(game for game in games if len(people.keys() & set(game.seats)) == 2),
        binned=_by_id(binned(db)),
        deletions=_by_id(select(db, Deletion)),
    )


def select(
    db: sqlite3.Connection, kind: type[T], where: str = "1", values: Sequence[object] = ()
) -> Iterator[T]:
    for row in db.execute(_QUERIES[kind].format(where), values):
        with suppress(TypeError, RecursionError, msgspec.DecodeError):
            fields = dict(row)
            for name in _JSON_COLUMNS.intersection(fields):
                fields[name] = msgspec.json.decode(fields[name])
            yield msgspec.convert(fields, kind, strict=False)


def binned(db: sqlite3.Connection) -> Iterator[Binned]:
    """The latest first."""
    query = "SELECT CAST(thing AS BLOB) FROM recently_deleted ORDER BY made DESC, id"
    for (written,) in db.execute(query):
        with suppress(ValueError, RecursionError, msgspec.DecodeError):
            yield msgspec.json.decode(written, type=Binned)


def _by_id(things: Iterator[T]) -> dict[str, T]:
    return {thing.id: thing for thing in things}
