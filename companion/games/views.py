"""A game's page, its moves, and the sheets that both games share."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, make_response, render_template, request

from companion.games import device, looks, next_game, table
from companion.games.play import RematchBegun, StaleMove, TooManyGames, get_games
from companion.games.presenter import presenter_of
from companion.games.replay import DamagedGame, UnknownGame
from companion.games.table import get_screens, go_on
from companion.games.titles import versus
from companion.language import _, phrase
from companion.rules import records
from companion.rules.core import SEATS, IllegalMove, leader
from companion.web import access, replies
from companion.web.context import get_database
from companion.web.fields import read_number
from companion.web.replies import notice

blueprint = Blueprint("table", __name__, url_prefix="/g/<game_id>")
blueprint.add_app_template_global(versus)

_REMATCH_BEGUN = phrase(
    "Someone tapped Rematch first, so that game stays as it ended. This is the new one."
)
_FOR_HOUSEHOLD = phrase("Only the family’s own phones can bring in another player.")


@blueprint.app_errorhandler(UnknownGame)
def _unknown_game(_error: UnknownGame) -> Response:
    return notice(
        _("There is no such game. It may have been deleted."), 404, _("Nothing here"), gone=True
    )


@blueprint.app_errorhandler(DamagedGame)
def _damaged_game(_error: DamagedGame) -> Response:
    message = _(
        "Its saved moves cannot be read. Every other game is fine, and a backup may hold it."
    )
    return notice(message, 410, _("This game is damaged"))


@blueprint.app_errorhandler(TooManyGames)
def _too_many_games(_error: TooManyGames) -> Response:
    return notice(_("Too many games were started today. Try again tomorrow."), 429)


@blueprint.get("")
def show(game_id: str) -> Response:
    game = get_games().look_at(game_id)
    if replies.is_fetch():
        return table.board(game)
    page = render_template(
        "games/page.html",
        game=game,
        screen=get_screens().draw(game),
        presenter=presenter_of(game),
        guide=presenter_of(game).guide(game),
        device=device.chosen(game) | ({} if access.in_household() else {"guest": ""}),
    )
    return make_response(page)


@blueprint.post("")
def play(game_id: str) -> Response:
    """Make the posted move: a `move`, "throw" for the app's die, "robot", or a `then_throw`."""
    games, then_throw = get_games(), "then_throw" in request.form
    posted = request.form.get("then_throw" if then_throw else "move")
    game, version = games.get(game_id), read_number(request.form.get("version", ""))
    by_robot = posted == "robot"
    try:
        if version is None:
            raise IllegalMove(table.NOT_A_MOVE)
        move = None if posted == "throw" or by_robot else table.read_move(game, posted)
        rematch_seen = request.form.get("rematch")
        played = games.play(
            game_id, version, move, rematch_seen, then_throw=then_throw, by_robot=by_robot
        )
        return table.board(played)
    except RematchBegun as begun:
        return table.board(games.get(begun.rematch_id), _REMATCH_BEGUN, 409)
    except StaleMove:
        # Every device at the table asks for the robot's turn, and nobody need hear who was first.
        return table.board(games.get(game_id), None if by_robot else table.STALE, 409)
    except IllegalMove as error:
        return table.board(game, str(error), 422)


@blueprint.post("/rematch")
def rematch(game_id: str) -> Response:
    games = get_games()
    try:
        plan = partial(presenter_of(games.get(game_id)).rematch, games)
        return table.board(games.rematch(game_id, plan))
    except IllegalMove as error:
        return table.board(games.get(game_id), str(error), 409)


@blueprint.post("/device")
def choose(game_id: str) -> Response:
    """Change one of this device's own choices, such as its side or its sound."""
    game = get_games().get(game_id)
    change = request.form.get("choose", "")
    choices = device.chosen(game, change)
    response = replies.json(device=choices) if replies.is_fetch() else table.board(game)
    return device.remember(response, game, change)


@blueprint.get("/menu")
def menu(game_id: str) -> Response:
    game = get_games().get(game_id)
    return table.sheet("games/menu.html", game, device=device.chosen(game))


@blueprint.get("/device")
def this_device(game_id: str) -> Response:
    game = get_games().get(game_id)
    return table.sheet("games/this_device.html", game, device=device.chosen(game))


@blueprint.get("/rules")
def rules(game_id: str) -> Response:
    game = get_games().get(game_id)
    return table.sheet(f"{game.history.ruleset.name}/rules.html", game)


@blueprint.get("/graveyards")
def graveyards(game_id: str) -> Response:
    """Show both graveyards. The one that was tapped comes first, and the sheet faces its player."""
    game, visitor = get_games().get(game_id), request.args.get("seat", type=int)
    graves = [presenter_of(game).graves(game, seat) for seat in SEATS]
    return table.sheet("games/graveyards.html", game, graveyards=graves, visitor=visitor)


@blueprint.get("/log")
def log(game_id: str) -> Response:
    game = get_games().get(game_id)
    history, presenter = game.history, presenter_of(game)
    turns = presenter.log(history, presenter.tell)
    return table.sheet("games/log.html", game, turns=turns, chart=looks.chart_paths(history))


@blueprint.get("/finish")
def finish(game_id: str) -> Response:
    game = get_games().get(game_id)
    scores = game.history.standing.scores
    return table.sheet("games/finish.html", game, scores=scores, leader=leader(scores))


@blueprint.get("/record.json")
def record(game_id: str) -> Response:
    game = get_games().get(game_id)
    name = f"{game.history.ruleset.name}-{game.series}-{game.version}.json"  # nothing typed
    return replies.download(records.write(get_games().record_of(game)), "application/json", name)


@blueprint.get("/next")
def who_next(game_id: str) -> Response:
    """Show who could play next. The faces are no part of the board, which guests see too."""
    game = get_games().get(game_id)
    is_open = access.in_household() and game.history.standing.over
    with get_database().reading() as db:
        context: dict[str, Any] = {
            "waiting": next_game.waiting(db, game) if is_open else [],
            "robots": next_game.other_robots(db, game) if is_open else [],
            "leaving": next_game.leaving_seat(db, game),
            "removed": next_game.removed_seats(db, game),
            "is_open": is_open,
        }
    if "row" in request.args:
        return replies.json(html=render_template("games/next_faces.html", game=game, **context))
    return table.sheet("games/who_next.html", game, **context)


@blueprint.post("/next")
def swap_in(game_id: str) -> Response:
    """Start the next game with someone else. `seat` says whom they replace, if not the loser."""
    game, seen = get_games().get(game_id), request.form.get("rematch")
    if not access.in_household():
        return table.board(game, _FOR_HOUSEHOLD, 403)
    key, seat = request.form.get("person", ""), read_number(request.form.get("seat", ""))
    seat = seat if seat in SEATS else None
    return go_on(game, lambda: next_game.swap_in(get_games(), game_id, key, seat, seen))
