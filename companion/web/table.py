"""A game's page, its moves, and the sheets that every family of rules shares."""

from itertools import groupby

from flask import Blueprint, Response, make_response, render_template, request

from companion.games import StaleMove
from companion.rules import records
from companion.rules.core import SEATS, IllegalMove, leader
from companion.web import access, chart, connect, device, playing, replies
from companion.web.screens import game_url, presenter_of, screens
from companion.web.services import services

blueprint = Blueprint("table", __name__, url_prefix="/g/<game_id>")


@blueprint.get("")
def show(game_id: str) -> Response:
    game = services().games.get(game_id)
    if replies.is_fetch():
        return replies.table(game)
    page = render_template(
        "table/page.html",
        game=game,
        screen=screens().draw(game),
        presenter=presenter_of(game),
        device=device.chosen(game) | ({} if access.in_household() else {"guest": ""}),
    )
    return make_response(page)


@blueprint.post("")
def play(game_id: str) -> Response:
    games, form = services().games, playing.MoveForm()
    game = games.get(game_id)
    try:
        if not form.validate():
            raise IllegalMove(playing.NOT_A_MOVE)
        move = playing.read_move(game, form.move.data)
        return replies.table(games.play(game_id, form.version.data or 0, move))
    except StaleMove:
        return replies.table(games.get(game_id), playing.STALE, 409)
    except IllegalMove as error:
        return replies.table(game, str(error), 422)


@blueprint.post("/rematch")
def rematch(game_id: str) -> Response:
    games = services().games
    try:
        return replies.table(games.rematch(game_id))
    except IllegalMove as error:
        return replies.table(games.get(game_id), str(error), 409)


@blueprint.post("/device")
def choose(game_id: str) -> Response:
    game = services().games.get(game_id)
    choices = device.chosen(game, request.form.get("choose", ""))
    response = replies.json(device=choices) if replies.is_fetch() else replies.table(game)
    return device.remember(response, choices)


@blueprint.get("/menu")
def menu(game_id: str) -> Response:
    game = services().games.get(game_id)
    return replies.sheet("table/menu.html", game, device=device.chosen(game))


@blueprint.get("/rules")
def rules(game_id: str) -> Response:
    game = services().games.get(game_id)
    return replies.sheet(f"{game.history.family.name}/rules.html", game)


@blueprint.get("/share")
def share(game_id: str) -> Response:
    game = services().games.get(game_id)
    return replies.sheet("table/share.html", game, link=connect.shareable(game_url(game)))


@blueprint.get("/qr.svg")
def qr_code(game_id: str) -> Response:
    return connect.qr_image(connect.shareable(game_url(services().games.get(game_id))))


@blueprint.get("/graveyards")
def graveyards(game_id: str) -> Response:
    game = services().games.get(game_id)
    graves = [presenter_of(game).graves(game, seat) for seat in SEATS]
    return replies.sheet("table/graveyards.html", game, graveyards=graves)


@blueprint.get("/log")
def log(game_id: str) -> Response:
    game = services().games.get(game_id)
    history, presenter = game.history, presenter_of(game)
    by_turn = groupby(history.steps, lambda step: history.family.standing(step.before).turns + 1)
    turns = [(turn, [presenter.tell(step) for step in steps]) for turn, steps in by_turn]
    return replies.sheet("table/log.html", game, turns=turns, chart=chart.paths(history))


@blueprint.get("/finish")
def finish(game_id: str) -> Response:
    game = services().games.get(game_id)
    scores = game.history.standing.scores
    return replies.sheet("table/finish.html", game, scores=scores, leader=leader(scores))


@blueprint.get("/record.json")
def record(game_id: str) -> Response:
    game = services().games.get(game_id)
    response = Response(records.write(game.record), mimetype="application/json")
    # Neither the game's id, which is a key, nor anything that a player typed.
    name = f"{game.history.family.name}-{game.series}-{game.version}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
