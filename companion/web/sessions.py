"""The cookie that keeps a device signed in."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

_PREFIX = "companion-"


def cookie_name(secret: str, folder: Path) -> str:
    """Name a data folder's cookie. Cookies ignore ports, so each companion needs its own."""
    place = secret.encode() + bytes(folder.absolute())
    return _PREFIX + hashlib.blake2s(place, digest_size=4).hexdigest()


class Sessions(SecureCookieSessionInterface):
    """Flask's signed cookie, which here outlasts a moved data folder and a clock set back."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Read the cookie of this folder's name, or else any other that we signed."""
        serializer = self.get_signing_serializer(app)
        assert serializer
        own_name = self.get_cookie_name(app)
        names = (name for name in request.cookies if name.startswith(_PREFIX))
        for name in sorted(names, key=lambda name: name != own_name):
            try:
                held, signed = serializer.loads(request.cookies[name], return_timestamp=True)
            except BadSignature:
                continue
            # `max_age` would also refuse a cookie that seems to come from the future.
            if datetime.now(UTC) - signed <= app.permanent_session_lifetime:
                return self.session_class(held)
        return self.session_class()
