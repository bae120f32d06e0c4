"""Getting the cards, and updating them."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.web import replies
from companion.web.host import host, household, needed

blueprint = Blueprint("catalogue", __name__, url_prefix="/cards")


@blueprint.get("")
def show() -> ResponseReturnValue:
    download = needed(host().downloader).status
    if replies.is_fetch():
        return replies.json(running=download.state == "running", progress=download.progress)
    return render_template(
        "cards/catalogue.html",
        download=download,
        count=host().catalogue.count(),
    )


@blueprint.post("")
def update() -> ResponseReturnValue:
    downloader = needed(host().downloader)
    household().taps.count_this_one()
    downloader.start()
    return replies.go_to(".show")
