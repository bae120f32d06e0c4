"""Making one person of two who were entered separately."""

import sqlite3
from typing import Any

from msgspec.structs import replace

from companion.db import box_cards, preferences
from companion.people import ages, store
from companion.people.store import Person


class PlayedEachOther(Exception):
    """Two people have met in a game, so they cannot be one."""


def merge(db: sqlite3.Connection, double_id: int, person_id: int) -> Person:
    """Give a person their double's games, box and seat, and decks, age and help if they have none.

    Raises UnknownPerson or PlayedEachOther.
    """
    double, person = store.get(db, double_id), store.get(db, person_id)
    if double == person:
        return person
    if _count_games_between(db, double_id, person_id):
        raise PlayedEachOther
    _hand_over_games(db, double_id, person_id)
    _hand_over_cups(db, double_id, person_id)
    _hand_over_official_deck(db, double_id, person_id)
    ages.hand_over(db, double_id, person_id)
    box_cards.hand_over(db, store.permanent_id(db, double_id), store.permanent_id(db, person_id))
    seated = store.seated(db)
    if double in seated and person not in seated:
        store.seat(db, seated.index(double), person_id)
    _absorb(db, double_id, person_id)
    deck_id, level = person.deck_id or double.deck_id, person.help or double.help
    return store.save(db, replace(person, deck_id=deck_id, help=level))


def _absorb(db: sqlite3.Connection, double_id: int, person_id: int) -> None:
    """The person takes over the double's ids, which is how another device learns of it."""
    db.execute(
        "UPDATE players SET other_ids = (SELECT json_group_array(value) FROM ("
        " SELECT value FROM players, json_each(other_ids) WHERE players.id IN (:double, :person)"
        " UNION SELECT uid FROM players WHERE id = :double)) WHERE id = :person",
        {"double": double_id, "person": person_id},
    )
    db.execute("DELETE FROM lineup WHERE person = ?", (double_id,))
    db.execute("DELETE FROM players WHERE id = ?", (double_id,))


def _count_games_between(db: sqlite3.Connection, one: int, another: int) -> int:
    query = "SELECT count(*) FROM games WHERE (player0, player1) IN (VALUES (?, ?), (?, ?))"
    return int(db.execute(query, (one, another, another, one)).fetchone()[0])


def _hand_over_games(db: sqlite3.Connection, giver: int, taker: int) -> None:
    """Put one person in another's seat, in every game. The two must never have met."""
    # Their badges are then worked out again.
    db.execute("UPDATE games SET studied = 0 WHERE ? IN (player0, player1)", (giver,))
    for column in ("player0", "player1"):
        db.execute(f"UPDATE games SET {column} = ? WHERE {column} = ?", (taker, giver))
    # Taken out and put back, so that the triggers move the tallies too.
    theirs = "FROM results WHERE ? IN (player, opponent)"
    found = db.execute(
        f"SELECT id, game, outcome, killshots, player, opponent {theirs}", (giver,)
    ).fetchall()
    db.execute(f"DELETE {theirs}", (giver,))
    db.executemany(
        "INSERT INTO results (id, game, outcome, killshots, player, opponent)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        [(*row[:4], *(taker if each == giver else each for each in row[4:])) for row in found],
    )


def _hand_over_cups(db: sqlite3.Connection, giver: int, taker: int) -> None:
    """In a cup that both entered, the taker keeps their place, and is out only if both were."""
    db.execute(
        "UPDATE entrants SET (has_left, changed) = ("
        " SELECT has_left, changed FROM entrants AS either"
        " WHERE either.cup = entrants.cup AND either.person IN (:giver, :taker)"
        " ORDER BY has_left, changed DESC LIMIT 1"
        ") WHERE person = :taker",
        {"giver": giver, "taker": taker},
    )
    db.execute("UPDATE OR IGNORE entrants SET person = ? WHERE person = ?", (taker, giver))


def _hand_over_official_deck(db: sqlite3.Connection, giver: int, taker: int) -> None:
    """The taker keeps one that they have chosen."""
    chosen = preferences.recall(db, "official", dict[str, Any]())
    decks = chosen.get("decks")
    if isinstance(decks, dict) and str(giver) in decks:
        decks.setdefault(str(taker), decks.pop(str(giver)))
        preferences.remember(db, "official", chosen)
