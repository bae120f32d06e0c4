"""The other ways on from a winner screen: a kind rematch, and someone else's turn."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, render_template, request

from companion.folded import Game
from companion.household.next_game import Next
from companion.household.people import UnknownPerson
from companion.rules.core import SEATS, IllegalMove
from companion.rules.d20 import D20
from companion.web import access, replies
from companion.web.fields import read_number
from companion.web.host import host, household
from companion.web.move_forms import game_in

blueprint = Blueprint("d20_next", __name__, url_prefix="/g/<game_id>")

_CHOSEN_ELSEWHERE = "Someone else chose the next game first. This is that game."
_FOR_HOUSEHOLD = "Only the family’s own phones can bring in another player."
_GONE = "One of those two is no longer here. Choose the players on the home page."


@blueprint.post("/kind-rematch")
def kindly(game_id: str) -> Response:
    seen = request.form.get("rematch")
    return _go_on(game_in(D20, game_id), lambda: household().next_game.again_kindly(game_id, seen))


@blueprint.get("/next")
def who(game_id: str) -> Response:
    """A game's link does not open the family's faces, so they are not part of the board."""
    game = host().games.get(game_id)
    is_open = access.in_household() and game.history.standing.over
    waiting = household().next_game.waiting(game) if is_open else []
    context: dict[str, Any] = {
        "waiting": waiting,
        "leaving": household().next_game.leaving_seat(game),
        "removed": household().next_game.removed_seats(game),
        "is_open": is_open,
    }
    if "row" in request.args:
        return replies.json(html=render_template("d20/next_faces.html", game=game, **context))
    return replies.sheet("d20/who_next.html", game, **context)


@blueprint.post("/next")
def swap_in(game_id: str) -> Response:
    """The field `seat` says whom the person replaces, if not the one who lost."""
    game, seen = host().games.get(game_id), request.form.get("rematch")
    if not access.in_household():
        return replies.board(game, _FOR_HOUSEHOLD, 403)
    person_id, seat = (read_number(request.form.get(name, "")) for name in ("person", "seat"))
    seat = seat if seat in SEATS else None
    return _go_on(game, lambda: household().next_game.swap_in(game_id, person_id or 0, seat, seen))


def _go_on(game: Game, choose: Callable[[], Next]) -> Response:
    try:
        begun, is_as_asked = choose()
    except IllegalMove as error:
        return replies.board(host().games.get(game.id), str(error), 409)
    except UnknownPerson:
        return replies.board(game, _GONE, 422)
    return replies.board(begun, None if is_as_asked else _CHOSEN_ELSEWHERE)
