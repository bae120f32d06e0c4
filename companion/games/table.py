"""Drawing the table, and answering a tap with its board or a sheet, as JSON or else as a page."""

import zlib
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any, NamedTuple, cast

import msgspec
from cachetools import LRUCache
from flask import (
    Flask,
    Response,
    abort,
    current_app,
    flash,
    g,
    has_request_context,
    make_response,
    redirect,
    render_template,
)
from flask_wtf import FlaskForm
from werkzeug.test import create_environ

from companion.games import looks, store
from companion.games.next_game import Next
from companion.games.play import StaleMove, get_games
from companion.games.presenter import Board, Ending, Presenter, heading_of, presenter_of
from companion.games.replay import Game, move_reader
from companion.games.voice import vary
from companion.language import Words, _, phrase, speaking
from companion.people.store import UnknownPerson
from companion.rules.core import SEATS, IllegalMove, Move, Ruleset, leader
from companion.web import household_language
from companion.web.context import get_database
from companion.web.fields import NumberField
from companion.web.replies import go_to, is_fetch, json

STALE = phrase("The game had already moved on. This is the table now.")
STALE_SHEET = phrase(
    "The game moved on while this was open. Check that it still fits, and tap again."
)
NOT_A_MOVE = phrase("That is not a move in this game. Nothing was changed.")
_CHOSEN_ELSEWHERE = phrase("Someone else chose the next game first. This is that game.")
_GONE = phrase("One of those two is no longer here. Choose the players on the home page.")

_WINS = (
    phrase("{name} wins!"),
    phrase("Hooray, {name} wins!"),
    phrase("{name} wins! What a game!"),
    phrase("And {name} wins!"),
    phrase("{name} wins! Well played, both of you."),
    phrase("That’s the game. {name} wins!"),
    phrase("{name} wins! Shake hands."),
)
_AWARDS = (
    phrase("{award} for {name}, {other_award} for {other_name}."),
    phrase("{name} gets {award}, and {other_name} {other_award}."),
    phrase("For {name}: {award}. For {other_name}: {other_award}."),
)
_SAME_AWARD = (phrase("{award} for you both."), phrase("You both get {award}."))


class Screen(NamedTuple):
    """A drawn board. Every device at a table shows it, so it holds nothing private to one."""

    revision: int
    html: str
    fingerprint: str  # the same for the same HTML, so that a device shows each screen once
    event: bytes  # the same again, for the live stream


class Screens:
    """Draws boards, and keeps the latest ones for the other devices at each table."""

    def __init__(self, app: Flask, additions: Sequence[Callable[[Game, Ending], Ending]]) -> None:
        """Each of the `additions` may add to a winner screen, or change what it offers."""
        self._app, self._additions = app, additions
        self._recent: LRUCache[int, Screen] = LRUCache(64)
        self._lock = Lock()

    def draw(self, game: Game) -> Screen:
        """Return the game's board, or its winner screen once it is over."""
        if not has_request_context():  # the live stream is no Flask view, and url_for needs one
            root = f"http://localhost{self._app.config['APPLICATION_ROOT']}"
            with self._app.request_context(create_environ(base_url=root)):
                return self.draw(game)
        with self._lock:
            screen = self._recent.get(game.revision)
        if screen is None:
            # The language may have changed since the request that draws this began.
            with speaking(household_language.get_household().language()):
                html = self._render(game)
            encoded = html.encode()
            fingerprint = f"{zlib.crc32(encoded):x}"
            lines = encoded.replace(b"\r", b"\n").replace(b"\n", b"\ndata:")
            event = b"id:%b\ndata:%b\n\n" % (fingerprint.encode(), lines)
            screen = Screen(game.revision, html, fingerprint, event)
            with self._lock:
                self._recent[game.revision] = screen
        return screen

    def _render(self, game: Game) -> str:
        presenter = presenter_of(game)
        over = game.history.standing.over
        board = self._ending(game, presenter) if over else presenter.board(game)
        jinja = self._app.jinja_env
        return jinja.get_template("games/board.html").render(
            board.context,
            pieces=jinja.get_template("games/pieces.html").module,
            board=board,
            over=over,
            game=game,
            players=game.players,
        )

    def _ending(self, game: Game, presenter: Presenter) -> Board:
        ending, winner = presenter.ending(game), game.history.standing.winner
        heading = heading_of(game, ending)
        for addition in self._additions:
            ending = addition(game, ending)
        context: dict[str, Any] = {
            **ending.context,
            "heading": heading,
            "winner": winner,
            "ending": ending,
            "stars": looks.stars(game),
            "head_to_head": _head_to_head(game),
            "graveyards": [presenter.graves(game, seat) for seat in SEATS],
            "graveyard_of": presenter.graveyard_of,
        }
        return Board("games/winner.html", context, _said_at_end(game, ending), "win", ending.thrown)


class SheetForm(FlaskForm):
    """A sheet's form that makes a move. A refusal comes back in it, beside what was typed."""

    version = NumberField(phrase("Version"), low=0, high=10**9)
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
        """Make the move and return the game, or return None and put the reason in the errors."""
        try:
            return get_games().play(game.id, self.version.data or 0, move)
        except StaleMove:
            self.form_errors.append(str(STALE_SHEET))
            self.is_stale = True
            self.version.data, self.version.raw_data = get_games().get(game.id).version, None
        except IllegalMove as error:
            self.form_errors.append(str(error))
        return None


def get_screens() -> Screens:
    """Return the screens of the app that is answering this request."""
    return cast(Screens, current_app.extensions["screens"])


def go_to_table(game: Game) -> Response:
    """Redirect to a game's page."""
    return go_to("table.show", game_id=game.id)


def board(game: Game, refusal: Words | None = None, status: int = 200) -> Response:
    """Answer with the game as it stands, and with the reason if the request changed nothing."""
    refusal = str(refusal) if refusal else None
    g.board = game.id, refusal  # a repeat of this tap is told the same
    if is_fetch():
        screen = get_screens().draw(game)
        return json(status, board=screen.html, fingerprint=screen.fingerprint, notice=refusal)
    if refusal:
        flash(refusal)
    return go_to_table(game)


def board_again(game_id: str, notice: str | None) -> Response:
    """Answer a repeated tap with the game as it stands now."""
    return board(get_games().get(game_id), notice)


def board_behind(sheet_reply: Response, game: Game, address: str) -> Response:
    """Answer a move after which its sheet, at `address`, stays open over the new board."""
    if not is_fetch():
        return make_response(redirect(address, 303))
    g.board, screen = (game.id, None), get_screens().draw(game)
    return json(board=screen.html, fingerprint=screen.fingerprint, **sheet_reply.get_json())


def sheet(template: str, game: Game, status: int = 200, **context: Any) -> Response:
    """Answer with a sheet over the table. It extends `layout`, and fills `title` and `body`."""
    layout = "games/sheet.html" if is_fetch() else "games/sheet-page.html"
    context |= {"game": game, "presenter": presenter_of(game)}
    html = render_template(template, layout=layout, **context)
    return json(status, sheet=html) if is_fetch() else make_response(html, status)


def game_in(ruleset: Ruleset[Any, Any], game_id: str) -> Game:
    """Return a game of this ruleset, or else answer 404."""
    game = get_games().get(game_id)
    return game if game.history.ruleset is ruleset else abort(404)


def read_move(game: Game, posted: str | None) -> Move:
    """Read a button's value, which is a move as a record writes it. Raises IllegalMove."""
    try:
        move: Move = move_reader(game.history.ruleset).decode(posted or "")
    except (msgspec.DecodeError, RecursionError):
        raise IllegalMove(NOT_A_MOVE) from None
    return move


def go_on(game: Game, choose: Callable[[], Next]) -> Response:
    """Answer with the game that `choose` begins after this one, or with the reason why not."""
    try:
        begun, is_as_asked = choose()
    except IllegalMove as error:
        return board(get_games().get(game.id), str(error), 409)
    except UnknownPerson:
        return board(game, _GONE, 422)
    return board(begun, None if is_as_asked else _CHOSEN_ELSEWHERE)


def _said_at_end(game: Game, ending: Ending) -> str:
    winner, (one, other) = game.history.standing.winner, game.players
    result = str(ending.draw_heading)
    if winner is not None:
        result = vary(game, _WINS, name=game.players[winner].name)
    award, other_award = ending.awards
    praise = vary(
        game,
        _SAME_AWARD if award.kind == other_award.kind else _AWARDS,
        name=one.name,
        award=award.title,
        other_name=other.name,
        other_award=other_award.title,
    )
    said = (ending.first_words, result, praise, *ending.news, ending.last_words)
    return " ".join(filter(None, said))


def _head_to_head(game: Game) -> str:
    """Word the score in games. Only a close one, so as never to rub in a run of losses."""
    with get_database().reading() as db:
        wins = store.head_to_head(db, *game.person_ids)
    if max(wins) - min(wins) > 1 or not any(wins):
        return ""
    ahead, score = leader(wins), f"{max(wins)}–{min(wins)}"
    if ahead is None:
        return _("{score} in games", score=score)
    return _("{name} leads {score}", name=game.players[ahead].name, score=score)
