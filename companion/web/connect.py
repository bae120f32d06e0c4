"""Getting a phone to the app: links, QR codes and help."""

from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Blueprint, Response, make_response, render_template, request

from companion import qr
from companion.network import Address, household_link, is_this_computer
from companion.web import replies
from companion.web.services import services

blueprint = Blueprint("connect", __name__)

_LONGEST_HOST = 253


class Invitation(NamedTuple):
    origin: str
    host: str
    others: list[Address]
    code: str
    is_reachable: bool


def invitation() -> Invitation:
    """The household's way in, through the address that the parent picked, while it exists."""
    reach = services().reach
    addresses = reach.addresses()
    picked = next((a for a in addresses if a.host == request.args.get("address")), addresses[0])
    return Invitation(
        origin=reach.origin(picked.host),
        host=picked.host,
        others=[] if reach.public_url else [a for a in addresses if a != picked],
        code=services().keys.short_code,
        is_reachable=bool(reach.public_url) or not is_this_computer(picked.host),
    )


def shareable(path: str) -> str:
    """A link for another phone. An address that brought this device here will bring it too."""
    reach = services().reach
    host = urlsplit(request.host_url).hostname or ""
    if reach.public_url or not 0 < len(host) <= _LONGEST_HOST or is_this_computer(host):
        return reach.origin() + path
    return request.host_url.rstrip("/") + path


def qr_image(link: str) -> Response:
    return Response(qr.svg(link), mimetype="image/svg+xml")


@blueprint.get("/connect")
def show() -> Response:
    if replies.is_fetch():
        return replies.json(html=render_template("invitation.html", invitation=invitation()))
    return make_response(render_template("connect.html", invitation=invitation()))


@blueprint.get("/connect/qr.svg")
def qr_code() -> Response:
    return qr_image(household_link(invitation().origin, services().keys.household))
