"""What all sheets over an official table share: their address, and how they answer a tap."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import msgspec
from flask import Response, request
from msgspec.structs import replace

from companion.games import table
from companion.games.replay import Game
from companion.official.forms import ButtonsForm
from companion.official.wording import name
from companion.rules.core import IllegalMove, Move
from companion.rules.official import OFFICIAL, moves, queries
from companion.rules.official.editions import SLOTS
from companion.rules.official.limits import Limit
from companion.rules.official.state import State
from companion.rules.text import as_json

PREFIX = "/g/<game_id>/official/<int(max=1):player>"
SLOT = f"<any({','.join(SLOTS)}):slot>"
METHODS = ("GET", "POST")

T = TypeVar("T")

official_game = partial(table.game_in, OFFICIAL)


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
    return table.board(game, str(error), 409)


def answer(
    template: str,
    game: Game,
    player: int,
    form: ButtonsForm | None = None,
    typed: Move | None = None,
    **context: Any,
) -> Response:
    """Play the move that was `typed` into the form, or a button's. With neither, show the sheet.

    A refusal comes back in the sheet. If card text could lift it, so does the move, overruled.
    """
    form = form or ButtonsForm()
    move = typed or form.tapped(game)
    if move and (played := form.play(game, move)):
        return table.board(played)
    overruled = _overruled(game.state, move) if move and not form.is_stale else None
    return draw(template, game, player, form, form.status, overruled=overruled, **context)


def answer_in_place(game: Game, redraw: Callable[[Game], Response]) -> Response | None:
    """Play a tapped answer about a card's Weakness, and keep its sheet open."""
    form = ButtonsForm()
    move = form.tapped(game) if "move" in request.form else None
    if not (isinstance(move, moves.TellReaction) and (played := form.play(game, move))):
        return None
    return table.board_behind(redraw(played), played, _here())


def draw(
    template: str, game: Game, player: int, form: ButtonsForm, status: int = 200, **context: Any
) -> Response:
    return table.sheet(
        f"official/{template}.html",
        game,
        status,
        form=form,
        refusals=[*form.form_errors, *form.version.errors],
        state=game.state,
        player=player,
        side=game.state.sides[player],
        at={"game_id": game.id, "player": player},
        here=_here(),
        **context,
    )


def could(state: State, **fields: Any) -> bool:
    """Whether a move is worth a button: the rules allow it, or a card's text could."""
    move = msgspec.convert(fields | {"overrule": True}, OFFICIAL.move_type)
    return queries.refusal(state, move) is None


def _here() -> str:
    return request.script_root + request.full_path.removesuffix("?")


def _overruled(state: State, move: Move) -> str | None:
    if isinstance(move, moves.AnyMove) and isinstance(queries.refusal(state, move), Limit):
        return as_json(replace(move, overrule=True))
    return None
