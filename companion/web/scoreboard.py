"""The family scoreboard, past games, and renaming and deleting."""

import time
from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from companion.games import DamagedGame, UnknownGame
from companion.store import games, players, scores
from companion.web import chart
from companion.web.d20 import setup
from companion.web.official import setup as official_setup
from companion.web.players import name_field
from companion.web.screens import presenter_of
from companion.web.services import services

blueprint = Blueprint("scoreboard", __name__)

_PLAYERS_A_PAGE = 8
_GAMES_A_PAGE = 20
_LATEST_GAMES = 5


class RenameForm(FlaskForm):
    name = name_field("New name")


@blueprint.app_template_filter()
def day(moment: float) -> str:
    try:
        return time.strftime("%d %b %Y", time.localtime(moment)).lstrip("0")
    except (OSError, OverflowError, TypeError, ValueError):
        return "no date"  # one damaged game must not take a list down


@blueprint.get("/scoreboard")
def show() -> str:
    page = _page()
    with services().database.reading() as db:
        found = scores.recent_players(db, most=_PLAYERS_A_PAGE + 1, skip=page * _PLAYERS_A_PAGE)
        latest = games.recent(db, over=True, most=_LATEST_GAMES)
    ranked = sorted(found[:_PLAYERS_A_PAGE], key=lambda score: -score.wins)
    return render_template(
        "scoreboard/players.html",
        scores=ranked,
        handicaps=setup.handicaps(ranked),
        next_page=page + 1 if len(found) > _PLAYERS_A_PAGE else None,
        latest=latest,
        last_game=_charted(latest[0].id) if latest else None,
    )


@blueprint.get("/games")
def past_games() -> str:
    page, over = _page(), "unfinished" not in request.args
    with services().database.reading() as db:
        found = games.recent(db, over=over, most=_GAMES_A_PAGE + 1, skip=page * _GAMES_A_PAGE)
    return render_template(
        "scoreboard/games.html",
        over=over,
        listings=found[:_GAMES_A_PAGE],
        next_page=page + 1 if len(found) > _GAMES_A_PAGE else None,
    )


# The argument is not `game_id`, because a game's link does not allow deleting it.
@blueprint.route("/games/<listed_id>/delete", methods=["GET", "POST"])
def delete_game(listed_id: str) -> ResponseReturnValue:
    with services().database.reading() as db:
        listing = games.listing(db, listed_id)
    if listing is None:
        raise UnknownGame
    if request.method != "POST":
        return render_template("scoreboard/delete.html", listing=listing)
    services().games.delete(listed_id)
    flash("The game is deleted.")
    return redirect("/games" if listing.over else "/games?unfinished", 303)


@blueprint.route("/players/<int(max=999999999):player_id>/rename", methods=["GET", "POST"])
def rename_player(player_id: int) -> ResponseReturnValue:
    with services().database.reading() as db:
        old_name = players.name_of(db, player_id) or abort(404)
    form = RenameForm(name=old_name)
    if form.validate_on_submit():
        name = form.name.data or old_name
        try:
            services().games.rename_player(player_id, name)
        except players.NameTaken:
            form.name.errors = ["Another player has that name."]
        else:
            setup.follow_rename(old_name, name)
            official_setup.follow_rename(old_name, name)
            flash(f"{old_name} is now {name}.")
            return redirect("/scoreboard", 303)
    page = render_template("scoreboard/rename.html", form=form, old_name=old_name)
    return page, 422 if form.errors else 200


def _page() -> int:
    return min(max(request.args.get("page", 0, type=int), 0), 10**6)


def _charted(game_id: str) -> dict[str, Any] | None:
    with suppress(DamagedGame, UnknownGame):
        game = services().games.get(game_id)
        return {
            "paths": chart.paths(game.history),
            "players": game.players,
            "score_name": presenter_of(game).score_name,
        }
    return None
