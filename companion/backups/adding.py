"""Adding a backup or a game's record to what is here, and undoing that.

Each can be previewed, and happens whole or not at all.
"""

import secrets
import time
from collections.abc import Iterable, Mapping, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from companion.backups import backup_files, merging, news, store
from companion.backups.merging import MergePlan
from companion.backups.news import News
from companion.backups.snapshot import (
    Change,
    Snapshot,
    Summaries,
    Summary,
    changes_between,
    give_distinct_names,
    known_as,
    replay_key,
)
from companion.db import deleted, ids, things
from companion.db.database import Database
from companion.db.things import (
    ROBOT_IDS,
    ROBOTS,
    AnyThing,
    BoxCard,
    PortableCup,
    PortableDeck,
    PortableGame,
    PortablePerson,
)
from companion.decks import default_names as deck_names
from companion.decks import pictures
from companion.games import store as games_store
from companion.games.play import Games, check_length
from companion.language import ENGLISH, _, grouped, phrase, speaking, spoken
from companion.people import default_names
from companion.people import store as people_store
from companion.rules import records
from companion.rules.core import MAX_PLAYER_NAME, Player, Standing
from companion.rules.d20 import D20
from companion.rules.records import BadRecord, Record
from companion.rules.text import as_json, name_key, tidy
from companion.web import household_language

Answers = Mapping[str, bool]  # by their id: whether a namesake is the person who is here
_Named = PortablePerson | PortableDeck


class Unanswered(Exception):
    """The parent has not said whether two namesakes are one person."""


class NothingToUndo(Exception):
    """The adding has expired, been undone, or been followed by another."""


class Namesake(NamedTuple):
    """Two people of one name, who may or may not be the same."""

    here: PortablePerson
    there: PortablePerson


class Preview(NamedTuple):
    """What an adding would change, and whom it must ask about first."""

    news: News
    namesakes: list[Namesake]


class Added(NamedTuple):
    """What adding a backup did."""

    news: News
    is_a_change: bool


class Imported(NamedTuple):
    """What adding a record did."""

    game_id: str | None  # None for one that was deleted here, and is in Recently deleted
    is_new: bool = False
    went_two_ways: bool = False


# Adding a backup


def preview(database: Database, backup: Connection) -> Preview:
    """Tell what adding a backup would do. Games are not replayed, so a damaged one may count."""
    theirs = _read_backup(database, backup)
    with database.reading() as db:
        ours, idle = store.read_snapshot(db), store.idle_stand_ins(db)
    plan = merging.plan_merge(ours, theirs, idle=idle)
    told = news.between(ours, plan.after) | _left_out(plan, theirs, backup)
    return Preview(told, [Namesake(*pair) for pair in plan.namesakes])


def add(database: Database, backup: Connection, answers: Answers) -> Added:
    """Add a backup's people, decks, boxes, cups, games and pictures. Raises Unanswered."""
    theirs, summaries = _read_backup(database, backup), Summaries()
    with database.reading() as db:
        here = {game.id: replay_key(game) for game in things.select(db, PortableGame)}
    for game in list(theirs.games.values()):
        if here.get(game.id) != replay_key(game) and not summaries(game):
            del theirs.games[game.id]
    with database.changing() as db:
        plan = _answered_plan(db, store.read_snapshot(db), theirs, answers)
        written = changes_between(plan.before, plan.after)
        store.write_changes(db, written, summaries)
        if plan.is_fresh:
            store.copy_lineup(db, backup)
        told = news.between(plan.before, plan.after)
        if told or plan.namesakes:
            store.keep_last_adding(db, _kept_for_undo(written))
        unpacked = backup_files.unpack_pictures(db, backup, database.folder)
    if unpacked.new:
        told.setdefault(news.NEW, []).append(
            _("Pictures of cards: {count}", count=grouped(unpacked.new))
        )
    left_out = _left_out(plan, theirs, backup, unpacked.without_room)
    return Added(told | left_out, is_a_change=bool(told or plan.namesakes))


def _read_backup(database: Database, backup: Connection) -> Snapshot:
    """Read a backup with the app's own names in our language, so that Rouge is known as Red."""
    theirs = store.read_snapshot(backup)
    # A command speaks English, but the names that it stores are the household's.
    with database.reading() as db, speaking(household_language.stored_in(db)):
        theirs.people = {uid: default_names.translated(each) for uid, each in theirs.people.items()}
        if (household_language.code_in(backup) or ENGLISH.code) != spoken.get().code:
            for deck in list(theirs.decks.values()):
                theirs.put(deck_names.translated(deck, theirs.people.values()))
    return theirs


def _answered_plan(
    db: Connection, ours: Snapshot, theirs: Snapshot, answers: Answers, *, is_a_record: bool = False
) -> MergePlan:
    others = {their_id for their_id, is_same in answers.items() if not is_same}
    plan = merging.plan_merge(
        ours, theirs, others, idle=store.idle_stand_ins(db), is_a_record=is_a_record
    )
    if any(pair.their.id not in answers for pair in plan.namesakes):
        raise Unanswered
    return plan


def _left_out(plan: MergePlan, theirs: Snapshot, backup: Connection, crowded: int = 0) -> News:
    stored = store.counts(backup)
    amounts = (
        (
            phrase("Games that are damaged, and left out: {count}."),
            stored.games - len(theirs.games),
        ),
        (
            phrase("Decks that are damaged, and left out: {count}."),
            stored.decks - len(theirs.decks),
        ),
        (phrase("Photos of cards past the limit of {most}, and left out: {count}."), crowded),
    )
    lines = {
        news.DELETED_HERE: news.names(plan.deleted_here, theirs),
        news.LEFT_OUT: [
            line.format(count=grouped(n), most=grouped(pictures.MOST_PHOTOS))
            for line, n in amounts
            if n
        ],
    }
    return {heading: each for heading, each in lines.items() if each}


# Adding a game's record


def preview_record(database: Database, data: bytes) -> Preview:
    """Tell what adding a game's record would do."""
    written, state = records.read(data, check_length)
    with database.reading() as db:
        theirs = _snapshot_of_record(db, written, written.ruleset.standing(state))
        plan = merging.plan_merge(
            store.read_for_record(db, theirs),
            theirs,
            idle=store.idle_stand_ins(db),
            is_a_record=True,
        )
    return Preview(news.between(plan.before, plan.after), [Namesake(*p) for p in plan.namesakes])


def add_record(games: Games, data: bytes, answers: Answers) -> Imported:
    """Add a record's game and its two people. Raises BadRecord, IllegalMove or Unanswered."""
    written, state = records.read(data, check_length)
    database, standing = games.database, written.ruleset.standing(state)
    with database.lock:
        with database.reading() as db:
            theirs = _snapshot_of_record(db, written, standing)
            (game,) = theirs.games.values()
            ours = store.read_for_record(db, theirs)
            summaries = Summaries()
            summaries.note(game, Summary(written.settings.variant, standing))
            plan = _answered_plan(db, ours, theirs, answers, is_a_record=True)
        game_id = plan.game_ids.get(game.id)
        if not game_id:
            _offer_again(plan, theirs)
        told = news.between(ours, plan.after)
        if told:
            with database.writing() as db:
                if game_id not in ours.games:
                    games.count_a_new_game()
                store.write_changes(db, changes_between(ours, plan.after), summaries)
            if game_id in ours.games:
                database.announce_change()
    return Imported(game_id, game_id not in ours.games, news.TWO_WAYS in told)


def _snapshot_of_record(db: Connection, record: Record, standing: Standing) -> Snapshot:
    """Return a record as one game and two people. Raises BadRecord."""
    players = record.settings.players
    first, second = (name_key(player.name) for player in players)
    if not (first and second) or (first == second and not all(record.person_ids)):
        raise BadRecord(phrase("In `players`: the two players need different names."))
    _check_robot(record)
    held, everyone = Snapshot(), people_store.every(db)
    now = time.time()
    for player, person_id in zip(players, record.person_ids, strict=True):
        person = _person_in_record(db, player, person_id, everyone)
        if person.id in held.people and person_id:  # a removed Red has played a new one
            person = replace(person, id=person_id)
        held.put(replace(person, last_played=now))
    if len(held.people) < len(players):
        raise BadRecord(phrase("In `players`: the two players need different ids."))
    near, far = held.people
    held.put(
        PortableGame(
            id=record.game_id or ids.new(),
            origin="unknown" if standing.over and not record.game_id else "record",
            number=games_store.next_number(db, now),
            series=secrets.token_hex(4),
            seats=(near, far),
            family=record.ruleset.name,
            settings=as_json(record.settings),
            log="\n".join(map(as_json, record.moves)),
            version=len(record.moves),
            last_played=now,
            over=standing.over,
            turns=standing.turns,
            scores=standing.scores,
        )
    )
    return held


def _check_robot(record: Record) -> None:
    """Raise BadRecord if a robot is seated in a game that it could not play."""
    robot_seats = [seat for seat, each in enumerate(record.person_ids) if each in ROBOT_IDS]
    for seat in robot_seats:
        player = record.settings.players[seat]
        is_refereed = record.ruleset is D20 and not record.settings.quick_score
        if not is_refereed or len(robot_seats) > 1 or len(player.deck) < player.deck_size:
            raise BadRecord(
                phrase(
                    "In `players[{seat}]`: a robot plays only the D20 game, against a person, "
                    "and with its whole pile in `deck`.",
                    seat=seat,
                )
            )


def _person_in_record(
    db: Connection, player: Player, person_id: str | None, everyone: list[people_store.Person]
) -> PortablePerson:
    """Return a record's player with no times of change, so nobody who is here is changed."""
    if person_id in ROBOT_IDS:
        return default_names.translated(next(each for each in ROBOTS if each.id == person_id))
    name, new = tidy(player.name)[:MAX_PLAYER_NAME], people_store.newcomer(everyone)
    looks = player.colour or new.colour, player.emblem or new.emblem
    person = PortablePerson(id=person_id or ids.new(), name=name, looks=looks)
    person = default_names.recognised(person)
    namesake = people_store.named(db, name) or people_store.named(db, person.name)
    if not namesake:
        everyone.append(people_store.Person(people_store.NEW, person.name, *looks))
    elif not person_id or person.default_name in default_names.STAND_INS:
        known = {each.id: each for each in things.select(db, PortablePerson)}
        if not known_as(known, person_id):
            person = replace(person, id=people_store.permanent_id(db, namesake.id))
    return person


def _offer_again(plan: MergePlan, theirs: Snapshot) -> None:
    """Put a game that was deleted here in Recently deleted, so that it can be put back."""
    (game,) = theirs.games.values()
    if any(each.thing.ids & game.ids for each in plan.before.recently_deleted.values()):
        plan.after = plan.before
    else:
        plan.after.put(deleted.entry(game))


# Undoing the last adding, and nothing that has happened since


class _Undone(NamedTuple):
    after: Snapshot
    staying: list[AnyThing]  # which came with the adding, and has been used since


def preview_undo(database: Database) -> tuple[float, News]:
    """Return when the last adding was made, and what undoing it does. Raises NothingToUndo."""
    with database.reading() as db:
        when = store.time_of_last_adding(db)
        if when is None:
            raise NothingToUndo
        now, kept = store.read_snapshot(db), _last_adding(db)
    after, staying = _plan_undo(now, kept)
    stays = news.names(staying, now)
    return when, news.between(now, after) | ({news.STAYING: stays} if stays else {})


def undo_last(database: Database, when: float | None) -> None:
    """Undo the last adding, if it is the one that was made `when`. Raises NothingToUndo."""
    with database.changing() as db:
        if when is None or when != store.time_of_last_adding(db):
            raise NothingToUndo
        now = store.read_snapshot(db)
        after = _plan_undo(now, _last_adding(db)).after
        store.write_changes(db, changes_between(now, after), Summaries())
        store.forget_last_adding(db)
        store.drop_expired(db)  # and with them the pictures that came


def _kept_for_undo(changes: Iterable[Change]) -> list[Change]:
    """Leave out the games' new logs. Version and time tell whether one was played on since."""
    return [
        Change(each.before, replace(each.after, log=""))
        if isinstance(each.after, PortableGame)
        else each
        for each in changes
    ]


def _last_adding(db: Connection) -> list[Change]:
    """The language may have changed since, and with it the names that the app gave."""
    people = list(things.select(db, PortablePerson))

    def today(thing: AnyThing | None) -> AnyThing | None:
        if isinstance(thing, PortableDeck):
            return deck_names.translated(thing, people)
        return default_names.translated(thing) if isinstance(thing, PortablePerson) else thing

    return [Change(today(each.before), today(each.after)) for each in store.last_adding(db)]


def _plan_undo(now: Snapshot, changes: Sequence[Change]) -> _Undone:
    after, staying = now.copy(), list[AnyThing]()
    added = []
    for change in changes:
        if change.before and not change.after:
            _bring_back(change.before, after)
        elif change.after and (here := now.by_kind[type(change.after)].get(change.after.id)):
            if isinstance(here, PortableGame | BoxCard) and _is_used_since(here, change.after):
                staying.append(here)
            elif change.before:
                after.put(_reverted(here, change.before, change.after))
            else:
                added.append((here, _is_used_since(here, change.after)))
    for thing, is_used in reversed(added):  # games go before the people who played them
        if is_used or _is_named(thing, after):
            staying.append(thing)
        else:
            del after.by_kind[type(thing)][thing.id]
    _follow_merges(after, now)
    give_distinct_names(after, now)
    return _Undone(after, staying)


def _bring_back(thing: AnyThing, held: Snapshot) -> None:
    if thing.id not in held.by_kind[type(thing)]:
        held.put(thing)


def _is_used_since(here: AnyThing, added: AnyThing) -> bool:
    if isinstance(here, PortableGame) and isinstance(added, PortableGame):
        return (here.version, here.last_played) != (added.version, added.last_played)
    if isinstance(here, _Named) and isinstance(added, _Named):  # being reworded is no use
        return (here.changed, here.ids) != (added.changed, added.ids)
    if isinstance(here, BoxCard) and isinstance(added, BoxCard):  # being looked up is no use
        is_corrected = here.revision > max(added.revision, 1)
        return is_corrected or here.changes != added.changes
    return here != added


def _reverted(here: Any, before: Any, after: Any) -> Any:
    """Take back each part that is still as the adding left it."""
    if isinstance(here, PortableGame):
        after = replace(after, log=here.log)
    if isinstance(here, _Named) and here.default_name and before.name != after.name:
        after = replace(after, name=here.name)  # it may have been reworded, so only its time tells
    parts = {n: v for n, v in asdict(before).items() if getattr(here, n) == getattr(after, n)}
    if isinstance(here, PortablePerson | PortableDeck | PortableCup):
        since = {part: at for part, at in here.changed.items() if at != after.changed.get(part)}
        parts = {name: value for name, value in parts.items() if name not in since}
        parts["changed"] = before.changed | since
    if isinstance(here, _Named):
        is_renamed = parts.get("name", here.name) != here.name
        parts["default_name"] = (before if is_renamed else here).default_name
    return replace(here, **parts)


def _is_named(thing: AnyThing, held: Snapshot) -> bool:
    """Say whether anything else still refers to a thing."""
    if isinstance(thing, PortableDeck):
        return any(person.deck == thing.id for person in held.people.values())
    if not isinstance(thing, PortablePerson | PortableCup):
        return False
    deleted = (
        each.thing
        for each in held.recently_deleted.values()
        if isinstance(each.thing, PortableGame)
    )
    # A deleted game may name them from before they were merged into someone who is here.
    merged = {i for each in held.people.values() if each.id != thing.id for i in each.other_ids}
    named = {each for game in deleted for each in (game.cup, *game.seats)} - merged
    named.update(each for game in held.games.values() for each in (game.cup, *game.seats))
    named.update(row.box for row in held.box_cards.values() if row.count)
    named.update(each.person for cup in held.cups.values() for each in cup.entrants)
    return not named.isdisjoint(thing.ids)


def _follow_merges(held: Snapshot, now: Snapshot) -> None:
    """Reseat what comes back, which may name someone who has been merged since."""
    for game in list(held.games.values()):
        first, second = (known_as(held.people, each) for each in game.seats)
        if first and second and first != second:
            held.put(replace(game, seats=(first.id, second.id)))
        elif game.id in now.games:
            held.put(now.games[game.id])
        else:
            del held.games[game.id]
            for entry in (
                each for each in now.recently_deleted.values() if each.thing.id == game.id
            ):
                held.put(entry)
    for row in list(held.box_cards.values()):
        if row.id not in now.box_cards and row.box not in held.people and not row.label:
            del held.box_cards[row.id]  # its cards went with their owner
    for cup in list(held.cups.values()):
        if any(each.person not in held.people for each in cup.entrants):
            held.put(now.cups[cup.id])
