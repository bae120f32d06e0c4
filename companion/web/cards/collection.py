"""Choosing a deck from a collection."""

from typing import TYPE_CHECKING

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.cards.errors import CardError
from companion.cards.search import MAX_TEXT
from companion.web import replies
from companion.web.fields import read_number
from companion.web.host import host, household

if TYPE_CHECKING:
    from companion.household.collections import Collections

blueprint = Blueprint("collection", __name__, url_prefix="/decks/<int:deck_id>")


@blueprint.route("/collection", methods=["GET", "POST"])
def choose(deck_id: int) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    if not deck.contents.collection:
        return replies.go_to("builder.show", deck_id=deck_id)
    typed, number = request.values.get("q", "")[:MAX_TEXT], request.values.get("page", 1, type=int)
    if request.method == "POST":
        # The search and the place on the page come back, also without JavaScript.
        anchor = _change(deck_id)
        return replies.go_to(".choose", deck_id=deck_id, q=typed, page=number, _anchor=anchor)
    page = _collections().page(deck.contents, typed, number)
    context = {
        "deck": deck,
        "typed": typed,
        "page": page,
        "has_catalogue": host().catalogue.exists(),
    }
    return render_template("cards/collection.html", **context)


def _change(deck_id: int) -> str | None:
    """Gives the id of the card that was tapped."""
    button, change = ("fewer", -1) if "fewer" in request.form else ("more", 1)
    place = read_number(request.form.get(button, ""))
    try:
        if place is not None:
            _collections().choose(deck_id, place, change)
        elif "fill" in request.form:
            _collections().fill(deck_id)
    except CardError as error:
        flash(str(error))
    return None if place is None else f"choice-{place}"


def _collections() -> "Collections":
    from companion.household.collections import Collections  # few families need it at all

    return Collections(household().decks, host().catalogue)
