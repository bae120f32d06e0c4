"""Saving the cards that were identified in a game as a deck."""

from flask import Blueprint, Response

from companion.cards.deck import Contents
from companion.cards.printing import Printing
from companion.rules.d20 import D20
from companion.rules.d20.cards import Card
from companion.rules.d20.state import State
from companion.web import access, replies
from companion.web.cards import shelf
from companion.web.playing import game_in
from companion.web.services import services

blueprint = Blueprint("d20_keepsake", __name__, url_prefix="/g/<game_id>")

_FOR_HOUSEHOLD = "Only the family’s own phones can save decks. Ask them to tap this."


@blueprint.app_template_global()
def cards_to_save(state: State, player: int) -> list[Card]:
    """A player's identified cards; none where their saved deck holds them all already."""
    cards = [fighter.card for fighter in state.sides[player].fighters if fighter.card]
    return [] if set(cards) <= set(state.settings.players[player].deck) else cards


@blueprint.post("/deck/<int(max=1):player>")
def save(game_id: str, player: int) -> Response:
    game = game_in(D20, game_id)
    if not access.in_household():  # the game's link opens this route, but not the decks
        return replies.table(game, _FOR_HOUSEHOLD, 403)
    contents = Contents()
    for card in cards_to_save(game.state, player):
        contents = contents.adding(_printing(card))
    if not contents.cards:
        return replies.table(game, "No new card was named in this game.", 422)
    deck = shelf.add(f"{game.players[player].name}’s cards", contents)
    return replies.table(game, f"Saved as “{deck.name}”. Find it under Decks on the home page.")


def _printing(card: Card) -> Printing:
    original = services().catalogue.get(card.id) if card.id else None
    return original.corrected(card) if original else Printing.from_card(card)
