"""Who a backup's people are here: told by their marks, or else their games, or else their name."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.rules.core import COLOURS, EMBLEMS, MAX_PLAYER_NAME
from companion.rules.text import is_same_name, tidy
from companion.store import people
from companion.store.adding import rows
from companion.store.adding.decks import AddedDecks
from companion.store.adding.matching import Matches

_UNNAMED = "Player"
_MARKS = "SELECT person AS owner, mark FROM person_marks"
_PEOPLE = """
    SELECT id, coalesce(CAST(name AS TEXT), '') AS name, name_key IS NULL AS is_removed,
        colour, emblem, deck, wants_sums, last_played
    FROM players ORDER BY id
"""
_BY_MARK, _BY_GAMES, _BY_NAME = range(3)


@dataclass
class AddedPeople:
    ids: dict[int, int] = field(default_factory=dict)  # theirs to ours
    new: int = 0


class _Row(msgspec.Struct):
    """Odd looks are replaced and not refused, since games would be lost with their player."""

    id: int
    name: str
    is_removed: int
    colour: Any
    emblem: Any
    deck: Any
    wants_sums: Any
    last_played: Any


class _Claim(NamedTuple):
    """That one of theirs is one of ours. The lower of two is the better founded."""

    ground: int
    has_other_name: bool
    is_removed: bool
    games_apart: int
    our_id: int


def add(
    db: sqlite3.Connection,
    backup: sqlite3.Connection,
    games: Matches,
    decks: AddedDecks,
    left_out: Collection[int],
) -> AddedPeople:
    theirs = [each for each in _read(backup) if each.id not in left_out]
    their_marks = rows.marks_by_owner(backup, _MARKS)
    claims = _claims(db, theirs, their_marks, games)
    for game in games.missing:  # two who have met are two people, whatever was merged here
        first, second = (claims.get(each) for each in game.seats)
        if first and second and first.our_id == second.our_id:
            del claims[game.player0 if first > second else game.player1]

    added = AddedPeople({their_id: claim.our_id for their_id, claim in claims.items()})
    seated = {each for game in games.missing for each in game.seats}
    for their in theirs:
        is_new = their.id not in claims
        if is_new and their.is_removed and their.id not in seated:
            continue
        if is_new:
            added.ids[their.id] = _welcome(db, their)
            added.new += not their.is_removed
        our_id, deck_id = added.ids[their.id], decks.ids.get(their.deck)
        db.executemany(
            f"INSERT OR {'REPLACE' if is_new else 'IGNORE'} INTO person_marks VALUES (?, ?)",
            [(mark, our_id) for mark in their_marks[their.id]],
        )
        if is_new or deck_id in decks.new:  # otherwise having none was a choice
            query = "UPDATE players SET deck = coalesce(deck, ?) WHERE id = ?"
            db.execute(query, (deck_id, our_id))
        with suppress(msgspec.ValidationError):
            query = "UPDATE players SET last_played = max(last_played, ?) WHERE id = ?"
            db.execute(query, (msgspec.convert(their.last_played, rows.Time), our_id))
    return added


def idle(db: sqlite3.Connection) -> dict[int, str]:
    """The names of those who have no game, no deck and no cup, by id."""
    found = db.execute(
        "SELECT id, name FROM players WHERE deck IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE players.id IN (player0, player1))"
        " AND NOT EXISTS (SELECT 1 FROM entrants WHERE person = players.id)"
    )
    return {person_id: str(name) for person_id, name in found}


def take_lineup(db: sqlite3.Connection, backup: sqlite3.Connection, added: AddedPeople) -> None:
    for seat, their_id in backup.execute("SELECT seat, person FROM lineup WHERE seat IN (0, 1)"):
        if person := people.find(db, added.ids.get(their_id, people.NEW)):
            people.seat(db, seat, person.id)


def _claims(
    db: sqlite3.Connection, theirs: list[_Row], their_marks: dict[int, set[str]], games: Matches
) -> dict[int, _Claim]:
    ours = {each.id: each for each in _read(db)}
    owners = {mark: our for our, held in rows.marks_by_owner(db, _MARKS).items() for mark in held}
    in_their_seat: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for their_game, our_game in games.shared:
        for their_id, our_id in zip(their_game.seats, our_game.seats, strict=True):
            in_their_seat[their_id][our_id] += 1

    claims = {}
    for their in theirs:
        seats = in_their_seat[their.id]
        namesake = None if their.is_removed else people.named(db, their.name)
        grounds = (
            *((_BY_MARK, owners.get(mark)) for mark in their_marks[their.id]),
            *((_BY_GAMES, our_id) for our_id in seats),
            (_BY_NAME, namesake.id if namesake else None),
        )
        possible = [
            _Claim(
                ground,
                has_other_name=not is_same_name(our.name, their.name),
                is_removed=bool(our.is_removed),
                games_apart=seats.total() - seats[our.id],
                our_id=our.id,
            )
            for ground, our_id in grounds
            if (our := ours.get(our_id or people.NEW))
        ]
        if possible:
            claims[their.id] = min(possible)
    return claims


def _welcome(db: sqlite3.Connection, their: _Row) -> int:
    numbered = (f"{their.name[: MAX_PLAYER_NAME - len(str(n)) - 1].rstrip()} {n}" for n in count(2))
    name = next(each for each in chain([their.name], numbered) if not people.named(db, each))
    usual = people.newcomer([], name)
    person = people.save(
        db,
        replace(
            usual,
            colour=their.colour if their.colour in COLOURS else usual.colour,
            emblem=their.emblem if their.emblem in EMBLEMS else usual.emblem,
            wants_sums=their.wants_sums == 1,
        ),
    )
    if their.is_removed:
        query = "UPDATE players SET name = ?, name_key = NULL WHERE id = ?"
        db.execute(query, (their.name, person.id))
    return person.id


def _read(db: sqlite3.Connection) -> list[_Row]:
    return [
        replace(row, name=tidy(tidy(row.name)[:MAX_PLAYER_NAME]) or _UNNAMED)
        for row in rows.well_formed(db, _PEOPLE, _Row)
    ]
