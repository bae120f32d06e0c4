"""Saving the cards that were named in a game as a deck."""

from flask import Blueprint, Response

from companion.folded import Game
from companion.household.decks import cards_to_save
from companion.rules.d20 import D20
from companion.web import access, replies
from companion.web.host import host, household
from companion.web.move_forms import game_in

blueprint = Blueprint("d20_save_deck", __name__, url_prefix="/g/<game_id>")
blueprint.add_app_template_global(cards_to_save)

_FOR_HOUSEHOLD = "Only the family’s own phones can save decks. Ask them to tap this."


@blueprint.app_template_global()
def seats_saved_from(game: Game) -> set[int]:
    return household().decks.seats_saved_from(game)


@blueprint.post("/deck/<int(max=1):player>")
def save(game_id: str, player: int) -> Response:
    game = game_in(D20, game_id)
    if not access.in_household():  # the game's link opens this route, but not the decks
        return replies.board(game, _FOR_HOUSEHOLD, 403)
    if (deck := household().decks.save_from(game, player)) is None:
        return replies.board(game, "No new card was named in this game.", 422)
    saved = f"Saved as “{deck.name}”. The deck is under Our cards, on the home page."
    return replies.board(host().games.get(game_id), saved)
