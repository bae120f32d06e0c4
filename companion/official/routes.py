"""Every sheet of the official game, as one blueprint."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from companion.official import (
    attack_sheets,
    attack_text,
    card_sheets,
    hand_sheets,
    rulebook,
    sheet,
    suggestions,
    symbols,
    turn_sheets,
    wording,
)
from companion.rules.core import MAX_POINTS, IllegalMove
from companion.rules.official import attacks
from companion.rules.official.editions import DECK_SIZE, EDITION_LABELS, MAX_PRIZES, TODAY

blueprint = Blueprint("official", __name__)
blueprint.register_error_handler(IllegalMove, sheet.back_to_the_table)
for _module in (attack_sheets, card_sheets, hand_sheets, turn_sheets):
    blueprint.register_blueprint(_module.blueprint)


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals["official"] = {
        "DECK_SIZE": DECK_SIZE,
        "MAX_POINTS": MAX_POINTS,
        "MAX_PRIZES": MAX_PRIZES,
        "CONDITIONS": symbols.CONDITION_SYMBOLS,
        "DIFFERENCES": rulebook.DIFFERENCES,
        "EDITIONS": EDITION_LABELS,
        "ENERGY": symbols.ENERGY_SYMBOLS,
        "ONCE": attacks.ONCE_NAMES,
        "TODAY": TODAY,
        "could": sheet.could,
        "creature": symbols.creature,
        "energies": symbols.energies,
        "energy_name": symbols.energy_name,
        "in_words": attack_text.in_words,
        "is_low": symbols.is_low,
        "mood": symbols.mood,
        "name": symbols.card_name,
        "name_parts": symbols.name_parts,
        "place_name": symbols.place_name,
        "rules_name": symbols.rules_name,
        "target_name": symbols.target_name,
        "untracked": suggestions.untracked_energy,
        "working": wording.working,
    }
