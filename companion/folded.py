"""Games as they stand: folded from their logs, and kept for the next tap."""

from functools import cache
from itertools import count
from sqlite3 import Connection
from typing import Any

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from companion.rules.core import COLOURS, Family, IllegalMove
from companion.rules.d20.gifts import Gift
from companion.rules.d20.timer import Timer
from companion.rules.history import History, Together, Undo
from companion.rules.records import FAMILIES
from companion.store import games as stored
from companion.store.database import Database
from companion.store.people import Pair

_CACHED_MOVES = 50_000
_COST_OF_A_GAME = 25  # in moves, so that empty games fill the cache too


class Game(msgspec.Struct, frozen=True):
    id: str
    series: str  # shared with its rematches
    rematch_id: str | None
    history: History
    revision: int  # rises with every change of any kind, while this process runs
    rematch_call: int | None = None  # new with each tap on Rematch, so that watchers go along
    person_ids: tuple[int, ...] = ()
    players: Any = ()  # the settings' players, with the colours and faces that they have today
    wants_sums: tuple[bool, ...] = (False, False)  # each player's "Do the sums for me"
    cup: int | None = None
    gift: Gift | None = None
    timer: Timer | None = None

    @property
    def version(self) -> int:
        return self.history.version

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def turns_left(self) -> int | None:
        """Once the timer has run out."""
        return self.timer.turns_left(self.history.standing) if self.timer else None

    @property
    def rematch_mark(self) -> str:
        """What a winner screen knows of the rematch. Its Undo posts this."""
        return f"{self.rematch_id}:{self.rematch_call or ''}" if self.rematch_id else ""


class UnknownGame(Exception):
    pass


class DamagedGame(Exception):
    pass


def told_apart(pair: Pair) -> Pair:
    """Where two people share a colour, the second borrows another for the game."""
    first, second = pair
    if first.colour == second.colour:
        second = replace(second, colour=next(each for each in COLOURS if each != first.colour))
    return first, second


@cache
def move_reader(family: Family[Any, Any]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(family.move_type | Undo)


@cache
def log_reader(family: Family[Any, Any]) -> msgspec.json.Decoder[Any]:
    """Only the app joins moves, so a post cannot."""
    moves = family.move_type
    return msgspec.json.Decoder(moves | Undo | Together[moves])  # type: ignore[valid-type]


class FoldedGames:
    """Except for `get`, it is used under the database's lock."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._games: LRUCache[str, Game] = LRUCache(
            _CACHED_MOVES, getsizeof=lambda game: len(game.history.steps) + _COST_OF_A_GAME
        )
        self._outside_changes = database.outside_changes()
        self.revisions = count()

    def get(self, game_id: str) -> Game:
        """The other tables play on while a long game is folded."""
        with self._database.reading() as db:
            if game := self._cached(game_id):
                return game
            found, log = _find(db, game_id), stored.log_of(db, game_id)
            changes = self._outside_changes
        game = _fold(game_id, found, log)
        with self._database.reading() as db:
            is_unchanged = not self._cached(game_id) and changes == self._outside_changes
            if is_unchanged and found == stored.find(db, game_id):
                return self.keep(game)
            return self.load(db, game_id)

    def load(self, db: Connection, game_id: str) -> Game:
        return self._cached(game_id) or self.keep(
            _fold(game_id, _find(db, game_id), stored.log_of(db, game_id))
        )

    def keep(self, game: Game) -> Game:
        self._games[game.id] = game = replace(game, revision=next(self.revisions))
        return game

    def clear(self) -> None:
        self._games.clear()

    def _cached(self, game_id: str) -> Game | None:
        if (changes := self._database.outside_changes()) != self._outside_changes:
            self._outside_changes = changes
            self.clear()
        return self._games.get(game_id)


def _find(db: Connection, game_id: str) -> stored.StoredGame:
    if found := stored.find(db, game_id):
        return found
    raise UnknownGame


def _fold(game_id: str, found: stored.StoredGame, log: list[bytes]) -> Game:
    try:
        family = FAMILIES[found.family]
        settings = msgspec.json.decode(found.settings, type=family.settings_type)
        seated = zip(settings.players, found.people, strict=True)
        settings = replace(settings, players=tuple(replace(p, name=who.name) for p, who in seated))
        history = History.begin(family, settings).after(map(log_reader(family).decode, log))
        gift = msgspec.json.decode(found.gift, type=Gift) if found.gift else None
        timer = msgspec.json.decode(found.timer, type=Timer) if found.timer else None
    except (KeyError, ValueError, msgspec.DecodeError, IllegalMove) as error:
        raise DamagedGame from error
    if history.version != found.version:
        raise DamagedGame
    return Game(
        game_id,
        found.series,
        found.rematch_id,
        history,
        revision=0,
        cup=found.cup,
        gift=gift,
        timer=timer,
        person_ids=tuple(person.id for person in found.people),
        wants_sums=tuple(person.wants_sums for person in found.people),
        players=tuple(
            replace(player, colour=person.colour, emblem=person.emblem)
            for player, person in zip(settings.players, told_apart(found.people), strict=True)
        ),
    )
