"""The sheets that ask which card it is: to put it down, to evolve, or to correct one."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response

from companion.games import Game
from companion.rules.official import limits, moves, queries
from companion.rules.official.cards import Card
from companion.rules.official.limits import Limit
from companion.rules.official.slots import Slot
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.web.cards import finder
from companion.web.official import printings, sheet, suggestions
from companion.web.official.card_form import CardForm, as_form_data

blueprint = Blueprint("card", __name__, url_prefix=sheet.PREFIX)

_COMMON_HP = range(30, 130, 10)


@blueprint.route(f"/place/{sheet.SLOT}", methods=sheet.METHODS)
def place(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.official_game(game_id)
    refusal = queries.refusal(game.state, moves.Place(player, slot, Card(hp=1)))
    if refusal and not isinstance(refusal, Limit):
        raise refusal
    known = suggestions.basics(game.state, player)
    return _ask(game, player, slot, "place", known, lambda card: moves.Place(player, slot, card))


@blueprint.get("/evolve")
def evolve_any(game_id: str, player: int) -> Response:
    """Begins with a Pokémon that may evolve, and best of all one whose Evolution is known."""
    state: State = sheet.in_turn(game_id, player).state
    in_play, ready = state.sides[player].in_play, queries.allowed(state).evolve

    def promise(slot: Slot) -> tuple[bool, bool]:
        return slot in ready, bool(suggestions.evolutions(state, player, in_play[slot].card))

    return evolve(game_id, player, max(in_play, key=promise))


@blueprint.route(f"/evolve/{sheet.SLOT}", methods=sheet.METHODS)
def evolve(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.in_turn(game_id, player)
    known = suggestions.evolutions(game.state, player, game.state.pokemon(player, slot).card)
    hindrances = list(limits.on_evolving(game.state, slot))
    return _ask(
        game, player, slot, "evolve", known, lambda c: moves.Evolve(slot, c), hindrances=hindrances
    )


@blueprint.route(f"/correct/{sheet.SLOT}", methods=sheet.METHODS)
def correct(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.official_game(game_id)
    was, known = game.state.pokemon(player, slot).card, suggestions.known_cards(game.state, player)
    return _ask(game, player, slot, "correct", known, lambda c: moves.Replace(player, slot, c), was)


def _ask(
    game: Game,
    player: int,
    slot: Slot,
    purpose: str,
    known: list[Card],
    move_with: Callable[[Card], moves.AnyMove],
    corrected: Card | None = None,
    **context: Any,
) -> Response:
    form = CardForm(data=as_form_data(corrected) if corrected else {})

    def make_move() -> moves.AnyMove:
        is_pick = finder.is_pick()
        return move_with(printings.to_card(finder.picked()) if is_pick else form.card(corrected))

    context |= {
        "slot": slot,
        "purpose": purpose,
        "known": [(card, as_json(move_with(card))) for card in known],
        "by_hp": [(hp, as_json(move_with(Card(hp=hp)))) for hp in _COMMON_HP],
        "found": finder.results(),
    }
    return sheet.answer("card", game, player, form, make_move, **context)
