"""Downloading the catalogue in this process. Importing this loads httpx."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import get_args

from filelock import FileLock, Timeout

from companion.catalogue import OnProgress, cleaning, database, gaps
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import CardRecord, CardSet, Category
from companion.catalogue.errors import DownloadFailed, NoCatalogue
from companion.catalogue.tcgdex import Limits, NotFound, Tcgdex

_SHARE_OF_SETS = 0.25
_SHARE_OF_CARDS = 0.7
_CARDS_PER_NUMBERED_CARD = 1.15  # secret rares are numbered past their set's size
_CARDS_THAT_MAY_GO = 20  # the service may well drop a few duplicates
_CARDS_THAT_MAY_BE_UNLISTED = 2000  # a set can be announced before its cards are
_SETS_THAT_MAY_BE_PARTIAL = 10  # a few always are, and a lost last page leaves over twenty
_POKEMON_THAT_SHOW_A_LACK = 100  # so many never come with no Trainer, attack or picture at all
_SETS_FOR_EACH_MISSING = 100  # an odd set with no record of its own must not bar every download
_NO_CARDS = "The card service sent no cards. Try again later."
_ONLY_PART = "The card service sent only part of the cards. Try again later."
_USUAL_LIMITS = Limits()


def download(
    data_dir: Path,
    source: str,
    on_progress: OnProgress = lambda _: None,
    limits: Limits = _USUAL_LIMITS,
) -> int:
    """Replace the catalogue and count its Pokémon, or raise DownloadFailed and change nothing."""
    path = data_dir / database.FILE_NAME
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=0):
            with closing(Tcgdex(source, limits)) as service:
                sets, digital = _sets(service, on_progress)
                records = list(_records(service, sets, digital, on_progress))
            count = sum(record.printing is not None for record in records)
            if not count:
                raise DownloadFailed(_NO_CARDS)
            if _partial_sets(records, sets) > _SETS_THAT_MAY_BE_PARTIAL:
                raise DownloadFailed(_ONLY_PART)
            records.sort(key=lambda record: _likelihood(record, sets), reverse=True)
            check = partial(_refuse_if_lacking, _stock_of(data_dir))
            records = gaps.with_gaps_filled(cleaning.with_stages_filled(records))
            database.write(path, sets.values(), records, check)
    except Timeout as error:
        raise DownloadFailed("The cards are being downloaded already.") from error
    except (OSError, sqlite3.Error) as error:
        raise DownloadFailed(
            f"The cards could not be saved in {data_dir}. The disk may be full or read-only."
        ) from error
    on_progress(1)
    return count


def _partial_sets(records: list[CardRecord], sets: dict[str, CardSet]) -> int:
    """How many sets came with some of their numbered cards, but not all."""
    arrived = Counter(record.listing.set_id for record in records)
    return sum(count < sets[set_id].size for set_id, count in arrived.items())


def _stock_of(data_dir: Path) -> dict[str, int]:
    with suppress(NoCatalogue), Catalogue(data_dir).reading() as (catalogue, _):
        return catalogue.stock()
    return {}


def _refuse_if_lacking(before: dict[str, int], draft: database.CardDatabase) -> None:
    """A service that is half out of order sends replies that look whole."""
    stock = draft.stock()
    for what, count in stock.items():
        had = before.get(what, 0)
        if had - count > (had // 100 if what == database.SET_CODES else _CARDS_THAT_MAY_GO):
            raise DownloadFailed(
                f"The card service sent only {count:,} {what}, and you have {had:,}. "
                "Try again later."
            )
    # A first download can be measured only against itself.
    listed = sum(each.size for each in draft.sets())
    cards = stock["Pokémon"] + stock["Trainers"] + stock["Energy cards"]
    is_short = listed - cards > _CARDS_THAT_MAY_BE_UNLISTED
    lacks_a_kind = stock["Pokémon"] > _POKEMON_THAT_SHOW_A_LACK and not all(stock.values())
    if is_short or lacks_a_kind:
        raise DownloadFailed(_ONLY_PART)


def _sets(service: Tcgdex, on_progress: OnProgress) -> tuple[dict[str, CardSet], set[str]]:
    """The physical sets, and the ids of the digital ones."""
    raw_sets = {set_id: raw for raw in service.sets() if (set_id := cleaning.set_id(raw))}
    if not raw_sets:
        raise DownloadFailed(_NO_CARDS)
    digital = {set_id for set_id, raw in raw_sets.items() if cleaning.is_digital(raw)}
    sets, may_be_missing = {}, len(raw_sets) // _SETS_FOR_EACH_MISSING
    for done, (set_id, raw) in enumerate(raw_sets.items(), 1):
        if set_id not in digital:
            try:
                sets[set_id] = cleaning.card_set(raw, service.set_details(set_id))
            except NotFound:
                may_be_missing -= 1
                if may_be_missing < 0:
                    raise
                sets[set_id] = cleaning.card_set(raw, None)
        on_progress(_SHARE_OF_SETS * done / len(raw_sets))
    return sets, digital


def _records(
    service: Tcgdex, sets: dict[str, CardSet], digital: set[str], on_progress: OnProgress
) -> Iterator[CardRecord]:
    """Every usable physical card. A set that only a card mentions is asked for, and added."""
    expected = max(1, _CARDS_PER_NUMBERED_CARD * sum(each.size for each in sets.values()))
    seen: set[str] = set()
    for category in get_args(Category):
        for page in service.pages(category):
            for raw in page:
                card = cleaning.listing(raw, category)
                if card and card.set_id not in sets and card.set_id not in digital:
                    _add_unlisted_set(service, card.set_id, sets, digital)
                if not card or card.id in seen or card.set_id in digital:
                    continue
                seen.add(card.id)
                if category != "Pokemon":
                    yield CardRecord(card)
                elif record := cleaning.pokemon(raw, card, sets[card.set_id]):
                    yield record
            on_progress(_SHARE_OF_SETS + _SHARE_OF_CARDS * min(1, len(seen) / expected))


def _add_unlisted_set(
    service: Tcgdex, set_id: str, sets: dict[str, CardSet], digital: set[str]
) -> None:
    """Its own record has all that the list of sets left out."""
    try:
        details = service.set_details(set_id)
    except NotFound:
        details = {"id": set_id}
    if cleaning.is_digital(details):
        digital.add(set_id)
    else:
        sets[set_id] = cleaning.card_set(details, details)


def _likelihood(record: CardRecord, sets: dict[str, CardSet]) -> tuple[bool, str]:
    """Children mostly own recent cards, and a printing with a gap in its data is a poor guess."""
    complete = bool(record.printing and record.printing.attacks)
    return complete, sets[record.listing.set_id].released
