"""Guests, who come in by a pass: a game's id and the time, signed. Nothing about it is stored."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flask import Blueprint, g, request, session
from flask.typing import ResponseReturnValue
from itsdangerous import Signer

from companion import limits
from companion.db.database import Database
from companion.games import store
from companion.language import _, phrase
from companion.web import access, replies
from companion.web.context import get_database, get_keys

blueprint = Blueprint("guests", __name__)

_LINK_CLOSED = phrase("This link no longer works. Ask the family to share the game again.")
_MOST_PASSES = 10  # in one cookie


class Pass(NamedTuple):
    """A guest's way into one game, and into those that follow it."""

    game_id: str
    text: str  # as a link holds it: the time and the signature

    @classmethod
    def signed(cls, secret: str, game_id: str, issued: int) -> "Pass":
        """Make a pass that was issued at this second."""
        whole = Signer(secret, salt="pass").sign(f"{game_id}.{issued}").decode()
        return cls(game_id, whole.removeprefix(f"{game_id}."))

    @property
    def issued(self) -> int:
        return int(self.text.partition(".")[0])

    def is_good(self, secret: str) -> bool:
        """Say whether the pass is ours, and has not run out."""
        is_signed = Signer(secret, salt="pass").validate(f"{self.game_id}.{self.text}")
        return is_signed and 0 <= time.time() - self.issued < limits.PASS_SECONDS


def pass_for(game_id: str) -> str:
    """Return the pass for a game's link. A guest hands on only the time that they have left."""
    issued = g.guest_pass.issued if access.is_guest() else int(time.time())
    return Pass.signed(get_keys().guest_secret, game_id, issued).text


def good_ones(held: Iterable[Sequence[str]], secret: str) -> list[Pass]:
    """List the held passes that still work, the newest first."""
    good = (each for each in {Pass(*each) for each in held} if each.is_good(secret))
    return sorted(good, key=lambda each: each.issued, reverse=True)


def opening(
    database: Database, secret: str, game_id: str, held: Iterable[Sequence[str]]
) -> Pass | None:
    """Return the newest held pass that is for this game, or for one that led to it."""
    for each in good_ones(held, secret):
        with database.reading() as db:
            if each.game_id == game_id or store.follows(db, game_id, each.game_id):
                return each
    return None


@blueprint.before_app_request
def guard() -> ResponseReturnValue | None:
    """Open a route that has a `game_id` to the household, and to a guest with a pass for it."""
    game_id = (request.view_args or {}).get("game_id")
    if game_id is None:
        return None
    if access.in_household():
        g.is_let_into_game = True
        return None
    held, secret = session.get("passes", []), get_keys().guest_secret
    brought = Pass(game_id, request.args.get("pass", ""))
    if brought.is_good(secret):
        held = good_ones([brought, *held], secret)[:_MOST_PASSES]
        session["passes"] = list(map(list, held))
        session.permanent = True
    if guest_pass := opening(get_database(), secret, game_id, held):
        g.is_let_into_game, g.guest_pass = True, guest_pass
        return None
    if access.holds_old_key():
        return access.ask_to_sign_in(gone=True)
    return replies.notice(_LINK_CLOSED, 403, _("This link is closed"), gone=True)
