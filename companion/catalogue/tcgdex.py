"""Asking the TCGdex service for its sets and cards."""

import json
import time
from collections.abc import Iterator
from email.utils import mktime_tz, parsedate_tz
from typing import Any, NamedTuple
from urllib.parse import quote

from companion.catalogue import background
from companion.catalogue.errors import DownloadFailed
from companion.catalogue.fetching import BadAddress, Fetcher, FetchFailed, Reply
from companion.catalogue.languages import ENGLISH
from companion.catalogue.printing import Category
from companion.language import phrase

_SETS = "{ sets { id name releaseDate tcgOnline serie { id } cardCount { official } } }"
_LISTING_FIELDS = "id localId name set { id }"
# A nameless attack turns null wherever its name is asked for; the alias saves its damage.
_POKEMON_FIELDS = f"""{_LISTING_FIELDS} hp types stage evolveFrom image retreat
    attacks {{ cost damage effect }} attackNames: attacks {{ name }}
    weaknesses {{ type value }} resistances {{ type value }}"""
# Of another language only names and pictures are taken, since it translates types and stages too.
_TRANSLATED_FIELDS = "id name image attackNames: attacks { name }"
_CATEGORIES = {
    ENGLISH: {"Pokemon": "Pokemon", "Trainer": "Trainer", "Energy": "Energy"},
    "fr": {"Pokemon": "Pokémon", "Trainer": "Dresseur", "Energy": "Énergie"},
    "de": {"Pokemon": "Pokémon", "Trainer": "Trainer", "Energy": "Energie"},
    "es": {"Pokemon": "Pokémon", "Trainer": "Entrenador", "Energy": "Energía"},
    "it": {"Pokemon": "Pokémon", "Trainer": "Allenatore", "Energy": "Energia"},
    "pt": {"Pokemon": "Pokémon", "Trainer": "Treinador", "Energy": "Energia"},
}
_BUSY = frozenset({408, 425, 429})
_MOST_NULL_CARDS_IN_A_PAGE = 100
_ERRORS = phrase(
    "The card service is out of order: it reported errors instead of cards. Try again later."
)
_WEB_PAGE = phrase(
    "The card service is down: it sent a web page instead of cards. Try again later."
)
_GARBLED = phrase("The card service sent a reply that is cut short or unreadable. Try again later.")


class Limits(NamedTuple):
    """How patient a download is. Times are in seconds."""

    silence: float = 15
    request: float = 90
    download: float = 30 * 60
    attempts: int = 3
    first_pause: float = 0.5
    longest_pause: float = 60
    page_size: int = 2000
    pages: int = 250
    reply_bytes: int = 16_000_000


class NotFound(DownloadFailed):
    """The service answered 404."""


class Tcgdex:
    """The service, for the length of one download. Its methods raise DownloadFailed."""

    def __init__(self, source: str, limits: Limits) -> None:
        self._limits = limits
        self._give_up_at = time.monotonic() + limits.download
        try:
            self._fetcher = Fetcher(
                source,
                silence=limits.silence,
                deadline=limits.request,
                max_bytes=limits.reply_bytes,
            )
        except BadAddress as error:
            raise DownloadFailed(*error.args) from error

    def close(self) -> None:
        background.run(self._fetcher.aclose()).result()

    def sets(self) -> list[Any]:
        """Return the list of sets, as it was sent."""
        return self._query("sets", _SETS)

    def set_names(self, language: str) -> list[Any]:
        """Return the list of the sets that exist in a language, as it was sent."""
        return self._query("sets", f"{{ sets{_locale(language)} {{ id name }} }}")

    def set_details(self, set_id: str) -> Any:
        """Return a set's REST record, the only place that has the newer deck-list codes."""
        match self._ask(f"/en/sets/{quote(set_id, safe='')}"):
            case {"id": str()} as details:
                return details
        raise DownloadFailed(_ERRORS)

    def pages(self, category: Category, language: str = ENGLISH) -> Iterator[list[Any]]:
        """Yield the cards of a category page by page, as they were sent."""
        previous: list[Any] = []
        received = 0
        for number in range(1, self._limits.pages + 1):
            page = self._page(category, language, number, self._limits.page_size)
            if not page:
                # An empty page may be a fault and not the end, so the next card is asked for alone.
                if self._page(category, language, received + 1, 1):
                    raise DownloadFailed(
                        phrase("The card service left out a page of cards. Try again later.")
                    )
                return
            if page.count(None) > _MOST_NULL_CARDS_IN_A_PAGE:
                raise DownloadFailed(_ERRORS)
            if page[0] and page[:1] == previous[:1]:
                break
            previous, received = page, received + len(page)
            yield page
        raise DownloadFailed(
            phrase("The card service sent a list of cards that never ends. Try again later.")
        )

    def _page(self, category: Category, language: str, number: int, size: int) -> list[Any]:
        if language == ENGLISH:
            fields = _POKEMON_FIELDS if category == "Pokemon" else _LISTING_FIELDS
        else:
            fields = _TRANSLATED_FIELDS if category == "Pokemon" else "id name"
        paging = f"{{page: {number}, itemsPerPage: {size}}}"
        filters = f'{{category: "{_CATEGORIES[language][category]}"}}'
        cards = f"cards(filters: {filters}, pagination: {paging}){_locale(language)}"
        return self._query("cards", f"{{ {cards} {{ {fields} }} }}")

    def _query(self, field: str, query: str) -> list[Any]:
        # A good reply has `errors` too, so only the lack of data tells a bad one.
        match self._ask("/graphql", {"query": query}):
            case {"data": dict(data)} if isinstance(data.get(field), list):
                return list(data[field])
        raise DownloadFailed(_ERRORS)

    def _ask(self, path: str, payload: object = None) -> Any:
        for attempt in range(self._limits.attempts):
            if time.monotonic() > self._give_up_at:
                raise DownloadFailed(
                    phrase("The card service took too long to answer. Try again later.")
                )
            pause = self._limits.first_pause * 2**attempt
            try:
                reply = background.run(self._fetcher.request(path, payload)).result()
                pause = max(pause, _retry_after(reply))
                return _content(reply)
            except FetchFailed as failure:
                (trouble,) = failure.args
            if pause > self._limits.longest_pause:
                raise DownloadFailed(
                    phrase("The card service is busy, and asks us to come back later.")
                )
            if attempt + 1 < self._limits.attempts:
                time.sleep(pause)
        raise DownloadFailed(trouble)


def _locale(language: str) -> str:
    return "" if language == ENGLISH else f' @locale(lang: "{language}")'


def _content(reply: Reply) -> Any:
    """Raises FetchFailed where asking again may help, and DownloadFailed where it would not."""
    if reply.status >= 500:
        raise FetchFailed(
            phrase(
                "The card service is down (HTTP {status}). Try again later.", status=reply.status
            )
        )
    if reply.status in _BUSY:
        raise FetchFailed(
            phrase(
                "The card service is busy (HTTP {status}). Try again later.", status=reply.status
            )
        )
    if reply.status != 200:
        refusal = phrase(
            "The card service refused the request (HTTP {status}). Try again later.",
            status=reply.status,
        )
        raise NotFound(refusal) if reply.status == 404 else DownloadFailed(refusal)
    try:
        return json.loads(reply.body)
    except (ValueError, RecursionError) as error:
        raise FetchFailed(
            _WEB_PAGE if reply.body.lstrip().startswith(b"<") else _GARBLED
        ) from error


def _retry_after(reply: Reply) -> float:
    """The wait that the service asks for, given as seconds or as a date."""
    asked = reply.headers.get("Retry-After", "").strip()
    try:
        date = parsedate_tz(asked)
        return mktime_tz(date) - time.time() if date else float(asked)
    except (ValueError, OverflowError):
        return 0
