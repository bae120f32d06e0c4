"""Saving the cards that were named in a game as a deck."""

from collections import Counter
from collections.abc import Iterable

from flask import Blueprint, Response

from companion.catalogue.conversion import corrected
from companion.catalogue.printing import Printing
from companion.d20 import store
from companion.decks import editing as decks_editing
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.games import table
from companion.games.play import get_games
from companion.games.replay import Game
from companion.games.table import game_in
from companion.rules.d20 import D20
from companion.rules.d20.cards import Card
from companion.rules.d20.naming import known_card
from companion.rules.d20.state import State
from companion.web import access
from companion.web.context import get_catalogue, get_database

blueprint = Blueprint("d20_save_deck", __name__, url_prefix="/g/<game_id>")

_FOR_HOUSEHOLD = "Only the family’s own phones can save decks. Ask them to tap this."


@blueprint.app_template_global()
def cards_to_save(state: State, player: int) -> list[Card]:
    """List the cards that a player named in a game, unless their saved deck holds them all."""
    named = [fighter for fighter in state.sides[player].fighters if fighter.card]
    if Counter(fighter.card for fighter in named) <= Counter(state.settings.players[player].deck):
        return []
    return [known_card(fighter) for fighter in named]


@blueprint.app_template_global()
def seats_saved_from(game: Game) -> set[int]:
    """Return the seats whose cards are saved as a deck already."""
    with get_database().reading() as db:
        return store.seats_saved_from(db, game.id)


@blueprint.post("/deck/<int(max=1):player>")
def save(game_id: str, player: int) -> Response:
    """Save the cards that a player named as a deck."""
    game = game_in(D20, game_id)
    if not access.in_household():  # the game's link opens this route, but not the decks
        return table.board(game, _FOR_HOUSEHOLD, 403)
    cards = cards_to_save(game.state, player)
    if not cards:
        return table.board(game, "No new card was named in this game.", 422)
    name, contents = f"{game.players[player].name}’s cards", _contents(cards)
    database = get_database()
    with database.lock:
        with database.reading() as db:
            deck = decks_store.find_copy(db, name, contents)
        deck = deck or decks_editing.add(database, name, contents)
    with database.writing() as db:
        store.note_saved_from(db, game_id, player, deck.id)
    get_games().refresh_one(game_id)
    saved = f"Saved as “{deck.name}”. The deck is under Our cards, on the home page."
    return table.board(get_games().get(game_id), saved)


def _contents(cards: Iterable[Card]) -> Contents:
    """With all that the catalogue knows of the cards."""
    contents = Contents()
    for card in cards:
        original = get_catalogue().get(card.id) if card.id else None
        printing = corrected(original, card) if original else Printing.from_card(card)
        contents = contents.adding(printing)
    return contents
