"""Games as they stand: replayed from their logs, and kept for the next tap."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from companion.db.database import Database
from companion.games import store
from companion.people import robots
from companion.people.seats import told_apart
from companion.people.store import Pair
from companion.rules.core import IllegalMove, Ruleset
from companion.rules.d20 import robot
from companion.rules.d20.kind_rematch import ExtraHelp
from companion.rules.d20.timer import Timer
from companion.rules.history import History, Opening, Together, Undo
from companion.rules.records import RULESETS

_CACHED_MOVES = 50_000
_COST_OF_A_GAME = 25  # in moves, so that empty games fill the cache too


class Game(msgspec.Struct, frozen=True):
    """A game as it stands, with its people, its timer and the game that follows it."""

    id: str
    series: str  # shared with its rematches
    rematch_id: str | None
    history: History
    people: Pair
    players: Any  # the settings' players, with the colours and faces that they have today
    revision: int  # rises with every change of any kind, while this process runs
    rematch_call: int | None = None  # new with each tap on Rematch, so that watchers go along
    cup: int | None = None
    extra_help: ExtraHelp | None = None
    timer: Timer | None = None

    @property
    def person_ids(self) -> tuple[int, int]:
        return self.people[0].id, self.people[1].id

    @property
    def robot_seat(self) -> int | None:
        """The seat of the robot, in a game against it."""
        return robots.seat_in(self.people)

    @property
    def robot_replies(self) -> int:
        """The versions that the robot has made since the child's last tap."""
        seat = self.robot_seat
        return 0 if seat is None else robot.taps_since_childs(self.history, seat)

    @property
    def version(self) -> int:
        return self.history.version

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def turns_left(self) -> int | None:
        """The turns still to play once the timer has run out, and None until then."""
        return self.timer.turns_left(self.history.standing) if self.timer else None

    @property
    def known_rematch(self) -> str:
        """The next game as a winner screen knows it. Its buttons post this back."""
        return f"{self.rematch_id}:{self.rematch_call or ''}" if self.rematch_id else ""


class Replay(NamedTuple):
    """What a stored game's JSON comes to."""

    history: History
    extra_help: ExtraHelp | None
    timer: Timer | None


class UnknownGame(Exception):
    """No game has that id."""


class DamagedGame(Exception):
    """A stored game cannot be replayed."""


@cache
def move_reader(ruleset: Ruleset[Any, Any]) -> msgspec.json.Decoder[Any]:
    """Return the decoder for a posted move."""
    return msgspec.json.Decoder(ruleset.move_type | Undo)


@cache
def _log_reader(ruleset: Ruleset[Any, Any]) -> msgspec.json.Decoder[Any]:
    """Return the decoder for a stored move. It also reads joined moves, which no post may send."""
    moves = ruleset.move_type
    entries = moves | Undo | Together[moves] | Opening[moves]  # type: ignore[valid-type]
    return msgspec.json.Decoder(entries)


def replay(
    ruleset_name: str,
    settings: bytes | str,
    log: Iterable[bytes | str],
    *,
    version: int,
    extra_help: bytes | str | None,
    timer: bytes | str | None,
    names: Sequence[str] | None = None,
) -> Replay:
    """Parse and replay a stored game, with its players' `names` of today. Raises DamagedGame."""
    try:
        ruleset = RULESETS[ruleset_name]
        parsed = msgspec.json.decode(settings, type=ruleset.settings_type)
        if names:
            seated = zip(parsed.players, names, strict=True)
            parsed = replace(parsed, players=tuple(replace(p, name=name) for p, name in seated))
        replayed = Replay(
            History.begin(ruleset, parsed).after(map(_log_reader(ruleset).decode, log)),
            msgspec.json.decode(extra_help, type=ExtraHelp) if extra_help else None,
            msgspec.json.decode(timer, type=Timer) if timer else None,
        )
    except (LookupError, ValueError, RecursionError, msgspec.DecodeError, IllegalMove) as error:
        raise DamagedGame from error
    if replayed.history.version != version:
        raise DamagedGame
    return replayed


class ReplayedGames:
    """A cache of replayed games. Except for `get`, it is used under the database's lock."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._games: LRUCache[str, Game] = LRUCache(
            _CACHED_MOVES, getsizeof=lambda game: len(game.history.steps) + _COST_OF_A_GAME
        )
        self._changes = self._database.changes_so_far()
        self.revisions = count()

    def get(self, game_id: str) -> Game:
        """Return a game. A replay runs outside the lock, so the other tables play on."""
        with self._database.reading() as db:
            if game := self._cached(game_id):
                return game
            found, log = _find(db, game_id), store.log_of(db, game_id)
            changes = self._changes
        game = _game_from(game_id, found, log)
        with self._database.reading() as db:
            is_unchanged = not self._cached(game_id) and changes == self._changes
            if is_unchanged and found == store.find(db, game_id):
                return self.keep(game)
            return self.load(db, game_id)

    def load(self, db: Connection, game_id: str) -> Game:
        """Return a game to a caller that holds the lock."""
        return self._cached(game_id) or self.keep(
            _game_from(game_id, _find(db, game_id), store.log_of(db, game_id))
        )

    def keep(self, game: Game) -> Game:
        """Cache a game, and return it with a new revision."""
        self._games[game.id] = game = replace(game, revision=next(self.revisions))
        return game

    def _cached(self, game_id: str) -> Game | None:
        changes = self._database.changes_so_far()
        if changes != self._changes:
            self._changes = changes
            self._games.clear()
        return self._games.get(game_id)


def _find(db: Connection, game_id: str) -> store.StoredGame:
    if found := store.find(db, game_id):
        return found
    raise UnknownGame


def _game_from(game_id: str, found: store.StoredGame, log: list[bytes]) -> Game:
    history, extra_help, timer = replay(
        found.ruleset_name,
        found.settings,
        log,
        version=found.version,
        extra_help=found.extra_help,
        timer=found.timer,
        names=[person.name for person in found.people],
    )
    seated = zip(history.settings.players, told_apart(found.people), strict=True)
    return Game(
        game_id,
        found.series,
        found.rematch_id,
        history,
        revision=0,
        cup=found.cup,
        extra_help=extra_help,
        timer=timer,
        people=found.people,
        players=tuple(
            replace(player, colour=person.colour, emblem=person.emblem) for player, person in seated
        ),
    )
