"""Reading, planning and writing an adding. It happens whole or not at all."""

import sqlite3
from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from companion.backups import (
    changes,
    holdings,
    news,
    plan,
    recently_deleted,
    record,
    restoring,
    undo,
)
from companion.backups import pictures as backups_pictures
from companion.backups.changes import Summaries, Summary, essence
from companion.backups.holdings import Holdings
from companion.backups.news import News
from companion.backups.plan import Plan
from companion.db import deleted, snapshots
from companion.db.database import Database
from companion.db.snapshots import Game, Person
from companion.decks.pictures import MOST_OWN
from companion.games.play import Games, check_length
from companion.people import seats
from companion.rules import records

Answers = Mapping[str, bool]  # by their id: whether a namesake is the person who is here


class Unanswered(Exception):
    pass


class NothingToUndo(Exception):
    pass


class Namesake(NamedTuple):
    here: Person
    there: Person


class Preview(NamedTuple):
    news: News
    namesakes: list[Namesake]


class Added(NamedTuple):
    news: News
    is_a_change: bool


class Imported(NamedTuple):
    game_id: str | None  # None for one that was deleted here, and is in Recently deleted
    is_new: bool = False
    went_two_ways: bool = False


def preview(database: Database, backup: Connection) -> Preview:
    """Games are not played through yet, so a damaged one may still be counted."""
    theirs = holdings.read(backup)
    with database.reading() as db:
        ours, idle = holdings.read(db), _idle(db)
    made = plan.make(ours, theirs, idle=idle)
    told = news.between(ours, made.after) | _left_out(made, theirs, backup)
    return Preview(told, [Namesake(*pair) for pair in made.namesakes])


def add(database: Database, backup: Connection, answers: Answers) -> Added:
    """Raises Unanswered."""
    theirs, summaries = holdings.read(backup), Summaries()
    with database.reading() as db:
        here = {game.id: essence(game) for game in snapshots.select(db, Game)}
    for game in list(theirs.games.values()):
        if here.get(game.id) != essence(game) and not summaries(game):
            del theirs.games[game.id]
    with database.changing() as db:
        made = _answered(db, holdings.read(db), theirs, answers)
        written = changes.between(made.before, made.after)
        changes.write(db, written, summaries)
        if made.is_fresh:
            _seat_as_in(db, backup)
        told = news.between(made.before, made.after)
        if told or made.namesakes:
            changes.keep_last_adding(db, undo.to_keep(written))
        pictures = backups_pictures.add_from(db, backup, database.folder, MOST_OWN)
    if pictures.new:
        told.setdefault(news.NEW, []).append(f"Pictures of cards: {pictures.new:,}")
    left_out = _left_out(made, theirs, backup, pictures.without_room)
    return Added(told | left_out, is_a_change=bool(told or made.namesakes))


def preview_record(database: Database, data: bytes) -> Preview:
    written, state = records.read(data, check_length)
    with database.reading() as db:
        theirs = record.holdings_of(db, written, written.ruleset.standing(state))
        made = plan.make(_near(db, theirs), theirs, idle=_idle(db), is_a_record=True)
    return Preview(news.between(made.before, made.after), [Namesake(*p) for p in made.namesakes])


def add_record(games: Games, data: bytes, answers: Answers) -> Imported:
    """Raises BadRecord, IllegalMove or Unanswered."""
    written, state = records.read(data, check_length)
    database, standing = games.database, written.ruleset.standing(state)
    with database.reading() as db:
        theirs = record.holdings_of(db, written, standing)
        (game,), ours = theirs.games.values(), _near(db, theirs)
        summaries = Summaries()
        summaries.note(game, Summary(written.settings.title, standing))
        made = _answered(db, ours, theirs, answers, is_a_record=True)
        game_id = made.game_ids.get(game.id)
        if not game_id:
            _offer_again(made, theirs)
        told = news.between(ours, made.after)
        if told:
            with database.writing():
                if game_id not in ours.games:
                    games.count_a_new_game()
                changes.write(db, changes.between(ours, made.after), summaries)
            if game_id in ours.games:
                database.announce_change()
    return Imported(game_id, game_id not in ours.games, news.TWO_WAYS in told)


def preview_undo(database: Database) -> tuple[float, News]:
    """Raises NothingToUndo."""
    with database.reading() as db:
        if (when := changes.time_of_last_adding(db)) is None:
            raise NothingToUndo
        now, kept = holdings.read(db), changes.last_adding(db)
    after, staying = undo.plan(now, kept)
    stays = news.names(staying, now)
    return when, news.between(now, after) | ({news.STAYING: stays} if stays else {})


def undo_last(database: Database, when: float | None) -> None:
    """Only the adding of that moment. Raises NothingToUndo."""
    with database.changing() as db:
        if when is None or when != changes.time_of_last_adding(db):
            raise NothingToUndo
        now = holdings.read(db)
        after = undo.plan(now, changes.last_adding(db)).after
        changes.write(db, changes.between(now, after), Summaries())
        changes.forget_last_adding(db)
        recently_deleted.drop_expired(db)  # and with them the pictures that came


def _idle_people(db: sqlite3.Connection, names: Sequence[str]) -> set[str]:
    """The permanent ids of those of these names who have no deck, game or cup."""
    rows = db.execute(
        "SELECT uid, name FROM players WHERE deck IS NULL AND name_key IS NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE players.id IN (player0, player1))"
        " AND NOT EXISTS (SELECT 1 FROM entrants WHERE person = players.id)"
        " AND NOT EXISTS (SELECT 1 FROM recently_deleted WHERE instr(thing, uid))"
    )
    return {uid for uid, name in rows if name in names}


def _seat_as_in(db: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    query = "SELECT seat, uid FROM lineup JOIN players ON id = person WHERE seat IN (0, 1)"
    db.executemany(
        "REPLACE INTO lineup SELECT ?, id FROM players WHERE uid = ? AND name_key IS NOT NULL",
        map(tuple, backup.execute(query)),
    )


def _answered(
    db: Connection, ours: Holdings, theirs: Holdings, answers: Answers, *, is_a_record: bool = False
) -> Plan:
    others = {their_id for their_id, is_same in answers.items() if not is_same}
    made = plan.make(ours, theirs, others, idle=_idle(db), is_a_record=is_a_record)
    if any(pair.their.id not in answers for pair in made.namesakes):
        raise Unanswered
    return made


def _idle(db: Connection) -> set[str]:
    return _idle_people(db, seats.STAND_IN_NAMES)


def _near(db: Connection, theirs: Holdings) -> Holdings:
    """Of the games here, only those that a record's may be."""
    (game,) = theirs.games.values()
    return holdings.read(
        db,
        "games.id = ? OR instr(games.other_ids, ?)"
        " OR ((over, turns, score0, score1) = (?, ?, ?, ?) AND 'unknown' IN (origin, ?))",
        (game.id, game.id, game.over, game.turns, *game.scores, game.origin),
    )


def _offer_again(made: Plan, theirs: Holdings) -> None:
    """A game that was deleted stays so, but whoever imports its record can put it back."""
    (game,) = theirs.games.values()
    if any(each.thing.ids & game.ids for each in made.before.binned.values()):
        made.after = made.before
    else:
        made.after.put(deleted.entry(game))


def _left_out(made: Plan, theirs: Holdings, backup: Connection, crowded: int = 0) -> News:
    stored = restoring.counts(backup)
    counted = (
        ("Games that are damaged, and left out: {count:,}.", stored.games - len(theirs.games)),
        ("Decks that are damaged, and left out: {count:,}.", stored.decks - len(theirs.decks)),
        ("Photos of cards past the limit of {most}, and left out: {count:,}.", crowded),
    )
    lines = {
        news.DELETED_HERE: news.names(made.deleted_here, theirs),
        news.LEFT_OUT: [line.format(count=n, most=MOST_OWN) for line, n in counted if n],
    }
    return {heading: each for heading, each in lines.items() if each}
