"""The cookie that keeps a device signed in, and the headers that protect every page."""

import hashlib
from copy import deepcopy
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Request, Response, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

blueprint = Blueprint("headers", __name__)

_PREFIX = "companion-"


class Sessions(SecureCookieSessionInterface):
    """Flask's signed cookie, which here outlasts a moved data folder and a clock set back."""

    def __init__(self) -> None:
        self._verified = lru_cache(maxsize=512)(self._verify)  # every tap sends the same one

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Read the cookie of this folder's name, or else any other that we signed."""
        own_name = self.get_cookie_name(app)
        names = (name for name in request.cookies if name.startswith(_PREFIX))
        for name in sorted(names, key=lambda name: name != own_name):
            try:
                held, signed = self._verified(app, request.cookies[name])
            except BadSignature:
                continue
            # `max_age` would also refuse a cookie that seems to come from the future.
            if datetime.now(UTC) - signed <= app.permanent_session_lifetime:
                return self.session_class(deepcopy(held))
        return self.session_class()

    def _verify(self, app: Flask, cookie: str) -> tuple[dict[str, Any], datetime]:
        serializer = self.get_signing_serializer(app)
        assert serializer
        held, signed = serializer.loads(cookie, return_timestamp=True)
        return held, signed


def policy(framed_by: str) -> str:
    """Return the Content Security Policy for pages that these origins may frame."""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' blob:; media-src 'self'; connect-src 'self'; manifest-src 'self'; "
        f"form-action 'self'; base-uri 'none'; frame-ancestors {framed_by}"
    )


CONTENT_SECURITY_POLICY = policy(framed_by="'none'")  # unless the host's config has its own


@blueprint.after_app_request
def finish(response: Response) -> Response:
    """Add the protecting headers to a response."""
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.blueprint == "assets" and response.status_code < 400:
        return response
    chosen = current_app.config.get("CONTENT_SECURITY_POLICY", CONTENT_SECURITY_POLICY)
    response.headers["Content-Security-Policy"] = chosen
    response.headers["Referrer-Policy"] = "no-referrer"  # addresses hold keys
    response.headers.setdefault("Cache-Control", "no-store")  # Back must not show an old table
    return response


def cookie_name(secret: str, folder: Path) -> str:
    """Name a data folder's cookie. Cookies ignore ports, so each companion needs its own."""
    place = secret.encode() + bytes(folder.absolute())
    return _PREFIX + hashlib.blake2s(place, digest_size=4).hexdigest()
