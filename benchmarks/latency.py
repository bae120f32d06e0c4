"""How long one family waits. Each pair of things compared is measured turn and turn about."""

import asyncio
import http.client
import random
import time
from collections.abc import Awaitable, Iterator
from contextlib import closing
from pathlib import Path

from benchmarks import harness
from benchmarks.client import Connection, Player, cookie_of
from benchmarks.harness import Figure, ms, percentile, ratio
from companion.backups import adding
from companion.db.database import Database
from companion.db.keys import Keys
from companion.games.play import Games
from companion.rules import records
from companion.rules.d20 import D20, moves, settings
from companion.rules.records import Record
from tests.d20_records import record
from tests.server.streams import stalled
from tests.serving import free_port, is_listening

GAMES, TAPS_A_GAME = 10, 100
PAGE_LOADS = 200
STARTS = 42
FAMILY = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


async def timed(action: Awaitable[object]) -> float:
    began = time.perf_counter()
    await action
    return time.perf_counter() - began


def tap_to_other_phone(folder: Path) -> Iterator[Figure]:
    async def measure() -> tuple[list[float], list[float]]:
        bare, ours, base = await Connection.open(floor_port), [], []
        for _ in range(GAMES):
            game = parent.load(record(sizes=(60, 60)))
            player = Player(await Connection.open(server.port), parent, game)
            streams = [await Connection.open(server.port) for _ in range(2)]
            own, others = (each.listen(game, cookie_of(parent)) for each in streams)
            await anext(own), await anext(others)
            for _ in range(TAPS_A_GAME):
                base.append(await timed(bare.request("/", body="a=1")))
                began = time.perf_counter()
                _, (version, arrived), _ = await asyncio.gather(
                    player.tap(), anext(others), anext(own)
                )
                assert version == player.version
                ours.append(arrived - began)
        return ours, base

    with harness.companion(folder) as (server, parent), harness.floor(folder) as floor_port:
        ours, base = asyncio.run(measure())
    yield ratio(
        "Tap to the other phone holding the new screen, p50, against the floor", ours, base, 2.5
    )
    yield Figure(
        "The same, p99", f"{ms(percentile(ours, 0.99))} against {ms(percentile(base, 0.99))}"
    )


def long_game(folder: Path) -> Iterator[Figure]:
    async def measure() -> dict[int, list[float]]:
        connection, samples = await Connection.open(server.port), {1700: [], 170: []}
        for _ in range(2 * GAMES):
            games = {n: parent.load(record(*[1] * n)) for n in samples}
            players = {n: Player(connection, parent, game, n) for n, game in games.items()}
            for _ in range(20):
                for length, player in players.items():
                    samples[length].append(await timed(player.tap()))
        return samples

    with harness.companion(folder) as (server, parent):
        samples = asyncio.run(measure())
    yield ratio(
        "A move in a game of 1,700 moves, against one of 170", samples[1700], samples[170], 1.5
    )


def seed(folder: Path, count: int) -> None:
    """Finished games of 150 moves among six people, and one in ten left unfinished."""
    rng = random.Random(count)
    with closing(Database(folder / "data")) as database:
        games = Games(database)
        for number in range(count):
            players = tuple(settings.Player(name=name) for name in rng.sample(FAMILY, 2))
            log = [moves.Roll(20 if rng.random() < 0.08 else 1) for _ in range(150)]
            ending = [moves.Finish()] if number % 10 else []
            game = Record(D20, settings.Settings(players=players), [*log, *ending], f"{number:016}")
            adding.add_record(games, records.write(game), {})


def many_games(folder: Path) -> Iterator[Figure]:
    async def measure(path: str) -> list[list[float]]:
        phones = [(await Connection.open(s.port), cookie_of(parent)) for s, parent in (many, few)]
        samples: list[list[float]] = [[], []]
        for _ in range(PAGE_LOADS):
            for (connection, cookie), taken in zip(phones, samples, strict=True):
                taken.append(await timed(connection.request(path, cookie)))
        return samples

    for count in (5000, 500):
        seed(folder / str(count), count)
    with harness.companion(folder / "5000") as many, harness.companion(folder / "500") as few:
        for name, path in (("Home", "/"), ("Trophies", "/scoreboard")):
            assert many[1].get(path).status_code == 200
            yield ratio(f"{name} with 5,000 games, against 500", *asyncio.run(measure(path)), 2)
    seconds = percentile([start_companion(folder / "5000/data") for _ in range(STARTS)], 0.5)
    yield Figure("Command to first page with 5,000 games, whose database is checked", ms(seconds))


def first_page(port: int, path: str, *command: object) -> float:
    began = time.perf_counter()
    with harness.process(*command):
        while not is_listening(port) and time.perf_counter() < began + 30:
            time.sleep(0.002)
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as browser:
            browser.request("GET", path)
            response = browser.getresponse()
            if response.status == 303:  # the key has been traded for a cookie
                response.read()
                browser.request(
                    "GET", "/", headers={"Cookie": response.headers["Set-Cookie"].split(";")[0]}
                )
                response = browser.getresponse()
            assert (response.status, bool(response.read())) == (200, True)
        return time.perf_counter() - began


def start_companion(data: Path) -> float:
    serve = ("companion", "--host", "127.0.0.1", "--no-browser", "--data-dir", data, "--port")
    return first_page(port := free_port(), f"/?key={Keys(data).household}", *serve, port)


def starts(folder: Path, data_dirs: list[Path], what: str) -> Figure:
    ours, base = [], []
    for data in data_dirs:
        ours.append(start_companion(data))
        bare = ("benchmarks.floor", folder / "floor.db")
        base.append(first_page(port := free_port(), "/", *bare, port))
    # The first start of each compiles its modules, which pip does at installation.
    return ratio(what, ours[1:], base[1:], 2.5)


def start_up(folder: Path) -> Iterator[Figure]:
    yield starts(folder, [folder / "data"] * STARTS, "Command to first page, against the floor")
    new_folders = [folder / str(number) for number in range(STARTS)]
    yield starts(folder, new_folders, "The same, the very first time")


def stop(folder: Path) -> Iterator[Figure]:
    with harness.companion(folder) as (server, parent), stalled(server, parent, parent.start(), 60):
        began = time.perf_counter()
        is_clean = server.stop() == 0
        seconds = time.perf_counter() - began
    what = "Ctrl-C to exit, with 60 streams and 120 half-sent requests"
    yield Figure(what, ms(seconds), "at most 3 s", is_clean and seconds <= 3)
