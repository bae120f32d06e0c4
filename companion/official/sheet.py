"""What all sheets over an official table share: their address, forms and answer to a tap."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, request
from msgspec.structs import replace
from wtforms import (
    HiddenField,
    SelectChoice,
    SelectMultipleField,
)
from wtforms.widgets import CheckboxInput

from companion.games import table
from companion.games.replay import Game
from companion.games.table import SheetForm, read_move
from companion.language import Words, _
from companion.official import wording
from companion.rules.core import IllegalMove, Move
from companion.rules.official import OFFICIAL, moves, queries
from companion.rules.official.editions import SLOTS
from companion.rules.official.energy import Energy
from companion.rules.official.limits import Limit
from companion.rules.official.pokemon import POISON_DAMAGE
from companion.rules.official.state import State
from companion.rules.text import as_json

SLOT = f"<any({','.join(SLOTS)}):slot>"
METHODS = ("GET", "POST")
POISONS = (POISON_DAMAGE, 2 * POISON_DAMAGE, 3 * POISON_DAMAGE)

T = TypeVar("T")

official_game = partial(table.game_in, OFFICIAL)


class SeveralField(SelectMultipleField):
    """Any number of a few values, as checkboxes."""

    option_widget = CheckboxInput()

    def gettext(self, string: str) -> str:
        return _("Choose from these.")  # in place of each of WTForms' own messages

    def ngettext(self, singular: str, plural: str, n: int) -> str:
        return self.gettext(singular)


class DiscardField(SeveralField):
    """Some of the Energy cards on one Pokémon."""

    def __init__(self, label: Words, **options: Any) -> None:
        super().__init__(label, coerce=int, **options)
        self._attached: Sequence[Energy] = ()

    def offer(self, attached: Sequence[Energy]) -> None:
        """Make a checkbox for each of these cards."""
        self._attached = attached
        self.choices = [SelectChoice(str(place), card) for place, card in enumerate(attached)]

    def tick(self, cards: Sequence[Energy]) -> None:
        """Tick the boxes of these cards."""
        left: list[Energy | None] = list(self._attached)
        for card in cards:
            left[left.index(card)] = None
        self.data = [place for place, card in enumerate(left) if card is None]

    @property
    def cards(self) -> tuple[Energy, ...]:
        return tuple(card for i, card in enumerate(self._attached) if i in (self.data or ()))


class ButtonsForm(SheetForm):
    """The form of a sheet whose buttons each post a whole move."""

    move = HiddenField()

    @property
    def is_tapped(self) -> bool:
        return self.is_submitted()

    @property
    def is_skipped(self) -> bool:
        return self.is_tapped

    def tapped(self, game: Game) -> Move | None:
        """Return the move of the button that was tapped. A bad one becomes the form's error."""
        if self.is_tapped and self.validate():
            try:
                return read_move(game, self.move.data)
            except IllegalMove as error:
                self.form_errors.append(str(error))
        return None


class TypedForm(ButtonsForm):
    """The form of a sheet that has fields as well as buttons."""

    @property
    def is_tapped(self) -> bool:
        return bool(self.move.raw_data)

    def is_filled_in(self) -> bool:
        """Say whether the fields were posted, rather than a button's move, and are valid."""
        return not self.is_tapped and self.validate_on_submit()


def make_blueprint(name: str) -> Blueprint:
    """Make a blueprint for sheets, whose addresses all name a game and a player."""
    blueprint = Blueprint(name, __name__, url_prefix="/g/<game_id>/official/<int(max=1):player>")
    blueprint.register_error_handler(IllegalMove, _back_to_the_table)
    return blueprint


def in_turn(game_id: str, player: int) -> Game:
    """Return the game, if this player is free to act.

    Raises IllegalMove otherwise, since a sheet left open must not play for the other player.
    """
    game = official_game(game_id)
    if refusal := queries.refusal(game.state, moves.EndTurn()):
        raise refusal
    if player != game.state.turn:
        raise IllegalMove(
            _("It is {name}’s turn now.", name=wording.name(game.state, game.state.turn))
        )
    return game


def asked_for(argument: str, options: Sequence[T]) -> T:
    """Return the option that the address names, or else the first."""
    return next((each for each in options if each == request.args.get(argument)), options[0])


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
    played = form.play(game, move) if isinstance(move, moves.TellReaction) else None
    return table.board_behind(redraw(played), played, _here()) if played else None


def draw(
    template: str, game: Game, player: int, form: ButtonsForm, status: int = 200, **context: Any
) -> Response:
    """Show a sheet from templates/official/, with what every sheet needs."""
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
    """Say whether a move is worth a button: the rules allow it, or a card's text could."""
    move = msgspec.convert(fields | {"overrule": True}, OFFICIAL.move_type)
    return queries.refusal(state, move) is None


def _back_to_the_table(error: IllegalMove) -> Response:
    """Answer for a sheet that no longer fits the game."""
    game = official_game((request.view_args or {})["game_id"])
    return table.board(game, str(error), 409)


def _here() -> str:
    return request.script_root + request.full_path.removesuffix("?")


def _overruled(state: State, move: Move) -> str | None:
    if isinstance(move, moves.AnyMove) and isinstance(queries.refusal(state, move), Limit):
        return as_json(replace(move, overrule=True))
    return None
