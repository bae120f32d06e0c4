"""Answers. At the table each has two shapes: JSON for our script, and a page without it."""

from typing import Any

import msgspec
from flask import Response, make_response, redirect, render_template, request, url_for
from wtforms import Form

from companion.language import Words


def is_fetch() -> bool:
    """Say whether our script sent this request."""
    return request.headers.get("X-Requested-With") == "fetch"


def json(status: int = 200, **fields: Any) -> Response:
    """Answer with these fields as JSON."""
    return Response(msgspec.json.encode(fields), status, mimetype="application/json")


def go_to(endpoint: str, **values: Any) -> Response:
    """Redirect to an endpoint, which the browser then gets."""
    return make_response(redirect(url_for(endpoint, **values), 303))


def form_page(template: str, form: Form, **context: Any) -> Response:
    """Answer with a form's page, under status 422 if the form has errors."""
    page = render_template(template, form=form, **context)
    return make_response(page, 422 if form.errors else 200)


def download(content: bytes | str, mimetype: str, name: str) -> Response:
    """Answer with a file to save."""
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def notice(message: Words, status: int, title: Words | None = None, **more: Any) -> Response:
    """Answer with a problem: as JSON with `more` for our script, or else as a page."""
    if is_fetch():
        return json(status, notice=str(message), **more)
    return make_response(render_template("web/problem.html", title=title, message=message), status)
