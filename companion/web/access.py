"""Who may see what. A route needs the household key unless it says otherwise.

games/guests.py lets a guest into the routes of one game.
"""

import hmac
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache
from flask import Blueprint, current_app, g, has_request_context, render_template, request, session
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from companion import limits
from companion.language import _, phrase
from companion.web import repeats, replies
from companion.web.context import get_keys
from companion.web.fields import TextField

blueprint = Blueprint("access", __name__)

View = TypeVar("View", bound=Callable[..., object])

_SIGNED_OUT = phrase("This device is signed out. Scan the new code to come back in.")


class CodeForm(FlaskForm):
    """The short code, for a device that cannot scan."""

    code = TextField(
        phrase("Code"), longest=20, missing=phrase("Type the code that the laptop shows.")
    )


class _Guesses:
    def __init__(self) -> None:
        self._in_all = limits.Allowance(limits.GUESSES_IN_ALL, limits.GUESS_SECONDS)
        self._by_address: LRUCache[str | None, limits.Allowance] = LRUCache(1000)
        self._lock = Lock()

    def take(self, address: str | None) -> bool:
        fresh = limits.Allowance(limits.GUESSES_PER_ADDRESS, limits.GUESS_SECONDS)
        with self._lock:
            return self._by_address.setdefault(address, fresh).take() and self._in_all.take()


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["guesses"] = _Guesses()


def open_to_all(view: View) -> View:
    """Mark a view as one that needs no key."""
    view.open_to_all = True  # type: ignore[attr-defined]
    return view


@blueprint.app_template_global()
def in_household() -> bool:
    """Say whether this device holds the household's key."""
    return _same(session.get("household", ""), get_keys().sign_in_token)


@blueprint.app_template_global()
def holds_old_key() -> bool:
    """Say whether this device was signed in before the key was renewed."""
    return "household" in session and not in_household()


def is_guest() -> bool:
    """Say whether this request came in by a guest's pass."""
    return has_request_context() and "guest_pass" in g


def admit() -> None:
    """Sign this device in, or renew its cookie."""
    session["household"] = get_keys().sign_in_token
    session.permanent = True


@blueprint.before_app_request
def guard() -> ResponseReturnValue | None:
    """Stop a request that needs the key and lacks it. A `?key=` signs the device in."""
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or hasattr(view, "open_to_all") or "is_let_into_game" in g:
        return None
    key = request.args.get("key")
    if key and _same(key, get_keys().household):
        admit()
        return replies.go_to("home.show")  # takes the key out of the address bar
    if in_household():
        return replies.go_to("home.show") if key else None
    if _has_just_renewed_the_key():
        admit()
        return None
    return ask_to_sign_in(signed_out=True)


def ask_to_sign_in(**for_the_script: Any) -> ResponseReturnValue:
    """Answer a device that lacks the household's key."""
    if replies.is_fetch():
        return replies.notice(_SIGNED_OUT, 403, **for_the_script)
    return render_template("web/join.html", form=CodeForm(formdata=None)), 403


def _has_just_renewed_the_key() -> bool:
    """The reply that held this device's new cookie was lost, and it is sending its tap again."""
    earlier = repeats.earlier_answer() if session.get("household") else None
    return earlier is not None and _same(earlier.sign_in_token or "", get_keys().sign_in_token)


@blueprint.route("/join", methods=["GET", "POST"])
@open_to_all
def join() -> ResponseReturnValue:
    """Sign a device in by the short code."""
    form, status = CodeForm(), 200
    if form.validate_on_submit():
        typed = "".join(filter(str.isalnum, form.code.data or "")).upper()
        if not current_app.extensions["guesses"].take(request.remote_addr):
            problem, status = _("Too many tries. Wait ten minutes, or scan the QR code."), 429
        elif _same(typed, get_keys().short_code):
            admit()
            return replies.go_to("home.show")
        else:
            problem, status = _("That is not the code. Look under the newest QR code."), 403
        form.code.errors = [problem]
    return render_template("web/join.html", form=form), status


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
