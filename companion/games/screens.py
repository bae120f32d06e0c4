"""Draws the one fragment that every device at a table shows. It holds nothing private to one."""

import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple, cast

from cachetools import LRUCache
from flask import Flask, current_app, has_request_context
from werkzeug.test import create_environ

from companion.games import looks, results
from companion.games.presenter import Board, Ending, Presenter, presenter_of
from companion.games.replay import Game
from companion.rules.core import SEATS, leader
from companion.web.context import get_database


class Screen(NamedTuple):
    revision: int
    html: str
    stamp: str  # the same for the same HTML, so that a device shows each screen once
    event: bytes  # the same again, for the live stream


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """Cache what a macro draws. Its text must depend on nothing but its arguments."""
    return lru_cache(maxsize=4096)(macro)


class Screens:
    def __init__(self, app: Flask, additions: Sequence[Callable[[Game, Ending], Ending]]) -> None:
        """Each of the `additions` may add to a winner screen, or change what it offers."""
        self._app, self._additions = app, additions
        self._recent: LRUCache[int, Screen] = LRUCache(64)
        self._lock = Lock()

    def draw(self, game: Game) -> Screen:
        if not has_request_context():  # the live stream is no Flask view, and url_for needs one
            root = f"http://localhost{self._app.config['APPLICATION_ROOT']}"
            with self._app.request_context(create_environ(base_url=root)):
                return self.draw(game)
        with self._lock:
            screen = self._recent.get(game.revision)
        if screen is None:
            html = self._render(game)
            encoded = html.encode()
            stamp = f"{zlib.crc32(encoded):x}"
            lines = encoded.replace(b"\r", b"\n").replace(b"\n", b"\ndata:")
            event = b"id:%b\ndata:%b\n\n" % (stamp.encode(), lines)
            screen = Screen(game.revision, html, stamp, event)
            with self._lock:
                self._recent[game.revision] = screen
        return screen

    def _render(self, game: Game) -> str:
        presenter, step = presenter_of(game), game.history.last_step
        over = game.history.standing.over
        board = self._ending(game, presenter) if over else presenter.board(game)
        return self._app.jinja_env.get_template("games/board.html").render(
            board.context,
            board=board,
            over=over,
            game=game,
            players=game.players,
            undo_hint=presenter.undo_hint(step) if step else None,
        )

    def _ending(self, game: Game, presenter: Presenter) -> Board:
        ending, winner = presenter.ending(game), game.history.standing.winner
        heading = ending.draw_heading if winner is None else f"{game.players[winner].name} wins!"
        for addition in self._additions:
            ending = addition(game, ending)
        context: dict[str, Any] = {
            **ending.context,
            "heading": heading,
            "winner": winner,
            "ending": ending,
            "stars": looks.stars(game) if ending.has_stars else (),
            "head_to_head": self._head_to_head(game),
            "graveyards": [presenter.graves(game, seat) for seat in SEATS],
            "grave_name": presenter.grave_name,
        }
        praise = (
            f"{player.name} gets the {award.title} award."
            for player, award in zip(game.players, ending.awards, strict=True)
        )
        say = " ".join((ending.last_blow, heading, *praise, ending.last_words)).strip()
        return Board("games/winner.html", context, say, "win", ending.thrown)

    def _head_to_head(self, game: Game) -> str:
        """Only while it is close, so that it never rubs in a run of losses."""
        with get_database().reading() as db:
            wins = results.head_to_head(db, *game.person_ids)
        if max(wins) - min(wins) > 1 or not any(wins):
            return ""
        ahead, score = leader(wins), f"{max(wins)}–{min(wins)}"
        return f"{score} in games" if ahead is None else f"{game.players[ahead].name} leads {score}"


def screens() -> Screens:
    return cast(Screens, current_app.extensions["screens"])
