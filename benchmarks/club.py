"""Many tables at once: three devices at each, and a move every two seconds."""

import asyncio
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks import harness
from benchmarks.client import Connection, Player, cookie_of
from benchmarks.harness import Figure, ms, percentile
from companion.server.listener import raise_open_file_limit
from tests.catalogue import full_data
from tests.d20_records import record
from tests.serving import Server, run
from tests.visitor import Visitor

CLUB = 100
DEVICES = 3
SECONDS_A_MOVE = 2
MOVES = 15
PATIENCE_SECONDS = 240


@dataclass
class Evening:
    delays: list[float] = field(default_factory=list)  # from when a tap was due, to each device
    refused_streams: int = 0
    failed_taps: int = 0
    lost: int = 0  # moves missing from the database, and devices left behind
    seconds: float = 0
    peak_bytes: int = 0


class Table:
    def __init__(self, evening: Evening, game: str) -> None:
        self.evening, self.game = evening, game
        self.due: list[float] = []
        self.shown: dict[int, int] = {}
        self.watchers: list[asyncio.Task[None]] = []

    async def sit_down(self, port: int, parent: Visitor) -> None:
        self.player = Player(await Connection.open(port), parent, self.game)
        for device in range(DEVICES):
            connection = await Connection.open(port)
            screens = connection.listen(self.game, cookie_of(parent))
            if await anext(screens, None):
                self.shown[device] = 0
                self.watchers.append(asyncio.create_task(self._watch(device, screens)))
            else:
                self.evening.refused_streams += 1
                connection.close()

    async def play(self, first_due: float) -> None:
        # Timed from when a tap was due, so that falling behind cannot hide itself.
        for number in range(MOVES):
            self.due.append(first_due + number * SECONDS_A_MOVE)
            await asyncio.sleep(self.due[-1] - time.perf_counter())
            self.evening.failed_taps += not await self.player.tap()

    def devices_behind(self) -> int:
        return sum(version != self.player.version for version in self.shown.values())

    async def _watch(self, device: int, screens) -> None:
        async for version, arrived in screens:
            self.evening.delays += [arrived - due for due in self.due[self.shown[device] : version]]
            self.shown[device] = version


async def host(server: Server, parent: Visitor, count: int) -> Evening:
    evening, rng = Evening(), random.Random(count)
    tables = [Table(evening, parent.load(record())) for _ in range(count)]
    for table in tables:
        await table.sit_down(server.port, parent)
    began = time.perf_counter()
    playing = asyncio.gather(*(t.play(began + rng.uniform(0, SECONDS_A_MOVE)) for t in tables))
    memory = psutil.Process(server.process.pid).memory_info
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not playing.done() or any(table.devices_behind() for table in tables):
                evening.peak_bytes = max(evening.peak_bytes, memory().rss)
                await asyncio.sleep(0.25)
    evening.seconds = time.perf_counter() - began
    for table in tables:
        saved = len(parent.record(table.game)["moves"])
        evening.lost += abs(table.player.moves - saved) + table.devices_behind()
    watchers = [watcher for table in tables for watcher in table.watchers]
    for watcher in watchers:
        watcher.cancel()
    await asyncio.wait(watchers)
    return evening


def evening_of(folder: Path, tables: int) -> tuple[Evening, bool]:
    """How it went, and whether the server then stopped cleanly with nothing logged."""
    raise_open_file_limit(tables * (DEVICES + 1) + 100)
    with harness.companion(folder) as (server, parent):
        banner, game = server.output, parent.start()
        # A search and a picture bring in everything that the catalogue needs.
        parent.get(f"{game}/card/0?q=pikachu"), parent.get(f"{game}/pictures/base1-58")
        evening = asyncio.run(host(server, parent, tables))
        return evening, server.stop() == 0 and server.output == banner


def describe(evening: Evening) -> str:
    p50, p99 = (ms(percentile(evening.delays, share)) for share in (0.5, 0.99))
    return (
        f"p50 {p50}, p99 {p99}, {evening.lost} lost, {evening.failed_taps} failed, "
        f"{evening.peak_bytes / 1e6:.0f} MB"
    )


def club(folder: Path) -> Iterator[Figure]:
    if has_cards := full_data.STANDIN.exists():
        with full_data.standin() as source:
            run("cards", "update", "--source", source, "--data-dir", folder / "data", check=True)
    evening, is_clean = evening_of(folder, CLUB)
    is_met = percentile(evening.delays, 0.99) <= 0.1 and evening.peak_bytes <= 120e6
    yield Figure(
        f"A club of {CLUB} tables, {'with' if has_cards else 'without'} the catalogue loaded",
        describe(evening),
        "none lost, p99 at most 100 ms, at most 120 MB",
        is_met and is_clean and not (evening.lost or evening.failed_taps),
    )
