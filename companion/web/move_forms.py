"""Turning a posted form into a move."""

from typing import Any

import msgspec
from flask import abort
from flask_wtf import FlaskForm

from companion.folded import Game, move_reader
from companion.games import StaleMove
from companion.rules.core import Family, IllegalMove, Move
from companion.web.fields import NumberField
from companion.web.host import host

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
            return host().games.play(game.id, self.version.data or 0, move)
        except StaleMove:
            self.form_errors.append(STALE_SHEET)
            self.is_stale = True
            self.version.data, self.version.raw_data = host().games.get(game.id).version, None
        except IllegalMove as error:
            self.form_errors.append(str(error))
        return None


def game_in(family: Family[Any, Any], game_id: str) -> Game:
    """For a route that only one family of rules has."""
    game = host().games.get(game_id)
    return game if game.history.family is family else abort(404)


def read_move(game: Game, posted: str | None) -> Move:
    """A button's value is a move as a record writes it."""
    try:
        move: Move = move_reader(game.history.family).decode(posted or "")
    except (msgspec.DecodeError, RecursionError):
        raise IllegalMove(NOT_A_MOVE) from None
    return move
