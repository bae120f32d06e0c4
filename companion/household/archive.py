"""Games coming in as records, and everything going out as a backup."""

import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.games import DamagedGame, Game, Games, check_length
from companion.rules import records
from companion.rules.core import Player, Standing
from companion.rules.records import BadRecord, Record
from companion.rules.text import name_key
from companion.store import files, games, packing
from companion.store.errors import explained


class Imported(NamedTuple):
    game: Game
    is_new: bool


class _Names(msgspec.Struct):
    players: tuple[Player, Player]


class Archive:
    def __init__(self, all_games: Games) -> None:
        self._games, self._database = all_games, all_games.database
        self._importing = Lock()  # not the database's, which a long record would keep from games

    def import_record(self, data: bytes) -> Imported:
        """A finished game that is here already is not added. Raises BadRecord or IllegalMove."""
        record, state = records.read(data, check_length)
        first, second = _keys(player.name for player in record.settings.players)
        if not (first and second) or first == second:
            raise BadRecord("In `players`: the two players need different names.")
        standing = record.family.standing(state)
        with self._importing:  # so that two taps at once add it once
            if standing.over and (known := self._finished_as(record, standing)):
                return Imported(known, is_new=False)
            return Imported(self._games.create(*record), is_new=True)

    def backup(self) -> tuple[str, bytes]:
        """A name for the file, and its contents."""
        with explained(), tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, time.strftime(files.BACKUP_NAME))
            self._database.back_up(file)
            packing.pack_pictures(file, self._database.folder)
            return file.name, file.read_bytes()

    def _finished_as(self, record: Record, standing: Standing) -> Game | None:
        """The same game, under its players' names of today or those that it began with."""
        names = _keys(player.name for player in record.settings.players)
        with self._database.reading() as db:
            alike = games.ended_like(db, standing)
        for game_id, settings, *today in alike:
            with suppress(DamagedGame, msgspec.DecodeError):
                began = (each.name for each in msgspec.json.decode(settings, type=_Names).players)
                if names in (_keys(today), _keys(began)):
                    game = self._games.get(game_id)
                    if _play_of(game.record) == _play_of(record):
                        return game
        return None


def _keys(names: Iterable[str]) -> list[str]:
    return list(map(name_key, names))


def _play_of(record: Record) -> tuple[Any, ...]:
    """All of a record but who its players are."""
    nobodies = (replace(p, name="", colour=None, emblem=None) for p in record.settings.players)
    return replace(record.settings, players=tuple(nobodies)), tuple(record.moves)
