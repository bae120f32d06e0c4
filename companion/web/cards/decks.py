"""The list of decks, and what is done to a deck as a whole."""

import re
import unicodedata

from flask import Blueprint, Response, flash, redirect, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from companion.cards import decklist
from companion.cards.deck import Contents, fingerprint
from companion.rules.d20.settings import CLASSIC
from companion.rules.text import tidy
from companion.store.decks import MAX_NAME
from companion.web import replies
from companion.web.cards import shelf
from companion.web.fields import TextField
from companion.web.services import services

blueprint = Blueprint("decks", __name__, url_prefix="/decks")

NEW_NAME = "My deck"


class NameForm(FlaskForm):
    name = TextField("Name of the deck", longest=MAX_NAME, missing="Type a name.")


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(fingerprint=fingerprint, FULL_DECK=CLASSIC.deck_size)


@blueprint.app_errorhandler(shelf.UnknownDeck)
def _unknown_deck(_error: shelf.UnknownDeck) -> Response:
    return replies.notice("There is no such deck. It may have been deleted.", 404, "Nothing here")


@blueprint.get("")
def show() -> str:
    return render_template(
        "cards/decks.html",
        decks=shelf.every(),
        new_name=shelf.unused_name(NEW_NAME),
        has_catalogue=services().catalogue.exists(),
    )


@blueprint.post("")
def new() -> ResponseReturnValue:
    return redirect(shelf.url(shelf.add(_offered_name(NEW_NAME), Contents())), 303)


@blueprint.post("/<int:deck_id>/copy")
def copy(deck_id: int) -> ResponseReturnValue:
    deck = shelf.get(deck_id)
    copied = shelf.add(_offered_name(shelf.unused_name(deck.name)), deck.contents)
    flash(f"This is your copy of “{deck.name}”.")
    return redirect(shelf.url(copied), 303)


@blueprint.route("/<int:deck_id>/name", methods=["GET", "POST"])
def rename(deck_id: int) -> ResponseReturnValue:
    deck = shelf.get(deck_id)
    form = NameForm(name=deck.name)
    if form.validate_on_submit():
        if shelf.rename(deck_id, form.name.data or ""):
            return redirect(shelf.url(deck), 303)
        form.name.errors = ["Another deck has that name."]
    return render_template("cards/rename.html", deck=deck, form=form), 422 if form.errors else 200


@blueprint.route("/<int:deck_id>/delete", methods=["GET", "POST"])
def delete(deck_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("cards/delete.html", deck=shelf.get(deck_id))
    shelf.delete(deck_id)
    return redirect("/decks", 303)


@blueprint.get("/<int:deck_id>/export")
def export(deck_id: int) -> Response:
    deck = shelf.get(deck_id)
    contents = deck.contents
    open_lines = (each.line for each in contents.open_lines)
    text = decklist.export(
        contents.cards, services().catalogue, deck.name, contents.set_aside, open_lines
    )
    response = Response(text, mimetype="text/plain")
    response.headers.set("Content-Disposition", "attachment", filename=_file_name(deck.name))
    return response


def _offered_name(otherwise: str) -> str:
    """The page chose an unused name when it was drawn, so a second tap asks for the same deck."""
    return tidy(request.form.get("name", "")) or otherwise


def _file_name(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z\d]+", plain.lower().replace("'", ""))
    return "-".join(["deck", *words]) + ".txt"
