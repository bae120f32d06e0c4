"""What all sheets over an official table share: their address, and how they answer a tap."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import msgspec
from flask import Response, request
from msgspec.structs import replace

from companion.games import Game
from companion.rules.core import IllegalMove, Move
from companion.rules.official import OFFICIAL, moves, queries
from companion.rules.official.limits import Limit
from companion.rules.official.slots import SLOTS
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.web import playing, replies
from companion.web.cards import finder
from companion.web.official.card_form import CardForm
from companion.web.official.wording import name

PREFIX = "/g/<game_id>/official/<int(max=1):player>"
SLOT = f"<any({','.join(SLOTS)}):slot>"
METHODS = ("GET", "POST")

T = TypeVar("T")

official_game = partial(playing.game_in, OFFICIAL)


def in_turn(game_id: str, player: int) -> Game:
    """The game, if this player is free to act. A sheet left open must not play for the other."""
    game = official_game(game_id)
    if refusal := queries.refusal(game.state, moves.EndTurn()):
        raise refusal
    if player != game.state.turn:
        raise IllegalMove(f"It is {name(game.state, game.state.turn)}’s turn now.")
    return game


def asked_for(argument: str, options: Sequence[T]) -> T:
    """The option that the address names, or else the first."""
    return next((each for each in options if each == request.args.get(argument)), options[0])


def back_to_the_table(error: IllegalMove) -> Response:
    """For a sheet that no longer fits the game."""
    game = official_game((request.view_args or {})["game_id"])
    return replies.table(game, str(error), 409)


def draw(template: str, game: Game, player: int, status: int = 200, **context: Any) -> Response:
    return replies.sheet(
        f"official/{template}.html",
        game,
        status,
        state=game.state,
        player=player,
        side=game.state.sides[player],
        here=request.full_path.removesuffix("?"),
        could=partial(_could, game.state),
        **context,
    )


def answer(
    template: str,
    game: Game,
    player: int,
    form: playing.VersionedForm | None = None,
    make_move: Callable[[], Move] | None = None,
    **context: Any,
) -> Response:
    """Show a sheet, or play its form or one of its one-tap moves.

    A refusal comes back in the sheet. If card text could lift it, so does the move, overruled.
    """
    if finder.is_pick() and not isinstance(form, CardForm):
        return replies.table(game, playing.NOT_A_MOVE, 422)  # a pick skips the form's checks
    is_one_tap = form is None or "move" in request.form
    posted = form if form and not is_one_tap else playing.MoveForm()
    tried: list[Move] = []

    def move() -> Move:
        tried.append(make_move() if make_move and not is_one_tap else _tapped(game))
        return tried[0]

    def draw_sheet(status: int) -> Response:
        overruled = _overruled(game.state, tried[0]) if tried and status == 422 else None
        problems = [*posted.form_errors, *posted.version.errors]
        more = {"form": form, "refusals": problems, "overruled": overruled}
        return draw(template, game, player, status, **more, **context)

    return playing.play_from_sheet(game, posted, move, draw_sheet)


def _tapped(game: Game) -> Move:
    if (move := playing.read_move(game, request.form.get("move"))) is None:
        raise IllegalMove(playing.NOT_A_MOVE)
    return move


def _overruled(state: State, move: Move) -> str | None:
    if isinstance(move, moves.AnyMove) and isinstance(queries.refusal(state, move), Limit):
        return as_json(replace(move, overrule=True))
    return None


def _could(state: State, **fields: Any) -> bool:
    """Whether a move is worth a button: the rules allow it, or a card's text could."""
    move = msgspec.convert(fields | {"overrule": True}, OFFICIAL.move_type)
    return queries.refusal(state, move) is None
