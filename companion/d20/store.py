"""What the D20 game stores and looks up: handicaps, earlier games, and cards saved as a deck.

A handicap names its two people by permanent ids, so it follows every kind of merge. The latest
that fits holds.
"""

import sqlite3
from typing import NamedTuple

from msgspec import Struct

from companion.db import preferences
from companion.games.store import Timing
from companion.people import store as people_store
from companion.rules.d20.handicap import Handicap

_HANDICAPS = "handicaps"
_GUIDED = "guided"
_MOST_GUIDED = 20  # a device remembers only the last game that it began


class _Agreed(Struct, frozen=True):
    people: tuple[str, str]
    handicap: Handicap


class _Stored(Struct, frozen=True):
    latest_first: tuple[_Agreed, ...] = ()


class Meeting(NamedTuple):
    """A finished D20 game that the app refereed, as one of its two players saw it."""

    game_id: str
    outcome: str
    was_opponent_helped: bool  # by a kind rematch


def last_game_with_extra_help(db: sqlite3.Connection, one: int, another: int) -> str | None:
    """Return the id of two people's last D20 game, if it has extra help.

    An unfinished game without any is passed over.
    """
    query = (
        "SELECT number, id, gift IS NOT NULL FROM games INDEXED BY games_by_player0"
        " WHERE player0 = ? AND player1 = ? AND family = 'd20' AND kind != 'quick_score'"
        " AND (over OR gift IS NOT NULL) ORDER BY number DESC LIMIT 1"
    )
    found = [
        tuple(row) for ids in ((one, another), (another, one)) for row in db.execute(query, ids)
    ]
    _, game_id, has_extra_help = max(found, default=(0, None, False))
    return game_id if has_extra_help else None


def timings(db: sqlite3.Connection, ruleset_name: str, *, most: int) -> list[Timing]:
    """List the timings of the finished games that the app refereed, the latest first."""
    rows = db.execute(
        "SELECT timed_turns, timed_seconds FROM games"
        " WHERE family = ? AND over AND timed_turns > 0 AND kind != 'quick_score'"
        " ORDER BY last_played DESC LIMIT ?",
        (ruleset_name, most),
    )
    return [Timing(*row) for row in rows]


def note_saved_from(db: sqlite3.Connection, game_id: str, seat: int, deck_id: int) -> None:
    """Note that a seat's cards were saved as a deck, at the game's present version."""
    db.execute(
        "INSERT OR REPLACE INTO saved_cards SELECT number, ?, version, ? FROM games WHERE id = ?",
        (seat, deck_id, game_id),
    )


def seats_saved_from(db: sqlite3.Connection, game_id: str) -> set[int]:
    """Return whose cards were saved from a game as it stands, in a deck that is still there."""
    rows = db.execute(
        "SELECT seat FROM saved_cards JOIN games"
        " ON number = game AND games.version = saved_cards.version WHERE id = ?",
        (game_id,),
    )
    return {seat for (seat,) in rows}


def handicap_between(db: sqlite3.Connection, near: int, far: int) -> Handicap | None:
    """Return two people's handicap, or None if they have never had one."""
    for seated, agreed in _agreed_handicaps(db):
        if seated == (near, far):
            return agreed.handicap
        if seated == (far, near):
            return agreed.handicap.swapped
    return None


def set_handicap(db: sqlite3.Connection, near: int, far: int, handicap: Handicap) -> None:
    """Save two people's handicap, in place of any that they had."""
    kept = [agreed for seated, agreed in _agreed_handicaps(db) if set(seated) != {near, far}]
    pair = people_store.permanent_id(db, near), people_store.permanent_id(db, far)
    preferences.remember(db, _HANDICAPS, _Stored((_Agreed(pair, handicap), *kept)))


def has_played_d20(db: sqlite3.Connection, person_id: int) -> bool:
    """Say whether a person has played. Quick score teaches no rules, so it does not count."""
    query = (
        "SELECT 1 FROM games WHERE ? IN (player0, player1)"
        " AND family = 'd20' AND kind != 'quick_score' AND version > 0 LIMIT 1"
    )
    return db.execute(query, (person_id,)).fetchone() is not None


def is_guide_over(db: sqlite3.Connection, game_id: str) -> bool:
    """Say whether a game's guide was finished or skipped."""
    return game_id in preferences.recall(db, _GUIDED, list[str]())


def note_guide_over(db: sqlite3.Connection, game_id: str) -> None:
    """Note that a game's guide was finished or skipped."""
    earlier = preferences.recall(db, _GUIDED, list[str]())
    preferences.remember(db, _GUIDED, [game_id, *earlier][:_MOST_GUIDED])


def meetings(
    db: sqlite3.Connection, player: int, opponent: int, *, most: int, up_to: str | None = None
) -> list[Meeting]:
    """List two people's finished games, the latest first. With `up_to`, from that game back."""
    last = db.execute(
        "SELECT max(results.id) FROM results JOIN games ON number = game WHERE games.id = ?",
        (up_to,),
    ).fetchone()[0]
    rows = db.execute(
        "SELECT games.id, outcome,"
        " CASE WHEN json_valid(gift) THEN json_extract(gift, '$.seat') = (player1 = opponent) END"
        " FROM results JOIN games ON number = game"
        " WHERE player = ? AND opponent = ? AND results.id <= coalesce(?, results.id)"
        " AND family = 'd20' AND kind != 'quick_score' ORDER BY results.id DESC LIMIT ?",
        (player, opponent, last, most),
    )
    return [Meeting(game_id, outcome, bool(was_helped)) for game_id, outcome, was_helped in rows]


def _agreed_handicaps(db: sqlite3.Connection) -> list[tuple[tuple[int | None, ...], _Agreed]]:
    found = preferences.recall(db, _HANDICAPS, _Stored()).latest_first
    known = people_store.by_permanent_id(db) if found else {}
    return [(tuple(map(known.get, each.people)), each) for each in found]
