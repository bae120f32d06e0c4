"""A game's page, its moves, and the sheets that every family of rules shares."""

from flask import Blueprint, Response, make_response, render_template, request

from companion.games import RematchBegun, StaleMove
from companion.rules import records
from companion.rules.core import SEATS, IllegalMove, leader
from companion.web import access, chart, device, move_forms, replies
from companion.web.d20 import guide
from companion.web.fields import read_number
from companion.web.host import host, household
from companion.web.screens import presenter_of, screens

blueprint = Blueprint("table", __name__, url_prefix="/g/<game_id>")

_REMATCH_BEGUN = (
    "Someone tapped Rematch first, so that game stays as it ended. This is the new one."
)


@blueprint.get("")
def show(game_id: str) -> Response:
    game = host().games.look_at(game_id)
    if replies.is_fetch():
        return replies.board(game)
    page = render_template(
        "table/page.html",
        game=game,
        screen=screens().draw(game),
        presenter=presenter_of(game),
        guide=guide.opening(game),
        device=device.chosen(game) | ({} if access.in_household() else {"guest": ""}),
    )
    return make_response(page)


@blueprint.post("")
def play(game_id: str) -> Response:
    """A button posts its move, "throw" for the app's die or coin, or a move as `then_throw`."""
    games, then_throw = host().games, "then_throw" in request.form
    posted = request.form.get("then_throw" if then_throw else "move")
    game, version = games.get(game_id), read_number(request.form.get("version", ""))
    try:
        if version is None:
            raise IllegalMove(move_forms.NOT_A_MOVE)
        move = None if posted == "throw" else move_forms.read_move(game, posted)
        rematch_seen = request.form.get("rematch")
        played = games.play(game_id, version, move, rematch_seen, then_throw=then_throw)
        return replies.board(played)
    except RematchBegun as begun:
        return replies.board(games.get(begun.rematch_id), _REMATCH_BEGUN, 409)
    except StaleMove:
        return replies.board(games.get(game_id), move_forms.STALE, 409)
    except IllegalMove as error:
        return replies.board(game, str(error), 422)


@blueprint.post("/rematch")
def rematch(game_id: str) -> Response:
    games = host().games
    try:
        return replies.board(household().next_game.again(game_id))
    except IllegalMove as error:
        return replies.board(games.get(game_id), str(error), 409)


@blueprint.post("/device")
def choose(game_id: str) -> Response:
    game = host().games.get(game_id)
    choices = device.chosen(game, request.form.get("choose", ""))
    response = replies.json(device=choices) if replies.is_fetch() else replies.board(game)
    return device.remember(response, choices)


@blueprint.get("/menu")
def menu(game_id: str) -> Response:
    game = host().games.get(game_id)
    return replies.sheet("table/menu.html", game, device=device.chosen(game))


@blueprint.get("/rules")
def rules(game_id: str) -> Response:
    game = host().games.get(game_id)
    return replies.sheet(f"{game.history.family.name}/rules.html", game)


@blueprint.get("/graveyards")
def graveyards(game_id: str) -> Response:
    """The sheet faces the player whose own hill was tapped, and that hill comes first."""
    game, visitor = host().games.get(game_id), request.args.get("seat", type=int)
    graves = [presenter_of(game).graves(game, seat) for seat in SEATS]
    return replies.sheet("table/graveyards.html", game, graveyards=graves, visitor=visitor)


@blueprint.get("/log")
def log(game_id: str) -> Response:
    game = host().games.get(game_id)
    history, presenter = game.history, presenter_of(game)
    turns = presenter.log(history, presenter.tell)
    return replies.sheet("table/log.html", game, turns=turns, chart=chart.paths(history))


@blueprint.get("/finish")
def finish(game_id: str) -> Response:
    game = host().games.get(game_id)
    scores = game.history.standing.scores
    return replies.sheet("table/finish.html", game, scores=scores, leader=leader(scores))


@blueprint.get("/record.json")
def record(game_id: str) -> Response:
    game = host().games.get(game_id)
    name = f"{game.history.family.name}-{game.series}-{game.version}.json"  # nothing typed
    return replies.download(records.write(host().games.record_of(game)), "application/json", name)
