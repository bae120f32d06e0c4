"""The headers that every page gets."""

from flask import Blueprint, Response, current_app, request

blueprint = Blueprint("headers", __name__)


def policy(framed_by: str) -> str:
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "media-src 'self'; connect-src 'self'; manifest-src 'self'; "
        f"form-action 'self'; base-uri 'none'; frame-ancestors {framed_by}"
    )


CONTENT_SECURITY_POLICY = policy(framed_by="'none'")  # unless the host's config has its own


@blueprint.after_app_request
def finish(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.blueprint == "assets" and response.status_code < 400:
        return response
    chosen = current_app.config.get("CONTENT_SECURITY_POLICY", CONTENT_SECURITY_POLICY)
    response.headers["Content-Security-Policy"] = chosen
    response.headers["Referrer-Policy"] = "no-referrer"  # addresses hold keys
    response.headers.setdefault("Cache-Control", "no-store")  # Back must not show an old table
    return response
