"""A family does anything to its cups, and each keeps what a cup promises."""

import random
import time
from contextlib import suppress
from itertools import count

import pytest

from companion.backups import recently_deleted
from companion.backups.recently_deleted import OnePlayer
from companion.cup import cups
from companion.cup.cups import CupUnderWay, NothingToPlay
from companion.games import store as games_store
from companion.people import merging
from companion.people import store as people_store
from companion.people.merging import PlayedEachOther
from companion.rules.d20 import moves
from companion.rules.history import Undo
from tests.calls import change, read
from tests.games.evening import family

REFUSALS = IndexError, CupUnderWay, NothingToPlay, PlayedEachOther, OnePlayer


@pytest.fixture(autouse=True)
def _a_clock_that_always_moves(monkeypatch):
    ticks = count(int(time.time()))
    monkeypatch.setattr("time.time", lambda: float(next(ticks)))


class Family:
    """The things that it may do, each with what must hold afterwards."""

    def __init__(self, home, chance):
        self._home, self._chance, self._games = home, chance, home.games
        self._database, self._stopped = home.database, set()
        self._names = (f"P{number}" for number in count())

    def begin(self):
        missing = 5 - len(self._everyone())
        family(self._home, *(next(self._names) for _ in range(missing)))
        entrants = self._chance.sample(self._everyone(), self._chance.choice([3, 3, 4]))
        before = self._champions()
        change(self._database, cups.begin, [each.id for each in entrants], is_quick=True)
        assert before.items() <= self._champions().items()

    def play(self):
        game = cups.play_next(self._games, self._current().id)
        assert set(game.person_ids) <= {each.id for each in self._everyone()}
        if self._chance.random() < 0.8:
            self._finish(game)

    play_on = play_more = play_again = play

    def finish_any_game(self):
        self._finish(self._game(over=False))

    def undo(self):
        game = self._game(over=True)
        self._games.play(game.id, game.version, Undo())

    def stop(self):
        cup_id = self._current().id
        assert change(self._database, cups.stop, cup_id)
        self._stopped.add(cup_id)

    def leave_or_return(self):
        cup, before = self._current(), self._stars()
        entrant, _ = self._chance.choice(cup.table)
        change(self._database, cups.set_left, cup.id, entrant.person.id, not entrant.has_left)
        assert entrant.has_left or self._has_nobody_lost_stars(before)

    def remove(self):
        before, champions = self._stars(), self._champions()
        change(self._database, people_store.remove, self._person())
        assert self._has_nobody_lost_stars(before)
        for cup_id, now in self._champions().items():
            if champions[cup_id] or cup_id in self._closed():
                assert now == champions[cup_id]

    def merge(self):
        double, person = self._person(), self._person()
        playing = {
            cup.id
            for cup in self._every()
            for entrant, _ in cup.table
            if entrant.person.id in (double, person) and not entrant.has_left
        }
        change(self._database, merging.merge, double, person)
        for cup in self._every():
            is_in = any(each.person.id == person and not each.has_left for each, _ in cup.table)
            assert is_in == (cup.id in playing)

    def delete(self):
        change(
            self._database,
            games_store.delete,
            self._chance.choice(self._home.game_paths()[-6:])[3:],
        )

    def put_back(self):
        entry, closed = (
            self._chance.choice(recently_deleted.entries(self._database)),
            self._closed(),
        )
        before = self._champions()
        recently_deleted.put_back(self._database, entry.id)
        if entry.kind == "cup":
            query = "SELECT id FROM cups WHERE uid = ?"
            self._stopped.remove(self._home.rows(query, entry.thing.id)[0][0])
        elif entry.kind == "person":
            assert all(self._champions()[each] == before[each] for each in closed)

    def regret(self):
        before, entries = self._tables(), len(recently_deleted.entries(self._database))
        self._chance.choice([self.delete, self.remove, self.stop])()
        latest, *earlier = recently_deleted.entries(self._database)
        assert len(earlier) == entries
        recently_deleted.put_back(self._database, latest.id)
        self._stopped -= {cup.id for cup in self._every() if cup.is_open}
        assert self._tables() == before

    def check(self):
        for cup in self._every():
            assert not (cup.champions and (cup.id in self._stopped or cup.to_play))
            rows = [row for _, row in cup.table]
            assert sum(row.stars for row in rows) == sum(r.played + 2 * r.walkovers for r in rows)
            for row in rows:
                is_parted = any(r.stars == row.stars and r.rank != row.rank for r in rows)
                assert is_parted == (row.own_games is not None or row.cards_ahead is not None)
        crowned = [each for champions in self._champions().values() for each in champions]
        for person in self._everyone():
            assert read(self._database, cups.won_by, person) == crowned.count(person.id)

    def _everyone(self):
        return read(self._database, people_store.every)

    def _every(self):
        return [
            read(self._database, cups.find, each)
            for (each,) in self._home.rows("SELECT id FROM cups")
        ]

    def _closed(self):
        return [cup.id for cup in self._every() if not cup.is_open]

    def _champions(self):
        return {cup.id: [each.id for each in cup.champions] for cup in self._every()}

    def _tables(self):
        return [([row for _, row in cup.table], cup.champions) for cup in self._every()]

    def _stars(self):
        return {(c.id, each.person.id): r.stars for c in self._every() for each, r in c.table}

    def _has_nobody_lost_stars(self, before):
        return all(stars >= before[who] for who, stars in self._stars().items())

    def _current(self):
        if cup := read(self._database, cups.current):
            return cup
        raise NothingToPlay

    def _person(self):
        return self._chance.choice(self._everyone()).id

    def _game(self, *, over):
        rows = self._home.rows("SELECT id FROM games WHERE over = ? ORDER BY number", over)
        return self._games.get(self._chance.choice(rows[-4:])[0])

    def _finish(self, game):
        knockouts = [moves.KnockOut(self._chance.randrange(2))] * self._chance.randrange(3)
        for move in (*knockouts, moves.Finish()):
            if not game.history.standing.over:
                game = self._games.play(game.id, game.version, move)


DOINGS = [name for name in vars(Family) if not name.startswith(("_", "check"))]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_done_to_cups_they_keep_their_promises(home, seed):
    chance = random.Random(seed)
    doer = Family(home, chance)
    for _ in range(120):
        with suppress(*REFUSALS):
            getattr(doer, chance.choice(DOINGS))()
        doer.check()
    for page in ("/", "/cup", "/scoreboard", *(f"{game}/cup" for game in home.game_paths()[-3:])):
        assert home.get(page, follow_redirects=True).status_code == 200
