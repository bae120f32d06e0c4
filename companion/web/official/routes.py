"""Every page and sheet of the official game, as one blueprint."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from companion.rules.core import IllegalMove
from companion.rules.official.editions import DECK_SIZE, EDITION_LABELS, MAX_PRIZES
from companion.web.official import (
    attack_sheets,
    card_sheets,
    check,
    hand_sheets,
    rulebook,
    setup,
    sheet,
    signs,
    turn_sheets,
    wording,
)

blueprint = Blueprint("official", __name__)

_sheets = Blueprint("sheets", __name__)
_sheets.register_error_handler(IllegalMove, sheet.back_to_the_table)
for _module in (attack_sheets, card_sheets, hand_sheets, turn_sheets):
    _sheets.register_blueprint(_module.blueprint)
for _part in (_sheets, setup.blueprint, check.blueprint, rulebook.blueprint):
    blueprint.register_blueprint(_part)


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals["official"] = {
        "DECK_SIZE": DECK_SIZE,
        "MAX_PRIZES": MAX_PRIZES,
        "CONDITIONS": signs.CONDITION_SIGNS,
        "DIFFERENCES": rulebook.DIFFERENCES,
        "EDITIONS": EDITION_LABELS,
        "ENERGY": signs.ENERGY_SIGNS,
        "name": signs.card_name,
        "working": wording.working,
    }
