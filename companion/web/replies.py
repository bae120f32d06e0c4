"""Answers. At the table each has two shapes: JSON for our script, and a page without it."""

from typing import Any

import msgspec
from flask import Response, flash, g, make_response, redirect, render_template, request, url_for
from wtforms import Form

from companion.folded import Game
from companion.web.screens import presenter_of, screens


def is_fetch() -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def json(status: int = 200, **fields: Any) -> Response:
    return Response(msgspec.json.encode(fields), status, mimetype="application/json")


def go_to(endpoint: str, **values: Any) -> Response:
    return make_response(redirect(url_for(endpoint, **values), 303))


def go_to_table(game: Game) -> Response:
    return go_to("table.show", game_id=game.id)


def form_page(template: str, form: Form, **context: Any) -> Response:
    page = render_template(template, form=form, **context)
    return make_response(page, 422 if form.errors else 200)


def download(content: bytes | str, mimetype: str, name: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def notice(message: str, status: int, title: str = "That did not work", **more: Any) -> Response:
    if is_fetch():
        return json(status, notice=message, **more)
    return make_response(render_template("problem.html", title=title, message=message), status)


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
    layout = "table/sheet.html" if is_fetch() else "table/sheet-page.html"
    context |= {"game": game, "presenter": presenter_of(game)}
    html = render_template(template, layout=layout, **context)
    return json(status, sheet=html) if is_fetch() else make_response(html, status)
