"""Starting, playing and ending games. Supplies the dice and the time that the rules lack."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from sqlite3 import Connection
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion import limits
from companion.folded import FoldedGames, Game
from companion.rules.core import Family, IllegalMove, Move
from companion.rules.d20.gifts import Gift
from companion.rules.d20.moves import Finish
from companion.rules.d20.timer import Timer
from companion.rules.history import History, followed_by
from companion.rules.records import Record
from companion.rules.text import as_json
from companion.store import games as stored
from companion.store import ids, people
from companion.store.database import Database
from companion.store.errors import StorageError

_REOPENED = "Someone tapped Undo first, so this game is not over yet."
_DAY = 24 * 60 * 60


class StaleMove(Exception):
    """The move was chosen on a screen that the game has since left behind."""


class RematchBegun(StaleMove):
    """Undo was tapped on a winner screen that someone else had just left for the rematch."""

    def __init__(self, rematch_id: str) -> None:
        super().__init__()
        self.rematch_id = rematch_id


class TooManyGames(Exception):
    pass


class Plan(NamedTuple):
    """A game that is about to begin."""

    family: Family[Any, Any]
    settings: Any
    person_ids: Sequence[int]
    gift: Gift | None = None
    cup: int | None = None


def same_again(game: Game) -> Plan:
    family = game.history.family
    return Plan(family, family.rematch(game.state), game.person_ids)


def check_length(moves: int) -> None:
    if moves > limits.MOVES_PER_GAME + 1:  # a full game may still be finished
        raise IllegalMove(f"A game holds at most {limits.MOVES_PER_GAME:,} moves.")


def throw(outcomes: Sequence[Move]) -> Move:
    return secrets.choice(outcomes)


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._folded = FoldedGames(database)
        self.new_games = limits.Allowance(limits.GAMES_PER_DAY, _DAY)
        self.guests_games = limits.Allowance(limits.GUEST_GAMES_PER_DAY, _DAY)
        self.is_guest_asking: Callable[[], bool] = lambda: False  # the web app knows
        # Both are told once a change is saved: of the game that has changed, or that any may have.
        self.watchers: list[Callable[[Game], None]] = []
        self.watchers_of_all: list[Callable[[], None]] = []

    def get(self, game_id: str) -> Game:
        return self._folded.get(game_id)

    def look_at(self, game_id: str) -> Game:
        """Nothing watches the clock, so a game's timer catches up when a device asks to see it.

        A tap does not count as looking, or a game could end before its last round was announced.
        """
        game = self.get(game_id)
        if _timer_now(game, game.history) == game.timer:
            return game
        with self.database.reading() as db:
            game = self._folded.load(db, game_id)
            timer = _timer_now(game, game.history)
            if timer and timer.last_turn is None:
                return self._folded.keep(replace(game, timer=timer))
            with suppress(StorageError):
                return self._keep_timer(game, timer)
        return game

    def begin(self, plan: Plan, after: Sequence[Game] = ()) -> Game:
        """The games that it comes `after` lead to it. The last hands on its timer."""
        history, last = History.begin(plan.family, plan.settings), after[-1] if after else None
        follows = last if last and last.person_ids == tuple(plan.person_ids) else None
        with self.database.reading():
            with self.database.writing() as db:
                game_id = self._add(db, history, plan, follows)
                if last and last.timer and (timer := last.timer.handed_on(time.time())):
                    stored.set_timer(db, game_id, as_json(timer))
                _link(db, after, game_id)
            return self._call_along(after, game_id)

    def lead_to(self, game_id: str, earlier: Sequence[Game]) -> Game:
        """Take every device that shows one of the earlier games to one that has begun already."""
        with self.database.reading():
            with self.database.writing() as db:
                stored.link_rematch(db, game_id, None)  # or the links could go round in a ring
                _link(db, earlier, game_id)
            if (game := self.get(game_id)).rematch_id:
                self._announce(self._folded.keep(replace(game, rematch_id=None)))
            return self._call_along(earlier, game_id)

    def play(
        self,
        game_id: str,
        version: int,
        move: Move | None,
        rematch_seen: str | None = None,
        *,
        then_throw: bool = False,
    ) -> Game:
        """Make a move, an Undo, or with None a throw of the app's die or coin.

        With `then_throw`, the move and a throw are one version, and one Undo takes back both.
        `rematch_seen` is the `rematch_mark` of the screen that was tapped, where that is known.
        """
        # The outer block keeps other threads out until the cache agrees with the commit.
        with self.database.reading():
            with self.database.writing() as db:
                game = self._folded.load(db, game_id)
                if not game.history.still_takes(None if then_throw else move, version):
                    raise StaleMove
                if game.rematch_id and rematch_seen not in (None, game.rematch_mark):
                    raise RematchBegun(game.rematch_id)
                if move is None:
                    move = throw(game.history.next_throw())
                elif then_throw:
                    move = throw(game.history.throws_after(move))
                history = game.history.then(move)
                if game.timer and _is_last_turn_over(game.timer, history):
                    history = game.history.then(move := followed_by(move, Finish()))
                length = max(history.version, len(history.steps))
                if length > limits.MOVES_PER_GAME + history.standing.over:
                    raise IllegalMove("This game has no room for more moves. Choose Finish now.")
                stored.append(db, game_id, [as_json(move)], history.standing, time.time())
                if game.rematch_id:
                    _take_back_link(db, game, game.rematch_id)
                if timer := _timer_now(game, history):
                    stored.set_timer(db, game_id, as_json(timer))
            if game.cup and game.history.standing.over != history.standing.over:
                self.refresh()  # the cup's other winner screens show what comes next
            game = self._folded.keep(replace(game, history=history, rematch_id=None, timer=timer))
        self._announce(game)
        return game

    def set_timer(self, game_id: str, minutes: int | None) -> Game:
        with self.database.reading() as db:
            game = self._folded.load(db, game_id)
            if game.history.standing.over:
                raise IllegalMove("The game is over.")
            return self._keep_timer(game, Timer.of(minutes, time.time()) if minutes else None)

    def rematch(
        self, game_id: str, plan: Callable[[Game], Plan] = same_again, seen: str | None = None
    ) -> Game:
        """The unfinished game that follows this one, or else a new one, planned from the last.

        A screen that had `seen` the unfinished one, by its `rematch_mark`, means to pass it over.
        """
        with self.database.reading() as db:
            finished = self._finished_from(db, game_id)
            is_passed_over = bool(seen) and seen == finished[0].rematch_mark
            if (rematch_id := finished[-1].rematch_id) and not is_passed_over:
                return self.lead_to(rematch_id, finished)
            series = [game for game in finished if game.series == finished[0].series]
            return self.begin(plan(series[-1]), series)

    def delete(self, game_id: str) -> None:
        with self.database.reading():
            with self.database.writing() as db:
                stored.delete(db, game_id)
            self.refresh()

    def follows(self, game_id: str, first_id: str) -> bool:
        """Whether it came of the first one's winner screen, however many games later."""
        with self.database.reading() as db:
            return stored.follows(db, game_id, first_id)

    def record_of(self, game: Game) -> Record:
        with self.database.reading() as db:
            person_ids = [people.permanent_id(db, each) for each in game.person_ids]
        history = game.history
        moves = [step.move for step in history.steps]
        return Record(history.family, history.settings, moves, game.id, person_ids)

    def count_a_new_game(self) -> None:
        """Raises TooManyGames."""
        if not (self.guests_games if self.is_guest_asking() else self.new_games).take():
            raise TooManyGames

    def refresh_one(self, game_id: str) -> None:
        """After a change, other than a move, that its screen shows."""
        with self.database.reading() as db:
            game = self._folded.keep(self._folded.load(db, game_id))
        self._announce(game)

    def refresh(self) -> None:
        """After a change that any game's screen may show."""
        with self.database.reading():
            self._folded.clear()
        for watcher in self.watchers_of_all:
            self.database.once_saved(watcher)

    @contextmanager
    def changing_people(self) -> Iterator[Connection]:
        """A transaction after which games show their people afresh, if anyone has changed."""
        with self.database.reading():
            with self.database.writing() as db:
                before = set(people.every(db))
                yield db
                has_changed = not before <= set(people.every(db))
            if has_changed:
                self.refresh()

    def _finished_from(self, db: Connection, game_id: str) -> list[Game]:
        """A finished game and those that followed it, as far as they are finished too."""
        finished: list[Game] = []
        game = self._folded.load(db, game_id)
        while game.history.standing.over:
            finished.append(game)
            if game.rematch_id is None:
                break
            game = self._folded.load(db, game.rematch_id)
        if not finished:
            is_reopened = game.history.just_undone is not None
            raise IllegalMove(_REOPENED if is_reopened else "This game is not over yet.")
        return finished

    def _keep_timer(self, game: Game, timer: Timer | None) -> Game:
        with self.database.writing() as db:
            stored.set_timer(db, game.id, as_json(timer) if timer else None)
        self._announce(game := self._folded.keep(replace(game, timer=timer)))
        return game

    def _call_along(self, earlier: Sequence[Game], game_id: str) -> Game:
        call = next(self._folded.revisions)
        for game in earlier:
            self._announce(self._folded.keep(replace(game, rematch_id=game_id, rematch_call=call)))
        return self.get(game_id)

    def _add(self, db: Connection, history: History, plan: Plan, follows: Game | None) -> str:
        self.count_a_new_game()
        game_id, now = ids.new(), time.time()
        stored.add(
            db,
            game_id,
            series=follows.series if follows else secrets.token_hex(4),
            family=history.family.name,
            title=history.settings.title,
            settings=as_json(history.settings),
            person_ids=plan.person_ids,
            now=now,
            cup=plan.cup,
            follows=follows.id if follows else None,
        )
        if plan.gift:
            stored.set_gift(db, game_id, as_json(plan.gift))
        stored.append(db, game_id, [], history.standing, now)
        return game_id

    def _announce(self, game: Game) -> None:
        for watcher in self.watchers:
            self.database.once_saved(partial(watcher, game))


def _link(db: Connection, earlier: Sequence[Game], game_id: str) -> None:
    for game in earlier:  # each leads straight there, past any old winner screen
        stored.link_rematch(db, game.id, game_id)


def _take_back_link(db: Connection, reopened: Game, next_id: str) -> None:
    """A cup's devices come back from its next game, unless someone there has moved."""
    stored.link_rematch(db, reopened.id, None)
    if reopened.cup and reopened.history.standing.over:
        following = stored.find(db, next_id)
        if following and following.cup == reopened.cup and not following.version:
            stored.link_rematch(db, next_id, reopened.id)


def _timer_now(game: Game, history: History) -> Timer | None:
    return game.timer and game.timer.at(time.time(), history.standing)


def _is_last_turn_over(timer: Timer, history: History) -> bool:
    standing = history.standing
    return timer.turns_left(standing) == 0 and not (standing.over or history.just_undone)
