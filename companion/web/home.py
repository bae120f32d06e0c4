"""Home, which a child can use, and the page that has everything else."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.household.pace import Pace
from companion.web import access, replies
from companion.web.host import host, household

blueprint = Blueprint("home", __name__)

_GAMES_TO_CARRY_ON = 2


@blueprint.app_template_global()
def family_pace() -> Pace:
    return household().d20.pace()


@blueprint.get("/")
def show() -> ResponseReturnValue:
    games = {
        "offers": household().d20.offers(),
        "under_way": household().scoreboard.under_way(_GAMES_TO_CARRY_ON),
        "cup": household().cups.current(),
    }
    if replies.is_fetch():
        return replies.json(html=render_template("home-games.html", **games))
    access.admit()  # renews the cookie, so that a family that plays is never signed out
    return render_template("home.html", **games)


@blueprint.get("/grown-ups")
def grown_ups() -> str:
    downloader = host().downloader
    return render_template(
        "grown-ups.html",
        has_catalogue=host().catalogue.exists(),
        download=downloader and downloader.status,
    )
