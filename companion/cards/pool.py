"""A few threads for slow jobs. Unlike ThreadPoolExecutor's, they never hold up the exit."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


def done(value: T) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(value)
    return future


class Pool(Generic[K, T]):
    """Runs `work` on keys. Those who ask for the same key at the same time share one run."""

    def __init__(self, work: Callable[[K], T], *, threads: int, backlog: int) -> None:
        self._work, self._spare_threads, self._backlog = work, threads, backlog
        self._lock = threading.Lock()
        self._futures: dict[K, Future[T]] = {}
        self._waiting: OrderedDict[K, None] = OrderedDict()

    def submit(self, key: K) -> Future[T] | None:
        """None when too many jobs are waiting."""
        with self._lock:
            if key in self._futures:
                return self._futures[key]
            if len(self._waiting) >= self._backlog:
                return None
            future: Future[T] = Future()
            # A running future cannot be cancelled, so one who gives up spoils it for no other.
            future.set_running_or_notify_cancel()
            self._futures[key], self._waiting[key] = future, None
            if self._spare_threads:
                self._spare_threads -= 1
                threading.Thread(target=self._drain, daemon=True).start()
            return future

    def _drain(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._spare_threads += 1
                    return
                key, _ = self._waiting.popitem(last=False)
            try:
                result = self._work(key)
            except Exception as error:
                self._take(key).set_exception(error)
            else:
                self._take(key).set_result(result)

    def _take(self, key: K) -> Future[T]:
        with self._lock:
            return self._futures.pop(key)
