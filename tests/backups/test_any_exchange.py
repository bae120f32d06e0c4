"""Two devices do anything, and pass new and old backups and records around in any order."""

import json
import random
import time
from contextlib import suppress
from itertools import count

import pytest

from companion.backups import adding, backup_files, recently_deleted
from companion.backups import store as backups_store
from companion.backups.recently_deleted import OnePlayer
from companion.cup import cups
from companion.cup.cups import CupUnderWay, NothingToPlay
from companion.db.things import PortableDeck, PortableGame
from companion.decks import editing as decks_editing
from companion.decks import store as decks_store
from companion.games import store as games_store
from companion.games.play import Plan
from companion.games.replay import move_reader
from companion.people import merging, seats
from companion.people import store as people_store
from companion.people.merging import PlayedEachOther
from companion.people.store import NameTaken
from companion.rules import records
from companion.rules.core import IllegalMove
from companion.rules.d20 import moves
from companion.rules.history import Undo
from tests.backups.homes import TIE, rename
from tests.calls import change, read
from tests.d20_records import record
from tests.sweeps import sampled

NAMES = "Mia", "Dad", "Gran", "Bo", "Al"
TALLIES = "SELECT player, opponent, wins + losses + draws, wins FROM tallies"
RESULTS = "SELECT player, opponent, count(*), sum(outcome = 'win') FROM results GROUP BY 1, 2"


def same_again(game):
    ruleset = game.history.ruleset
    return Plan(ruleset, ruleset.rematch(game.state), game.people)


class Life:
    """Each public method is something that a household may do."""

    def __init__(self, home, chance):
        self._home, self._games, self._chance = home, home.games, chance
        self._database = home.database

    def start(self):
        names = self._chance.sample(NAMES, 2)
        tie = TIE | {"players": [{"name": name} for name in names]}
        game = self._chance.choice([record(names=names, sizes=(2, 2)), tie])
        written = game | {"game_id": f"{self._chance.getrandbits(96):024x}"}
        adding.add_record(self._games, json.dumps(written).encode(), {})

    def play(self):
        game = self._game()
        if game.history.ruleset.name == "d20":
            move = self._chance.choice([moves.Roll(1), moves.Roll(20), moves.Finish(), Undo()])
        else:
            finish = move_reader(game.history.ruleset).decode(b'{"do": "finish"}')
            move = self._chance.choice([Undo(), finish])
        self._games.play(game.id, game.version, move)

    play_on = play_more = play_again = play

    def rematch(self):
        self._games.rematch(self._game().id, same_again)

    def delete(self):
        change(self._database, games_store.delete, self._game().id)

    def put_back(self):
        entries = recently_deleted.entries(self._database)
        recently_deleted.put_back(self._database, self._chance.choice(entries).id)

    def rename(self):
        rename(self._database, self._person(), self._chance.choice(NAMES))

    def merge(self):
        change(self._database, merging.merge, self._person(), self._person())

    def remove(self):
        change(self._database, people_store.remove, self._person())

    def cup(self):
        everyone = read(self._database, people_store.every)
        if (cup := read(self._database, cups.current)) and cup.is_under_way:
            cups.play_next(self._games, cup.id)
        elif len(everyone) >= 3:
            change(self._database, cups.begin, [each.id for each in everyone[:3]], is_quick=True)

    def leave_or_stop_the_cup(self):
        if (cup := read(self._database, cups.current)) and self._chance.random() < 0.3:
            change(self._database, cups.stop, cup.id)
        elif cup:
            entrant, _ = self._chance.choice(cup.table)
            change(self._database, cups.set_left, cup.id, entrant.person.id, not entrant.has_left)

    def add_deck(self):
        self._home.add_deck(self._chance.choice("XY"), self._chance.choice("AB"))

    def change_deck(self):
        self._home.put_in(self._deck().name, self._chance.choice("AB"))

    def rename_deck(self):
        change(self._database, decks_editing.rename, self._deck().id, self._chance.choice("XYZ"))

    def give_deck(self):
        person = read(self._database, people_store.get, self._person())
        change(self._database, seats.give_deck, person, self._deck().id)

    def delete_deck(self):
        change(self._database, decks_store.delete, self._deck().id)

    def _game(self):
        return self._games.get(self._chance.choice(self._home.game_paths()[-4:])[3:])

    def _person(self):
        return self._chance.choice(read(self._database, people_store.every)).id

    def _deck(self):
        return self._chance.choice(read(self._database, decks_store.every))


DOINGS = [name for name in vars(Life) if not name.startswith("_")]
REFUSALS = (
    IndexError,
    IllegalMove,
    NameTaken,
    PlayedEachOther,
    CupUnderWay,
    NothingToPlay,
    OnePlayer,
)


@pytest.fixture(autouse=True)
def _repeatable(monkeypatch, request):
    """Ids and the clock break ties, so they follow the seed too."""
    chance, ticks = random.Random(request.node.name), count(int(time.time()))
    monkeypatch.setattr("companion.db.ids.new", lambda: f"{chance.getrandbits(96):024x}")
    monkeypatch.setattr("time.time", lambda: float(next(ticks)))


def held(home):
    with home.database.reading() as db:
        return backups_store.read_snapshot(db)


def add(home, content, chance):
    """Whether anything changed."""
    (file := home.folder / "sent.db").write_bytes(content)
    with backup_files.opened(file) as backup:
        asked = adding.preview(home.database, backup).namesakes
        answers = {each.there.id: chance.random() < 0.7 for each in asked}
        return adding.add(home.database, backup, answers).is_a_change


def import_a_record(home, giver, chance):
    games = giver.games
    written = records.write(games.record_of(games.get(chance.choice(giver.game_paths())[3:])))
    asked = adding.preview_record(home.database, written).namesakes
    adding.add_record(home.games, written, {each.there.id: True for each in asked})


def as_the_family_sees_it(home):
    now = held(home)
    name_of = {id_: (each.name, each.is_removed) for id_, each in now.people.items()}
    cup = read(home.database, cups.current)
    return {
        "games": {g.id: (g.log, [name_of[each] for each in g.seats]) for g in now.games.values()},
        "people": {
            each.name: (each.colour, each.emblem, home.usual_deck(each.name))
            for each in read(home.database, people_store.every)
        },
        "decks": home.decks(),
        "scores": home.scores(),
        "cup": cup and sorted((e.person.name, e.has_left, row.rank) for e, row in cup.table),
    }


def check_nothing_is_lost_or_revived(before, theirs, after):
    """Each game and deck is here, is in Recently deleted, or was deleted here already."""
    waiting = {each.thing.id for each in after.recently_deleted.values()}
    for kind in (PortableGame, PortableDeck):
        was, came, now = (side.by_kind[kind].keys() for side in (before, theirs, after))
        assert was <= now | waiting
        assert now <= was | came
        for each in came - was:
            here, there = (side.deletions.get(each) for side in (before, theirs))
            is_deleted = bool(here and here.steps % 2 and not (there and there.steps >= here.steps))
            assert (each in now) != is_deleted


# In the last three, the two devices merge the same people differently.
@pytest.mark.parametrize("seed", sampled([*range(20), 283, 342, 470], 0, 1, 283, 342, 470))
def test_both_end_alike_with_nothing_lost_doubled_or_revived(home, away, seed):
    chance, backups = random.Random(seed), []
    for _ in range(150):
        side, other = chance.sample([home, away], 2)
        if (luck := chance.random()) < 0.88:
            with suppress(*REFUSALS):
                getattr(Life(side, chance), chance.choice(DOINGS))()
        elif luck < 0.9 and other.game_paths():
            import_a_record(side, other, chance)
        else:
            backups.append((other.backup(), held(other)))
            content, theirs = chance.choice([backups[-1], chance.choice(backups)])
            before, seen = held(side), as_the_family_sees_it(side)
            is_a_change = add(side, content, chance)
            check_nothing_is_lost_or_revived(before, theirs, held(side))
            if is_a_change and chance.random() < 0.3:
                adding.undo_last(
                    side.database, read(side.database, backups_store.time_of_last_adding)
                )
                assert as_the_family_sees_it(side) == seen
            else:
                assert not add(side, content, chance)

    for taker, giver in [(home, away), (away, home)]:
        add(taker, giver.backup(), chance)
    assert as_the_family_sees_it(home) == as_the_family_sees_it(away)
    for side, other in [(home, away), (away, home)]:
        assert not add(side, other.backup(), chance)
        assert side.rows(TALLIES) == side.rows(RESULTS)
        assert side.rows("PRAGMA foreign_key_check") == []
        pages = ("/", "/scoreboard", "/recently-deleted", *side.game_paths())
        assert all(side.get(path).status_code == 200 for path in pages)
