"""Downloading the catalogue in this process. Importing this loads httpx."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import get_args

from filelock import FileLock, Timeout

from companion.catalogue import OnProgress, cleaning, database, gaps
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import CardRecord, CardSet
from companion.catalogue.errors import DownloadFailed, NoCatalogue
from companion.catalogue.languages import OTHERS
from companion.catalogue.printing import Category
from companion.catalogue.tcgdex import Limits, NotFound, Tcgdex
from companion.catalogue.translation import Translation
from companion.language import Phrase, phrase

_SHARE_OF_SETS = 0.25
_SHARE_OF_CARDS = 0.7
_WORK_OF_A_LANGUAGE = 0.3  # as a share of the English cards'
_CARDS_PER_NUMBERED_CARD = 1.15  # secret rares are numbered past their set's size
_CARDS_THAT_MAY_GO = 20  # the service may well drop a few duplicates
_CARDS_THAT_MAY_BE_UNLISTED = 2000  # a set can be announced before its cards are
_SETS_THAT_MAY_BE_PARTIAL = 10  # a few always are, and a lost last page leaves over twenty
_POKEMON_THAT_SHOW_A_LACK = 100  # so many never come with no Trainer, attack or picture at all
_SETS_FOR_EACH_MISSING = 100  # an odd set with no record of its own must not bar every download
_NO_CARDS = phrase("The card service sent no cards. Try again later.")
_ONLY_PART = phrase("The card service sent only part of the cards. Try again later.")
_USUAL_LIMITS = Limits()

_Translated = dict[tuple[str, Category], int]  # how many cards each language has


def download(
    data_dir: Path,
    source: str,
    on_progress: OnProgress = lambda _: None,
    limits: Limits = _USUAL_LIMITS,
    *,
    add: Collection[str] = (),
    drop: Collection[str] = (),
) -> int:
    """Replace the catalogue and count its Pokémon, or raise DownloadFailed and change nothing.

    It keeps the languages that it has, but for those to `add` and to `drop`.
    """
    path = data_dir / database.FILE_NAME
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=0):
            stock, translated = _stock_of(data_dir)
            wanted = {*add, *(language for language, _ in translated)}.difference(drop)
            languages = [each for each in OTHERS if each in wanted]
            in_english, *in_others = _stages(on_progress, len(languages))
            with closing(Tcgdex(source, limits)) as service:
                sets, digital = _sets(service, in_english)
                records = list(_records(service, sets, digital, in_english))
                count = sum(record.printing is not None for record in records)
                if not count:
                    raise DownloadFailed(_NO_CARDS)
                if _partial_sets(records, sets) > _SETS_THAT_MAY_BE_PARTIAL:
                    raise DownloadFailed(_ONLY_PART)
                translations: list[Translation] = []
                for language, in_it in zip(languages, in_others, strict=True):
                    _add_set_names(service, language, sets)
                    translations += _translations(service, language, len(records), in_it)
            records.sort(key=lambda record: _likelihood(record, sets), reverse=True)
            records = gaps.with_gaps_filled(cleaning.with_stages_filled(records))

            def check(draft: database.CardDatabase) -> None:
                _refuse_if_lacking(stock, draft)
                _refuse_if_names_lack(translated, languages, draft)

            database.write(path, sets.values(), records, check, translations)
    except Timeout as error:
        raise DownloadFailed(phrase("The cards are being downloaded already.")) from error
    except (OSError, sqlite3.Error) as error:
        raise DownloadFailed(
            phrase(
                "The cards could not be saved in {folder}. The disk may be full or read-only.",
                folder=data_dir,
            )
        ) from error
    on_progress(1)
    return count


def _partial_sets(records: list[CardRecord], sets: dict[str, CardSet]) -> int:
    """How many sets came with some of their numbered cards, but not all."""
    arrived = Counter(record.listing.set_id for record in records)
    return sum(count < sets[set_id].size for set_id, count in arrived.items())


def _stock_of(data_dir: Path) -> tuple[dict[Phrase, int], _Translated]:
    with suppress(NoCatalogue), Catalogue(data_dir).reading() as (catalogue, _):
        return catalogue.stock(), catalogue.count_translations()
    return {}, {}


def _refuse_if_lacking(before: dict[Phrase, int], draft: database.CardDatabase) -> None:
    """A service that is half out of order sends replies that look whole."""
    stock = draft.stock()
    for what, count in stock.items():
        had = before.get(what, 0)
        if had - count > (had // 100 if what == database.SET_CODES else _CARDS_THAT_MAY_GO):
            raise DownloadFailed(
                phrase(
                    "The card service sent only part of the cards "
                    "({what}: {sent} instead of {had}). Try again later.",
                    what=what,
                    sent=count,
                    had=had,
                )
            )
    # A first download can be measured only against itself.
    listed = sum(each.size for each in draft.sets())
    cards = stock[database.POKEMON] + stock[database.TRAINERS] + stock[database.ENERGY]
    is_short = listed - cards > _CARDS_THAT_MAY_BE_UNLISTED
    lacks_a_kind = stock[database.POKEMON] > _POKEMON_THAT_SHOW_A_LACK and not all(stock.values())
    if is_short or lacks_a_kind:
        raise DownloadFailed(_ONLY_PART)


def _refuse_if_names_lack(
    before: _Translated, languages: list[str], draft: database.CardDatabase
) -> None:
    now = draft.count_translations()
    for language in languages:
        is_large = now.get((language, "Pokemon"), 0) > _POKEMON_THAT_SHOW_A_LACK
        for category in get_args(Category):
            count, had = now.get((language, category), 0), before.get((language, category), 0)
            if had - count > _CARDS_THAT_MAY_GO or (
                not count and (is_large or category == "Pokemon")
            ):
                raise DownloadFailed(
                    phrase(
                        "The card service sent only part of the cards in {language}. "
                        "Try again later.",
                        language=OTHERS[language],
                    )
                )


def _stages(on_progress: OnProgress, languages: int) -> list[OnProgress]:
    """Share the progress out between English and each other language."""
    whole = 1 + _WORK_OF_A_LANGUAGE * languages

    def stage(start: float, share: float) -> OnProgress:
        return lambda done: on_progress((start + share * done) / whole)

    starts = (1 + _WORK_OF_A_LANGUAGE * each for each in range(languages))
    return [stage(0, 1), *(stage(start, _WORK_OF_A_LANGUAGE) for start in starts)]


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


def _add_set_names(service: Tcgdex, language: str, sets: dict[str, CardSet]) -> None:
    for raw in service.set_names(language):
        if its_set := sets.get(cleaning.set_id(raw)):
            sets[its_set.id] = cleaning.with_set_name(its_set, raw, language)


def _translations(
    service: Tcgdex, language: str, expected: int, on_progress: OnProgress
) -> Iterator[Translation]:
    """Every card's names in a language. Those with no English card are dropped as it is saved."""
    received = 0
    for category in get_args(Category):
        for page in service.pages(category, language):
            yield from filter(None, (cleaning.translation(raw, language) for raw in page))
            received += len(page)
            on_progress(_SHARE_OF_CARDS * min(1, received / expected))


def _likelihood(record: CardRecord, sets: dict[str, CardSet]) -> tuple[bool, str]:
    """Children mostly own recent cards, and a printing with a gap in its data is a poor guess."""
    complete = bool(record.printing and record.printing.attacks)
    return complete, sets[record.listing.set_id].released
