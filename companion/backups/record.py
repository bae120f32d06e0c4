"""A record as the one game and two people that it holds."""

import secrets
import time
from sqlite3 import Connection

from msgspec.structs import replace

from companion.backups import holdings
from companion.backups.holdings import Holdings
from companion.db import ids, snapshots
from companion.db.snapshots import Game, Person
from companion.games import store as games_store
from companion.people import seats
from companion.people import store as people_store
from companion.rules.core import MAX_PLAYER_NAME, Player, Standing
from companion.rules.records import BadRecord, Record
from companion.rules.text import as_json, name_key, tidy


def holdings_of(db: Connection, record: Record, standing: Standing) -> Holdings:
    """Raises BadRecord."""
    players = record.settings.players
    first, second = (name_key(player.name) for player in players)
    if not (first and second) or (first == second and not all(record.person_ids)):
        raise BadRecord("In `players`: the two players need different names.")
    held, everyone = Holdings(), people_store.every(db)
    now = time.time()
    for player, person_id in zip(players, record.person_ids, strict=True):
        person = _person(db, player, person_id, everyone)
        if person.id in held.people and person_id:  # a removed Red has played a new one
            person = replace(person, id=person_id)
        held.put(replace(person, last_played=now))
    if len(held.people) < len(players):
        raise BadRecord("In `players`: the two players need different ids.")
    near, far = held.people
    held.put(
        Game(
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


def _person(
    db: Connection, player: Player, person_id: str | None, everyone: list[people_store.Person]
) -> Person:
    """With no times of change, so that nobody who is here is changed."""
    name = tidy(player.name)[:MAX_PLAYER_NAME]
    namesake = people_store.named(db, name)
    if namesake and (not person_id or name in seats.STAND_IN_NAMES):
        known = {each.id: each for each in snapshots.select(db, Person)}
        if not holdings.known_as(known, person_id):
            person_id = people_store.permanent_id(db, namesake.id)
    new = people_store.newcomer(everyone, name)
    looks = player.colour or new.colour, player.emblem or new.emblem
    if not namesake:
        everyone.append(people_store.Person(people_store.NEW, name, *looks))
    return Person(id=person_id or ids.new(), name=name, looks=looks)
