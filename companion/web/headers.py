"""The headers and compression that every page gets."""

import gzip

from flask import Blueprint, Response, request

blueprint = Blueprint("headers", __name__)

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "media-src 'self'; connect-src 'self'; manifest-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_COMPRESSIBLE = ("text/html", "application/json", "image/svg+xml")


@blueprint.after_app_request
def finish(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.blueprint == "assets" and response.status_code < 400:
        return response
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response.headers["Referrer-Policy"] = "no-referrer"  # addresses hold keys
    response.headers.setdefault("Cache-Control", "no-store")  # Back must not show an old table
    is_compressible = response.mimetype in _COMPRESSIBLE and not response.direct_passthrough
    # The reply to a tap is small, and sent sooner as it is.
    if request.method == "GET" and is_compressible and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), compresslevel=6))
        response.content_encoding = "gzip"
    return response
