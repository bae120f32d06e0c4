"""Card pictures, fetched when first wanted. No call here waits for the network."""

import threading
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path

from cachetools import TTLCache

from companion.cards import hosts
from companion.cards.catalogue import Catalogue
from companion.cards.picture_cache import PictureCache, Size
from companion.cards.pool import Pool, done

CACHE_BYTES = 50_000_000
MAX_PICTURE_BYTES = 2_000_000
_FAILURE_SECONDS = 60

_Wanted = tuple[str, Size]


class Pictures:
    def __init__(
        self,
        data_dir: Path,
        catalogue: Catalogue,
        host: str | None = None,
        *,
        cache_bytes: int = CACHE_BYTES,
        deadline: float = 15,
    ) -> None:
        self._catalogue, self._deadline = catalogue, deadline
        self._host = host or hosts.picture_host()
        self._cache = PictureCache(data_dir / "pictures", cache_bytes)
        self._lock = threading.Lock()
        self._failed: TTLCache[_Wanted, bool] = TTLCache(1000, _FAILURE_SECONDS)
        self._closed = False
        # Two pools, so that a picture on somebody's screen never queues behind a whole deck.
        self._on_demand = Pool(self._obtain, threads=4, backlog=200)
        self._for_decks = Pool(self._obtain_in_turn, threads=1, backlog=5000)

    def cached(self, card_id: str, size: Size = "low") -> Path | None:
        return self._cache.find(card_id, size)

    def fetch(self, card_id: str, size: Size = "low") -> Future[Path | None]:
        """The picture's file, or None where there is none to be had just now."""
        if path := self.cached(card_id, size):
            return done(path)
        if self._is_hopeless((card_id, size)) or not self._catalogue.picture_path(card_id):
            return done(None)
        return self._on_demand.submit((card_id, size)) or done(None)

    def keep(self, card_ids: Iterable[str]) -> list[Future[Path | None]]:
        """Name the cards of all saved decks. Their pictures stay, and missing ones are fetched."""
        wanted = sorted(set(card_ids))
        with suppress(OSError):
            self._cache.pin(wanted)
        missing = (card_id for card_id in wanted if not self.cached(card_id))
        return [self._for_decks.submit(card_id) or done(None) for card_id in missing]

    def close(self) -> None:
        """Start no more requests. Those under way end with the process."""
        self._closed = True

    def _is_hopeless(self, wanted: _Wanted) -> bool:
        with self._lock:
            return self._closed or wanted in self._failed

    def _obtain_in_turn(self, card_id: str) -> Path | None:
        return self.fetch(card_id).result()

    def _obtain(self, wanted: _Wanted) -> Path | None:
        card_id, size = wanted
        if (path := self.cached(card_id, size)) or self._is_hopeless(wanted):
            return path
        if not (address := self._catalogue.picture_path(card_id)):
            return None
        with suppress(OSError):
            path = self._cache.add(card_id, size, self._download(f"{address}/{size}.webp"))
        if path is None:
            with self._lock:
                self._failed[wanted] = True
        return path

    def _download(self, address: str) -> bytes:
        from companion.cards.fetching import BadAddress, Fetcher, FetchFailed

        with suppress(BadAddress, FetchFailed):
            fetcher = Fetcher(
                self._host,
                silence=self._deadline / 2,
                deadline=self._deadline,
                max_bytes=MAX_PICTURE_BYTES,
            )
            with closing(fetcher):
                reply = fetcher.request(address)
            if reply.status == 200:
                return reply.body
        return b""
