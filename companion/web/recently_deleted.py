"""The page on which a deleted game, deck, person or cup is put back."""

from flask import Blueprint, Response, flash, render_template, request

from companion.household.recently_deleted import NoLongerThere, OnePlayer
from companion.web import replies
from companion.web.host import household

blueprint = Blueprint("recently_deleted", __name__, url_prefix="/recently-deleted")

_BACK = {
    "game": "The game is back.",
    "deck": "The deck is back.",
    "cup": "The cup goes on.",
    "person": "{name} is back.",
}
_SWAPPED = "This way of the game counts now, and the other one is here."


@blueprint.get("")
def show() -> str:
    return render_template("recently-deleted.html", entries=household().recently_deleted.entries())


@blueprint.post("")
def put_back() -> Response:
    try:
        entry = household().recently_deleted.put_back(request.form.get("entry", ""))
    except NoLongerThere:
        flash("That is no longer here. It may have been put back already.")
    except OnePlayer:
        flash("That game cannot come back, because its two players have been merged.")
    else:
        is_swapped = entry.kind == "game" and entry.is_another_version
        name = getattr(entry.thing, "name", "")
        flash(_SWAPPED if is_swapped else _BACK[entry.kind].format(name=name))
    return replies.go_to(".show")
