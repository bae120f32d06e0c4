"""Starting, playing and ending games. Supplies the dice and the time that the rules lack."""

import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Any, NamedTuple, cast

from flask import current_app
from msgspec.structs import replace

from companion import limits
from companion.db import ids
from companion.db.database import Database
from companion.db.errors import StorageError
from companion.games import store
from companion.games.replay import Game, ReplayedGames
from companion.language import _, grouped, phrase
from companion.people import robots, seats
from companion.people import store as people_store
from companion.people.store import Pair
from companion.rules.core import IllegalMove, Move, Ruleset
from companion.rules.d20 import robot
from companion.rules.d20.kind_rematch import ExtraHelp
from companion.rules.d20.moves import Finish
from companion.rules.d20.timer import Timer
from companion.rules.history import History, Opening, Undo, as_one_tap, moves_in
from companion.rules.records import Record
from companion.rules.text import as_json
from companion.web import access

_REOPENED = phrase("Someone tapped Undo first, so this game is not over yet.")
_REMOVED = phrase("{name} was removed, and cannot play again. Choose who plays on the home page.")
_DAY = 24 * 60 * 60


class StaleMove(Exception):
    """The move was chosen on a screen that the game has since left behind."""


class RematchBegun(StaleMove):
    """Undo was tapped on a winner screen that someone else had just left for the rematch."""

    def __init__(self, rematch_id: str) -> None:
        super().__init__()
        self.rematch_id = rematch_id


class TooManyGames(Exception):
    """The day's allowance of new games is used up."""


class Plan(NamedTuple):
    """A game that is about to begin."""

    ruleset: Ruleset[Any, Any]
    settings: Any
    people: Pair
    extra_help: ExtraHelp | None = None
    cup: int | None = None
    timer_minutes: int | None = None


def check_length(moves: int) -> None:
    """Raise IllegalMove if a game cannot hold this many moves."""
    if moves > limits.MOVES_PER_GAME + 1:  # a full game may still be finished
        raise IllegalMove(
            _("A game holds at most {most} moves.", most=grouped(limits.MOVES_PER_GAME))
        )


def throw(outcomes: Sequence[Move]) -> Move:
    """Throw the app's die or coin."""
    return secrets.choice(outcomes)


class Games:
    """One data folder's games. It keeps recent ones in memory, so that a tap replays nothing."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._replayed = ReplayedGames(database)
        self.new_games = limits.Allowance(limits.GAMES_PER_DAY, _DAY)
        self.guests_games = limits.Allowance(limits.GUEST_GAMES_PER_DAY, _DAY)
        self.watchers: list[Callable[[Game], None]] = []  # told of a game's change, once saved

    def get(self, game_id: str) -> Game:
        """Return a game as it stands. Raises UnknownGame or DamagedGame."""
        return self._replayed.get(game_id)

    def look_at(self, game_id: str) -> Game:
        """Return a game, with its timer brought up to date.

        Nothing watches the clock, so a timer catches up when a device asks to see the game. A tap
        does not count as looking, or a game could end before its last round was announced.
        """
        game = self.get(game_id)
        if _timer_now(game, game.history) == game.timer:
            return game
        with self.database.lock:
            game = self.get(game_id)
            timer = _timer_now(game, game.history)
            if timer and timer.last_turn is None:
                return self._replayed.keep(replace(game, timer=timer))
            with suppress(StorageError):
                return self._keep_timer(game, timer)
        return game

    def begin(self, plan: Plan, after: Sequence[Game] = ()) -> Game:
        """Start a game. Every game starts here. Unless it is a rematch, its two take the seats.

        The games that it comes `after` lead to it, and the last hands on its timer.
        Raises TooManyGames, or IllegalMove for a rematch of someone who was removed.
        """
        history = _set_table(plan)
        last = after[-1] if after else None
        is_rematch = last and last.person_ids == tuple(each.id for each in plan.people)
        with self.database.lock:
            with self.database.writing() as db:
                if is_rematch:
                    _check_both_are_here(db, plan.people)
                else:
                    plan = plan._replace(people=seats.keep(db, plan.people))
                game_id = self._add(db, history, plan, last if is_rematch else None)
                if timer := _first_timer(plan, last):
                    store.set_timer(db, game_id, as_json(timer))
                _link(db, after, game_id)
            return self._announce_next_game(after, game_id)

    def set_up_again(self, game_id: str, plan: Plan) -> Game:
        """Give a game other settings for the same two people, unless a move has been made."""
        history = _set_table(plan)
        extra_help = as_json(plan.extra_help) if plan.extra_help else None
        with self.database.lock:
            with self.database.writing() as db:
                if not self._replayed.load(db, game_id).version:
                    settings = history.settings
                    store.set_settings(db, game_id, settings.variant, as_json(settings))
                    store.set_extra_help(db, game_id, extra_help)
                    store.append(db, game_id, [], history.standing, time.time())
            self.database.announce_change()
            return self.get(game_id)

    def lead_to(self, game_id: str, earlier: Sequence[Game]) -> Game:
        """Take every device that shows one of the earlier games to one that has begun already."""
        with self.database.lock:
            with self.database.writing() as db:
                store.link_rematch(db, game_id, None)  # or the links could go round in a ring
                _link(db, earlier, game_id)
            if (game := self.get(game_id)).rematch_id:
                self._announce(self._replayed.keep(replace(game, rematch_id=None)))
            return self._announce_next_game(earlier, game_id)

    def play(
        self,
        game_id: str,
        version: int,
        move: Move | None,
        rematch_seen: str | None = None,
        *,
        then_throw: bool = False,
        by_robot: bool = False,
    ) -> Game:
        """Make a move, an Undo, or with None a throw of the app's die or coin.

        With `then_throw`, the move and a throw are one version, and one Undo takes back both.
        `by_robot`, with no move, makes the robot's whole turn.
        `rematch_seen` is the `known_rematch` of the screen that was tapped, where that is known.
        """
        # The outer block keeps other threads out until the cache agrees with the commit.
        with self.database.lock:
            with self.database.writing() as db:
                game = self._replayed.load(db, game_id)
                if not _still_takes(game, None if then_throw else move, version):
                    raise StaleMove
                if game.rematch_id and rematch_seen not in (None, game.known_rematch):
                    raise RematchBegun(game.rematch_id)
                made = _robots_turn(game) if by_robot else _persons_tap(game, move, then_throw)
                history = game.history.then(as_one_tap(made))
                if sequel := _sequel(game, history):
                    made += sequel
                    history = history.joined_by(sequel)
                length = max(history.version, len(history.steps))
                if length > limits.MOVES_PER_GAME + history.standing.over:
                    raise IllegalMove(_("This game has no room for more moves. Choose Finish now."))
                log = [as_json(as_one_tap(made))]
                store.append(db, game_id, log, history.standing, time.time())
                if game.rematch_id:
                    _take_back_link(db, game, game.rematch_id)
                if timer := _timer_now(game, history):
                    store.set_timer(db, game_id, as_json(timer))
            if game.cup and game.history.standing.over != history.standing.over:
                self.database.announce_change()  # to the cup's other winner screens
            game = self._replayed.keep(replace(game, history=history, rematch_id=None, timer=timer))
        self._announce(game)
        return game

    def set_timer(self, game_id: str, minutes: int | None) -> Game:
        """Start a game's timer, or stop it if there are no minutes. Raises IllegalMove."""
        with self.database.lock:
            game = self.get(game_id)
            if game.history.standing.over:
                raise IllegalMove(_("The game is over."))
            return self._keep_timer(game, Timer.of(minutes, time.time()) if minutes else None)

    def rematch(self, game_id: str, plan: Callable[[Game], Plan], seen: str | None = None) -> Game:
        """Return the unfinished game that follows this one, or start one planned from the last.

        A screen that had `seen` the unfinished one, as its `known_rematch`, means to pass it over.
        """
        with self.database.lock:
            finished = self._finished_from(game_id)
            is_passed_over = bool(seen) and seen == finished[0].known_rematch
            if (rematch_id := finished[-1].rematch_id) and not is_passed_over:
                return self.lead_to(rematch_id, finished)
            series = [game for game in finished if game.series == finished[0].series]
            return self.begin(plan(series[-1]), series)

    def record_of(self, game: Game) -> Record:
        """Return a game as a record, without the moves that were undone."""
        with self.database.reading() as db:
            person_ids = [people_store.permanent_id(db, each) for each in game.person_ids]
        history = game.history
        return Record(history.ruleset, history.settings, history.moves, game.id, person_ids)

    def count_a_new_game(self) -> None:
        """Take one game from the day's allowance. Raises TooManyGames."""
        if not (self.guests_games if access.is_guest() else self.new_games).take():
            raise TooManyGames

    def refresh_one(self, game_id: str) -> None:
        """Have a game's open tables drawn again, after a change other than a move."""
        with self.database.lock:
            game = self._replayed.keep(self.get(game_id))
        self._announce(game)

    def _finished_from(self, game_id: str) -> list[Game]:
        """A finished game and those that followed it, as far as they are finished too."""
        finished: list[Game] = []
        game = self.get(game_id)
        while game.history.standing.over:
            finished.append(game)
            if game.rematch_id is None:
                break
            game = self.get(game.rematch_id)
        if not finished:
            is_reopened = game.history.just_undone is not None
            raise IllegalMove(_REOPENED if is_reopened else _("This game is not over yet."))
        return finished

    def _keep_timer(self, game: Game, timer: Timer | None) -> Game:
        with self.database.writing() as db:
            store.set_timer(db, game.id, as_json(timer) if timer else None)
        game = self._replayed.keep(replace(game, timer=timer))
        self._announce(game)
        return game

    def _announce_next_game(self, earlier: Sequence[Game], game_id: str) -> Game:
        """Tell the devices that show the earlier games to follow to this one, and return it."""
        call = next(self._replayed.revisions)
        for game in earlier:
            self._announce(
                self._replayed.keep(replace(game, rematch_id=game_id, rematch_call=call))
            )
        return self.get(game_id)

    def _add(self, db: Connection, history: History, plan: Plan, follows: Game | None) -> str:
        self.count_a_new_game()
        game_id, now = ids.new(), time.time()
        store.add(
            db,
            game_id,
            series=follows.series if follows else secrets.token_hex(4),
            ruleset_name=history.ruleset.name,
            variant=history.settings.variant,
            settings=as_json(history.settings),
            person_ids=[each.id for each in plan.people],
            now=now,
            cup=plan.cup,
            follows=follows.id if follows else None,
        )
        if plan.extra_help:
            store.set_extra_help(db, game_id, as_json(plan.extra_help))
        for move in history.opening:
            store.set_opening(db, game_id, as_json(Opening(move)))
        store.append(db, game_id, [], history.standing, now)
        return game_id

    def _announce(self, game: Game) -> None:
        for watcher in self.watchers:
            self.database.once_saved(partial(watcher, game))


def get_games() -> Games:
    """Return the games of the app that is answering this request."""
    return cast(Games, current_app.extensions["games"])


def _set_table(plan: Plan) -> History:
    """A robot gets a new pile for every game, and turns its first card over."""
    if (seat := robots.seat_in(plan.people)) is None:
        return History.begin(plan.ruleset, plan.settings)
    strength, luck = robots.strength_of(plan.people[seat]), secrets.SystemRandom().random
    history = History.begin(plan.ruleset, robot.seated(plan.settings, seat, strength, luck))
    return history.after(map(Opening, robot.new_card(history.state, seat)))


def _still_takes(game: Game, move: Move | None, version: int) -> bool:
    """An Undo means the same after the robot's reply, which may have overtaken it."""
    is_one_behind = version == game.version - 1 and not game.history.just_undone
    if isinstance(move, Undo) and is_one_behind and game.robot_replies:
        return True
    return game.history.still_takes(move, version)


def _persons_tap(game: Game, move: Move | None, then_throw: bool) -> list[Move]:
    if game.robot_seat is not None:
        robot.check_person_may(move, game.state, game.robot_seat)
        if then_throw:
            robot.check_person_may(None, game.state, game.robot_seat)
    if move is None:
        return [throw(game.history.next_throw())]
    if then_throw:
        return moves_in(throw(game.history.throws_after(move)))
    return [Undo(game.robot_replies) if isinstance(move, Undo) else move]


def _robots_turn(game: Game) -> list[Move]:
    if game.robot_seat is None:
        raise IllegalMove(_("No robot plays in this game."))
    is_last = game.turns_left is not None
    return robot.turn(
        game.state, game.robot_seat, lambda: throw(game.history.next_throw()), is_last=is_last
    )


def _sequel(game: Game, history: History) -> list[Move]:
    """What the app adds to a tap: the robot's next card, and the end that the timer calls for."""
    if history.just_undone:
        return []
    added = [] if game.robot_seat is None else robot.new_card(history.state, game.robot_seat)
    is_time_up = game.timer and game.timer.turns_left(history.standing) == 0
    return [*added, Finish()] if is_time_up and not history.standing.over else added


def _check_both_are_here(db: Connection, people: Pair) -> None:
    for person in people:
        if not (person.is_robot or people_store.find(db, person.id)):
            raise IllegalMove(_REMOVED.format(name=person.name))


def _first_timer(plan: Plan, last: Game | None) -> Timer | None:
    if plan.timer_minutes:
        return Timer.of(plan.timer_minutes, time.time())
    return last.timer.handed_on(time.time()) if last and last.timer else None


def _link(db: Connection, earlier: Sequence[Game], game_id: str) -> None:
    for game in earlier:  # each leads straight there, past any old winner screen
        store.link_rematch(db, game.id, game_id)


def _take_back_link(db: Connection, reopened: Game, next_id: str) -> None:
    """A cup's devices come back from its next game, unless someone there has moved."""
    store.link_rematch(db, reopened.id, None)
    if reopened.cup and reopened.history.standing.over:
        following = store.find(db, next_id)
        if following and following.cup == reopened.cup and not following.version:
            store.link_rematch(db, next_id, reopened.id)


def _timer_now(game: Game, history: History) -> Timer | None:
    return game.timer and game.timer.at(time.time(), history.standing)
