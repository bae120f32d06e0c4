"""The sheets for what a player does before attacking."""

from flask import Blueprint, Response, request

from companion.official import sheet, suggestions
from companion.official.forms import RetreatForm, ToolForm, TrainerForm
from companion.rules.core import IllegalMove
from companion.rules.official import actions, limits, moves, queries, setup
from companion.rules.official.state import State

blueprint = Blueprint("turn", __name__, url_prefix=sheet.PREFIX)


@blueprint.route("/mulligan", methods=sheet.METHODS)
def mulligan(game_id: str, player: int) -> Response:
    game = sheet.official_game(game_id)
    if refusal := queries.refusal(game.state, moves.Mulligan(player)):
        raise refusal
    return sheet.answer("mulligan", game, player, most=setup.most_draws(game.state, player))


@blueprint.route("/energy", methods=sheet.METHODS)
def energy(game_id: str, player: int) -> Response:
    game = sheet.in_turn(game_id, player)
    in_play = game.state.sides[player].in_play
    likely = {slot: suggestions.energy_for(game.state, player, in_play[slot]) for slot in in_play}
    chosen = sheet.asked_for("slot", list(in_play)) if "slot" in request.args else None
    hindrances = list(limits.on_attaching(game.state))
    return sheet.answer("energy", game, player, likely=likely, slot=chosen, hindrances=hindrances)


@blueprint.route("/trainer", methods=sheet.METHODS)
def trainer(game_id: str, player: int) -> Response:
    game, form = sheet.in_turn(game_id, player), TrainerForm()
    typed = moves.Trainer(form.kind.data, form.name.data or "") if form.is_filled_in() else None
    return sheet.answer("trainer", game, player, form, typed, allowed=queries.allowed(game.state))


@blueprint.route("/tool", methods=sheet.METHODS)
def tool(game_id: str, player: int) -> Response:
    game, form = sheet.in_turn(game_id, player), ToolForm()
    typed = moves.Tool(form.slot.data, extra_hp=form.extra_hp.data) if form.is_filled_in() else None
    return sheet.answer("tool", game, player, form, typed)


@blueprint.route("/retreat", methods=sheet.METHODS)
def retreat(game_id: str, player: int) -> Response:
    game, form = sheet.in_turn(game_id, player), RetreatForm()
    state: State = game.state
    side = state.sides[player]
    if not side.benched:
        raise IllegalMove("To retreat, you need a Pokémon on your Bench to change places with.")
    active = sheet.asked_for("active", queries.allowed(state).retreat + side.actives)
    usual = moves.Retreat(side.benched[0], active)
    form.discard.offer(state.pokemon(player, active).energy)
    if not form.is_submitted():
        form.discard.tick(actions.retreat_payment(state, usual))
    typed = moves.Retreat(form.to.data, active, form.discard.cards) if form.is_filled_in() else None
    hindrances = list(limits.on_retreating(state, usual))
    context = {"active": active, "hindrances": hindrances}
    return sheet.answer("retreat", game, player, form, typed, **context)


@blueprint.route("/second", methods=sheet.METHODS)
def second_active(game_id: str, player: int) -> Response:
    game = sheet.official_game(game_id)
    if (promotion := queries.second_active(game.state, player)) is None:
        raise IllegalMove("No Pokémon can move up right now.")
    return sheet.answer("second", game, player, promotion=promotion)
