"""The three pictures with which a first game opens."""

from flask import Blueprint, Response, render_template, session, url_for

from companion.games import Game
from companion.household.first_game import is_first_for_someone
from companion.rules.d20 import D20
from companion.web import replies
from companion.web.host import host
from companion.web.move_forms import game_in

blueprint = Blueprint("d20_guide", __name__)

_BEGUN = "begun"


def note_who_began(response: Response) -> Response:
    """Only the device that taps Start gets the guide. One that joins goes straight to the table."""
    if response.location and response.location.startswith(url_for("table.show", game_id="")):
        session[_BEGUN] = response.location
    return response


def opening(game: Game) -> str:
    """The guide's first sheet, if it is due."""
    if _BEGUN not in session or session.pop(_BEGUN) != url_for("table.show", game_id=game.id):
        return ""
    if not is_first_for_someone(host().games, game):
        return ""
    return render_template("d20/guide.html", layout="table/sheet.html", game=game, step=1)


@blueprint.get("/g/<game_id>/guide/<int(min=1, max=3):step>")
def show(game_id: str, step: int) -> Response:
    return replies.sheet("d20/guide.html", game_in(D20, game_id), step=step)
