"""Turning a posted form into a move."""

from collections.abc import Callable
from typing import Any

import msgspec
from flask import Response, abort
from flask_wtf import FlaskForm
from wtforms import HiddenField

from companion.games import Game, StaleMove, move_reader
from companion.rules.core import Family, IllegalMove, Move
from companion.web import replies
from companion.web.cards import finder
from companion.web.fields import NumberField
from companion.web.services import services

STALE = "The game had already moved on. This is the table now."
STALE_SHEET = "The game moved on while this was open. Check that it still fits, and tap again."
NOT_A_MOVE = "That is not a move in this game. Nothing was changed."


class VersionedForm(FlaskForm):
    version = NumberField("Version", low=0, high=10**9)


class MoveForm(VersionedForm):
    """A button's value is a move as a record writes it, or "throw" for the app's die or coin."""

    move = HiddenField()


def game_in(family: Family[Any, Any], game_id: str) -> Game:
    """For a route that only one family of rules has."""
    game = services().games.get(game_id)
    return game if game.history.family is family else abort(404)


def read_move(game: Game, posted: str | None) -> Move | None:
    if posted == "throw":
        return None
    try:
        move: Move = move_reader(game.history.family).decode(posted or "")
    except (msgspec.DecodeError, RecursionError):
        raise IllegalMove(NOT_A_MOVE) from None
    return move


def play_from_sheet(
    game: Game,
    form: VersionedForm,
    make_move: Callable[[], Move],
    draw_sheet: Callable[[int], Response],
) -> Response:
    """Show a sheet's form, or play it. A refusal comes back in the sheet, with what was typed."""
    if not form.is_submitted():
        form.version.data = game.version
        return draw_sheet(200)
    # A card picked from a search stands in for whatever the form asks to have typed.
    if not (form.version.validate(form) if finder.is_pick() else form.validate()):
        return draw_sheet(422)
    try:
        return replies.table(services().games.play(game.id, form.version.data or 0, make_move()))
    except StaleMove:
        form.form_errors.append(STALE_SHEET)
        form.version.data = services().games.get(game.id).version
        form.version.raw_data = None
        return draw_sheet(409)
    except IllegalMove as error:
        form.form_errors.append(str(error))
        return draw_sheet(422)
