"""Answering a tap at the table: with the board or a sheet, as JSON or else as a page."""

from typing import Any

import msgspec
from flask import (
    Response,
    abort,
    flash,
    g,
    make_response,
    redirect,
    render_template,
)
from flask_wtf import FlaskForm

from companion.games.play import StaleMove, get_games
from companion.games.presenter import presenter_of
from companion.games.replay import Game, move_reader
from companion.games.screens import screens
from companion.rules.core import IllegalMove, Move, Ruleset
from companion.web.fields import NumberField
from companion.web.replies import go_to, is_fetch, json

STALE = "The game had already moved on. This is the table now."
STALE_SHEET = "The game moved on while this was open. Check that it still fits, and tap again."
NOT_A_MOVE = "That is not a move in this game. Nothing was changed."


class SheetForm(FlaskForm):
    """A sheet's form that makes a move. A refusal comes back in it, beside what was typed."""

    version = NumberField("Version", low=0, high=10**9)
    is_stale = False

    @property
    def is_skipped(self) -> bool:
        """Whether one tap stood in for all that the form asks to have typed."""
        return False

    @property
    def status(self) -> int:
        return 409 if self.is_stale else 422 if self.errors else 200

    def validate(self, extra_validators: Any = None) -> bool:
        if self.is_skipped:
            return self.version.validate(self)
        return super().validate(extra_validators)

    def play(self, game: Game, move: Move) -> Game | None:
        """The game after the move, or None with the reason among the form's errors."""
        try:
            return get_games().play(game.id, self.version.data or 0, move)
        except StaleMove:
            self.form_errors.append(STALE_SHEET)
            self.is_stale = True
            self.version.data, self.version.raw_data = get_games().get(game.id).version, None
        except IllegalMove as error:
            self.form_errors.append(str(error))
        return None


def go_to_table(game: Game) -> Response:
    return go_to("table.show", game_id=game.id)


def board(game: Game, refusal: str | None = None, status: int = 200) -> Response:
    """The game as it stands, with the reason if the request changed nothing."""
    g.board = game.id, refusal  # a repeat of this tap is told the same
    if is_fetch():
        screen = screens().draw(game)
        return json(status, board=screen.html, stamp=screen.stamp, notice=refusal)
    if refusal:
        flash(refusal)
    return go_to_table(game)


def board_behind(sheet_reply: Response, game: Game, address: str) -> Response:
    """For a move after which its sheet, at `address`, stays open."""
    if not is_fetch():
        return make_response(redirect(address, 303))
    g.board, screen = (game.id, None), screens().draw(game)
    return json(board=screen.html, stamp=screen.stamp, **sheet_reply.get_json())


def sheet(template: str, game: Game, status: int = 200, **context: Any) -> Response:
    """A template that slides over the table. It extends `layout`, and fills `title` and `body`."""
    layout = "games/sheet.html" if is_fetch() else "games/sheet-page.html"
    context |= {"game": game, "presenter": presenter_of(game)}
    html = render_template(template, layout=layout, **context)
    return json(status, sheet=html) if is_fetch() else make_response(html, status)


def game_in(ruleset: Ruleset[Any, Any], game_id: str) -> Game:
    """For a route that only one game has."""
    game = get_games().get(game_id)
    return game if game.history.ruleset is ruleset else abort(404)


def read_move(game: Game, posted: str | None) -> Move:
    """A button's value is a move as a record writes it."""
    try:
        move: Move = move_reader(game.history.ruleset).decode(posted or "")
    except (msgspec.DecodeError, RecursionError):
        raise IllegalMove(NOT_A_MOVE) from None
    return move


def board_again(game_id: str, notice: str | None) -> Response:
    """Answer a repeated tap with the game as it stands now."""
    return board(get_games().get(game_id), notice)
