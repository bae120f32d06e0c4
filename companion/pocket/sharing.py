"""Showing a finished game on another phone, by a link to the site's own winner page."""

import zlib
from typing import NamedTuple, get_args
from urllib.parse import urljoin

from flask import Blueprint, Response, abort, render_template, request, url_for
from werkzeug.urls import iri_to_uri

from companion.games import table
from companion.games.play import get_games
from companion.games.presenter import AwardIcon, Grave
from companion.games.replay import Game
from companion.language import _, spoken
from companion.pocket.phone_languages import page_name
from companion.pocket.winner_link import FORMAT, LETTERS_IN_CODE, LIMITS, WinnerLink
from companion.rules.core import COLOURS, EMBLEMS, ROBOT_FACES
from companion.rules.d20.bands import KILLSHOT
from companion.web import art, qr

blueprint = Blueprint("sharing", __name__, url_prefix="/g/<game_id>")


class Share(NamedTuple):
    """What a screen needs to share a winner."""

    link: str  # with every name, however few the code has room for
    code_address: str
    squares: int  # across the code
    is_code_whole: bool


@blueprint.app_template_global()
def winner_share(game: Game) -> Share:
    """Return a finished game's link, and the address of its code, which is drawn after the tap."""
    written = WinnerLink(game)
    link, in_code = _link(written.fragment()), _link(written.fragment(LETTERS_IN_CODE))
    # A page keeps a picture by its address, and an Undo can lead to another ending.
    address = url_for("sharing.qr_code", game_id=game.id, of=zlib.crc32(in_code.encode()))
    return Share(link, address, qr.squares_across(in_code), is_code_whole=link == in_code)


@blueprint.get("/share")
def sheet(game_id: str) -> Response:
    """Show the sheet with a larger code, and the ways to send the link."""
    game = get_games().get(game_id)
    if not game.history.standing.over:
        return table.board(game, _("A game can be shared once it is over."), 409)
    return table.sheet("pocket/share.html", game, share=winner_share(game))


@blueprint.get("/qr.svg")
def qr_code(game_id: str) -> Response:
    """Draw a finished game's link as a QR code."""
    game = get_games().get(game_id)
    if not game.history.standing.over:
        abort(404)
    return qr.image(_link(WinnerLink(game).fragment(LETTERS_IN_CODE)))


def page(**context: object) -> str:
    """Draw the page that a link opens. The site's builder calls this, once for each language."""
    known = {
        "format": FORMAT,
        "limits": LIMITS,
        "colours": COLOURS,
        "emblems": EMBLEMS + ROBOT_FACES,
        "icons": get_args(AwardIcon),
        "creatures": [art.creature(number) for number in range(art.CREATURES)],
    }
    plain = Grave(card=None, creature=0, story="")
    graves = {"grave": plain, "gold-grave": plain._replace(roll=KILLSHOT.low, killshot=True)}
    return render_template("pocket/winner.html", known=known, graves=graves, **context)


def _link(fragment: str) -> str:
    """The fragment holds sentences, so it goes to the page in their language."""
    site = urljoin(iri_to_uri(request.root_url), "../../")  # the app lies at app/TAB/ in it
    return f"{site}{page_name('winner', spoken.get().code)}#{fragment}"
