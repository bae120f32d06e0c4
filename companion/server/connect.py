"""Getting another device to the app, or to one game: links, QR codes, and renewing the key."""

from typing import cast

from flask import (
    Blueprint,
    Response,
    current_app,
    flash,
    make_response,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from companion.games import guests, table
from companion.games.play import get_games
from companion.language import Words, _, pphrase
from companion.server.network import Invitation, ServerLocation
from companion.web import access, qr, repeats, replies
from companion.web.context import get_keys

blueprint = Blueprint("connect", __name__)

_NETWORKS = {  # by an address's kind
    "Wi-Fi": pphrase("network", "Wi-Fi"),
    "wired": pphrase("network", "wired"),
    "other": pphrase("network", "other"),
    "virtual": pphrase("network", "virtual"),
}


@blueprint.app_template_global()
def network_name(kind: str) -> Words:
    """Name the kind of network that an address is on."""
    return _NETWORKS.get(kind, kind)


@blueprint.app_template_global()
def invitation() -> Invitation:
    """Return the household's way in, through the address that the request picks."""
    return _location().invitation(request.args.get("address"))


@blueprint.app_template_global()
def short_code() -> str:
    """Return the code that a device with no camera can type."""
    return get_keys().short_code


@blueprint.get("/connect")
def show() -> Response:
    """Show the page that lets another device in, or give its script the invitation afresh."""
    if replies.is_fetch():
        return replies.json(html=render_template("server/invitation.html"))
    return make_response(render_template("server/connect.html"))


@blueprint.get("/connect/qr.svg")
def qr_code() -> Response:
    """Draw the household's link as a QR code."""
    return qr.image(_link(invitation().origin, url_for("home.show", key=get_keys().household)))


@blueprint.get("/g/<game_id>/share")
def share_game(game_id: str) -> Response:
    """Show the sheet with a guest's link to this game."""
    return table.sheet("server/share.html", get_games().get(game_id), link=_game_link(game_id))


@blueprint.get("/g/<game_id>/qr.svg")
def game_qr_code(game_id: str) -> Response:
    """Draw a guest's link to this game as a QR code."""
    return qr.image(_game_link(get_games().get(game_id).id))


@blueprint.route("/household/renew", methods=["GET", "POST"])
def renew() -> ResponseReturnValue:
    """Ask, and then make a new key, which signs every other device out."""
    if request.method != "POST":
        return render_template("server/renew.html")
    repeats.count_this_one()
    get_keys().renew()
    access.admit()  # or nobody could see the new code
    flash(_("Every other device is signed out, guests too. Scan the new code to come back in."))
    return replies.go_to("connect.show")


def _game_link(game_id: str) -> str:
    origin = _location().origin_for(request.host_url)
    address = url_for("table.show", game_id=game_id)
    return _link(origin, f"{address}?pass={guests.pass_for(game_id)}")


def _link(origin: str, address: str) -> str:
    return origin + address.removeprefix(request.script_root)  # the origin ends in that already


def _location() -> ServerLocation:
    return cast(ServerLocation, current_app.extensions["location"])
