"""Playing one game after another, and tapping what a winner screen offers."""

import re
import sqlite3
import time
from contextlib import closing

from tests.d20.boards import board
from tests.d20_records import FINISH
from tests.people.pages import add, page_of
from tests.visitor import FETCH, text_of


def win(parent, game, seat):
    """By one card."""
    parent.play(game, {"do": "knock_out", "player": 1 - seat}, FINISH)
    return game


def go_on(visitor, game, route, **fields):
    """Post as a winner screen that has seen no rematch does, and give the game that follows."""
    response = visitor.submit(f"{game}/{route}", {"rematch": "", **fields}, headers=FETCH)
    assert response.status_code == 200, text_of(response)
    return re.search(r'data-game="([^"]*)', response.json()["board"])[1]


def leads_to(visitor, game):
    found = re.search(r'data-rematch="([^"]*)', board(visitor, game))
    return found and found[1]


def each(parent, game, field):
    return [player.get(field, 0) for player in parent.record(game)["players"]]


def id_of(parent, name):
    return page_of(parent, name).rpartition("/")[2]


def family(parent, *names):
    """Their ids."""
    return [add(parent, name).rpartition("/")[2] for name in names]


def run_out_the_timers(server):
    with closing(sqlite3.connect(server.data_dir / "companion.db")) as db, db:
        db.execute("UPDATE games SET timer = json_set(timer, '$.ends_at', ?)", (time.time(),))
