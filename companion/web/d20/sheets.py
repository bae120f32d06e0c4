"""The sheets over a D20 table: naming a card, and fixing the table."""

from flask import Blueprint, Response
from flask.blueprints import BlueprintSetupState

from companion.rules.d20 import D20, naming, piles
from companion.rules.d20.bands import BANDS, FACES, hit_for
from companion.web import replies
from companion.web.cards import finder
from companion.web.d20 import jobs, wording
from companion.web.d20.house_rules_form import SWITCHES, switched_on
from companion.web.d20.identify_form import IdentifyForm
from companion.web.d20.lessons import LESSONS
from companion.web.d20.prompts import USUAL_NUMBERS, offered
from companion.web.move_forms import game_in

blueprint = Blueprint("d20_sheets", __name__, url_prefix="/g/<game_id>")


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        BANDS=BANDS,
        FACES=FACES,
        hit_for=hit_for,
        KINDS=wording.KINDS,
        HITS=wording.HITS,
        LESSONS=LESSONS,
        SWITCHES=SWITCHES,
        switched_on=switched_on,
        head_starts=jobs.head_starts,
        USUAL_NUMBERS=USUAL_NUMBERS,
    )


@blueprint.route("/card/<int(max=1):player>", methods=["GET", "POST"])
def identify(game_id: str, player: int) -> Response:
    game = game_in(D20, game_id)
    side = game.state.sides[player]
    form = IdentifyForm.of(game, naming.known_card(side.active))
    if form.validate_on_submit() and (played := form.play(game, form.move(game.state, player))):
        return replies.board(played)
    picks = offered(game.state, player, piles.candidates(side))
    context = {"form": form, "player": player, "picks": picks, "found": finder.results()}
    return replies.sheet("d20/identify.html", game, form.status, **context)


@blueprint.get("/fix")
def fix(game_id: str) -> Response:
    return replies.sheet("d20/fix.html", game_in(D20, game_id))
