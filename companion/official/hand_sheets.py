"""The sheets for changing the table by hand: one Pokémon, or a player's piles."""

from flask import Blueprint, Response

from companion.official import sheet
from companion.official.attack_form import POISONS
from companion.official.forms import AmountForm, DeckCountForm
from companion.rules.official import moves
from companion.rules.official.editions import Slot

blueprint = Blueprint("hand", __name__, url_prefix=sheet.PREFIX)


@blueprint.route(f"/pokemon/{sheet.SLOT}", methods=sheet.METHODS)
def pokemon(game_id: str, player: int, slot: Slot) -> Response:
    game, form = sheet.official_game(game_id), AmountForm()
    kind = moves.Heal if form.way.data == "heal" else moves.Damage
    typed = kind(player, slot, form.amount.data or 0) if form.is_filled_in() else None
    context = {"slot": slot, "pokemon": game.state.pokemon(player, slot), "poisons": POISONS}
    return sheet.answer("pokemon", game, player, form, typed, **context)


@blueprint.route("/piles", methods=sheet.METHODS)
def piles(game_id: str, player: int) -> Response:
    game = sheet.official_game(game_id)
    form = DeckCountForm(count=game.state.sides[player].deck)
    typed = moves.SetDeck(player, form.count.data or 0) if form.is_filled_in() else None
    return sheet.answer("piles", game, player, form, typed)
