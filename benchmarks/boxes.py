"""A box of 3,000 cards: its pages, and how quick and how fair the deals from boxes are."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Figure, ms, percentile
from companion.catalogue.conversion import to_d20
from companion.catalogue.printing import Printing
from companion.d20 import dealing, fairness
from companion.db.database import Database
from companion.decks import boxes
from companion.decks.decklist.results import DeckEntry, DeckList
from companion.people import seats
from companion.rules.d20.house_rules import HouseRules

_CARDS = 3000
_DEALS = 3  # of each size, from each kind of box, under each set of rules
_RULES = {
    "the published rules": HouseRules(),
    "damage adding up and Weakness": HouseRules(damage_adds_up=True, weakness=True),
}


def pages(folder: Path, printings: Sequence[Printing]) -> Iterator[Figure]:
    cards = random.Random(1).sample(printings, _CARDS)
    with closing(Database(folder / "data")) as database:
        with database.writing() as db:
            owner, _ = seats.keep(db, seats.current(db))
        listed = DeckList(cards=tuple(DeckEntry(card, 1) for card in cards))
        boxes.add_cards(database, owner.id, listed)
    box, key = f"/boxes/{owner.id}", boxes.key_of(cards[0])
    with harness.companion(folder) as (_, parent):

        def tap() -> None:
            for after in (2, 0):
                fields = {"copies": f"{key}:{after}", f"shown-{key}": 1}
                parent.submit(box, fields, follow_redirects=True)

        deal = {"size": 20, "source": owner.id, "near": "Red", "far": "Blue"}
        for what, request, requests in (
            ("a page, by type", lambda: parent.get(f"{box}?order=type&page=60"), 1),
            ("a search", lambda: parent.get(f"{box}?q=chu"), 1),
            ("a tap on + or −, with the new page", tap, 2),
            ("dealing 20 each", lambda: parent.submit("/decks/fair", deal), 1),
        ):
            seconds = percentile([_timed(request) for _ in range(21)], 0.5) / requests
            yield Figure(f"A box of {_CARDS:,}: {what}", ms(seconds))


def deals(printings: Sequence[Printing]) -> Iterator[Figure]:
    """Each deal is judged by playing it out, as Options would."""
    weak = [card for card in printings if card.hp <= 70]
    strong = [card for card in printings if card.hp >= 180]
    kinds: dict[str, list[tuple[Sequence[Printing], int]]] = {
        "one box of 40": [(printings, 40)],
        "one box of 300": [(printings, 300)],
        "two boxes of 100": [(printings, 100)] * 2,
        "100 of at most 70 HP against 100 of at least 180": [(weak, 100), (strong, 100)],
    }
    for name, rules in _RULES.items():
        for kind, sources in kinds.items():
            yield _fairness(f"Deals from {kind}, with {name}", sources, rules)


def _fairness(
    what: str, sources: list[tuple[Sequence[Printing], int]], rules: HouseRules
) -> Figure:
    generator, times, gaps, errors = random.Random(2), [], [], []
    for size in (6, 20) * _DEALS:
        held = [generator.sample(cards, count) for cards, count in sources]
        began = time.perf_counter()
        decks = dealing.deal(held, size, rules, 0, generator)
        times.append(time.perf_counter() - began)
        near, far = (tuple(to_d20(c, with_weakness=rules.weakness) for c in it) for it in decks)
        matchup = fairness.Matchup((near, far), (size, size), 0, rules)
        played = fairness.estimate(matchup).asked.chances[0]
        said = dealing.chance(decks, rules, 0)
        errors.append(abs(played - said))
        if abs(said - 0.5) <= dealing.FAIR:
            gaps.append(abs(played - 0.5))
    measured = f"{len(gaps)} of {len(times)} called fair"
    if gaps:
        measured += (
            f", {100 * percentile(gaps, 0.5):.1f} points from even, at most {100 * max(gaps):.1f}"
        )
    measured += f"; chance off by {100 * percentile(errors, 0.5):.1f}; slowest {ms(max(times))}"
    return Figure(what, measured)


def _timed(request: Callable[[], object]) -> float:
    began = time.perf_counter()
    request()
    return time.perf_counter() - began
