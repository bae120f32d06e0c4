"""Saving the cards that were named in a game: as a deck, or in the deck that was played."""

from collections import Counter
from collections.abc import Iterable

from flask import Blueprint, Response

from companion.catalogue.conversion import corrected, to_d20
from companion.catalogue.errors import DeckFull
from companion.catalogue.printing import Printing
from companion.d20 import store
from companion.decks import default_names
from companion.decks import editing as decks_editing
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.decks.decklist.results import DeckList
from companion.decks.store import Deck
from companion.games import table
from companion.games.play import get_games
from companion.games.replay import Game
from companion.games.table import game_in
from companion.language import _, phrase
from companion.people import store as people_store
from companion.rules.d20 import D20
from companion.rules.d20.cards import Card
from companion.rules.d20.naming import known_card
from companion.rules.d20.state import State
from companion.web import access
from companion.web.context import get_catalogue, get_database

blueprint = Blueprint("d20_save_deck", __name__, url_prefix="/g/<game_id>")

_FOR_HOUSEHOLD = phrase("Only the family’s own phones can save decks. Ask them to tap this.")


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
        return table.board(game, _("No new card was named in this game."), 422)
    name, contents = default_names.worded("played", game.players[player].name), _contents(cards)
    database = get_database()
    with database.lock:
        with database.reading() as db:
            deck = decks_store.find_copy(db, name, contents)
            default_name = default_names.after(db, "played", game.person_ids[player])
        deck = deck or decks_editing.add(database, name, contents, default_name)
    with database.writing() as db:
        store.note_saved_from(db, game_id, player, deck.id)
    get_games().refresh_one(game_id)
    saved = _("Saved as “{deck}”. The deck is under Our cards, on the home page.", deck=deck.name)
    return table.board(get_games().get(game_id), saved)


@blueprint.app_template_global()
def cards_to_add(game: Game, player: int) -> list[Card] | None:
    """List the cards that a player named beside their saved deck, and that it still lacks.

    None means that there were none, or that the deck is no longer their usual one.
    """
    named = (each for each in game.state.sides[player].fighters if each.card)
    others = [known_card(each) for each in named if each.deck_index is None]
    played = Counter(map(_identity, game.state.settings.players[player].deck))
    deck = _usual_deck(game, player) if others and played else None
    held = Counter(_identity(to_d20(card)) for card in (deck.contents.pokemon if deck else ()))
    if 2 * (held & played).total() < max(played.total(), 1):
        return None
    added, missing = held - played, []
    for card in others:
        if added[_identity(card)]:
            added[_identity(card)] -= 1
        else:
            missing.append(card)
    return missing


@blueprint.post("/deck/<int(max=1):player>/more")
def add(game_id: str, player: int) -> Response:
    """Add the other cards that a player named to their usual deck, and so to their box."""
    game, database = game_in(D20, game_id), get_database()
    if not access.in_household():
        return table.board(game, _FOR_HOUSEHOLD, 403)
    try:
        with database.writing():
            cards, deck = cards_to_add(game, player), _usual_deck(game, player)
            if cards and deck:
                with decks_editing.draft_of(database, deck.id) as draft:
                    more = DeckList(cards=_contents(cards).cards)
                    draft.contents = draft.contents.adding_list(more)
    except DeckFull as error:
        return table.board(game, str(error), 422)
    get_games().refresh_one(game_id)
    if cards is None or deck is None:
        return table.board(
            get_games().get(game_id), _("That deck has changed since this game."), 409
        )
    return table.board(
        get_games().get(game_id), _("“{deck}” now has these cards too.", deck=deck.name)
    )


def _usual_deck(game: Game, player: int) -> Deck | None:
    with get_database().reading() as db:
        person = people_store.find(db, game.person_ids[player])
        return decks_store.find(db, person.deck_id) if person and person.deck_id else None


def _identity(card: Card) -> tuple[str, int]:
    """What the table learns of a card later, such as its attacks, does not make it another."""
    return (card.id, 0) if card.id else (card.name, card.hp)


def _contents(cards: Iterable[Card]) -> Contents:
    """With all that the catalogue knows of the cards."""
    contents = Contents()
    for card in cards:
        original = get_catalogue().get(card.id) if card.id else None
        printing = corrected(original, card) if original else Printing.from_card(card)
        contents = contents.adding(printing)
    return contents
