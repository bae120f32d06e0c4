"""Download memory, search time, fair-game time and taps a turn, on the full catalogue.

Run from the project's root: python benchmarks/cards.py [--source LOOPBACK_URL]
It exits with 1 if a figure is over its budget.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from companion.cards.catalogue import Catalogue
from companion.cards.downloader import Downloader
from companion.cards.estimator import Estimator
from companion.cards.fairness import Matchup
from companion.cards.printing import Printing
from companion.rules.d20 import engine, moves
from companion.rules.d20.bands import FACES
from companion.rules.d20.settings import CLASSIC, Player, Settings

STANDIN = Path(__file__).resolve().parents[2] / "shared" / "cards" / "standin.py"

Figure = tuple[str, float, str, float | None]  # label, value, unit, budget


@contextmanager
def serving(source: str | None) -> Iterator[str]:
    if source:
        yield source
        return
    with subprocess.Popen([sys.executable, STANDIN], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def measure_download(folder: Path, source: str) -> Iterator[Figure]:
    others, peak, began = set(psutil.Process().children()), 0, time.perf_counter()
    with closing(Downloader(folder, source)) as downloader:
        downloader.start()
        while downloader.wait(0.01).state == "running":
            with suppress(psutil.Error):
                children = set(psutil.Process().children(recursive=True)) - others
                peak = max(peak, sum(child.memory_info().rss for child in children))
        if downloader.status.error:
            sys.exit(downloader.status.error)
    yield f"download of {downloader.status.cards:,} Pokémon", time.perf_counter() - began, "s", None
    yield "download, peak memory", peak / 1e6, "MB", 250


def measure_loading(catalogue: Catalogue) -> Iterator[Figure]:
    before, began = psutil.Process().memory_info().rss, time.perf_counter()
    catalogue.search("charzard")
    yield "first search", (time.perf_counter() - began) * 1000, "ms", None
    yield "memory that it adds", (psutil.Process().memory_info().rss - before) / 1e6, "MB", None


def queries(cards: list[Printing]) -> Iterator[str]:
    """Each name letter by letter, then misspelled, then with its number."""
    for card in cards:
        name = card.name.lower()
        yield from (name[:end] for end in range(1, len(name) + 1))
        yield from (name[:2] + name[3:], name[:3] + "q" + name[3:])
        yield from (f"{name} {card.number}", card.number)


def measure_search(catalogue: Catalogue, cards: list[Printing]) -> Iterator[Figure]:
    times = []
    for text in queries(cards):
        began = time.perf_counter()
        catalogue.search(text)
        times.append((time.perf_counter() - began) * 1000)
    yield f"search p50 of {len(times):,}", statistics.median(times), "ms", None
    yield "search p95", statistics.quantiles(times, n=20)[-1], "ms", 20


def measure_estimates(printings: list[Printing]) -> Iterator[Figure]:
    cards = tuple(printing.to_card() for printing in printings)
    with closing(Estimator()) as estimator:
        for size, limit in ((6, 1), (20, None), (20, 3), (60, None), (60, 99)):
            matchup = Matchup((cards[:size], cards[-size:]), (size, size), 0, limit)
            began = time.perf_counter()
            games = estimator.estimate(matchup).result().asked.games
            label = f"fair game, {size} cards, retreat limit {limit}, {games} games"
            yield label, time.perf_counter() - began, "s", 2


def taps_and_turns(printings: list[Printing], generator: random.Random) -> tuple[int, int]:
    """One game without retreats between two saved decks, in which every pick is made."""
    size = CLASSIC.deck_size
    dealt = [printing.to_card() for printing in generator.sample(printings, 2 * size)]
    # A pile is turned over in the order of its deck, which the engine knows nothing about.
    players = Player(name="A", deck=tuple(dealt[:size])), Player(name="B", deck=tuple(dealt[size:]))
    state, taps = engine.start(Settings(players=players)), 0
    while not state.over:
        move: moves.AnyMove = moves.Roll(generator.choice(FACES))
        if state.picker is not None:
            move = moves.Pick(state.picker, min(state.sides[state.picker].unseen))
        elif state.question == "kind":
            move = moves.Answer(kind="two")
        elif state.question == "enough":
            move = moves.Answer(enough=generator.random() < 0.25)
        state, taps = engine.play(state, move)[0], taps + 1
    return taps, state.turns_played


def measure_taps(printings: list[Printing], games: int = 2000) -> Iterator[Figure]:
    generator = random.Random(1)
    played = [taps_and_turns(printings, generator) for _ in range(games)]
    taps, turns = map(sum, zip(*played, strict=True))
    yield f"two saved decks of 20, mean of {games:,} games", turns / games, "turns", None
    yield "taps a turn", taps / turns, "taps", 1.45


def measure(source: str | None) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        with serving(source) as address:
            yield from measure_download(Path(folder), address)
        catalogue = Catalogue(Path(folder))
        yield from measure_loading(catalogue)
        cards = [
            card
            for start in "abcdefghilmprstvwz"
            for card in catalogue.search(start, 0, 2000).cards
        ]
        cards = random.Random(1).choices(cards, k=200)
        yield from measure_search(catalogue, cards)
        yield from measure_estimates(cards)
        yield from measure_taps(cards)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", help="a TCGdex API on loopback")
    source = parser.parse_args().source
    if source and urlsplit(source).hostname not in ("127.0.0.1", "localhost", "::1"):
        parser.error("--source must be on loopback")
    if not (source or STANDIN.exists()):
        parser.error("give --source, since ../shared/cards/standin.py is not there")
    missed = False
    for label, value, unit, budget in measure(source):
        note = f"  (at most {budget})" if budget else ""
        print(f"{label:<55}{value:8.2f} {unit}{note}", flush=True)
        missed = missed or bool(budget and value > budget)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
