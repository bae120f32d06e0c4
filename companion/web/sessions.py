"""The cookie that keeps a device signed in."""

import hashlib
from contextlib import suppress
from copy import copy
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature

PLAIN_NAME = "companion"


def cookie_name(secret: str, folder: Path) -> str:
    """Cookies ignore ports, so two companions on one computer each need a name."""
    place = secret.encode() + bytes(folder.absolute())
    return f"{PLAIN_NAME}-{hashlib.blake2s(place, digest_size=4).hexdigest()}"


class Sessions(SecureCookieSessionInterface):
    def __init__(self) -> None:
        self._unsigned = lru_cache(maxsize=1024)(self._unsign)  # each tap brings the same cookie

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Any cookie that we signed will do: one from an earlier version, or a moved folder."""
        own_name = self.get_cookie_name(app)
        names = (name for name in request.cookies if name.startswith(PLAIN_NAME))
        for name in sorted(names, key=lambda name: name != own_name):
            if (held := self._read(app, request.cookies[name])) is not None:
                return self.session_class(held)
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Programs may know the cookie by its plain name. That is set too, unless it is taken."""
        super().save_session(app, session, response)
        own_name, plain = self.get_cookie_name(app), request.cookies.get(PLAIN_NAME)
        for cookie in response.headers.getlist("Set-Cookie"):
            is_own = cookie.startswith(f"{own_name}=")
            if is_own and (plain is None or self._read(app, plain) is not None):
                response.headers.add("Set-Cookie", PLAIN_NAME + cookie.removeprefix(own_name))

    def _read(self, app: Flask, cookie: str) -> dict[str, Any] | None:
        """Flask would also refuse a cookie from the future, as after the clock has stepped back."""
        if unsigned := self._unsigned(app, cookie):
            held, signed = unsigned
            if datetime.now(UTC) - signed <= app.permanent_session_lifetime:
                return {name: copy(value) for name, value in held.items()}
        return None

    def _unsign(self, app: Flask, cookie: str) -> tuple[dict[str, Any], datetime] | None:
        if serializer := self.get_signing_serializer(app):
            with suppress(BadSignature):
                held, signed = serializer.loads(cookie, return_timestamp=True)
                return held, signed
        return None
