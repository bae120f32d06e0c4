"""Two households do anything, and pass new and old backups around in any order."""

import json
import random
import time
from contextlib import suppress

import pytest

from companion.games import move_reader
from companion.household.cups import CupUnderWay, NothingToPlay
from companion.household.people import NameTaken, PlayedEachOther
from companion.rules import records
from companion.rules.core import IllegalMove
from companion.rules.d20 import moves
from companion.rules.history import Undo
from tests.adding.homes import NOTHING, TIE
from tests.d20_records import record

NAMES = "Mia", "Dad", "Gran", "Bo", "Al"
TALLIES = "SELECT player, opponent, wins + losses + draws, wins FROM tallies"
RESULTS = "SELECT player, opponent, count(*), sum(outcome = 'win') FROM results GROUP BY 1, 2"


class Life:
    """Each public method is something that a household may do."""

    def __init__(self, home, chance):
        self._home, self._games, self._chance = home, home.host.games, chance

    def start(self):
        names = self._chance.sample(NAMES, 2)
        tie = TIE | {"players": [{"name": name} for name in names]}
        written = self._chance.choice([record(names=names, sizes=(2, 2)), tie])
        self._games.create(*records.read(json.dumps(written).encode())[0])

    def play(self):
        game = self._game()
        if game.history.family.name == "d20":
            move = self._chance.choice([moves.Roll(1), moves.Roll(20), moves.Finish(), Undo()])
        else:
            move = self._chance.choice([Undo(), self._finish(game)])
        self._games.play(game.id, game.version, move)

    play_on = play_more = play

    def rematch(self):
        self._games.rematch(self._game().id)

    def close_links(self):
        self._games.close_links()

    def delete(self):
        self._games.delete(self._game().id)

    def rename(self):
        self._games.rename_player(self._person(), self._chance.choice(NAMES))

    def merge(self):
        self._home.household.people.merge(self._person(), self._person())

    def remove(self):
        self._home.household.people.remove(self._person())

    def cup(self):
        cups, everyone = self._home.household.cups, self._home.household.people.every()
        if (cup := cups.current()) and cup.is_under_way:
            cups.play_next(cup.id)
        elif len(everyone) >= 3:
            cups.begin([each.id for each in everyone[:3]], is_quick=True)

    def add_deck(self):
        self._home.add_deck(self._chance.choice("XY"), self._chance.choice("AB"))

    def change_deck(self):
        self._home.put_in(self._chance.choice(list(self._home.decks())), self._chance.choice("AB"))

    def _finish(self, game):
        return move_reader(game.history.family).decode(b'{"do": "finish"}')

    def _game(self):
        return self._games.get(self._chance.choice(self._home.game_paths()[-4:])[3:])

    def _person(self):
        return self._chance.choice(self._home.household.people.every()).id


DOINGS = [name for name in vars(Life) if not name.startswith("_")]
REFUSALS = IndexError, IllegalMove, NameTaken, PlayedEachOther, CupUnderWay, NothingToPlay


def add(home, content):
    (file := home.folder / "sent.db").write_bytes(content)
    return home.household.restores.add_from(file).told()


def cards_of(home):
    return {"".join(sorted(cards)) for cards in home.decks().values()}


def holds_all(home, logs):
    ours = home.logs()
    return all(any(our[: len(log)] == log for our in ours) for log in logs)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_nothing_grows_and_both_end_alike(home, away, seed):
    chance, backups = random.Random(seed), []
    for _ in range(120):
        side, other = chance.sample([home, away], 2)
        if chance.random() < 0.85:
            with suppress(*REFUSALS):
                getattr(Life(side, chance), chance.choice(DOINGS))()
            continue
        backups.append((other.backup(), other.logs()))
        content, logs = chance.choice([backups[-1], chance.choice(backups)])
        before = side.logs()
        assert "Left out" not in add(side, content)
        assert holds_all(side, before + logs)
        assert add(side, content) == NOTHING

    for taker, giver in [(home, away), (away, home)] * 2:
        add(taker, giver.backup())
    assert add(home, away.backup()) == add(away, home.backup()) == NOTHING
    assert home.logs() == away.logs()
    assert cards_of(home) == cards_of(away)
    for side in (home, away):
        assert side.rows(TALLIES) == side.rows(RESULTS)
        assert side.rows("SELECT id FROM games WHERE player0 = player1") == []
        assert side.rows("SELECT id FROM games JOIN closed_links USING (id)") == []
        assert side.rows("SELECT count(*) <= 1 FROM cups WHERE is_open") == [(1,)]
        assert all(side.get(path).status_code == 200 for path in ("/", *side.game_paths()))


@pytest.mark.slow
def test_five_thousand_games_are_added_in_reasonable_time(home, away):
    away.load(record(*[1] * 19, 20, sizes=(1, 1)))
    columns = "series, family, title, settings, player0, player1, version, last_played"
    away.run(
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)"
        f" INSERT INTO games (id, {columns}) SELECT 'game' || i, {columns} FROM n, games"
    )
    away.run("INSERT OR IGNORE INTO moves SELECT number, moves.version, move FROM games, moves")
    home.load(record(1))
    backup, began = away.backup(), time.process_time()
    assert (add(home, backup), add(home, backup)) == ("Added 5,000 games.", NOTHING)
    assert time.process_time() - began < 60
