"""Who is asking, for what the server decides before or without Flask: uploads and streams."""

import math
import time
from collections.abc import Collection, Mapping
from hmac import compare_digest
from typing import Any, NamedTuple

from flask import Flask, Request

from companion import limits
from companion.server.asgi import Scope
from companion.web import passes
from companion.web.host import Host


class Ticket(NamedTuple):
    """A stream lasts only as long as what let it in."""

    secret: str
    until: float = math.inf

    @property
    def is_guest(self) -> bool:
        return self.until < math.inf

    def is_good(self, secrets: Collection[str]) -> bool:
        return self.secret in secrets and time.time() < self.until


class Door:
    def __init__(self, services: Host, app: Flask) -> None:
        self._services, self._app = services, app

    def secrets(self) -> tuple[str, str]:
        return self._services.keys.sign_in_token, self._services.keys.guest_secret

    def is_household(self, scope: Scope) -> bool:
        return compare_digest(
            self._session(scope).get("household", ""), self._services.keys.sign_in_token
        )

    def ticket(self, scope: Scope, game_id: str) -> Ticket | None:
        # First, so that a renewal meanwhile ends the stream.
        sign_in_token, guest_secret = self.secrets()
        if self.is_household(scope):
            return Ticket(sign_in_token)
        found = passes.opening(game_id, self._session(scope).get("passes", ()), self._services)
        return Ticket(guest_secret, found.issued + limits.PASS_SECONDS) if found else None

    def _session(self, scope: Scope) -> Mapping[str, Any]:
        cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
        request = Request({"HTTP_COOKIE": cookies.decode("latin-1")})
        return self._app.session_interface.open_session(self._app, request) or {}
