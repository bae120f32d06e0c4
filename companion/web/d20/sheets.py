"""The sheets over a D20 table: naming a card, and fixing the table."""

from flask import Blueprint, Response
from flask.blueprints import BlueprintSetupState

from companion.rules.d20 import D20, moves, piles
from companion.rules.d20.bands import BANDS, FACES, hit_for
from companion.web import replies
from companion.web.cards import finder
from companion.web.d20 import card_form, wording
from companion.web.d20.lessons import LESSONS
from companion.web.d20.prompts import USUAL_NUMBERS, offered
from companion.web.move_forms import game_in

blueprint = Blueprint("d20_sheets", __name__, url_prefix="/g/<game_id>")


class IdentifyForm(finder.PickForm, card_form.CardForm):
    pass


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        BANDS=BANDS,
        FACES=FACES,
        hit_for=hit_for,
        KINDS=wording.KINDS,
        HITS=wording.HITS,
        LESSONS=LESSONS,
        USUAL_NUMBERS=USUAL_NUMBERS,
    )


@blueprint.route("/card/<int(max=1):player>", methods=["GET", "POST"])
def identify(game_id: str, player: int) -> Response:
    game = game_in(D20, game_id)
    side = game.state.sides[player]
    form = IdentifyForm(version=game.version, data=card_form.as_form_data(side.active.card))
    if form.validate_on_submit():
        card = form.picked.to_card() if form.picked else form.card(side.active.card)
        if played := form.play(game, moves.Identify(player, card)):
            return replies.board(played)
    picks = offered(game.state, player, piles.candidates(side))
    context = {"form": form, "player": player, "picks": picks, "found": finder.results()}
    return replies.sheet("d20/identify.html", game, form.status, **context)


@blueprint.get("/fix")
def fix(game_id: str) -> Response:
    return replies.sheet("d20/fix.html", game_in(D20, game_id))
