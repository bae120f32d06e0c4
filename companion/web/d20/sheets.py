"""The sheets over a D20 table: naming a card, and fixing the table."""

from flask import Blueprint, Response
from flask.blueprints import BlueprintSetupState
from msgspec.structs import replace

from companion.rules.d20 import D20, moves, piles
from companion.rules.d20.bands import BANDS, FACES, hit_for
from companion.rules.d20.cards import Card
from companion.rules.types import TYPES
from companion.web import replies
from companion.web.cards import finder, table_photos
from companion.web.d20 import card_form, jobs, wording
from companion.web.d20.house_rules_form import SWITCHES, switched_on
from companion.web.d20.lessons import LESSONS
from companion.web.d20.prompts import USUAL_NUMBERS, offered
from companion.web.fields import type_field
from companion.web.move_forms import game_in

blueprint = Blueprint("d20_sheets", __name__, url_prefix="/g/<game_id>")


class IdentifyForm(table_photos.PickForm, card_form.CardForm):
    weak_to = type_field("Weak to", "Not given")

    def told(self, corrected: Card | None, *, with_weakness: bool) -> Card:
        if self.picked:
            return self.picked.to_card(with_weakness=with_weakness)
        card = self.card(corrected)
        if not with_weakness:
            return card
        if corrected and self.weak_to.data == _first_weakness(corrected):
            return replace(card, weakness=corrected.weakness)
        return replace(card, weakness=(self.weak_to.data,) if self.weak_to.data else None)


def _first_weakness(card: Card | None) -> str:
    return card.weakness[0] if card and card.weakness and card.weakness[0] in TYPES else ""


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
    known = side.active.card
    data = card_form.as_form_data(known) | {"weak_to": _first_weakness(known)}
    form = IdentifyForm(version=game.version, data=data)
    if form.validate_on_submit():
        card = form.told(known, with_weakness=game.state.settings.weakness)
        if played := form.play(game, moves.Identify(player, card)):
            return replies.board(played)
    picks = offered(game.state, player, piles.candidates(side))
    context = {"form": form, "player": player, "picks": picks, "found": finder.results()}
    return replies.sheet("d20/identify.html", game, form.status, **context)


@blueprint.get("/fix")
def fix(game_id: str) -> Response:
    return replies.sheet("d20/fix.html", game_in(D20, game_id))
