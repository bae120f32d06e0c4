"""The home page."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.web import access, replies
from companion.web.host import host, household

blueprint = Blueprint("home", __name__)

_GAMES_TO_RESUME = 2


@blueprint.get("/")
def show() -> ResponseReturnValue:
    games = {
        "offers": household().d20.offers(),
        "unfinished": household().scoreboard.recent_games(_GAMES_TO_RESUME, over=False),
    }
    if replies.is_fetch():
        return replies.json(html=render_template("home-games.html", **games))
    access.admit()  # renews the cookie, so that a family that plays is never signed out
    downloader = host().downloader
    return render_template(
        "home.html",
        **games,
        has_catalogue=host().catalogue.exists(),
        download=downloader and downloader.status,
    )
