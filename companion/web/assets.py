"""Static files: cached for good under a digest that an upgrade changes."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, has_request_context, request, url_for

from companion.web.access import open_to_all

blueprint = Blueprint("assets", __name__)

# Windows' registry can name wrong types, and browsers refuse a module that has one.
_TEXT_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}
TYPES = _TEXT_TYPES | {
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".webm": "video/webm",
    ".woff2": "font/woff2",
}
_JOIN = "+"


def folder(name: str) -> Path:
    """Find "static" or "templates". A wheel has them inside the package, a checkout beside it."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


@cache
def _files() -> dict[str, bytes]:
    root = folder("static")
    paths = sorted(path for path in root.rglob("*") if path.suffix in TYPES)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


@cache
def _digest() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:8]


@blueprint.app_template_global()
def static(name: str = "") -> str:
    """Return a file's address. Outside any request it is the one at the root."""
    if has_request_context():
        return url_for("assets.file", digest=_digest(), name=name)
    return f"/static/{_digest()}/{name}"


@blueprint.app_template_global()
def joined(*names: str) -> str:
    """Return one address for several stylesheets, which compress far better together."""
    # It stays one step inside their folder, so that an address such as ../font/ still holds.
    return static("css/" + _JOIN.join(name.removeprefix("css/") for name in names))


@blueprint.get("/static/<digest>/<path:name>")
@open_to_all
def file(digest: str, name: str) -> Response:
    """Serve a static file, or several joined."""
    parent, slash, names = name.rpartition("/")
    parts = dict.fromkeys(parent + slash + each for each in names.split(_JOIN))
    if not parts.keys() <= _files().keys():
        abort(404)
    suffix = Path(name).suffix
    response = Response(b"".join(map(_files().__getitem__, parts)), mimetype=TYPES[suffix])
    is_current = digest == _digest()
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if is_current else "no-store"
    if suffix not in _TEXT_TYPES:
        # Safari plays a video only from a server that answers ranges.
        response.make_conditional(request, True, complete_length=response.content_length)
    return response
