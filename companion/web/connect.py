"""Getting another device to the app, or to one game: links, QR codes and help."""

from flask import Blueprint, Response, make_response, render_template, request, url_for

from companion.web import access, replies
from companion.web.host import Invitation, host, needed

blueprint = Blueprint("connect", __name__)


@blueprint.app_template_global()
def invitation() -> Invitation:
    return needed(host().reach).invitation(request.args.get("address"))


@blueprint.app_template_global()
def short_code() -> str:
    return host().keys.short_code


@blueprint.get("/connect")
def show() -> Response:
    if replies.is_fetch():
        return replies.json(html=render_template("invitation.html"))
    return make_response(render_template("connect.html"))


@blueprint.get("/connect/qr.svg")
def qr_code() -> Response:
    return _qr_image(_link(invitation().origin, url_for("home.show", key=host().keys.household)))


@blueprint.get("/g/<game_id>/share")
def share_game(game_id: str) -> Response:
    return replies.sheet("table/share.html", host().games.get(game_id), link=_game_link(game_id))


@blueprint.get("/g/<game_id>/qr.svg")
def game_qr_code(game_id: str) -> Response:
    return _qr_image(_game_link(host().games.get(game_id).id))


def _game_link(game_id: str) -> str:
    origin = needed(host().reach).origin_for(request.host_url)
    address = url_for("table.show", game_id=game_id)
    return _link(origin, f"{address}?pass={access.pass_for(game_id)}")


def _link(origin: str, address: str) -> str:
    return origin + address.removeprefix(request.script_root)  # the origin ends in that already


def _qr_image(link: str) -> Response:
    from companion import qr  # a host that shares nothing lacks its library

    return Response(qr.svg(link), mimetype="image/svg+xml")
