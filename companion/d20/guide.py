"""The pictures that open a first game."""

from flask import Blueprint, Response, abort, render_template, session, url_for

from companion.d20 import store
from companion.d20.wording import switched_on
from companion.games import table
from companion.games.replay import Game
from companion.games.table import game_in
from companion.rules.d20 import D20
from companion.web.context import get_database

blueprint = Blueprint("d20_guide", __name__)

_BEGUN = "begun"


def note_who_began(response: Response) -> Response:
    """Note that this device tapped Start. Only it gets the guide, and not one that joins later."""
    if response.location and response.location.startswith(url_for("table.show", game_id="")):
        session[_BEGUN] = response.location
    return response


@blueprint.app_template_global()
def guide_steps(game: Game) -> int:
    """Count the guide's steps. A fourth shows the house rules that a child must know, if any."""
    settings = game.history.settings
    has_own_limit = settings.retreat_limit is not None and settings.title != "Quick"
    has_shields = any(player.shields for player in settings.players)
    return 4 if switched_on(settings) or has_shields or has_own_limit else 3


def opening(game: Game) -> str:
    """Draw the guide's first sheet if it is due, and else return ""."""
    if _BEGUN not in session or session.pop(_BEGUN) != url_for("table.show", game_id=game.id):
        return ""
    if not _is_first_for_someone(game):
        return ""
    return render_template("d20/guide.html", layout="games/sheet.html", game=game, step=1)


@blueprint.get("/g/<game_id>/guide/<int(min=1, max=4):step>")
def show(game_id: str, step: int) -> Response:
    game = game_in(D20, game_id)
    if step > guide_steps(game):
        abort(404)
    return table.sheet("d20/guide.html", game, step=step)


def _is_first_for_someone(game: Game) -> bool:
    """True of a D20 game that has yet to begin, and seats someone who has never played one."""
    history = game.history
    if history.ruleset is not D20 or history.settings.quick_score or game.version:
        return False
    with get_database().reading() as db:
        return not all(each.is_robot or store.has_played_d20(db, each.id) for each in game.people)
