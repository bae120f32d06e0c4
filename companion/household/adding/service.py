"""Reading, planning and writing an adding. It happens whole or not at all."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

from companion.games import Games, check_length
from companion.household import lineup
from companion.household.adding import news, plan, record, undo
from companion.household.adding.news import News
from companion.household.adding.plan import Plan
from companion.household.own_cards import MOST_PICTURES
from companion.household.replays import Summaries, essence
from companion.rules import records
from companion.store import (
    backup_pictures,
    changes,
    last_adding,
    people,
    recently_deleted,
    restoring,
    snapshots,
)
from companion.store.changes import Summary
from companion.store.snapshots import Game, Holdings, Person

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


class Adding:
    def __init__(self, all_games: Games) -> None:
        self._games, self._database = all_games, all_games.database

    def preview(self, backup: Connection) -> Preview:
        """Games are not played through yet, so a damaged one may still be counted."""
        theirs = snapshots.read(backup)
        with self._database.reading() as db:
            ours, idle = snapshots.read(db), _idle(db)
        made = plan.make(ours, theirs, idle=idle)
        told = news.between(ours, made.after) | _left_out(made, theirs, backup)
        return Preview(told, [Namesake(*pair) for pair in made.namesakes])

    def add(self, backup: Connection, answers: Answers) -> Added:
        """Raises Unanswered."""
        theirs, summaries = snapshots.read(backup), Summaries()
        with self._database.reading() as db:
            here = {game.id: essence(game) for game in snapshots.select(db, Game)}
        for game in list(theirs.games.values()):
            if here.get(game.id) != essence(game) and not summaries(game):
                del theirs.games[game.id]
        with self._database.reading():
            with self._database.writing() as db:
                made = _answered(db, snapshots.read(db), theirs, answers)
                written = changes.between(made.before, made.after)
                changes.write(db, written, summaries)
                if made.is_fresh:
                    people.seat_as_in(db, backup)
                told = news.between(made.before, made.after)
                if told or made.namesakes:
                    last_adding.keep(db, undo.to_keep(written))
                pictures = backup_pictures.add(db, backup, self._database.folder, MOST_PICTURES)
            self._games.refresh()
        if pictures.new:
            told.setdefault(news.NEW, []).append(f"Pictures of cards: {pictures.new:,}")
        left_out = _left_out(made, theirs, backup, pictures.without_room)
        return Added(told | left_out, is_a_change=bool(told or made.namesakes))

    def preview_record(self, data: bytes) -> Preview:
        written, state = records.read(data, check_length)
        with self._database.reading() as db:
            theirs = record.holdings_of(db, written, written.family.standing(state))
            made = plan.make(_near(db, theirs), theirs, idle=_idle(db), is_a_record=True)
        return Preview(
            news.between(made.before, made.after), [Namesake(*p) for p in made.namesakes]
        )

    def add_record(self, data: bytes, answers: Answers) -> Imported:
        """Raises BadRecord, IllegalMove or Unanswered."""
        written, state = records.read(data, check_length)
        standing = written.family.standing(state)
        with self._database.reading() as db:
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
                with self._database.writing():
                    if game_id not in ours.games:
                        self._games.count_a_new_game()
                    changes.write(db, changes.between(ours, made.after), summaries)
                if game_id in ours.games:
                    self._games.refresh()
        return Imported(game_id, game_id not in ours.games, news.TWO_WAYS in told)

    def last(self) -> float | None:
        """When the adding was that can be undone."""
        with self._database.reading() as db:
            return last_adding.when(db)

    def preview_undo(self) -> tuple[float, News]:
        """Raises NothingToUndo."""
        with self._database.reading() as db:
            if (when := last_adding.when(db)) is None:
                raise NothingToUndo
            now, kept = snapshots.read(db), last_adding.changes(db)
        after, staying = undo.plan(now, kept)
        stays = news.names(staying, now)
        return when, news.between(now, after) | ({news.STAYING: stays} if stays else {})

    def undo(self, when: float | None) -> None:
        """Only the adding of that moment. Raises NothingToUndo."""
        with self._database.reading():
            with self._database.writing() as db:
                if when is None or when != last_adding.when(db):
                    raise NothingToUndo
                now = snapshots.read(db)
                after = undo.plan(now, last_adding.changes(db)).after
                changes.write(db, changes.between(now, after), Summaries())
                last_adding.forget(db)
                recently_deleted.forget_expired(db)  # and with them the pictures that came
            self._games.refresh()


def _answered(
    db: Connection, ours: Holdings, theirs: Holdings, answers: Answers, *, is_a_record: bool = False
) -> Plan:
    others = {their_id for their_id, is_same in answers.items() if not is_same}
    made = plan.make(ours, theirs, others, idle=_idle(db), is_a_record=is_a_record)
    if any(pair.their.id not in answers for pair in made.namesakes):
        raise Unanswered
    return made


def _idle(db: Connection) -> set[str]:
    return people.idle(db, lineup.STAND_IN_NAMES)


def _near(db: Connection, theirs: Holdings) -> Holdings:
    """Of the games here, only those that a record's may be."""
    (game,) = theirs.games.values()
    return snapshots.read(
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
        made.after.put(recently_deleted.entry(game))


def _left_out(made: Plan, theirs: Holdings, backup: Connection, crowded: int = 0) -> News:
    stored = restoring.counts(backup)
    counted = (
        ("Games that are damaged, and left out: {count:,}.", stored.games - len(theirs.games)),
        ("Decks that are damaged, and left out: {count:,}.", stored.decks - len(theirs.decks)),
        ("Photos of cards past the limit of {most}, and left out: {count:,}.", crowded),
    )
    lines = {
        news.DELETED_HERE: news.names(made.deleted_here, theirs),
        news.LEFT_OUT: [line.format(count=n, most=MOST_PICTURES) for line, n in counted if n],
    }
    return {heading: each for heading, each in lines.items() if each}
