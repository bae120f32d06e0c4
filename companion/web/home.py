"""The home page."""

from flask import Blueprint, render_template

from companion.store import games
from companion.web import access, connect
from companion.web.d20 import setup
from companion.web.services import services

blueprint = Blueprint("home", __name__)

_GAMES_TO_RESUME = 2


@blueprint.get("/")
def show() -> str:
    access.admit()  # renews the cookie, so that a family that plays is never signed out
    with services().database.reading() as db:
        unfinished = games.recent(db, over=False, most=_GAMES_TO_RESUME + 1)
    return render_template(
        "home.html",
        offers=setup.offers(),
        unfinished=unfinished[:_GAMES_TO_RESUME],
        has_more=len(unfinished) > _GAMES_TO_RESUME,
        has_catalogue=services().catalogue.exists(),
        download=services().downloader.status,
        invitation=connect.invitation(),
    )
