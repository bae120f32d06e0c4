"""The SQL of boxes: counting, searching and sorting, without reading a whole box."""

import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Literal, NamedTuple

from companion.catalogue import own
from companion.db import deleted, things
from companion.db.things import BoxCard
from companion.rules.text import as_json
from companion.rules.types import TYPES

Order = Literal["new", "type", "hp", "name"]

_ORDERS: dict[Order, str] = {
    "new": "id DESC",
    "type": f"coalesce(nullif(instr('{as_json(TYPES)}', json_quote(type)), 0), 999), hp DESC, id",
    "hp": "hp DESC, name, id",
    "name": "replace(replace(name, 'É', 'E'), 'é', 'e') COLLATE NOCASE, hp, id",
}
_HELD = "box = ? AND copies > 0 AND NOT is_line"
_FOUND = """
    FROM box_cards WHERE box = :box AND NOT is_line AND :type IN ('', type)
        AND (copies > 0 OR key IN (SELECT value FROM json_each(:in_place)))
        AND (:names IS NULL OR name IN (SELECT value FROM json_each(:names)))
"""
# A card that was taken out counts for as long as it can be put back.
NAMED = "FROM box_cards WHERE card_id IS NOT NULL AND (copies > 0 OR emptied)"


class Size(NamedTuple):
    """How much a box holds."""

    cards: int  # every copy
    lines: int
    rows: int  # different cards and lines


class Search(NamedTuple):
    """Which of a box's cards to find."""

    box: str
    names: list[str] | None  # None for any
    type: str  # empty for any
    in_place: list[str]  # the keys of cards that are found though they have no copies left


def size(db: Connection, box: str) -> Size:
    """Count what a box holds."""
    query = """
        SELECT total(copies * (NOT is_line)), total(copies * is_line), count(*)
        FROM box_cards WHERE box = ? AND copies > 0
    """
    return Size(*map(int, db.execute(query, (box,)).fetchone()))


def rows(db: Connection, box: str, keys: Iterable[str]) -> dict[str, BoxCard]:
    """Return those of these rows that a box has, by key and in the order of the keys."""
    keys = list(keys)
    where = "box = ? AND key IN (SELECT value FROM json_each(?))"
    found = {row.key: row for row in things.select(db, BoxCard, where, (box, as_json(keys)))}
    return {key: found[key] for key in keys if key in found}


def cards(db: Connection, box: str) -> list[BoxCard]:
    """List the rows of a box's cards, the oldest first."""
    return list(things.select(db, BoxCard, _HELD, (box,)))


def with_hp(db: Connection, box: str, hp: Iterable[int]) -> list[BoxCard]:
    """List the rows of a box's cards that have one of these HPs."""
    where = f"{_HELD} AND hp IN (SELECT value FROM json_each(?))"
    return list(things.select(db, BoxCard, where, (box, as_json(list(hp)))))


def own_cards(db: Connection) -> list[BoxCard]:
    """List the rows of the family's own cards, in every box."""
    return list(things.select(db, BoxCard, "copies > 0 AND card_id LIKE ?", (f"{own.PREFIX}%",)))


def lines(db: Connection, box: str) -> list[BoxCard]:
    """List the rows of a box's open lines, the newest first."""
    return list(things.select(db, BoxCard, "box = ? AND copies > 0 AND is_line", (box,)))[::-1]


def not_looked_up(db: Connection, box: str) -> list[BoxCard]:
    """List the rows that have only a card's id and name."""
    return list(things.select(db, BoxCard, f"{_HELD} AND revision = 0", (box,)))


def names(db: Connection, box: str) -> list[str]:
    """List the names of the cards that a box has or once had."""
    query = "SELECT DISTINCT CAST(name AS TEXT) FROM box_cards WHERE box = ? AND NOT is_line"
    return [name for (name,) in db.execute(query, (box,))]


def types(db: Connection, box: str) -> set[str]:
    """Return the types of a box's cards."""
    query = f"SELECT DISTINCT type FROM box_cards WHERE {_HELD}"
    return {type_ for (type_,) in db.execute(query, (box,))}


def count_found(db: Connection, search: Search) -> int:
    """Count the different cards that a search finds."""
    return int(db.execute(f"SELECT count(*) {_FOUND}", _values(search)).fetchone()[0])


def keys_found(db: Connection, search: Search, order: Order, skip: int, most: int) -> list[str]:
    """List the keys of some of the cards that a search finds, in order."""
    query = f"SELECT key {_FOUND} ORDER BY {_ORDERS[order]} LIMIT :most OFFSET :skip"
    return [key for (key,) in db.execute(query, _values(search) | {"most": most, "skip": skip})]


def strongest(db: Connection, box: str, most: int) -> list[str]:
    """List the keys of the cards with the most HP."""
    query = f"SELECT key FROM box_cards WHERE {_HELD} AND hp ORDER BY hp DESC, id LIMIT ?"
    return [key for (key,) in db.execute(query, (box, most))]


def note_emptied(db: Connection, box: str, key: str) -> None:
    """Note that a card's last copy was taken out just now."""
    query = "UPDATE box_cards SET emptied = ? WHERE box = ? AND key = ?"
    db.execute(query, (time.time(), box, key))


def emptied(db: Connection, box: str, most: int) -> list[str]:
    """List the keys of the cards that can be put back, the latest first."""
    query = """
        SELECT key FROM box_cards WHERE box = ? AND copies = 0 AND emptied >= ?
        ORDER BY emptied DESC LIMIT ?
    """
    return [key for (key,) in db.execute(query, (box, deleted.oldest_kept(), most))]


def unclaimed(db: Connection) -> dict[str, str]:
    """Return the name of each box that is nobody's, by its id."""
    query = """
        SELECT box, CAST(min(label) AS TEXT) FROM box_cards
        WHERE copies > 0 AND box NOT IN (SELECT uid FROM players WHERE uid IS NOT NULL)
        GROUP BY box ORDER BY 2
    """
    return dict(map(tuple, db.execute(query)))


def fingerprints(db: Connection) -> set[str]:
    """Return a short text for each box with cards, which changes with it."""
    query = """
        SELECT printf('%s %d %d', box, total(length(changes)), total(max(revision, 1)))
        FROM box_cards GROUP BY box HAVING total(copies) > 0
    """
    return {each for (each,) in db.execute(query)}


def card_ids(db: Connection) -> list[str]:
    """List the ids that boxes name, for whose sake a picture is kept."""
    query = f"SELECT DISTINCT CAST(card_id AS TEXT) {NAMED}"
    return [card_id for (card_id,) in db.execute(query)]


def drop_expired(db: Connection) -> None:
    """Let go of the cards that were taken out, and of the boxes of people removed, for good."""
    db.execute("UPDATE box_cards SET emptied = NULL WHERE emptied < ?", (deleted.oldest_kept(),))
    db.execute(
        """
        DELETE FROM box_cards WHERE box IN (
            SELECT uid FROM players WHERE name_key IS NULL
                AND NOT EXISTS (SELECT 1 FROM recently_deleted WHERE instr(thing, uid))
        )
        """
    )


def _values(search: Search) -> dict[str, object]:
    names = None if search.names is None else as_json(search.names)
    return search._asdict() | {"names": names, "in_place": as_json(search.in_place)}
