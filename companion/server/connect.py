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
from companion.server.network import Invitation, Reach
from companion.web import access, repeats, replies
from companion.web.context import get_keys

blueprint = Blueprint("connect", __name__)


@blueprint.app_template_global()
def invitation() -> Invitation:
    return _reach().invitation(request.args.get("address"))


@blueprint.app_template_global()
def short_code() -> str:
    return get_keys().short_code


@blueprint.get("/connect")
def show() -> Response:
    if replies.is_fetch():
        return replies.json(html=render_template("server/invitation.html"))
    return make_response(render_template("server/connect.html"))


@blueprint.get("/connect/qr.svg")
def qr_code() -> Response:
    return _qr_image(_link(invitation().origin, url_for("home.show", key=get_keys().household)))


@blueprint.get("/g/<game_id>/share")
def share_game(game_id: str) -> Response:
    return table.sheet("server/share.html", get_games().get(game_id), link=_game_link(game_id))


@blueprint.get("/g/<game_id>/qr.svg")
def game_qr_code(game_id: str) -> Response:
    return _qr_image(_game_link(get_games().get(game_id).id))


@blueprint.route("/household/renew", methods=["GET", "POST"])
def renew() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("server/renew.html")
    repeats.count_this_one()
    get_keys().renew()
    access.admit()  # or nobody could see the new code
    flash("Every other device is signed out, guests too. Scan the new code to come back in.")
    return replies.go_to("connect.show")


def _game_link(game_id: str) -> str:
    origin = _reach().origin_for(request.host_url)
    address = url_for("table.show", game_id=game_id)
    return _link(origin, f"{address}?pass={guests.pass_for(game_id)}")


def _link(origin: str, address: str) -> str:
    return origin + address.removeprefix(request.script_root)  # the origin ends in that already


def _qr_image(link: str) -> Response:
    from companion.server import qr  # a host that shares nothing lacks its library

    return Response(qr.svg(link), mimetype="image/svg+xml")


def _reach() -> Reach:
    return cast(Reach, current_app.extensions["reach"])
