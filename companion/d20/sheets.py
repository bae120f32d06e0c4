"""What only a D20 table has: naming a card, numbers, the timer, fixes and the kind rematch."""

from flask import Blueprint, Response, request
from flask.blueprints import BlueprintSetupState

from companion.d20 import instructions, rematch, wording
from companion.d20.forms import IdentifyForm, NumberForm
from companion.d20.prompts import ALL_NUMBERS, USUAL_NUMBERS, offered
from companion.d20.wording import SWITCHES, switched_on
from companion.decks import finder
from companion.games import table
from companion.games.play import get_games
from companion.games.table import game_in, go_on
from companion.language import _
from companion.rules.core import IllegalMove
from companion.rules.d20 import D20, moves, naming, piles, robot
from companion.rules.d20.bands import BANDS, FACES, bands_of, hit_for
from companion.rules.d20.cards import Printed
from companion.rules.d20.timer import MAX_MINUTES, USUAL_MINUTES
from companion.web.fields import read_number

blueprint = Blueprint("d20_sheets", __name__)
blueprint.add_app_template_global(rematch.help_offered)
blueprint.add_app_template_global(rematch.help_kept)


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        BANDS=BANDS,
        bands_of=bands_of,
        FACES=FACES,
        hit_for=hit_for,
        KINDS=wording.KINDS,
        HITS=wording.HITS,
        SWITCHES=SWITCHES,
        switched_on=switched_on,
        has_shields=wording.has_shields,
        head_starts=instructions.head_starts,
        USUAL_MINUTES=USUAL_MINUTES,
        USUAL_NUMBERS=USUAL_NUMBERS,
    )


@blueprint.route("/g/<game_id>/card/<int(max=1):player>", methods=["GET", "POST"])
def identify(game_id: str, player: int) -> Response:
    """Show the sheet that names a player's card, or make its move."""
    game = game_in(D20, game_id)
    if player == game.robot_seat:
        return table.board(game, robot.KNOWS_ITS_CARDS, 422)
    side = game.state.sides[player]
    form = IdentifyForm.of(game, naming.known_card(side.active))
    if form.validate_on_submit() and (played := form.play(game, form.move(game.state, player))):
        return table.board(played)
    picks = offered(game.state, player, piles.candidates(side))
    context = {"form": form, "player": player, "picks": picks, "found": finder.results()}
    return table.sheet("d20/identify.html", game, form.status, **context)


@blueprint.get("/g/<game_id>/fix")
def fix(game_id: str) -> Response:
    return table.sheet("d20/fix.html", game_in(D20, game_id))


@blueprint.get("/g/<game_id>/timer")
def timer(game_id: str) -> Response:
    game_in(D20, game_id)
    return table.sheet("d20/timer.html", get_games().look_at(game_id))


@blueprint.post("/g/<game_id>/timer")
def set_timer(game_id: str) -> Response:
    """Start the timer, or stop it with 0 minutes."""
    game, minutes = game_in(D20, game_id), read_number(request.form.get("minutes", ""))
    if game.state.settings.quick_score:
        return table.board(game, _("Quick score counts no turns, so it has no last round."), 422)
    if minutes is None or minutes > MAX_MINUTES:
        return table.board(game, _("The timer takes 1 to {most} minutes.", most=MAX_MINUTES), 422)
    try:
        return table.board(get_games().set_timer(game_id, minutes))
    except IllegalMove as error:
        return table.board(get_games().get(game_id), str(error), 409)


@blueprint.get("/g/<game_id>/retreats")
def retreats(game_id: str) -> Response:
    """Offer to limit the retreats for the rest of a game."""
    return table.sheet("d20/retreats.html", game_in(D20, game_id))


@blueprint.route(
    "/g/<game_id>/number/<int(max=1):player>/<any(hp, small, big):of>", methods=["GET", "POST"]
)
def number(game_id: str, player: int, of: Printed) -> Response:
    """Show the sheet that has every number, or make its move."""
    game = game_in(D20, game_id)
    form = NumberForm(version=game.version)
    if form.validate_on_submit():
        move = moves.SetNumber(player, of, form.value.data or 0)
        if played := form.play(game, move):
            return table.board(played)
    context = {"form": form, "player": player, "of": of, "numbers": ALL_NUMBERS[of]}
    return table.sheet("d20/number.html", game, form.status, **context)


@blueprint.post("/g/<game_id>/kind-rematch")
def kind_rematch(game_id: str) -> Response:
    seen = request.form.get("rematch")
    return go_on(game_in(D20, game_id), lambda: rematch.again_kindly(get_games(), game_id, seen))
