"""Card pictures, fetched when first wanted. No call here waits for the network."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import aclosing, suppress
from pathlib import Path

from cachetools import TTLCache

from companion.catalogue import background
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.picture_cache import FOLDER, PictureCache

CACHE_BYTES = 50_000_000
MAX_PICTURE_BYTES = 2_000_000
_FAILURE_SECONDS = 60
_AT_ONCE = 4
_DEFAULT_HOST = "https://assets.tcgdex.net"


class Pictures:
    """Fetches pictures into the cache, a few at a time."""

    def __init__(
        self,
        data_dir: Path,
        catalogue: Catalogue,
        host: str | None = None,
        *,
        in_use: Callable[[], Iterable[str]] = tuple,
        cache_bytes: int = CACHE_BYTES,
        deadline: float = 15,
    ) -> None:
        self._catalogue, self._deadline = catalogue, deadline
        self._host = host or os.environ.get("COMPANION_PICTURE_HOST") or _DEFAULT_HOST
        self.cache = PictureCache(data_dir / FOLDER, cache_bytes, in_use)
        self._lock = threading.Lock()
        self._failed: TTLCache[str, bool] = TTLCache(1000, _FAILURE_SECONDS)
        self._closed = False
        self._under_way: dict[str, Future[Path | None]] = {}
        self._turns = asyncio.Semaphore(_AT_ONCE)

    def fetch(self, card_id: str) -> Future[Path | None]:
        """Return a future of the picture's file, or of None if it cannot be had just now."""
        answer: Future[Path | None] = Future()
        answer.set_running_or_notify_cancel()  # it may be shared, so nobody may cancel it
        with self._lock:
            if card_id in self._under_way:
                return self._under_way[card_id]
            path = self.cache.find(card_id)
            is_settled = path or self._closed or card_id in self._failed
            address = None if is_settled else self._catalogue.picture_path(card_id)
            if address:
                self._under_way[card_id] = answer
                background.run(self._obtain(card_id, f"{address}/low.webp"))
            else:
                answer.set_result(path)
        return answer

    def close(self) -> None:
        """Start no more requests. Those under way end with the process."""
        self._closed = True

    async def _obtain(self, card_id: str, address: str) -> None:
        path = None
        try:
            async with self._turns:
                if not self._closed:
                    path = await self._download(card_id, address)
        finally:
            with self._lock:
                if path is None:
                    self._failed[card_id] = True
                self._under_way.pop(card_id).set_result(path)

    async def _download(self, card_id: str, address: str) -> Path | None:
        from companion.catalogue.fetching import BadAddress, Fetcher, FetchFailed

        with suppress(BadAddress, FetchFailed, OSError):
            fetcher = Fetcher(
                self._host,
                silence=self._deadline / 2,
                deadline=self._deadline,
                max_bytes=MAX_PICTURE_BYTES,
            )
            async with aclosing(fetcher):
                reply = await fetcher.request(address)
            if reply.status == 200:
                return self.cache.add(card_id, reply.body)
        return None
