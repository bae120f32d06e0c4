"""“Do the sums for me”: its switch at the table, and the numbers that have no chip there."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.rules.core import MAX_POINTS
from companion.rules.d20 import D20, moves
from companion.rules.d20.cards import Printed
from companion.web import replies
from companion.web.d20.prompts import ALL_NUMBERS
from companion.web.fields import NumberField
from companion.web.host import host, household
from companion.web.move_forms import SheetForm, game_in

blueprint = Blueprint("d20_sums", __name__)


class NumberForm(SheetForm):
    value = NumberField("Another number", low=0, high=MAX_POINTS)


@blueprint.post("/people/<int(max=999999999):person_id>/sums")
def switch(person_id: int) -> ResponseReturnValue:
    """The game is a field and not part of the address, which would let its guests in."""
    game_id = host().games.get(request.form.get("game", "")).id
    household().people.set_sums(person_id, request.form.get("sums") == "on")
    return replies.board(host().games.get(game_id))


@blueprint.route(
    "/g/<game_id>/number/<int(max=1):player>/<any(hp, small, big):of>", methods=["GET", "POST"]
)
def number(game_id: str, player: int, of: Printed) -> Response:
    game = game_in(D20, game_id)
    form = NumberForm(version=game.version)
    if form.validate_on_submit():
        move = moves.SetNumber(player, of, form.value.data or 0)
        if played := form.play(game, move):
            return replies.board(played)
    context = {"form": form, "player": player, "of": of, "numbers": ALL_NUMBERS[of]}
    return replies.sheet("d20/number.html", game, form.status, **context)
