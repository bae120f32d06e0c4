"""Getting the cards, and updating them."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from companion.web import replies
from companion.web.services import services

blueprint = Blueprint("catalogue", __name__, url_prefix="/cards")


@blueprint.get("")
def show() -> ResponseReturnValue:
    download = services().downloader.status
    if replies.is_fetch():
        return replies.json(running=download.state == "running", progress=download.progress)
    return render_template(
        "cards/catalogue.html",
        download=download,
        count=services().catalogue.count(),
    )


@blueprint.post("")
def update() -> ResponseReturnValue:
    services().downloader.start()
    return redirect("/cards", 303)
