"""A move that a phone has shown survives the server being killed."""

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.server.streams import screens
from tests.serving import wait_for
from tests.visitor import Visitor, version_in

KILLS = 20
TABLES = 4
MOST_MOVES_A_ROUND = 450


def move_for(version):
    return {"do": "roll", "value": 1 + version % 5, "real": True}


def test_no_move_that_was_shown_is_lost_in_many_kills_under_load(server):
    rng = random.Random(20)
    with closing(Visitor.of_server(server)) as parent:
        shown = {parent.start(): [0] for _ in range(TABLES)}

        def tap_until_killed(game):
            with suppress(httpx.TransportError):
                version = parent.version(game)
                for _ in range(MOST_MOVES_A_ROUND):
                    version = version_in(parent.tap(game, move_for(version), version).text)
                    shown[game].append(version)

        def watch_until_killed(game):
            with suppress(httpx.TransportError), screens(parent, game) as boards:
                shown[game].extend(map(version_in, boards))

        for _ in range(KILLS):
            due = {game: max(versions) + rng.randint(2, 12) for game, versions in shown.items()}
            with ThreadPoolExecutor(2 * TABLES) as pool:
                jobs = [
                    pool.submit(job, g)
                    for job in (tap_until_killed, watch_until_killed)
                    for g in shown
                ]
                wait_for(lambda due=due: all(max(shown[game]) >= due[game] for game in shown))
                server.kill()
            assert [job.exception() for job in jobs] == [None] * len(jobs)

            server.start()
            with closing(sqlite3.connect(server.data_dir / "companion.db")) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            for game, versions in shown.items():
                moves = parent.record(game)["moves"]
                assert len(moves) >= max(versions)
                assert moves == [move_for(version) for version in range(len(moves))]
