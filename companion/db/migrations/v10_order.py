"""Version 10: the order of ages and of results, stopped cups, and handicaps between two."""

import sqlite3
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from companion.db import preferences
from companion.rules.text import as_json

_CLASSIC = 20
_LAYOUT = (
    "ALTER TABLE players ADD COLUMN elders TEXT NOT NULL DEFAULT '[]'",
    # When a game first ended: its place in streaks, which an Undo must not lose.
    "ALTER TABLE games ADD COLUMN ended INTEGER",
    """
    UPDATE games SET ended = coalesce(
        (SELECT min(id) FROM results WHERE game = number), CAST(last_played * 1000 AS INTEGER)
    ) WHERE over
    """,
    # A stopped cup counts as deleted. The other closed ones were closed by the next one's start.
    # `closed` is 1 for those from before version 9, whose time nobody knows.
    """
    INSERT OR IGNORE INTO deletions SELECT uid, 1 FROM (
        SELECT id, uid, CASE WHEN json_valid(changed) THEN json_extract(changed, '$.is_open') END
            AS closed FROM cups WHERE NOT is_open AND uid IS NOT NULL
    ) AS cup WHERE EXISTS (SELECT 1 FROM recently_deleted WHERE instr(thing, uid))
        OR NOT EXISTS (
            SELECT 1 FROM cups AS later WHERE later.id != cup.id
                AND (coalesce(closed, 0) < 2 OR later.began BETWEEN closed - 1 AND closed + 1)
        )
    """,
)


class _Pile(Struct):
    person_id: int = 0  # 0 was a stand-in that had not played
    size: Annotated[int, Meta(ge=1, le=60)] = _CLASSIC
    deck_id: int | None = None
    is_whole: bool = False


class _Options(Struct):
    piles: tuple[_Pile, ...] = ()
    first: Annotated[int, Meta(ge=0, le=1)] = 0
    shields: dict[int, Annotated[int, Meta(ge=0, le=9)]] = {}
    by_age: tuple[int, int] | None = None
    retreat_limit: int | None = None
    damage_adds_up: bool = False
    weakness: bool = False


class _Side(NamedTuple):
    size: int
    saved: int  # the cards of their deck, if they have one
    is_whole: bool


def upgrade(db: sqlite3.Connection) -> None:
    """Add the columns, and turn the remembered options into ages, a length and handicaps."""
    for statement in _LAYOUT:
        db.execute(statement)
    old = preferences.recall(db, "d20", _Options())
    if len(old.piles) == 2:
        _keep_options(db, old)


def _keep_options(db: sqlite3.Connection, old: _Options) -> None:
    uids = dict(map(tuple, db.execute("SELECT id, uid FROM players")))
    _keep_youngest(db, old, uids)

    near, far = sides = [_side(db, pile) for pile in old.piles]
    pair = tuple(pile.person_id for pile in old.piles)
    has_head_start = uids.keys() >= set(pair) and (_gives_up(near, far) or _gives_up(far, near))
    typed = [side.size for side in sides if not side.is_whole]
    cards = max(typed, default=max(_CLASSIC, min(near.size, far.size)))
    fills_up = any(0 < side.saved < side.size for side in sides)
    if has_head_start:
        cards = max(near.size, far.size)
        fills_up = any(0 < side.saved < cards for side in sides)
    rules = {name: getattr(old, name) for name in ("retreat_limit", "damage_adds_up", "weakness")}
    preferences.remember(db, "d20", {**rules, "cards": cards, "fills_up": fills_up})

    # Shields were a person's, whoever they played.
    shielded = [each for each in uids if old.shields.get(each)]
    pairs = {tuple(sorted((one, rival))) for one in shielded for rival in uids if rival != one}
    piles = {each: (1, 1) for each in sorted(pairs) if not has_head_start or {*each} != {*pair}}
    if has_head_start:
        piles[pair] = near.size, far.size
    agreed: list[Any] = [
        {
            "people": [uids[each] for each in two],
            "handicap": {"shields": [old.shields.get(each, 0) for each in two], "piles": sizes},
        }
        for two, sizes in piles.items()
    ]
    preferences.remember(db, "handicaps", {"latest_first": agreed})


def _keep_youngest(db: sqlite3.Connection, old: _Options, uids: dict[int, str]) -> None:
    """One pair was remembered. What had been guessed from it for other pairs is not kept."""
    if not (old.by_age or old.first):  # as the form began. The first seat starts anyway
        return
    younger, older = old.by_age or (old.piles[n].person_id for n in (old.first, 1 - old.first))
    if old.first:  # said of a stand-in, and so of whoever took its seat
        seated = dict(map(tuple, db.execute("SELECT seat, person FROM lineup")))
        younger, older = younger or seated.get(1, 0), older or seated.get(0, 0)
    if younger != older and uids.keys() >= {younger, older}:
        db.execute(
            "UPDATE players SET elders = ?, changed = json_set(changed, '$.elders', 1.0)"
            " WHERE id = ? AND json_valid(changed)",
            (as_json([uids[older]]), younger),
        )


def _side(db: sqlite3.Connection, pile: _Pile) -> _Side:
    deck_id, saved = db.execute(
        "SELECT deck, coalesce(sum(json_extract(value, '$.count')), 0)"
        " FROM players JOIN decks ON decks.id = deck, json_each(cards, '$.cards')"
        " WHERE players.id = ? AND json_valid(cards)",
        (pile.person_id,),
    ).fetchone()
    if pile.deck_id != deck_id:  # the size was chosen before they had this deck
        return _Side(pile.size, 0, pile.is_whole)
    return _Side(saved if saved and pile.is_whole else pile.size, saved, pile.is_whole)


def _gives_up(own: _Side, rival: _Side) -> bool:
    """Whether a smaller pile was chosen. A whole deck was as big as it happened to be."""
    if own.is_whole or own.size >= rival.size:
        return False
    return bool(own.saved) or not rival.is_whole or own.size != _CLASSIC
