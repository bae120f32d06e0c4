"""Saving the cards that were named in a game as a deck."""

from flask import Blueprint, Response

from companion.household.decks import cards_to_save
from companion.rules.d20 import D20
from companion.web import access, replies
from companion.web.host import household
from companion.web.move_forms import game_in

blueprint = Blueprint("d20_save_deck", __name__, url_prefix="/g/<game_id>")
blueprint.add_app_template_global(cards_to_save)

_FOR_HOUSEHOLD = "Only the family’s own phones can save decks. Ask them to tap this."


@blueprint.post("/deck/<int(max=1):player>")
def save(game_id: str, player: int) -> Response:
    game = game_in(D20, game_id)
    if not access.in_household():  # the game's link opens this route, but not the decks
        return replies.board(game, _FOR_HOUSEHOLD, 403)
    if not (cards := cards_to_save(game.state, player)):
        return replies.board(game, "No new card was named in this game.", 422)
    deck = household().decks.add_cards(f"{game.players[player].name}’s cards", cards)
    return replies.board(game, f"Saved as “{deck.name}”. Find it under Decks on the home page.")
