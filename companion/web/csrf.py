"""The check that a post came from one of our own pages."""

from threading import Lock
from typing import Any

from cachetools import LRUCache
from flask import Flask, g, request, session
from flask_wtf import CSRFProtect

_FIELD = "csrf_token"


class RememberingCSRF(CSRFProtect):
    """Tokens never expire, so one that has passed for a session need not be unsigned again."""

    def __init__(self, app: Flask) -> None:
        self._passed: LRUCache[tuple[str | None, str | None], bool] = LRUCache(1024)
        self._lock = Lock()
        super().__init__(app)

    def protect(self, *arguments: Any, **options: Any) -> None:
        if request.method != "POST":
            return super().protect(*arguments, **options)
        pair = session.get(_FIELD), request.form.get(_FIELD)
        with self._lock:
            g.csrf_valid = pair in self._passed
        if not g.csrf_valid:
            super().protect(*arguments, **options)
            if g.csrf_valid and all(pair):
                with self._lock:
                    self._passed[pair] = True
        return None
