"""Starting, playing and ending games. Supplies the dice and the time that the rules lack."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from itertools import count
from sqlite3 import Connection
from typing import Any

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from companion import limits
from companion.rules.core import COLOURS, Family, IllegalMove, Move
from companion.rules.history import History, Undo
from companion.rules.records import FAMILIES, Record
from companion.rules.text import as_json
from companion.store import games as stored
from companion.store import people
from companion.store.database import Database
from companion.store.people import Pair

_CACHED_MOVES = 50_000
_COST_OF_A_GAME = 25  # in moves, so that empty games fill the cache too
_DAY = 24 * 60 * 60


class Game(msgspec.Struct, frozen=True):
    id: str
    series: str  # shared with its rematches
    rematch_id: str | None
    history: History
    revision: int  # rises with every change of any kind, while this process runs
    rematch_call: int | None = None  # new with each tap on Rematch, so that watchers go along
    person_ids: tuple[int, ...] = ()
    players: Any = ()  # the settings' players, with the colours and faces that they have today

    @property
    def version(self) -> int:
        return self.history.version

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def record(self) -> Record:
        history = self.history
        return Record(history.family, history.settings, [step.move for step in history.steps])


class UnknownGame(Exception):
    pass


class DamagedGame(Exception):
    pass


class StaleMove(Exception):
    """The move was chosen on a screen that the game has since left behind."""


class TooManyGames(Exception):
    pass


def throw(outcomes: Sequence[Move]) -> Move:
    return secrets.choice(outcomes)


def told_apart(pair: Pair) -> Pair:
    """Where two people share a colour, the second borrows another for the game."""
    first, second = pair
    if first.colour == second.colour:
        second = replace(second, colour=next(each for each in COLOURS if each != first.colour))
    return first, second


@cache
def move_reader(family: Family[Any, Any]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(family.move_type | Undo)


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._folded: LRUCache[str, Game] = LRUCache(
            _CACHED_MOVES, getsizeof=lambda game: len(game.history.steps) + _COST_OF_A_GAME
        )
        self._outside_changes = database.outside_changes()
        self._revisions = count()
        self._new_games = limits.Allowance(limits.GAMES_PER_DAY, _DAY)
        self.watchers: list[Callable[[Game], None]] = []  # told of each change, once it is saved

    def get(self, game_id: str) -> Game:
        with self.database.reading() as db:
            return self._load(db, game_id)

    def create(
        self,
        family: Family[Any, Any],
        settings: Any,
        moves: Sequence[Move] = (),
        seated: Pair | None = None,
    ) -> Game:
        """Unless it is told who is `seated`, it goes by the players' names."""
        if len(moves) > limits.MOVES_PER_GAME + 1:  # a full game may still be finished
            raise IllegalMove(f"A game holds at most {limits.MOVES_PER_GAME:,} moves.")
        history = reduce(History.then, moves, History.begin(family, settings))
        with self.database.writing() as db:
            pair = seated or [people.welcome(db, player) for player in settings.players]
            game_id = self._add(db, history, [person.id for person in pair])
        return self.get(game_id)

    def play(self, game_id: str, version: int, move: Move | None) -> Game:
        """Make a move, an Undo, or with None a throw of the app's die or coin."""
        # The outer block keeps other threads out until the cache agrees with the commit.
        with self.database.reading():
            with self.database.writing() as db:
                game = self._load(db, game_id)
                if version != game.version:
                    raise StaleMove
                move = move or throw(game.history.next_throw())
                history = game.history.then(move)
                if version >= limits.MOVES_PER_GAME and not history.standing.over:
                    raise IllegalMove("This game has no room for more moves. Choose Finish now.")
                stored.append(db, game_id, [as_json(move)], history.standing, time.time())
                if game.rematch_id:  # it followed from the ending that is now undone
                    stored.link_rematch(db, game_id, None)
            game = self._keep(replace(game, history=history, rematch_id=None))
        self._announce(game)
        return game

    def rematch(self, game_id: str) -> Game:
        """The next unfinished game of the series, which begins now if there is none."""
        with self.database.reading():
            with self.database.writing() as db:
                finished = self._finished_from(db, game_id)
                last = finished[-1]
                if (rematch_id := last.rematch_id) is None:
                    family = last.history.family
                    history = History.begin(family, family.rematch(last.state))
                    rematch_id = self._add(db, history, last.person_ids, last.series)
                for game in finished:  # each leads straight there, past any old winner screen
                    stored.link_rematch(db, game.id, rematch_id)
            call = next(self._revisions)
            called = [
                self._keep(replace(game, rematch_id=rematch_id, rematch_call=call))
                for game in finished
            ]
        for game in called:
            self._announce(game)
        return self.get(rematch_id)

    def delete(self, game_id: str) -> None:
        with self.database.writing() as db:
            stored.delete(db, game_id)
            self._folded.clear()

    def rename_player(self, player_id: int, name: str) -> None:
        with self.changing_people() as db:
            if person := people.find(db, player_id):
                people.save(db, replace(person, name=name))

    @contextmanager
    def changing_people(self) -> Iterator[Connection]:
        """A transaction after which games show their people afresh, if anyone has changed."""
        with self.database.writing() as db:
            before = set(people.every(db))
            yield db
            if not before <= set(people.every(db)):
                self._folded.clear()

    def _finished_from(self, db: Connection, game_id: str) -> list[Game]:
        """A finished game and its rematches, as far as they are finished too."""
        finished: list[Game] = []
        next_id: str | None = game_id
        while next_id and (game := self._load(db, next_id)).history.standing.over:
            finished.append(game)
            next_id = game.rematch_id
        if not finished:
            raise IllegalMove("This game is not over yet.")
        return finished

    def _add(
        self, db: Connection, history: History, person_ids: Sequence[int], series: str | None = None
    ) -> str:
        if not self._new_games.take():
            raise TooManyGames
        game_id, now = secrets.token_urlsafe(12), time.time()
        stored.add(
            db,
            game_id,
            series=series or secrets.token_hex(4),
            family=history.family.name,
            title=history.settings.title,
            settings=as_json(history.settings),
            person_ids=person_ids,
            now=now,
        )
        log = [as_json(step.move) for step in history.steps]
        stored.append(db, game_id, log, history.standing, now)
        return game_id

    def _load(self, db: Connection, game_id: str) -> Game:
        if (changes := self.database.outside_changes()) != self._outside_changes:
            self._outside_changes = changes
            self._folded.clear()
        if game := self._folded.get(game_id):
            return game
        if (found := stored.find(db, game_id)) is None:
            raise UnknownGame
        history = _fold(found)
        game = Game(
            game_id,
            found.series,
            found.rematch_id,
            history,
            revision=0,
            person_ids=tuple(person.id for person in found.people),
            players=tuple(
                replace(player, colour=person.colour, emblem=person.emblem)
                for player, person in zip(
                    history.settings.players, told_apart(found.people), strict=True
                )
            ),
        )
        return self._keep(game)

    def _keep(self, game: Game) -> Game:
        self._folded[game.id] = game = replace(game, revision=next(self._revisions))
        return game

    def _announce(self, game: Game) -> None:
        for watcher in self.watchers:
            watcher(game)


def _fold(found: stored.StoredGame) -> History:
    try:
        family = FAMILIES[found.family]
        settings = msgspec.json.decode(found.settings, type=family.settings_type)
        seated = zip(settings.players, found.people, strict=True)
        settings = replace(settings, players=tuple(replace(p, name=who.name) for p, who in seated))
        moves = map(move_reader(family).decode, found.log)
        history = reduce(History.then, moves, History.begin(family, settings))
    except (KeyError, ValueError, msgspec.DecodeError, IllegalMove) as error:
        raise DamagedGame from error
    if history.version != found.version:
        raise DamagedGame
    return history
