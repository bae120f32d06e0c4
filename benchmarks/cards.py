"""The catalogue's download, search, boxes and fair-game estimate, on the full data."""

import random
import time
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path

import psutil

from benchmarks import boxes, costs, pace
from benchmarks.harness import Figure, ms, percentile
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.conversion import to_d20
from companion.catalogue.languages import OTHERS
from companion.catalogue.printing import Printing
from companion.d20.fairness import Matchup
from companion.rules.d20.cards import Card
from companion.rules.d20.house_rules import HouseRules
from companion.server.downloader import Asked, Downloader
from companion.server.estimator import Estimator
from tests.catalogue import full_data


def download(folder: Path, source: str, languages: Collection[str] = ()) -> Figure:
    others, peak, began = set(psutil.Process().children()), 0, time.perf_counter()
    with closing(Downloader(folder, source)) as downloader:
        downloader.start(Asked(add=frozenset(languages)))
        while downloader.wait(0.01).state == "running":
            with suppress(psutil.Error):
                children = set(psutil.Process().children(recursive=True)) - others
                peak = max(peak, sum(child.memory_info().rss for child in children))
        status = downloader.status
    assert not status.error, status.error
    measured = f"{time.perf_counter() - began:.0f} s, {peak / 1e6:.0f} MB at its peak"
    what = f"Download of {status.cards:,} Pokémon, {_in(Catalogue(folder))}"
    return Figure(what, measured, "at most 250 MB", peak <= 250e6)


def _in(catalogue: Catalogue) -> str:
    return " ".join(("en", *catalogue.languages()))


def queries(cards: list[Printing]) -> Iterator[str]:
    """Each name letter by letter, then misspelled, then with its number."""
    for card in cards:
        name = card.name.lower()
        yield from (name[:end] for end in range(1, len(name) + 1))
        yield from (name[:2] + name[3:], name[:3] + "q" + name[3:])
        yield from (f"{name} {card.number}", card.number)


def search(catalogue: Catalogue, cards: list[Printing]) -> Figure:
    times = []
    for text in queries(cards):
        began = time.perf_counter()
        catalogue.search(text)
        times.append(time.perf_counter() - began)
    p50, p95 = percentile(times, 0.5), percentile(times, 0.95)
    measured = f"p50 {ms(p50)}, p95 {ms(p95)}"
    what = f"Search, {len(times):,} queries, {_in(catalogue)}"
    return Figure(what, measured, "p95 at most 20 ms", p95 <= 0.02)


def fair_game(cards: tuple[Card, ...]) -> Figure:
    times = []
    with closing(Estimator()) as estimator:
        for size, limit in ((6, 1), (20, None), (20, 3), (60, None), (60, 99)):
            rules = HouseRules(retreat_limit=limit)
            matchup = Matchup((cards[:size], cards[-size:]), (size, size), rules=rules)
            began = time.perf_counter()
            estimator.estimate(matchup).result()
            times.append(time.perf_counter() - began)
    what = "A fair game, slowest of five matchups from 6 to 60 cards"
    return Figure(what, f"{max(times):.2f} s", "at most 2 s", max(times) <= 2)


def cards(folder: Path) -> Iterator[Figure]:
    if not full_data.STANDIN.exists():
        yield Figure("Cards", "not measured: the full card data is not beside the project")
        return
    with full_data.standin() as source:
        yield download(folder, source)
        yield download(folder / "languages", source, OTHERS)
    catalogue = Catalogue(folder)
    printings = full_data.every_printing(catalogue)
    sample = random.Random(1).sample(printings, 200)
    yield search(catalogue, sample)
    yield search(Catalogue(folder / "languages"), sample)
    yield from costs.misspelt_lists(folder, printings)
    yield fair_game(tuple(to_d20(printing) for printing in sample))
    yield from boxes.pages(folder / "box", printings)
    yield from boxes.deals(printings)
    yield from pace.lengths([to_d20(printing, with_weakness=True) for printing in printings])
