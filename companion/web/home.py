"""The home page."""

from flask import Blueprint, render_template

from companion.web import access
from companion.web.host import host, household

blueprint = Blueprint("home", __name__)

_GAMES_TO_RESUME = 2


@blueprint.get("/")
def show() -> str:
    access.admit()  # renews the cookie, so that a family that plays is never signed out
    downloader = host().downloader
    return render_template(
        "home.html",
        offers=household().d20.offers(),
        unfinished=household().scoreboard.recent_games(_GAMES_TO_RESUME, over=False),
        has_catalogue=host().catalogue.exists(),
        download=downloader and downloader.status,
    )
