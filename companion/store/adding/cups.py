"""A backup's cups. Standings are read from games, so only the terms and entrants are copied."""

import sqlite3
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta

from companion.rules.d20.cup import MOST_PLAYERS
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.store import cups
from companion.store.adding import rows
from companion.store.adding.matching import Matches

_CUPS = "SELECT id, cards, rules, is_open, mark FROM cups ORDER BY id"


@dataclass
class AddedCups:
    ids: dict[int, int] = field(default_factory=dict)  # theirs to ours
    new: int = 0
    newly_open: int | None = None  # a new one that is open in the backup, by our id
    closed_there: set[int] = field(default_factory=set)  # by our ids


class _Row(msgspec.Struct):
    id: int
    cards: Annotated[int, Meta(ge=1, le=MAX_DECK_SIZE)]
    rules: str
    is_open: int
    mark: rows.Token | None  # None for one from before version 8


def add(
    db: sqlite3.Connection, backup: sqlite3.Connection, games: Matches, person_ids: dict[int, int]
) -> AddedCups:
    """New ones are added closed."""
    added, ours = AddedCups(), rows.well_formed(db, _CUPS, _Row)
    by_mark = {our.mark: our.id for our in ours if our.mark}
    by_games = {their.cup: our.cup for their, our in games.shared if our.cup}
    taken = set(by_games.values())
    played, missing = ({game.cup for game in each} for each in (games.every, games.missing))
    for their in filter(_has_rules, rows.well_formed(backup, _CUPS, _Row)):
        entrants = _entrants(backup, their, person_ids)
        our_id = by_mark.get(their.mark or "") or by_games.get(their.id)
        if not (our_id or their.mark):
            free = (our for our in reversed(ours) if not our.mark and our.id not in taken)
            alike = (our for our in free if _is_alike(db, our, their, entrants))
            our_id = next((our.id for our in alike if _may_be(db, our, their, played)), None)
        is_wanted = their.id in missing or (their.is_open and their.id not in played)
        if not our_id and is_wanted and 2 <= len(entrants) <= MOST_PLAYERS:
            our_id = _copy(db, their, entrants)
            added.new += 1
            added.newly_open = our_id if their.is_open else added.newly_open
        if our_id:
            added.ids[their.id] = our_id
            taken.add(our_id)
            added.closed_there.update([] if their.is_open else [our_id])
    return added


def _has_rules(cup: _Row) -> bool:
    try:
        msgspec.json.decode(cup.rules, type=HouseRules)
    except (RecursionError, msgspec.DecodeError):
        return False
    return True


def _entrants(backup: sqlite3.Connection, cup: _Row, person_ids: dict[int, int]) -> dict[int, bool]:
    """Whether each has left, by our id and in their order."""
    query = "SELECT person, has_left FROM entrants WHERE cup = ? ORDER BY place"
    found = backup.execute(query, (cup.id,))
    return {person_ids[person]: bool(left) for person, left in found if person in person_ids}


def _is_alike(db: sqlite3.Connection, our: _Row, their: _Row, entrants: dict[int, bool]) -> bool:
    entered = [each.person.id for each in cups.entrants(db, our.id)]
    return (our.cards, our.rules, entered) == (their.cards, their.rules, list(entrants))


def _may_be(db: sqlite3.Connection, our: _Row, their: _Row, played: set[int | None]) -> bool:
    """For two with no mark and no game in common. A family often plays the same cup again."""
    if their.id not in played:
        return bool(their.is_open)
    return bool(our.is_open and their.is_open) or not cups.games_of(db, our.id)


def _copy(db: sqlite3.Connection, their: _Row, entrants: dict[int, bool]) -> int:
    query = "INSERT INTO cups (cards, rules, is_open, mark) VALUES (?, ?, 0, ?)"
    cup_id = db.execute(query, (their.cards, their.rules, their.mark)).lastrowid or 0
    db.executemany(
        "INSERT INTO entrants (cup, person, place, has_left) VALUES (?, ?, ?, ?)",
        [(cup_id, each, place, left) for place, (each, left) in enumerate(entrants.items())],
    )
    return cup_id
