"""The sheets that ask which card it is: to put it down, to evolve, or to correct one."""

from typing import Any, Literal, NamedTuple

from flask import Blueprint, Response
from msgspec.structs import replace

from companion.catalogue import fossils, spelling
from companion.catalogue.printing import Printing
from companion.decks import finder
from companion.games.replay import Game
from companion.official import sheet, suggestions
from companion.official.card_form import OfficialCardForm
from companion.rules.official import limits, moves, queries
from companion.rules.official.cards import Card
from companion.rules.official.editions import Slot
from companion.rules.official.limits import Limit
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.web.context import get_catalogue
from companion.web.fields import type_choices

blueprint = Blueprint("card", __name__, url_prefix=sheet.PREFIX)

Purpose = Literal["place", "evolve", "correct"]


class Offer(NamedTuple):
    """A known card, and the move that one tap on it makes."""

    card: Card
    move: str
    takes_rare_candy: bool = False


@blueprint.route(f"/place/{sheet.SLOT}", methods=sheet.METHODS)
def place(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.official_game(game_id)
    refusal = queries.refusal(game.state, moves.Place(player, slot, Card(hp=1)))
    if refusal and not isinstance(refusal, Limit):
        raise refusal
    basics = suggestions.basics(game.state, player)
    return _ask(game, player, slot, "place", _offers("place", player, slot, basics))


@blueprint.get("/evolve")
def evolve_any(game_id: str, player: int) -> Response:
    state: State = sheet.in_turn(game_id, player).state
    return evolve(game_id, player, suggestions.slot_to_evolve(state, get_catalogue()))


@blueprint.route(f"/evolve/{sheet.SLOT}", methods=sheet.METHODS)
def evolve(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.in_turn(game_id, player)
    was = game.state.pokemon(player, slot).card
    offers = _offers("evolve", player, slot, suggestions.evolutions(game.state, player, was))
    offers += [
        Offer(card, as_json(moves.Evolve(slot, card, rare_candy=True)), takes_rare_candy=True)
        for card in suggestions.with_rare_candy(game.state, get_catalogue(), was)
    ]
    hindrances = list(limits.on_evolving(game.state, slot))
    return _ask(game, player, slot, "evolve", offers, hindrances=hindrances)


@blueprint.route(f"/correct/{sheet.SLOT}", methods=sheet.METHODS)
def correct(game_id: str, player: int, slot: Slot) -> Response:
    game = sheet.official_game(game_id)
    was, known = game.state.pokemon(player, slot).card, suggestions.known_cards(game.state, player)
    return _ask(game, player, slot, "correct", _offers("correct", player, slot, known), was)


def _ask(
    game: Game,
    player: int,
    slot: Slot,
    purpose: Purpose,
    offers: list[Offer],
    corrected: Card | None = None,
    **context: Any,
) -> Response:
    form = OfficialCardForm(data=OfficialCardForm.data_of(corrected) if corrected else {})
    if corrected and corrected.weakness_unknown:
        form.weakness.choices = form.resistance.choices = type_choices("Not known")
    typed = _move(purpose, player, slot, form.card(corrected)) if form.is_filled_in() else None
    if isinstance(typed, moves.Replace) and corrected:
        typed = replace(typed, keep_answers=_has_answers_to_keep(game.state, corrected, typed.card))
    context |= {
        "slot": slot,
        "purpose": purpose,
        "offers": offers,
        "open_lines": game.state.settings.players[player].open_lines or (),
        "hit_points": suggestions.hit_points(game.state.edition),
        "found": _with_fossils(finder.results()),
        "with_rare_candy": _with_rare_candy(game.state, typed),
    }
    return sheet.answer("card", game, player, form, typed, **context)


def _offers(purpose: Purpose, player: int, slot: Slot, cards: list[Card]) -> list[Offer]:
    return [Offer(card, as_json(_move(purpose, player, slot, card))) for card in cards]


def _has_answers_to_keep(state: State, was: Card, card: Card) -> bool:
    is_same_card = (was.id, was.name) == (card.id, card.name)
    return is_same_card and was != card and any(each.card == was for each in state.told)


def _with_fossils(found: finder.Results | None) -> finder.Results | None:
    """They go first, unless a Pokémon's name begins as typed: "snorlax" is seldom the doll."""
    if not found:
        return None
    trainers = tuple(map(Printing.from_fossil, fossils.search(found.text)))
    typed = spelling.key(found.text)
    is_a_pokemon = any(spelling.key(card.name).startswith(typed) for card in found.cards)
    cards = found.cards + trainers if is_a_pokemon else trainers + found.cards
    return found._replace(cards=cards, total=found.total + len(trainers))


def _with_rare_candy(state: State, move: moves.AnyMove | None) -> str | None:
    """The way out of a refusal, for a Stage 2 that was put straight onto its Basic."""
    if not isinstance(move, moves.Evolve):
        return None
    basic, skipping = state.pokemon(state.turn, move.slot).card, replace(move, rare_candy=True)
    fits = suggestions.takes_rare_candy(state, get_catalogue(), basic, move.card)
    return as_json(skipping) if fits and not queries.refusal(state, skipping) else None


def _move(purpose: Purpose, player: int, slot: Slot, card: Card) -> moves.AnyMove:
    if purpose == "evolve":
        return moves.Evolve(slot, card)
    return (moves.Place if purpose == "place" else moves.Replace)(player, slot, card)
