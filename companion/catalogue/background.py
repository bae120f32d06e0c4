"""One event loop for all requests to the internet. They can be cut off, and never delay exit."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="internet", daemon=True).start()
    return loop


def run(work: Coroutine[Any, Any, T]) -> Future[T]:
    """Start a coroutine on the shared loop, from any thread."""
    return asyncio.run_coroutine_threadsafe(work, _loop())
