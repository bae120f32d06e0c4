"""The sheets for changing the table by hand: one Pokémon, or a player's piles."""

from flask import Blueprint, Response

from companion.rules.official import moves
from companion.rules.official.slots import Slot
from companion.web.official import sheet
from companion.web.official.attack_form import POISONS
from companion.web.official.forms import AmountForm, DeckCountForm

blueprint = Blueprint("hand", __name__, url_prefix=sheet.PREFIX)


@blueprint.route(f"/pokemon/{sheet.SLOT}", methods=sheet.METHODS)
def pokemon(game_id: str, player: int, slot: Slot) -> Response:
    game, form = sheet.official_game(game_id), AmountForm()

    def make_move() -> moves.Damage | moves.Heal:
        kind = moves.Heal if form.way.data == "heal" else moves.Damage
        return kind(player, slot, form.amount.data or 0)

    context = {"slot": slot, "pokemon": game.state.pokemon(player, slot), "poisons": POISONS}
    return sheet.answer("pokemon", game, player, form, make_move, **context)


@blueprint.route("/piles", methods=sheet.METHODS)
def piles(game_id: str, player: int) -> Response:
    game = sheet.official_game(game_id)
    form = DeckCountForm(count=game.state.sides[player].deck)

    def make_move() -> moves.SetDeck:
        return moves.SetDeck(player, form.count.data or 0)

    return sheet.answer("piles", game, player, form, make_move)
