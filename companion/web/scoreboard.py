"""Trophies, past games, and deleting one."""

import time

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.household.trophies import Favourite
from companion.web import chart, replies
from companion.web.d20 import looks
from companion.web.host import host, household
from companion.web.screens import presenter_of

blueprint = Blueprint("scoreboard", __name__)

_PEOPLE_A_PAGE = 8
_GAMES_A_PAGE = 20
_LATEST_GAMES = 5


@blueprint.app_template_filter()
def day(moment: float, with_time: bool = False) -> str:
    try:
        shape = "%d %b %Y, %H:%M" if with_time else "%d %b %Y"
        return time.strftime(shape, time.localtime(moment)).lstrip("0")
    except (OSError, OverflowError, TypeError, ValueError):
        return "no date"  # one damaged game must not take a list down


@blueprint.app_template_global()
def look_of(favourite: Favourite) -> looks.Look:
    return looks.of_fighter_in(favourite.game_id, favourite.seat, favourite.fighter)


@blueprint.get("/scoreboard")
def show() -> str:
    scoreboard, page = household().scoreboard, _page()
    trophies = household().trophies
    is_up_to_date = trophies.catch_up()
    ranking = scoreboard.ranking(_PEOPLE_A_PAGE, page)
    latest = scoreboard.recent_games(_LATEST_GAMES, over=True).rows
    last = scoreboard.whole_game(latest[0].id) if latest else None
    return render_template(
        "scoreboard/players.html",
        scores=[(s, trophies.shelf(s.person)) for s in ranking.rows],
        is_up_to_date=is_up_to_date,
        next_page=page + 1 if ranking.has_more else None,
        latest=latest,
        chart=last and (chart.paths(last.history), last.players, presenter_of(last).score_name),
    )


@blueprint.get("/games")
def past_games() -> str:
    page, over = _page(), "unfinished" not in request.args
    found = household().scoreboard.recent_games(_GAMES_A_PAGE, page, over=over)
    next_page = page + 1 if found.has_more else None
    context = {"over": over, "listings": found.rows, "next_page": next_page}
    return render_template("scoreboard/games.html", **context)


# The argument is not `game_id`, because a guest's pass does not allow deleting it.
@blueprint.route("/games/<listed_id>/delete", methods=["GET", "POST"])
def delete_game(listed_id: str) -> ResponseReturnValue:
    listing = household().scoreboard.listing(listed_id)
    if request.method != "POST":
        return render_template("scoreboard/delete.html", listing=listing)
    host().games.delete(listed_id)
    flash("The game is in Recently deleted, under Grown-ups.")
    return replies.go_to("scoreboard.past_games", unfinished=None if listing.over else "")


def _page() -> int:
    return min(max(request.args.get("page", 0, type=int), 0), 10**6)
