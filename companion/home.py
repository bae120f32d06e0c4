"""Home, which a child can use, and the page that has everything else."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.cup import cups
from companion.d20 import setup as d20_setup
from companion.games import store as games_store
from companion.games.play import get_games
from companion.web import access, replies
from companion.web.context import get_catalogue, get_database

blueprint = Blueprint("home", __name__)

_GAMES_TO_CARRY_ON = 2


@blueprint.get("/")
def show() -> ResponseReturnValue:
    """Show Home. A fetch gets only the part that another device may have changed."""
    with get_database().reading() as db:
        under_way = games_store.under_way(db, most=_GAMES_TO_CARRY_ON)
        cup = cups.current(db)
    games = {"offers": d20_setup.offers(get_games()), "under_way": under_way, "cup": cup}
    if replies.is_fetch():
        return replies.json(html=render_template("home/games.html", **games))
    access.admit()  # renews the cookie, so that a family that plays is never signed out
    return render_template("home/home.html", **games)


@blueprint.get("/grown-ups")
def grown_ups() -> str:
    return render_template("home/grown-ups.html", has_catalogue=get_catalogue().exists())
