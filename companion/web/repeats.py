"""A post that is sent again changes nothing, and is answered as the success that it was."""

import hashlib
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from flask import (
    Flask,
    Response,
    abort,
    flash,
    g,
    get_flashed_messages,
    make_response,
    message_flashed,
    redirect,
    request,
    session,
)
from markupsafe import Markup

from companion.db import taps
from companion.db.taps import Answer
from companion.web.context import get_database

FIELD = "tap"
_CHUNK_BYTES = 1_000_000

ShowTable = Callable[[str, str | None], Response]  # takes a game's id and a notice


def count_posts_once(app: Flask, show_table: ShowTable) -> None:
    """Make each post need a tap id, and count once. Covers the routes that the app has by now."""
    app.jinja_env.globals["tap_field"] = _tap_field
    message_flashed.connect(_note_notice, app)
    for endpoint in {r.endpoint for r in app.url_map.iter_rules() if "POST" in (r.methods or ())}:
        app.view_functions[endpoint] = _counted_once(app.view_functions[endpoint], show_table)


def earlier_answer() -> Answer | None:
    """Return how this post was answered before, if it is a repeat."""
    tap_id = _tap_id()
    with get_database().reading() as db:
        return taps.answer_to(db, tap_id)


def count_this_one() -> None:
    """Have this post's id stored, though its change lies outside the database."""
    with get_database().writing():
        pass


def _tap_field() -> Markup:
    return Markup('<input type="hidden" name="{}" value="{}">').format(FIELD, secrets.token_hex(16))


def _tap_id() -> str:
    """A form has one id and many buttons, so a repeat must also say the same thing."""
    fields = sorted(pair for pair in request.form.items(multi=True) if pair[0] != "csrf_token")
    digest = hashlib.blake2s(msgspec.json.encode([request.path, fields]), digest_size=16)
    for upload in request.files.values():
        while chunk := upload.read(_CHUNK_BYTES):
            digest.update(chunk)
        upload.seek(0)
    return digest.hexdigest()


def _counted_once(view: Callable[..., Any], show_table: ShowTable) -> Callable[..., Any]:
    @wraps(view)
    def counted(**arguments: Any) -> Any:
        if request.method != "POST":
            return view(**arguments)
        if not request.form.get(FIELD):
            abort(400)  # it could not be told from a repeat, and no page sends it
        sign_in_token = session.get("household")
        try:
            with taps.making(get_database(), _tap_id()) as tap:
                if tap.earlier:
                    return _again(tap.earlier, show_table)
                response = make_response(view(**arguments))
                tap.answer = _answer(response, sign_in_token)
        except Exception:
            get_flashed_messages()  # reading drops them, and they tell of what is now not saved
            raise
        return response

    return counted


def _answer(response: Response, sign_in_token: str | None) -> Answer | None:
    if response.status_code >= 400:
        return None
    if board := g.get("board"):
        game_id, notice = board
        return Answer(game_id=game_id, notices=(notice,) if notice else ())
    if not response.location:
        return None
    return Answer(
        address=response.location,
        notices=tuple(g.get("notices", ())),
        sign_in_token=None if session.get("household") == sign_in_token else session["household"],
    )


def _again(answer: Answer, show_table: ShowTable) -> Response:
    waiting = [str(each) for each in get_flashed_messages()]  # as after a double tap
    for notice in waiting:
        flash(notice)
    notices = [each for each in answer.notices if each not in waiting]
    if answer.game_id:
        return show_table(answer.game_id, " ".join(notices) or None)
    for notice in notices:
        flash(notice)
    return make_response(redirect(answer.address, 303))


def _note_notice(_app: Flask, message: str, category: str) -> None:
    g.setdefault("notices", []).append(message)
