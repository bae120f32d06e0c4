"""Bringing a game to an end in good time: the timer, and a limit on retreats."""

from flask import Blueprint, Response, request

from companion.rules.core import IllegalMove
from companion.rules.d20 import D20
from companion.rules.d20.timer import MAX_MINUTES, USUAL_MINUTES
from companion.web import replies
from companion.web.fields import read_number
from companion.web.host import host
from companion.web.move_forms import game_in

blueprint = Blueprint("d20_bedtime", __name__, url_prefix="/g/<game_id>")
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(USUAL_MINUTES=USUAL_MINUTES))


@blueprint.get("/timer")
def timer(game_id: str) -> Response:
    game_in(D20, game_id)
    return replies.sheet("d20/timer.html", host().games.look_at(game_id))


@blueprint.post("/timer")
def set_timer(game_id: str) -> Response:
    """0 minutes stop it."""
    game, minutes = game_in(D20, game_id), read_number(request.form.get("minutes", ""))
    if game.state.settings.quick_score:
        return replies.board(game, "Quick score counts no turns, so it has no last round.", 422)
    if minutes is None or minutes > MAX_MINUTES:
        return replies.board(game, f"The timer takes 1 to {MAX_MINUTES} minutes.", 422)
    try:
        return replies.board(host().games.set_timer(game_id, minutes))
    except IllegalMove as error:
        return replies.board(host().games.get(game_id), str(error), 409)


@blueprint.get("/retreats")
def retreats(game_id: str) -> Response:
    return replies.sheet("d20/retreats.html", game_in(D20, game_id))
