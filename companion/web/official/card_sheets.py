"""The sheets that ask which card it is: to put it down, to evolve, or to correct one."""

from typing import Any, Literal

from flask import Blueprint, Response

from companion.games import Game
from companion.rules.official import limits, moves, queries
from companion.rules.official.cards import Card
from companion.rules.official.limits import Limit
from companion.rules.official.slots import Slot
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.web.cards import finder
from companion.web.fields import type_choices
from companion.web.official import sheet, suggestions
from companion.web.official.card_form import CardForm, as_form_data

blueprint = Blueprint("card", __name__, url_prefix=sheet.PREFIX)

Purpose = Literal["place", "evolve", "correct"]

_COMMON_HP = range(30, 130, 10)


@blueprint.route(f"/place/{sheet.SLOT}", methods=sheet.METHODS)
def place(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.official_game(game_id)
    refusal = queries.refusal(game.state, moves.Place(player, slot, Card(hp=1)))
    if refusal and not isinstance(refusal, Limit):
        raise refusal
    return _ask(game, player, slot, "place", suggestions.basics(game.state, player))


@blueprint.get("/evolve")
def evolve_any(game_id: str, player: int) -> Response:
    state: State = sheet.in_turn(game_id, player).state
    return evolve(game_id, player, suggestions.slot_to_evolve(state, player))


@blueprint.route(f"/evolve/{sheet.SLOT}", methods=sheet.METHODS)
def evolve(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.in_turn(game_id, player)
    known = suggestions.evolutions(game.state, player, game.state.pokemon(player, slot).card)
    hindrances = list(limits.on_evolving(game.state, slot))
    return _ask(game, player, slot, "evolve", known, hindrances=hindrances)


@blueprint.route(f"/correct/{sheet.SLOT}", methods=sheet.METHODS)
def correct(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.official_game(game_id)
    was, known = game.state.pokemon(player, slot).card, suggestions.known_cards(game.state, player)
    return _ask(game, player, slot, "correct", known, was)


def _ask(
    game: Game,
    player: int,
    slot: Slot,
    purpose: Purpose,
    known: list[Card],
    corrected: Card | None = None,
    **context: Any,
) -> Response:
    form = CardForm(data=as_form_data(corrected, game.state.edition) if corrected else {})
    if corrected and corrected.weakness_unknown:
        form.weakness.choices = form.resistance.choices = type_choices("Not known")
    typed = _move(purpose, player, slot, form.card(corrected)) if form.is_filled_in() else None
    context |= {
        "slot": slot,
        "purpose": purpose,
        "known": [(card, as_json(_move(purpose, player, slot, card))) for card in known],
        "by_hp": [(hp, as_json(_move(purpose, player, slot, Card(hp=hp)))) for hp in _COMMON_HP],
        "found": finder.results(),
    }
    return sheet.answer("card", game, player, form, typed, **context)


def _move(purpose: Purpose, player: int, slot: Slot, card: Card) -> moves.AnyMove:
    if purpose == "evolve":
        return moves.Evolve(slot, card)
    return (moves.Place if purpose == "place" else moves.Replace)(player, slot, card)
