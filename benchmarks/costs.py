"""Whether cost follows the job, at ten times the usual size. Requests go straight to the app."""

import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.harness import Figure, ms, percentile, ratio
from companion.catalogue.printing import PrintedAttack, Printing
from companion.decks import store as decks_store
from companion.decks.contents import Contents, fingerprint
from companion.decks.decklist import MAX_BYTES
from companion.decks.decklist.results import DeckEntry
from companion.server.laptop import Laptop
from companion.server.network import ServerLocation
from tests.calls import change
from tests.d20_records import record
from tests.visitor import Visitor

SAMPLES = 21
REFUSAL_SECONDS = 0.25


@contextmanager
def household(folder: Path) -> Iterator[tuple[Laptop, Visitor]]:
    with closing(Laptop.open(folder, ServerLocation("127.0.0.1", 2020))) as laptop:
        yield laptop, Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household)


def in_turn(*actions: Callable[[], None]) -> list[list[float]]:
    samples: list[list[float]] = [[] for _ in actions]
    for _ in range(SAMPLES):
        for action, taken in zip(actions, samples, strict=True):
            began = time.perf_counter()
            action()
            taken.append(time.perf_counter() - began)
    return samples


def opening(folder: Path) -> Figure:
    def opener(moves: int) -> Callable[[], None]:
        game = parent.load(record(*[1] * moves))

        def open_it() -> None:
            laptop.database.announce_change()
            assert parent.version(game) == moves

        return open_it

    with household(folder) as (laptop, parent):
        samples = in_turn(opener(9900), opener(990))
    return ratio("Opening a game of 9,900 moves, against one of 990", *samples, 12)


def deck_editor(laptop: Laptop, parent: Visitor, decks: int) -> Callable[[], None]:
    attacks = (PrintedAttack("Tackle", "10", ("Colorless",), "Flip a coin. " * 8),) * 2
    for number in range(decks):
        cards = [
            Printing(id=f"{number}-{n}", name="Card", hp=60, attacks=attacks) for n in range(20)
        ]
        deck_id = change(
            laptop.database,
            decks_store.add,
            f"Deck {number}",
            Contents(tuple(DeckEntry(c, 1) for c in cards)),
        )

    def edit() -> None:
        key = fingerprint(cards[0])
        for shown, wanted in ((1, 2), (2, 1)):
            fields = {"copies": f"{key}:{wanted}", f"shown-{key}": shown}
            assert parent.submit(f"/decks/{deck_id}", fields, follow_redirects=True).is_success

    return edit


def deck_edit(folder: Path) -> Figure:
    with household(folder / "many") as many, household(folder / "few") as few:
        samples = in_turn(deck_editor(*many, 500), deck_editor(*few, 2))
    halves = ([seconds / 2 for seconds in each] for each in samples)
    return ratio("A deck edit and its page with 500 decks, against 2", *halves, 1.5)


def refusal(what: str, parent: Visitor, path: str, files: dict[str, bytes]) -> Figure:
    def send() -> None:
        assert parent.submit(path, files=files).status_code == 422

    seconds = percentile(in_turn(send)[0], 0.5)
    return Figure(what, ms(seconds), f"at most {ms(REFUSAL_SECONDS)}", seconds <= REFUSAL_SECONDS)


def misspelt_lists(folder: Path, printings: list[Printing]) -> Iterator[Figure]:
    """`folder` holds the full catalogue."""
    rng = random.Random(1)
    words = [f"{p.name[:2]}q{p.name[3:]}" for p in printings if p.name.isalpha()]
    with household(folder) as (_, parent):
        for what, lines, length in (("100 KB", 20_000, 1), ("200 long lines", 200, 13)):
            text = "\n".join(f"1 {' '.join(rng.sample(words, length))}" for _ in range(lines))
            files = {"file": text.encode()[:MAX_BYTES]}
            yield refusal(f"Refusing a misspelt list of {what}", parent, "/decks/import", files)


def costs(folder: Path) -> Iterator[Figure]:
    yield opening(folder / "games")
    yield deck_edit(folder)
    written = json.dumps(record(*[{"do": "pass"}] * 140_000), separators=(",", ":"))
    with household(folder / "records") as (_, parent):
        files = {"record": written.encode()}
        yield refusal("Refusing a record of 140,000 moves", parent, "/household", files)
