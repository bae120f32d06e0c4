"""Who may see what. A route needs the household key unless it says otherwise.

A route with a `game_id` is also open to a guest who holds a pass for that game.
"""

import hmac
import time
from collections.abc import Callable
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache
from flask import Blueprint, current_app, g, has_request_context, render_template, request, session
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from companion import limits
from companion.web import passes, repeats, replies
from companion.web.fields import TextField
from companion.web.host import host

blueprint = Blueprint("access", __name__)

View = TypeVar("View", bound=Callable[..., object])

_SIGNED_OUT = "This device is signed out. Scan the new code to come back in."
_LINK_CLOSED = "This link no longer works. Ask the family to share the game again."
_MOST_PASSES = 10  # in one cookie


class CodeForm(FlaskForm):
    code = TextField("Code", longest=20, missing="Type the code that the laptop shows.")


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
    view.open_to_all = True  # type: ignore[attr-defined]
    return view


@blueprint.app_template_global()
def in_household() -> bool:
    return _same(session.get("household", ""), host().keys.sign_in_token)


@blueprint.app_template_global()
def holds_old_key() -> bool:
    return "household" in session and not in_household()


def is_guest() -> bool:
    return has_request_context() and "guest_pass" in g


def pass_for(game_id: str) -> str:
    """A guest hands on only the time that they have left."""
    issued = g.guest_pass.issued if is_guest() else int(time.time())
    return passes.Pass.signed(host().keys.guest_secret, game_id, issued).text


def admit() -> None:
    session["household"] = host().keys.sign_in_token
    session.permanent = True


@blueprint.before_app_request
def guard() -> ResponseReturnValue | None:
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or hasattr(view, "open_to_all"):
        return None
    if request.view_args and "game_id" in request.view_args:
        return None if in_household() else _guard_game(request.view_args["game_id"])
    key = request.args.get("key")
    if key and _same(key, host().keys.household):
        admit()
        return replies.go_to("home.show")  # takes the key out of the address bar
    if in_household():
        return replies.go_to("home.show") if key else None
    if _has_just_renewed_the_key():
        admit()
        return None
    if replies.is_fetch():
        return replies.notice(_SIGNED_OUT, 403, signed_out=True)
    return render_template("join.html", form=CodeForm(formdata=None)), 403


def _guard_game(game_id: str) -> ResponseReturnValue | None:
    held, secret = session.get("passes", []), host().keys.guest_secret
    if (brought := passes.Pass(game_id, request.args.get("pass", ""))).is_good(secret):
        held = passes.good_ones([brought, *held], secret)[:_MOST_PASSES]
        session["passes"] = list(map(list, held))
        session.permanent = True
    if guest_pass := passes.opening(game_id, held, host()):
        g.guest_pass = guest_pass
        return None
    if not holds_old_key():
        return replies.notice(_LINK_CLOSED, 403, "This link is closed", gone=True)
    if replies.is_fetch():
        return replies.notice(_SIGNED_OUT, 403, gone=True)
    return render_template("join.html", form=CodeForm(formdata=None)), 403


def _has_just_renewed_the_key() -> bool:
    """The reply that held this device's new cookie was lost, and it is sending its tap again."""
    earlier = repeats.earlier_answer() if session.get("household") else None
    return earlier is not None and _same(earlier.sign_in_token or "", host().keys.sign_in_token)


@blueprint.route("/join", methods=["GET", "POST"])
@open_to_all
def join() -> ResponseReturnValue:
    form, status = CodeForm(), 200
    if form.validate_on_submit():
        typed = "".join(filter(str.isalnum, form.code.data or "")).upper()
        if not current_app.extensions["guesses"].take(request.remote_addr):
            problem, status = "Too many tries. Wait ten minutes, or scan the QR code.", 429
        elif _same(typed, host().keys.short_code):
            admit()
            return replies.go_to("home.show")
        else:
            problem, status = "That is not the code. Look under the newest QR code.", 403
        form.code.errors = [problem]
    return render_template("join.html", form=form), status


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
